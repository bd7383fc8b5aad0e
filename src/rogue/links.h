/* The lists behind places.h, for the files that implement it. A node passed in is not zero. */
#ifndef ROGUE_LINKS_H
#define ROGUE_LINKS_H

#include "rogue/state.h"

static inline uint32_t node_of(kin_entity entity) {
    return kin_slot(entity) + 1;
}

static inline kin_entity node_entity(const state *state, uint32_t node) {
    return store_entity_at(&state->store, node - 1);
}

/* The link of a node that has one, as does any that another link names. */
static inline place_link *link_at(const places *places, uint32_t node) {
    return &places->pages.at[(node - 1) / LINKS_PER_PAGE][(node - 1) % LINKS_PER_PAGE];
}

/* The node's link, given a page if need be. NULL if memory runs out. */
INTERNAL place_link *link_reserve(heap *heap, places *places, uint32_t node);

/* Moves a node to the end of a list: `cell` is as in a link. False if memory runs out. */
INTERNAL bool link_move(state *state, uint32_t node, uint32_t parent, uint32_t cell);

/* link_move() from one cell of a level to another, which nothing can refuse. False, with nothing
 * done, if the move is not of that sort. */
INTERNAL bool link_step(places *places, uint32_t node, uint32_t level, int x, int y);

/* Takes a node that has a link out of its list, if it is in one. */
INTERNAL void link_detach(state *state, uint32_t node);

/* Frees its grid, if it has one, on which nothing stands. */
INTERNAL void link_free_grid(state *state, place_link *link);

/* Frees the pages that are not in use, of those that have the slots from `first` up to `end`. */
INTERNAL void links_trim(heap *heap, places *places, uint32_t first, uint32_t end);

#endif
