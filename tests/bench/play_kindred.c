/* A roguelike's work in kindred. Each job uses the fastest calls that the interface has for it. */
#include "bench/machine.h"
#include "bench/play.h"
#include "bench/shadowcast.h"

#include <kindred.h>
#include <kindred/reflect.h>
#include <stdlib.h>

#define Ground_FIELDS(F) F(bool, opaque)
#define Monster_FIELDS(F) F(i32, speed) F(i32, hp)
#define Item_FIELDS(F) F(i32, weight)
#define PLAY_COMPONENTS(C) C(Ground) C(Monster) C(Item)
KIN_DECLARE(PLAY_COMPONENTS)
KIN_DEFINE(play_schema, PLAY_COMPONENTS)

struct dungeon {
    const plan *plan;
    kin_world *world;
    kin_proto terrains[TERRAINS], monster_protos[SPECIES], item_protos[SPECIES], soldier;
    kin_entity here, spare, hero, monsters[MONSTERS];
    kin_cells cells; /* of `here` */
    size_t settled;  /* the number of entities while the spare level is empty */
    volatile int32_t drawn;
};

/* A job does not test each call: one that fails leaves its error behind. */
static void require_no_error(const kin_world *world) {
    if (*kin_error(world)) die("%s", kin_error(world));
}

static void load_pack(kin_world *world) {
    char path[PATH_SIZE];
    temporary_path(path, "play.json");
    FILE *file = open_file(path, "w");
    fprintf(file, "{\"prototypes\": {");
    for (int i = 0; i < TERRAINS; i++)
        fprintf(file, "\"ground%d\": {\"Ground\": {\"opaque\": %s}},", i,
                i == WALL ? "true" : "false");
    for (int i = 0; i < SPECIES; i++) {
        fprintf(file, "\"monster%d\": {\"Monster\": {\"speed\": %d, \"hp\": 10}},", i,
                number_of(i));
        fprintf(file, "\"item%d\": {\"Item\": {\"weight\": %d}},", i, number_of(i));
    }
    fprintf(file, "\"soldier\": {\"parent\": \"monster0\", \"contains\": [");
    for (int i = 0; i < KIT; i++) fprintf(file, "\"item%d\",", i);
    fprintf(file, "]}}, \"tables\": {\"loot\": {\"entries\": [");
    for (int i = 0; i < SPECIES; i++)
        fprintf(file, "{\"proto\": \"item%d\", \"weight\": %d},", i, number_of(i));
    fprintf(file, "]}}}");
    close_file(file);
    kin_load_pack(world, path);
}

static void find_protos(const kin_world *world, const char *stem, kin_proto *protos, int count) {
    for (int i = 0; i < count; i++) {
        char id[32];
        snprintf(id, sizeof id, "%s%d", stem, i);
        protos[i] = kin_proto_find(world, id);
    }
}

static void add_level(dungeon *dungeon, bool played) {
    kin_world *world = dungeon->world;
    int length = played ? SIDE : FAR_SIDE;
    kin_entity level = kin_level_new(world, length, length, dungeon->terrains[FLOOR]);
    for (int i = 0; i < MONSTERS + ITEMS; i++) {
        spot at = dungeon->plan->spots[i];
        kin_proto proto =
            (i < MONSTERS ? dungeon->monster_protos : dungeon->item_protos)[i % SPECIES];
        kin_entity made = kin_spawn_at(
            world, proto, (kin_place){.level = level, .x = at.x % length, .y = at.y % length});
        if (played && i < MONSTERS) dungeon->monsters[i] = made;
    }
    if (!played) return;
    dungeon->here = level;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            kin_set_terrain(world, level, x, y, dungeon->terrains[dungeon->plan->terrain[y][x]]);
}

static dungeon *open_dungeon(const plan *plan) {
    dungeon *made = allocate(1, sizeof *made);
    made->plan = plan;
    kin_world *world = made->world = kin_world_new(&(kin_world_desc){.schema = &play_schema});
    if (!world) die("out of memory");
    load_pack(world);
    require_no_error(world);
    find_protos(world, "ground", made->terrains, TERRAINS);
    find_protos(world, "monster", made->monster_protos, SPECIES);
    find_protos(world, "item", made->item_protos, SPECIES);
    made->soldier = kin_proto_find(world, "soldier");

    for (size_t i = 0; i < plan->levels; i++) add_level(made, i == plan->levels / 2);
    made->hero = kin_create(world);
    for (int i = 0; i < CARRIED; i++)
        kin_spawn_at(world, made->item_protos[i % SPECIES], (kin_place){.holder = made->hero});
    made->spare = kin_level_new(world, SIDE, SIDE, made->terrains[FLOOR]);
    made->settled = kin_count(world);
    made->cells = kin_level_cells(world, made->here);
    return made;
}

static void close_dungeon(dungeon *dungeon) {
    require_no_error(dungeon->world);
    kin_world_free(dungeon->world);
    free(dungeon);
}

