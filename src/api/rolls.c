/* The public calls that spawn from tables and maps. */
#include "api/world.h"

/* The number of the table or map with this id; or NOT_FOUND, reported. */
static uint32_t find_definition(kin_world *world, const names *ids, const char *id,
                                const char *noun) {
    if (!world_usable(world) || !world_check_text(world, id, KIN_MAX_ID, noun)) return NOT_FOUND;
    uint32_t number = names_find(ids, id);
    if (number != NOT_FOUND) return number;
    hint hint = report_hint(&world->report, id, ids, NULL);
    report_fail(&world->report, KIN_ERR_NOT_FOUND, "unknown %s \"%s\"%s", noun, id, hint.text);
    return NOT_FOUND;
}

kin_status kin_roll(kin_world *world, const char *table, int32_t depth, kin_place place,
                    kin_entity *first) {
    state *state = &world->state;
    kin_entity entity = KIN_NO_ENTITY;
    uint32_t number = find_definition(world, &state->catalog.table_ids, table, "table");
    if (number != NOT_FOUND && place_check(state, place))
        entity = spawn_roll(state, number, depth, place);
    if (first) *first = entity;
    return world_finish(world);
}

kin_entity kin_level_from(kin_world *world, const char *map, int32_t depth) {
    uint32_t number = find_definition(world, &world->state.catalog.map_ids, map, "map");
    kin_entity level = KIN_NO_ENTITY;
    if (number != NOT_FOUND) level = spawn_level(&world->state, number, depth);
    return world_finish_entity(world, level);
}

static bool check_fit(kin_world *world, uint32_t number, kin_place corner) {
    state *state = &world->state;
    if (!store_check_entity(&state->store, corner.level)) return false;
    const level_map *map = &state->catalog.maps.at[number];
    kin_size size = level_size(state, corner.level);
    if (!size.width) return place_check(state, corner); /* which says that it is no level */
    if (corner.x >= 0 && corner.x <= size.width - map->width && corner.y >= 0 &&
        corner.y <= size.height - map->height)
        return true;
    return report_fail(
        &world->report, KIN_ERR_VALUE,
        "%s: the map is %d by %d, and does not fit at (%d, %d) in a level of %d by %d",
        state->catalog.map_ids.at[number], map->width, map->height, corner.x, corner.y, size.width,
        size.height);
}

kin_status kin_stamp(kin_world *world, const char *map, int32_t depth, kin_entity level, int x,
                     int y) {
    kin_place corner = {.level = level, .x = x, .y = y};
    uint32_t number = find_definition(world, &world->state.catalog.map_ids, map, "map");
    if (number != NOT_FOUND && check_fit(world, number, corner))
        spawn_stamp(&world->state, number, depth, corner);
    return world_finish(world);
}

kin_size kin_map_size(const kin_world *world, const char *map) {
    const catalog *catalog = &world->state.catalog;
    uint32_t number = map ? names_find(&catalog->map_ids, map) : NOT_FOUND;
    if (number == NOT_FOUND) return (kin_size){0};
    return (kin_size){catalog->maps.at[number].width, catalog->maps.at[number].height};
}

bool kin_has_table(const kin_world *world, const char *table) {
    return table && names_find(&world->state.catalog.table_ids, table) != NOT_FOUND;
}
