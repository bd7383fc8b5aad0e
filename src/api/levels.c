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

kin_cells kin_level_cells(kin_world *world, kin_entity level) {
    grid *cells = level_grid(&world->state, level);
    if (!cells) return (kin_cells){0};
    level_ready_terrain(&world->state, cells);
    world->heap.failed = false; /* the terrain is only slower to read */
    return (kin_cells){(int)cells->width, (int)cells->height, cells->terrain, cells->bits};
}

static grid_layer *use_layer(kin_world *world, grid *cells, const char *id, size_t size) {
    const layer_types *types = &world->state.layers;
    uint32_t number = names_find(&types->ids, id);
    if (number == NOT_FOUND) {
        report_fail(&world->report, KIN_ERR_NOT_FOUND, "unknown layer \"%s\"%s", id,
                    report_hint(&world->report, id, &types->ids, NULL).text);
        return NULL;
    }
    type_tag tag = types->tags.at[number];
    if (type_of_tag(tag).size != size) {
        report_fail(&world->report, KIN_ERR_VALUE,
                    "the layer \"%s\" is of %s: wanted a type of size %u, found one of size %zu",
                    id, type_tag_name(tag), (unsigned)type_of_tag(tag).size, size);
        return NULL;
    }
    grid_layer *layer = layer_find(cells, id);
    return layer ? layer : layer_add(&world->state, cells, id, tag);
}

void *kin_layer_(kin_world *world, kin_entity level, const char *name, size_t size) {
    grid *cells = level_grid(&world->state, level);
    grid_layer *layer = cells && name ? layer_find(cells, name) : NULL;
    if (layer && layer->size == size) return layer->values;
    layer = NULL;
    if (check_level_cell(world, level, 0, 0) && world_check_name(world, name, "the layer's name"))
        layer = use_layer(world, cells, name, size);
    world_finish(world);
    return layer ? layer->values : NULL;
}
