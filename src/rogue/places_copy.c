/* Carrying every place over to another state. */
#include "rogue/links.h"

static void copy_heads(grid *to, const grid *from) {
    for (uint32_t cell = 0; (cell = grid_next_occupied(from, cell)) != NOT_FOUND; cell++)
        grid_set_head(to, cell, from->heads[cell]);
}

bool places_copy(state *to, const state *from) {
    to->places.arrivals = from->places.arrivals;
    for (uint32_t slot = 0; slot < places_limit(&from->places); slot++) {
        if (!places_involve(&from->places, slot)) continue;
        const place_link *original = places_find(&from->places, slot);
        place_link *copy = link_reserve(to->store.heap, &to->places, slot + 1);
        if (!copy) return false;
        *copy = *original;
        copy->grid = NULL;
        if (!original->grid) continue;

        grid *cells = level_copy_grid(to, store_entity_at(&from->store, slot), original->grid);
        if (!cells) return false;
        copy_heads(cells, original->grid);
    }
    return true;
}
