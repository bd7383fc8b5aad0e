/* Stamps maps on levels. A map's cells are drawn for in the order in which they are written,
 * however it is turned: for each its terrain, and then its entries. The maps that it nests follow,
 * each with those that it nests in turn. */
#include "rogue/spawner.h"

/* A map, and where its corner is in the outermost one as that is written. */
typedef struct placed_map {
    uint32_t number;
    int x, y;
} placed_map;

typedef struct stamper {
    spawner *spawner;
    const level_map *maps, *outermost;
    kin_place corner;
    orientation turn;
    VEC(placed_map) waiting; /* the next is last */
    VEC(placed_map) done;
    index_vec terrain; /* what the tables have given, cell by cell */
} stamper;

static const map_symbol *symbol_at(const level_map *map, int x, int y) {
    return &map->legend.at[map->cells.at[y * map->width + x]];
}

/* Where a cell of the outermost map lands. */
static kin_place landing_cell(const stamper *stamper, int x, int y) {
    int width = stamper->outermost->width, height = stamper->outermost->height;
    if (stamper->turn.mirrored) x = width - 1 - x;
    const int turned[4][2] = {
        {x, y}, {height - 1 - y, x}, {width - 1 - x, height - 1 - y}, {y, width - 1 - x}};
    return (kin_place){.level = stamper->corner.level,
                       .x = stamper->corner.x + turned[stamper->turn.quarter_turns][0],
                       .y = stamper->corner.y + turned[stamper->turn.quarter_turns][1]};
}

static bool draw_terrain(stamper *stamper, uint32_t table) {
    spawner *spawner = stamper->spawner;
    return spawner_list(spawner, table) &&
           vec_push(spawner->heap, &stamper->terrain,
                    spawner->listed.count ? spawner->listed.at[0] : 0);
}

/* A pack's maps fit in one another, but one that an upgrade has kept may nest one that has grown.
 */
static bool queue_nested(stamper *stamper, placed_map outer, const spawn_entry *entry, int x,
                         int y) {
    spawner *spawner = stamper->spawner;
    placed_map inner = {entry->map, outer.x + x, outer.y + y};
    if (!map_check_nested(spawner->state, outer.number, entry, x, y)) return false;
    for (uint32_t times = pick_count(&spawner->dice, entry); times; times--)
        if (!vec_push(spawner->heap, &stamper->waiting, inner)) return false;
    return true;
}

static bool populate_cell(stamper *stamper, placed_map placed, int x, int y) {
    const map_symbol *symbol = symbol_at(&stamper->maps[placed.number], x, y);
    if (symbol->terrain_table && !draw_terrain(stamper, symbol->terrain_table - 1)) return false;
    if (!symbol->entries.count) return true;
    VEC_EACH (const spawn_entry, entry, &symbol->entries)
        if (entry->gives == GIVES_MAP && !queue_nested(stamper, placed, entry, x, y)) return false;
    return spawner_expand(stamper->spawner, symbol->entries.at, symbol->entries.count, TO_SPAWN,
                          landing_cell(stamper, placed.x + x, placed.y + y));
}

static bool populate(stamper *stamper, placed_map placed) {
    const level_map *map = &stamper->maps[placed.number];
    uint32_t first_label = stamper->spawner->labels.count, first = stamper->waiting.count;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!populate_cell(stamper, placed, x, y)) return false;
    for (uint32_t last = stamper->waiting.count; first + 1 < last; first++) {
        placed_map swapped = stamper->waiting.at[first];
        stamper->waiting.at[first] = stamper->waiting.at[--last];
        stamper->waiting.at[last] = swapped;
    }
    return spawner_link(stamper->spawner, first_label) &&
           vec_push(stamper->spawner->heap, &stamper->done, placed);
}

static void paint(state *state, const stamper *stamper) {
    uint32_t drawn = 0;
    VEC_EACH (const placed_map, placed, &stamper->done) {
        const level_map *map = &stamper->maps[placed->number];
        for (int y = 0; y < map->height; y++) {
            for (int x = 0; x < map->width; x++) {
                const map_symbol *symbol = symbol_at(map, x, y);
                kin_proto terrain = {symbol->terrain};
                if (symbol->terrain_table && drawn < stamper->terrain.count)
                    terrain.bits = stamper->terrain.at[drawn++];
                if (!terrain.bits) continue;
                kin_place cell = landing_cell(stamper, placed->x + x, placed->y + y);
                level_paint(state, cell.level, cell.x, cell.y, terrain);
            }
        }
    }
}

bool spawn_stamp(state *state, uint32_t number, int32_t depth, kin_place corner, orientation turn) {
    const level_map *maps = state->catalog.maps.at;
    stamper stamper = {.spawner = spawner_open(state, depth),
                       .maps = maps,
                       .outermost = &maps[number],
                       .corner = corner,
                       .turn = turn};
    if (!stamper.spawner) return false;
    bool done = populate(&stamper, (placed_map){.number = number});
    while (done && stamper.waiting.count)
        done = populate(&stamper, stamper.waiting.at[--stamper.waiting.count]);
    done = spawner_close(stamper.spawner, done);
    if (done) paint(state, &stamper); /* last, since it cannot fail */
    vec_free(state->store.heap, &stamper.waiting);
    vec_free(state->store.heap, &stamper.done);
    vec_free(state->store.heap, &stamper.terrain);
    return done;
}

kin_entity spawn_level(state *state, uint32_t number, int32_t depth) {
    const level_map *map = &state->catalog.maps.at[number];
    uint64_t first_uid = state->store.head.next_uid;
    kin_entity level =
        level_new(state, map->width, map->height, KIN_NO_PROTO, state->catalog.map_ids.at[number]);
    if (!level.bits ||
        spawn_stamp(state, number, depth, (kin_place){.level = level}, (orientation){0}))
        return level;
    place_discard(state, level);
    state->store.head.next_uid = first_uid;
    return KIN_NO_ENTITY;
}
