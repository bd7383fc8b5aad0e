/* Carrying every place over to another state. */
#include "rogue/links.h"

typedef kin_proto terrain_converter(void *user, kin_proto terrain);

static void convert_terrain(grid *cells, terrain_converter *convert, void *user) {
    kin_proto old = KIN_NO_PROTO, converted = KIN_NO_PROTO;
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++) {
        if (!kin_proto_same(cells->terrain[cell], old)) {
            old = cells->terrain[cell];
            converted = old.bits ? convert(user, old) : old;
        }
        cells->terrain[cell] = converted;
    }
}

static void copy_heads(grid *to, const grid *from) {
    for (uint32_t cell = 0; (cell = grid_next_occupied(from, cell)) != NOT_FOUND; cell++)
        grid_set_head(to, cell, from->heads[cell]);
}

bool places_copy(state *to, const state *from, terrain_converter *convert, void *user) {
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
        convert_terrain(cells, convert, user);
    }
    return report_ok(to->store.report);
}
