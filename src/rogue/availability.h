/* Which prototypes the tables, kits and maps may give. */
#ifndef ROGUE_AVAILABILITY_H
#define ROGUE_AVAILABILITY_H

#include "store/store.h"

struct state;

static inline bool proto_available(const proto *proto) {
    if (proto->supply == SUPPLY_ALLOWED) return true;
    if (proto->supply == SUPPLY_BANNED || proto->unavailable) return false;
    return !proto->unique || proto->supply != SUPPLY_SPENT;
}

/* Whether one more entity of it would change its `supply`. */
static inline bool proto_runs_out(const proto *proto) {
    return proto->unique && proto->supply != SUPPLY_BANNED && proto->supply != SUPPLY_SPENT;
}

/* None of these can fail. */
INTERNAL void availability_set(struct state *state, uint32_t number, supply supply);

/* Notes that a prototype, which may be 0, has got an entity or been mixed into one; or the same of
 * the prototypes and mixins of all within `root`. */
INTERNAL void availability_spend(struct state *state, uint32_t number);
INTERNAL void availability_spend_tree(struct state *state, kin_entity root);

#endif
