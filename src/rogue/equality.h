/* Comparing entities by value, along with all that they hold. */
#ifndef ROGUE_EQUALITY_H
#define ROGUE_EQUALITY_H

#include "rogue/state.h"

/* kin_equal(), leaving out one component of `a` and `b`, which may be NOT_FOUND. It does not
 * allocate. */
INTERNAL bool trees_equal(const state *state, kin_entity a, kin_entity b, uint32_t except);

#endif
