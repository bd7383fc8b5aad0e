/* Pools of looks, the deal, and what the player knows. A zeroed struct is empty. */
#ifndef ROGUE_LOOKS_H
#define ROGUE_LOOKS_H

#include "store/store.h"

struct state;

typedef struct looks {
    names pool_ids;
    index_vec discoveries; /* the known prototypes, in the order they were identified */
} looks;

/* Adds a blank pool with a new id, and returns its number or NOT_FOUND. */
uint32_t looks_add_pool(struct state *state, const char *id, position at);

/* With the prototypes resolved, reports all that would spoil a deal under any seed. */
bool looks_check(struct state *state);

/* Gives each member of a pool that has no look an unused one; the caller then resolves. `dealt`
 * becomes true if any prototype changed. */
bool looks_deal(struct state *state, bool *dealt);

/* Marks the look that a prototype shows as known, if there is one and it is not, without resolving.
 * `undo->wearer` is then the prototype to refresh, or 0. False if memory runs out. */
typedef struct look_undo {
    uint32_t wearer;
    kin_text called;
} look_undo;
bool look_reveal(struct state *state, uint32_t proto, look_undo *undo);
void look_conceal(struct state *state, const look_undo *undo);

/* Marks what the pools refer to; the store marks the looks that are dealt. */
void looks_mark(const struct state *state);
void looks_free(heap *heap, looks *looks);

#endif
