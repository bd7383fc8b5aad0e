/* Taking mixins off when their sources go. Each of these plans the change in a store that has
 * bonds, and remix_end() follows. */
#ifndef ROGUE_SOURCES_H
#define ROGUE_SOURCES_H

#include "rogue/state.h"
#include "store/mixing.h"

/* For `root`, and all within it, being destroyed. */
INTERNAL bool sources_plan_destroy(state *state, kin_entity root);

/* For an entity going to a checked place. A mixin comes off an entity that held its source and then
 * does not, or that had it somewhere among its contents and then does not. */
INTERNAL bool sources_plan_move(state *state, kin_entity entity, kin_place place);

#endif
