/* Mixins during play: putting them on entities and taking them off.
 *
 * Entities with the same mixins share a hidden prototype (blend.h), whose row the mixins' edits
 * have made (mixture.h). An owned component keeps its bare value and its last edit in a ledger
 * (ledger.h). A mixin is tied to its source by a bond (mixers.h), and remix.h changes all of these
 * at once. Any call here that can change mixins ends pointers to prototypes. */
#ifndef STORE_MIXING_H
#define STORE_MIXING_H

#include "store/remix.h"

/* Mixes an existing prototype into an entity once more. `source` is a live entity, or none. It
 * reports a broken kind. */
INTERNAL bool store_mix(store *store, uint32_t slot, uint32_t mixin, kin_entity source);

/* Takes off one that has just this source, or reports that there is none. */
INTERNAL bool store_unmix(store *store, uint32_t slot, uint32_t mixin, kin_entity source);

INTERNAL bool store_reveal(store *store, uint32_t slot);

/* The mixin in this place among all the times that one is mixed in, or 0 past the end. Of those of
 * one mixin, the ones with no source come first. */
INTERNAL uint32_t store_mixin_at(const store *store, uint32_t slot, size_t index,
                                 kin_entity *source);

/* ---- Putting a formula together -------------------------------------------------------------- */

/* Moves the doses to the store's scratch space, where they can change until the next such call. */
INTERNAL bool formula_open(store *store, formula *formula);
INTERNAL bool formula_add(store *store, formula *formula, uint32_t mixin, uint32_t times);

/* ---- Losing sources -------------------------------------------------------------------------- */

/* The first call notes a bond whose mixin is to come off. The second plans for all those noted, and
 * remix_end() follows. */
INTERNAL bool store_cut_bond(store *store, bond *bond);
INTERNAL bool store_plan_cuts(store *store);

#endif
