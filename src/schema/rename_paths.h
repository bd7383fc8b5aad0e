/* The paths by which renames name fields and values, and what renames.c shares with them. */
#ifndef SCHEMA_RENAME_PATHS_H
#define SCHEMA_RENAME_PATHS_H

#include "schema/renames.h"

/* A field's name without its path. A prototype's id may have dots of its own. */
static inline const char *own_name(rename_sort sort, const char *name) {
    const char *dot = name && sort == RENAME_FIELD ? strrchr(name, '.') : NULL;
    return dot ? dot + 1 : name;
}

static inline rename_entry *find_entry(const renames *renames, rename_sort sort, const char *name) {
    uint32_t number = name ? names_find(&renames->sorts[sort].from, name) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : &renames->sorts[sort].entries.at[number];
}

/* Whether a field, whose chain has been followed, ends up in another record. */
INTERNAL bool rename_is_move(const rename_entry *entry);

/* A walk down a path as written, which spells it anew with the new names of all but its end. */
typedef struct path_update {
    reading *reading;
    const renames *renames;
    position at;
    const char *new_value; /* for the path of a value: what that becomes, or "" */
    bool may_be_gone;      /* the new data need not have what the path goes through */
    bool gone;             /* and does not */
    bool indirect;         /* it goes through more than a component and records */
    buffer path;
} path_update;

/* Returns the type that has the path's end. NULL if that is cut or gone, or after an error. */
INTERNAL const type *update_path(path_update *update, const char *written);

/* Links a target that is a path. Only a field that a component has once can leave its record. */
INTERNAL bool link_target(renames *renames, const path_update *source, rename_entry *entry);

#endif
