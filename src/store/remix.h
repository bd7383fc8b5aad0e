/* Changing the mixins, the parent or the rows of entities, as one change. It is planned an entity
 * at a time, which reserves memory and queues the hooks, and then committed or abandoned. A store
 * has one plan at a time. */
#ifndef STORE_REMIX_H
#define STORE_REMIX_H

#include "store/ledger.h"

/* Plans that an entity, which is not yet in the plan, has this formula. */
INTERNAL bool remix_plan(store *store, uint32_t slot, const formula *formula);

/* Plans that it keeps its blend, whose mixture was `old`. If `follows`, so do its copies, as when a
 * prototype is identified. */
INTERNAL bool remix_plan_refresh(store *store, uint32_t slot, const mixture *old, bool follows);

/* Gives the next remix_plan() for its entity a ledger to revise, in place of the one that it would
 * open. The plan owns it. */
INTERNAL void remix_plan_ledger(store *store, ledger *ledger);

/* Commits the plan if `ok`, else abandons it. Returns `ok`. It takes a store with no `mixers`. */
INTERNAL bool remix_end(store *store, bool ok);

/* ---- After prototypes have been resolved again ----------------------------------------------- */

/* The mixtures that blends had. A zeroed list is empty. */
typedef struct reblending {
    VEC(struct old_mixture {
        blend *blend;
        mixture mixture;
    }) old;
} reblending;

/* Makes anew each blend that has a part in one of the prototypes that are `changed`, by number, and
 * plans for its entities. */
INTERNAL bool reblend_plan(store *store, const bool *changed, bool follows, reblending *work);

/* remix_end(), which also frees the old mixtures or puts them back. */
INTERNAL void reblend_end(store *store, reblending *work, bool ok);

#endif
