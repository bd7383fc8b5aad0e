/* The public calls that spawn from tables and maps, and that say what those may give. */
#include "api/world.h"
#include "rogue/availability.h"
#include "rogue/spawn.h"

/* The number of the table or map with this id; or NOT_FOUND, reported. */
static uint32_t find_definition(kin_world *world, const names *ids, const char *id,
                                const char *noun) {
    uint32_t number = id ? names_find(ids, id) : NOT_FOUND;
    if (number != NOT_FOUND) return number;
    if (!world_usable(world) || !world_check_text(world, id, KIN_MAX_ID, noun)) return NOT_FOUND;
    hint hint = report_hint(&world->report, id, ids, NULL);
    report_fail(&world->report, KIN_ERR_NOT_FOUND, "unknown %s \"%s\"%s", noun, id, hint.text);
    return NOT_FOUND;
}

static bool check_spawns(kin_world *world, uint32_t number) {
    const catalog *catalog = &world->state.catalog;
    const spawn_table *table = &catalog->tables.at[number];
    return !table->abstract ||
           report_fail(&world->report, KIN_ERR_ABSTRACT,
                       "the table \"%s\" gives %s, which cannot be spawned; pick from it instead",
                       catalog->table_ids.at[number], table->mixins ? "mixins" : "terrain");
}

kin_status kin_roll(kin_world *world, const char *table, int32_t depth, kin_place place,
                    kin_entity *first) {
    state *state = &world->state;
    kin_entity entity = KIN_NO_ENTITY;
    uint32_t number = find_definition(world, &state->catalog.table_ids, table, "table");
    if (number != NOT_FOUND && check_spawns(world, number) && place_check(state, place))
        entity = spawn_roll(state, number, depth, place);
    if (first) *first = entity;
    return world_finish(world);
}

typedef struct game_filter {
    const kin_world *world;
    kin_filter_fn *filter;
    void *user;
} game_filter;

static bool ask_game(void *user, uint32_t proto) {
    const game_filter *game = user;
    return game->filter(game->world, (kin_proto){proto}, game->user);
}

size_t kin_pick(kin_world *world, const char *table, int32_t depth, kin_filter_fn *filter,
                void *user, kin_proto *picked, size_t capacity) {
    state *state = &world->state;
    uint32_t number = find_definition(world, &state->catalog.table_ids, table, "table");
    size_t count = 0;
    if (number != NOT_FOUND) {
        sieve own = {.filter = ask_game, .user = &(game_filter){world, filter, user}};
        world->calls++;
        count = spawn_pick(state, number, depth, filter ? &own : &state->sieve, picked,
                           picked ? capacity : 0);
        world->calls--;
        sieve_clear(&world->heap, &own);
    }
    return world_finish(world) == KIN_OK ? count : 0;
}

bool kin_available(const kin_world *world, kin_proto proto) {
    const store *store = &world->state.store;
    return proto_exists(store, proto) && proto_available(&store->protos.at[proto.bits]);
}

kin_status kin_set_available(kin_world *world, kin_proto proto, bool available) {
    state *state = &world->state;
    if (store_check_proto(&state->store, proto)) {
        supply lifted =
            state->store.protos.at[proto.bits].unavailable ? SUPPLY_ALLOWED : SUPPLY_AS_IN_DATA;
        availability_set(state, proto.bits, available ? lifted : SUPPLY_BANNED);
    }
    return world_finish(world);
}

kin_entity kin_level_from(kin_world *world, const char *map, int32_t depth) {
    uint32_t number = find_definition(world, &world->state.catalog.map_ids, map, "map");
    kin_entity level = KIN_NO_ENTITY;
    if (number != NOT_FOUND) level = spawn_level(&world->state, number, depth);
    return world_finish_entity(world, level);
}

static bool check_fit(kin_world *world, uint32_t number, kin_place corner, orientation turn) {
    state *state = &world->state;
    if (!store_check_entity(&state->store, corner.level)) return false;
    kin_size map = turned_size(&state->catalog.maps.at[number], turn);
    kin_size size = level_size(state, corner.level);
    if (!size.width) return place_check(state, corner); /* which says that it is no level */
    if (corner.x >= 0 && corner.x <= size.width - map.width && corner.y >= 0 &&
        corner.y <= size.height - map.height)
        return true;
    return report_fail(
        &world->report, KIN_ERR_VALUE,
        "%s: the map%s is %d by %d, and does not fit at (%d, %d) in a level of %d by %d",
        state->catalog.map_ids.at[number], turn.quarter_turns % 2 ? ", turned," : "", map.width,
        map.height, corner.x, corner.y, size.width, size.height);
}

kin_status kin_stamp_turned(kin_world *world, const char *map, int32_t depth, kin_entity level,
                            int x, int y, int quarter_turns, bool mirrored) {
    orientation turn = {(unsigned)quarter_turns % 4, mirrored};
    kin_place corner = {.level = level, .x = x, .y = y};
    uint32_t number = find_definition(world, &world->state.catalog.map_ids, map, "map");
    if (number != NOT_FOUND && check_fit(world, number, corner, turn))
        spawn_stamp(&world->state, number, depth, corner, turn);
    return world_finish(world);
}

kin_status kin_stamp(kin_world *world, const char *map, int32_t depth, kin_entity level, int x,
                     int y) {
    return kin_stamp_turned(world, map, depth, level, x, y, 0, false);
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
