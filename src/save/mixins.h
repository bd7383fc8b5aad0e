/* The members of an entity's record that are about its mixins:
 *
 *   "mixins": ["flaming", "plus", "plus", {"proto": "might", "source": "@7:3"}], "revealed": true,
 *   "bare": {"Stats": {"value": {"power": 12}}}
 *
 * What the entity owns is saved as the game sees it, so "bare" has the ledgers. */
#ifndef SAVE_MIXINS_H
#define SAVE_MIXINS_H

#include "store/mixing.h"

/* Writes those that the entity needs. It reports a value that cannot be saved. */
INTERNAL bool mixins_write(writing *writing, const store *store, uint32_t slot);

/* Each is NULL if the record lacks it. */
typedef struct mixin_members {
    const json_node *mixins, *revealed, *bare;
} mixin_members;

/* Gives its parent and its mixins to a restored entity, which has its own components by now. */
INTERNAL void mixins_read(reading *reading, store *store, uint32_t slot, uint32_t parent,
                          mixin_members members);

/* Once all the entities are there, reports a source of this one's mixins that is not. */
INTERNAL bool mixins_check_sources(reading *reading, const store *store, uint32_t slot);

#endif
