/* A block's body: the members of a save that tell of entities, for those within one root. */
#ifndef SAVE_BLOCK_H
#define SAVE_BLOCK_H

#include "rogue/state.h"

/* A block of all within a live root, none of which sleeps; or NULL. The state stays as it is. */
INTERNAL block *block_write(state *state, kin_entity root);

/* Revives the sleepers of a block whose slots are free. A failure may leave some of them, and the
 * root's cells, but has changed nothing else. */
INTERNAL bool block_read(state *state, const block *block);

#endif
