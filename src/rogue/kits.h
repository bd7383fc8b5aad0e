/* Taking entries out of lists, and the kits that edits make of other kits. Such a kit borrows what
 * its entries point to from the kits that are written out, which never change once resolved. */
#ifndef ROGUE_KITS_H
#define ROGUE_KITS_H

#include "rogue/state.h"

/* Moves the entries that the removals name from `entries` to `taken`, and marks those removals as
 * `met`. False if memory runs out. */
INTERNAL bool entries_take(const state *state, entry_list *entries, entry_removals *removals,
                           entry_list *taken);

/* Warns of each removal that is not `met`. */
INTERNAL void removals_check(const state *state, const entry_removals *removals,
                             const char *subject);

/* Gives the catalog the kits that resolving has numbered. False if memory runs out. */
INTERNAL bool kits_fill(state *state);

/* Fills those kits anew, after an upgrade has changed one that they borrow from. */
INTERNAL bool kits_refill(state *state);

/* Warns of what edits of kits remove and never find. For packs, once the kits are filled. */
INTERNAL void kits_check(const state *state);

/* Empties the kits that borrow, so that the catalog can be freed. */
INTERNAL void kits_release(state *state);

#endif
