/* The "renames" sections of a set of packs. A zeroed set is empty. */
#ifndef SCHEMA_RENAMES_H
#define SCHEMA_RENAMES_H

#include "schema/schema.h"
#include "type/reading.h"

typedef enum rename_sort {
    RENAME_PROTOTYPE,
    RENAME_COMPONENT,
    RENAME_FIELD,
    RENAME_SORTS
} rename_sort;

typedef enum rename_state {
    RENAME_UNLINKED,
    RENAME_FOLLOWING,
    RENAME_LAST,    /* `to` is cut, or is not renamed in turn */
    RENAME_CHAINED, /* `to` is renamed in turn */
    RENAME_CYCLIC   /* the chain has no end */
} rename_state;

/* Once a field's entry is linked, `from` and `to` are paths, under the new names of all above. An
 * enum's value or a variant's case counts as a field of it. */
typedef struct rename_entry {
    const char *from, *to; /* `to` is NULL for a cut */
    const char *final;     /* the `to` at the end of the chain */
    const type *record;    /* that a field is in; NULL if it has moved from one that is gone */
    const type *to_record; /* that `to` is in */
    position at, to_at;
    rename_state state;
    bool is_value; /* it is from "values" */
    bool by_type;  /* a field's path begins with a named type */
} rename_entry;

typedef struct renames {
    struct {
        names from;
        VEC(rename_entry) entries;
    } sorts[RENAME_SORTS];
    VEC(rename_entry) unlinked_fields; /* as written, perhaps under old names */
    hashmap by_type; /* from a name and its record to an entry that is `by_type` */
    hashmap reached; /* the hashes of the paths that lead to a renamed field */
    arena arena;
} renames;

/* Adds one file's section. One name renamed in two different ways is an error. */
INTERNAL void renames_read(reading *reading, renames *renames, const json_node *section);

/* Follows the chains, and reports cycles. All sections are read by now, and `reading->context` has
 * the new data's whole schema and all its prototype ids. */
INTERNAL void renames_link(reading *reading, renames *renames);

/* The part of that which needs only the prototype ids, and may come first. */
INTERNAL void renames_link_prototypes(reading *reading, renames *renames);

/* Reports a final name that the new data, in `reading->context`, lacks, and an old name that it
 * still defines. */
INTERNAL void renames_check(reading *reading, const renames *renames);

/* The name at the end of the chain: `name` itself if it is not renamed, NULL if it is cut. A field
 * is asked for by its path under the new names of all above it ("Bag.items.count", even if `items`
 * is a list), and answered by its own name ("count"), renamed or not. */
INTERNAL const char *renames_final(const renames *renames, rename_sort sort, const char *name);

/* renames_final() for a field of `record`, which has this path. A rename may also name it by way of
 * the named type that it is, or that it is a case of. NULL too for one that moves. */
INTERNAL const char *renames_field(heap *heap, const renames *renames, const char *path,
                                   const type *record, const char *name);

/* The new path of the field at this one, if it moves to another record; else NULL. */
INTERNAL const char *renames_move(const renames *renames, const char *path);

/* Whether any rename names a field by way of this path. */
INTERNAL bool renames_reach(const renames *renames, const char *path);

INTERNAL void renames_free(heap *heap, renames *renames);

#endif
