/* Which prototypes each pool of looks concerns.
 *
 * A member is a spawnable prototype from a file that descends from the pool's `of`. A parent given
 * during play does not count, so that a reload disguises nothing that play has moved there. */
#ifndef ROGUE_ROSTERS_H
#define ROGUE_ROSTERS_H

#include "rogue/state.h"

typedef struct roster {
    index_vec members; /* in the order of their ids */
    index_vec wearers; /* members that have a look, and others that have one from this pool */
    uint32_t turn;     /* among the wearers, to lend a look */
    /* A member that is in a second pool too, and that pool; or 0. */
    uint32_t shared_member, shared_with;
} roster;

/* One for each pool, or NULL if memory runs out. */
INTERNAL roster *rosters_new(const state *state);

/* Takes NULL. */
INTERNAL void rosters_free(const state *state, roster *rosters);

#endif
