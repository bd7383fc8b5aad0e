/* Putting to sleep and waking. A change that can reach sleepers *rouses* their blocks, is made as
 * in a world where nothing sleeps, and ends with one of the last two calls here. No hook hears of
 * any of it. */
#ifndef SAVE_SLEEP_H
#define SAVE_SLEEP_H

#include "rogue/state.h"

/* Makes one block of all within a live root, those in other blocks included; or changes nothing. */
INTERNAL bool sleep_within(state *state, kin_entity root);

/* Discards the entities in a block's slots, and its root's cells, and puts nothing in their place.
 */
INTERNAL void sleepers_discard(state *state, const block *block);

/* These rouse the blocks of a live root and of all within it; and every block. */
INTERNAL bool rouse_within(state *state, kin_entity root);
INTERNAL bool rouse_all(state *state);

/* Rouses those with a mixin whose source is a live root, or is awake within it. */
INTERNAL bool rouse_dependants(state *state, kin_entity root);

/* Rouses each block in turn and puts it back, to learn whether they all can wake. */
INTERNAL bool rouse_each(state *state);

/* Rouses those where a list up to `last` has something that depends on this prototype. */
INTERNAL bool rouse_users(state *state, block_list last, uint32_t proto);

/* Rouses those that a change to the look which this prototype shows, if any, can reach. */
INTERNAL bool rouse_wearers(state *state, uint32_t proto);

/* Puts the roused back. If they may have `changed`, that takes memory, and a block for which there
 * is none stays awake. It reports nothing. */
INTERNAL void roused_sleep(state *state, bool changed);

/* As roused_sleep() with `changed`, in the state that has taken the place of `from`. */
INTERNAL void roused_sleep_in(state *to, const state *from);

INTERNAL void roused_stay_awake(state *state);

#endif
