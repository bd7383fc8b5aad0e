/* Copying entities from a state to a state, which may be the same one. */
#ifndef ROGUE_COPIER_H
#define ROGUE_COPIER_H

#include "rogue/state.h"

typedef enum copy_mode {
    /* The copies get new handles, and their references to the originals follow. Their other
     * references stay as they are in one state, and become none between two. */
    COPY_ANEW,
    /* The copies keep their handles, whose slots are free, and their stamps of arrival. */
    COPY_AS_IS,
    /* As COPY_AS_IS, but with no prototypes and no components, for the caller to convert. */
    COPY_BARE
} copy_mode;

/* Copies live `roots`, none within another, and all within them, with their places and grids.
 * `copies` gets the copy of each root, which is placed nowhere. The states share an interner and,
 * but for COPY_BARE, the numbers of components and prototypes. A failure changes nothing. */
INTERNAL bool copy_trees(state *to, const state *from, copy_mode mode, const kin_entity *roots,
                         kin_entity *copies, size_t count);

/* As COPY_BARE, for the grid of `root` and all within it, where `to` has that root already, with
 * neither. A failure leaves some of the copies. */
INTERNAL bool copy_bare_within(state *to, const state *from, kin_entity root);

#endif