static uint64_t tidy(dungeon *dungeon) {
    size_t spawned = kin_count(dungeon->world) - dungeon->settled;
    if (spawned)
        KIN_EACH_WITHIN (dungeon->world, thing, dungeon->spare, 0, 0, SIDE, SIDE)
            kin_destroy(dungeon->world, thing);
    return spawned;
}

static uint64_t census(const dungeon *dungeon) {
    const kin_world *world = dungeon->world;
    uint64_t sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += kin_cell_bits(world, dungeon->here, i % SIDE, i / SIDE);
    for (int i = 0; i < MONSTERS; i++) {
        const Monster *monster = kin_get(world, dungeon->monsters[i], Monster);
        if (monster) sum += (uint64_t)(kin_where(world, dungeon->monsters[i]).x + monster->hp);
    }
    return sum;
}

static inline bool is_opaque(const dungeon *dungeon, int x, int y) {
    kin_proto terrain = kin_cells_terrain(dungeon->cells, x, y);
    return kin_proto_get(dungeon->world, terrain, Ground)->opaque;
}

static inline void mark_seen(dungeon *dungeon, int x, int y) {
    kin_cells_set_bits(dungeon->cells, x, y, kin_cells_bits(dungeon->cells, x, y) | SEEN);
}

static uint64_t read_terrain(dungeon *dungeon) {
    uint64_t sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) sum += is_opaque(dungeon, x, y);
    return sum;
}

static uint64_t look_around(dungeon *dungeon) {
    return look_from(dungeon, dungeon->plan->spots);
}

static inline uint64_t weight_of(const kin_world *world, kin_entity thing) {
    const Item *item = kin_get(world, thing, Item);
    return item ? (uint64_t)item->weight : 0;
}

static uint64_t read_cells(dungeon *dungeon) {
    const kin_world *world = dungeon->world;
    uint64_t sum = 0;
    for (const spot *at = dungeon->plan->spots; at < dungeon->plan->spots + SPOTS; at++)
        KIN_EACH_AT (world, thing, dungeon->here, at->x, at->y) sum += weight_of(world, thing);
    return sum;
}

static uint64_t move(dungeon *dungeon) {
    const spot *spots = dungeon->plan->spots;
    for (int step = 0; step <= 2 * REPEATS; step++)
        for (int i = 0; i < MONSTERS; i++)
            kin_move(dungeon->world, dungeon->monsters[i], dungeon->here, spots[i].x + 1 - step % 2,
                     spots[i].y);
    return 0;
}

static uint64_t read_monsters(dungeon *dungeon) {
    const kin_world *world = dungeon->world;
    uint64_t sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        KIN_EACH_ON (world, thing, monster, Monster, dungeon->here) sum += (uint64_t)monster->speed;
        BARRIER();
    }
    return sum;
}

static uint64_t read_carried(dungeon *dungeon) {
    const kin_world *world = dungeon->world;
    uint64_t sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++)
        KIN_EACH_IN (world, thing, dungeon->hero) sum += weight_of(world, thing);
    return sum;
}

static inline kin_place spare_cell(const dungeon *dungeon, int index) {
    spot at = dungeon->plan->spots[index];
    return (kin_place){.level = dungeon->spare, .x = at.x, .y = at.y};
}

static uint64_t spawn_items(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++)
        kin_spawn_at(dungeon->world, dungeon->item_protos[i % SPECIES], spare_cell(dungeon, i));
    return 0;
}

static uint64_t spawn_kits(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++)
        kin_spawn_at(dungeon->world, dungeon->soldier, spare_cell(dungeon, i));
    return 0;
}

static uint64_t roll(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++)
        kin_roll(dungeon->world, "loot", KIN_ANY_DEPTH, spare_cell(dungeon, i), NULL);
    return 0;
}

static uint64_t draw(dungeon *dungeon) {
    kin_stream combat = {.name = "combat"};
    for (int i = 0; i < SPOTS; i++)
        dungeon->drawn = kin_random_from(dungeon->world, &combat, 1, 100);
    return 0;
}

static uint64_t set_field(dungeon *dungeon) {
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int i = 0; i < MONSTERS; i++)
            kin_set_field(dungeon->world, dungeon->monsters[i], "Monster.hp", "7");
    return 0;
}

static uint64_t set_path(dungeon *dungeon) {
    kin_path *hp = kin_path_new(dungeon->world, "Monster.hp");
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int i = 0; i < MONSTERS; i++)
            kin_path_set_int(dungeon->world, dungeon->monsters[i].bits, hp, 7);
    kin_path_free(hp);
    return 0;
}

const side kindred_side = {
    .open = open_dungeon,
    .run = {read_terrain, look_around, read_cells, move, read_monsters, read_carried, spawn_items,
            spawn_kits, roll, draw, set_field, set_path},
    .tidy = tidy,
    .census = census,
    .close = close_dungeon,
};
