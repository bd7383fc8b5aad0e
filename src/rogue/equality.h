/* Comparing entities by value, along with all that they hold. */
#ifndef ROGUE_EQUALITY_H
#define ROGUE_EQUALITY_H

#include "rogue/state.h"

typedef struct component_set {
    uint64_t words[KIN_MAX_COMPONENTS / 64];
} component_set;

/* Passes over NOT_FOUND. */
static inline void component_set_add(component_set *set, uint32_t component) {
    if (component != NOT_FOUND) set->words[component / 64] |= (uint64_t)1 << component % 64;
}

/* kin_equal(), leaving out some components of `a` and `b`; or none, given NULL. It does not
 * allocate. */
INTERNAL bool trees_equal(const state *state, kin_entity a, kin_entity b,
                          const component_set *except);

#endif
