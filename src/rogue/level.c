/* Levels: entities that have a grid. */
#include "rogue/links.h"

#include <inttypes.h>
#include <string.h>

bool level_fits(const state *state, uint32_t area) {
    return area <= KIN_MAX_CELLS - state->places.cell_count;
}

grid *level_add_grid(state *state, kin_entity entity, uint32_t width, uint32_t height,
                     const char *map) {
    if (!level_fits(state, width * height)) {
        report_fail(state->store.report, KIN_ERR_LIMIT,
                    "a level of %" PRIu32 " by %" PRIu32
                    " would take the world past its limit of %d cells",
                    width, height, KIN_MAX_CELLS);
        return NULL;
    }
    place_link *link = link_reserve(state->store.heap, &state->places, node_of(entity));
    if (!link) return NULL;
    link->grid = grid_new(state->store.heap, width, height, map ? map : "");
    if (link->grid) state->places.cell_count += width * height;
    return link->grid;
}

grid *level_copy_grid(state *state, kin_entity entity, const grid *original) {
    grid *copy = level_add_grid(state, entity, original->width, original->height, original->map);
    if (!copy) return NULL;
    memcpy(copy->terrain, original->terrain, grid_area(copy) * sizeof *copy->terrain);
    memcpy(copy->bits, original->bits, grid_area(copy));
    for (const grid_layer *layer = original->layers; layer; layer = layer->next) {
        grid_layer *added = layer_add(state, copy, layer->id, layer->tag);
        if (!added) return NULL;
        memcpy(added->values, layer->values, (size_t)grid_area(copy) * layer->size);
    }
    return copy;
}

static bool check_size(report *report, int width, int height) {
    bool positive = width > 0 && height > 0;
    if (positive && width <= KIN_MAX_LEVEL_SIDE && height <= KIN_MAX_LEVEL_SIDE) return true;
    return report_fail(report, positive ? KIN_ERR_LIMIT : KIN_ERR_VALUE,
                       "a level's size: wanted sides from 1 to %d, found %d by %d",
                       KIN_MAX_LEVEL_SIDE, width, height);
}

kin_entity level_new(state *state, int width, int height, kin_proto terrain, const char *map) {
    if (!check_size(state->store.report, width, height)) return KIN_NO_ENTITY;
    uint64_t next_uid = state->store.head.next_uid;
    kin_entity level = store_spawn(&state->store, 0);
    if (!level.bits) return level;

    grid *cells = level_add_grid(state, level, (uint32_t)width, (uint32_t)height, map);
    if (!cells) {
        store_destroy(&state->store, kin_slot(level));
        state->store.head.next_uid = next_uid;
        return KIN_NO_ENTITY;
    }
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++)
        cells->terrain[cell] = terrain;
    return level;
}

grid *level_grid(const state *state, kin_entity level) {
    const place_link *link = places_find(&state->places, kin_slot(level));
    return link && store_alive(&state->store, level) ? link->grid : NULL;
}

kin_size level_size(const state *state, kin_entity level) {
    const grid *cells = level_grid(state, level);
    return cells ? (kin_size){(int)cells->width, (int)cells->height} : (kin_size){0};
}

const char *level_map_id(const state *state, kin_entity level) {
    const grid *cells = level_grid(state, level);
    return cells ? cells->map : "";
}

void level_paint(state *state, kin_entity level, int x, int y, kin_proto terrain) {
    grid *cells = link_at(&state->places, node_of(level))->grid;
    cells->terrain[grid_cell(cells, x, y)] = terrain;
    if (terrain.bits && !store_mask(&state->store, terrain.bits)) cells->terrain_ready = false;
}

void level_ready_terrain(state *state, grid *cells) {
    if (cells->terrain_ready) return;
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++)
        if (!store_ready_proto(&state->store, cells->terrain[cell].bits)) return;
    cells->terrain_ready = true;
}
