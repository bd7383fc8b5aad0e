/* The one walk over what lies within a value. Marking, checking and remapping are visits. */
#ifndef TYPE_WALK_H
#define TYPE_WALK_H

#include "type/value.h"

typedef struct walker walker;

/* False stops the walk. It may write to `value` only if the walker `rewrites`. */
typedef bool walk_visit(walker *walker, const type *type, void *value, const trail *at);

struct walker {
    const value_context *context;
    uint32_t tags; /* visit the values whose type_bits() meet these, outer ones first */
    walk_visit *visit;
    void *user;
    bool rewrites; /* boxed values are copied for the visits, and boxed again */
    message *why;  /* unless NULL, is told if the value nests too deeply */
    uint32_t depth;
};

/* False if a visit stops it, if the value nests past KIN_MAX_VALUE_DEPTH, or if memory runs out. */
INTERNAL bool value_walk(walker *walker, const type *type, const void *value, const trail *at);

/* Lets `remap` change each reference whose tag is in `tags`. False if it, or memory, fails. */
typedef bool reference_remap(void *user, const type *type, void *reference);
INTERNAL bool value_remap(const value_context *context, const type *type, void *value,
                          uint32_t tags, reference_remap *remap, void *user);

#endif
