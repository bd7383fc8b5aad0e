/* Where things in a world come from: what its definitions know, and reflection does not. */
#ifndef CLI_ORIGINS_H
#define CLI_ORIGINS_H

#include "cli/viewer.h"

typedef enum origin_stage { FROM_FILE, FROM_PLAY, FROM_LOOK } origin_stage;
typedef enum origin_action { IS_DEFAULT, ADDS, RESETS, SETS, ADJUSTS, REMOVES } origin_action;

typedef struct origin {
    kin_proto owner; /* whose edit or look it is; none for a default */
    origin_stage stage;
    origin_action action;
    bool by_mixin; /* the owner is a mixin, or the ancestor of one */
} origin;

/* The latest edit of each value. Start one zeroed; it can be traced again and again. */
typedef struct origins {
    names paths;
    VEC(origin) entries; /* by path */
    word_vec removed;    /* the components that an edit has taken away */
    arena arena;
} origins;

/* Traces what the prototype's entities inherit, look included. It may be none. */
void origins_trace(origins *origins, viewer *viewer, kin_proto proto);
void origins_free(origins *origins, heap *heap);

/* For a component or a variant: the edit that last added, replaced or removed it. NULL for a path
 * that is not traced, such as one into a list. */
const origin *origin_of(const origins *origins, const char *path);

/* The prototype's mixins, from 0; none past the last. */
kin_proto mixin_of(const kin_world *world, kin_proto proto, uint32_t index);

/* Whether a prototype has edits of a component that were made during play. */
bool is_edited_in_play(const kin_world *world, kin_proto proto, const char *component);

/* Steps through the touched fields of an entity's copy. `*leaf` starts as 0; NULL is the end. */
const char *next_touched(const kin_world *world, kin_entity entity, const char *name,
                         uint32_t *leaf);

/* Replaces `text` with the touched fields of an entity's copy, as "hp, max"; "" if it has none. */
const char *touched_text(buffer *text, const kin_world *world, kin_entity entity, const char *name);

/* What a prototype declares of itself alone. */
typedef struct proto_traits {
    int32_t order;
    bool secret, unique;
} proto_traits;

proto_traits traits_of(const kin_world *world, kin_proto which);

/* The layers of a level that are not all zero, from 0; NULL past the last. */
const char *used_layer(const kin_world *world, kin_entity level, uint32_t index);

/* A prototype's name under any look, or "". */
const char *true_name_of(const kin_world *world, kin_proto proto);

/* The pool of a prototype's look, and the map that a level was built from; or "". */
const char *pool_of(const kin_world *world, kin_proto proto);
const char *map_of(const kin_world *world, kin_entity level);

#endif
