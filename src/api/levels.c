/* Making levels, and reading and writing their cells. */
#include "api/world.h"

static bool check_terrain(kin_world *world, kin_proto terrain) {
    return !terrain.bits || store_check_proto(&world->state.store, terrain);
}

static bool check_level_cell(kin_world *world, kin_entity level, int x, int y) {
    return store_check_entity(&world->state.store, level) &&
           place_check(&world->state, (kin_place){.level = level, .x = x, .y = y});
}

kin_entity kin_level_new(kin_world *world, int width, int height, kin_proto terrain) {
    kin_entity level = KIN_NO_ENTITY;
    if (world_usable(world) && check_terrain(world, terrain))
        level = level_new(&world->state, width, height, terrain, NULL);
    return world_finish_entity(world, level);
}

kin_size kin_level_size(const kin_world *world, kin_entity level) {
    return level_size(&world->state, level);
}

kin_proto kin_terrain(const kin_world *world, kin_entity level, int x, int y) {
    const grid *cells = level_grid(&world->state, level);
    uint32_t cell = grid_cell(cells, x, y);
    return cell == NOT_FOUND ? KIN_NO_PROTO : cells->terrain[cell];
}

uint8_t kin_cell_bits(const kin_world *world, kin_entity level, int x, int y) {
    const grid *cells = level_grid(&world->state, level);
    uint32_t cell = grid_cell(cells, x, y);
    return cell == NOT_FOUND ? 0 : cells->bits[cell];
}

kin_status kin_set_terrain(kin_world *world, kin_entity level, int x, int y, kin_proto terrain) {
    if (check_level_cell(world, level, x, y) && check_terrain(world, terrain))
        level_paint(&world->state, level, x, y, terrain);
    return world_finish(world);
}

kin_status kin_set_cell_bits(kin_world *world, kin_entity level, int x, int y, uint8_t bits) {
    if (check_level_cell(world, level, x, y)) {
        grid *cells = level_grid(&world->state, level);
        cells->bits[grid_cell(cells, x, y)] = bits;
    }
    return world_finish(world);
}
