/* What the inspector shows and changes: one prototype, or any number of entities. */
#ifndef CLI_INSPECT_TARGETS_H
#define CLI_INSPECT_TARGETS_H

#include "store/store.h"

typedef struct targets {
    uint32_t proto; /* or 0, for the entities */
    index_vec slots;
} targets;

static inline uint32_t targets_count(const targets *targets) {
    return targets->proto ? 1 : targets->slots.count;
}

/* One target's component, or NULL. */
const unsigned char *targets_value(const store *store, const targets *targets, uint32_t index,
                                   uint32_t component);

typedef enum change_verb { CHANGE_SET, CHANGE_ADD, CHANGE_REMOVE, CHANGE_REVERT } change_verb;

typedef struct change {
    change_verb verb;
    uint32_t component;
    const char *path, *value; /* to set */
} change;

typedef struct change_result {
    bool ok;
    uint32_t count;     /* how many targets have changed */
    kin_entity refuser; /* or none */
} change_result;

/* Sets or removes on those that have the component, adds on those that lack it, or reverts on those
 * that have something to revert. If any refuses, none changes, and kin_error() says why.
 * Afterwards kin_warnings() holds this change's alone. */
change_result targets_change(kin_world *world, const targets *targets, change change);

#endif
