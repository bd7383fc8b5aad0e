/* What sleeping levels and save folders cost. */
#include "bench/generate.h"
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"
#include "support/counter.h"

#include <math.h>

#include <string.h>

enum { CAVE_WIDTH = 40, CAVE_HEIGHT = 25, CAVE_DWELLERS = 500, CAVE_TURNS = 200 };

static const char CAVES[] = "{\"prototypes\": {\"cave floor\": {\"abstract\": true}, \"cave rat\": "
                            "{\"Name\": {\"text\": \"rat\"}}}}";

/* `content` is a further pack, or NULL; `save` is one to resume, or NULL. */
static void load_caves(kin_world *world, const char *content, const char *save) {
    kin_source packs[] = {{"caves", CAVES, strlen(CAVES)}, {.path = content}};
    require(world, kin_load_from(world, &(kin_load_desc){.save.path = save,
                                                         .packs = packs,
                                                         .pack_count = content ? 2 : 1}));
}

static kin_entity dig_cave(kin_world *world) {
    kin_entity level =
        kin_level_new(world, CAVE_WIDTH, CAVE_HEIGHT, kin_proto_find(world, "cave floor"));
    kin_proto rat = kin_proto_find(world, "cave rat");
    for (int i = 0; i < CAVE_DWELLERS; i++) {
        kin_place place = {.level = level,
                           .x = kin_random(world, "x", 0, CAVE_WIDTH - 1),
                           .y = kin_random(world, "y", 0, CAVE_HEIGHT - 1)};
        if (!kin_mut(world, kin_spawn_at(world, rat, place), Name)) die("%s", kin_error(world));
    }
    return level;
}

/* The levels are visited one at a time. All but the last are left asleep, if they may be. */
static kin_world *cave_game(counter *held, const char *content, size_t levels, bool sleep) {
    kin_world *world = kin_world_new(
        &(kin_world_desc){.allocator = held ? counter_allocator(held) : (kin_allocator){0}});
    load_caves(world, content, NULL);
    for (size_t i = 1; i <= levels; i++) {
        kin_entity level = dig_cave(world);
        if (sleep && i < levels) require(world, kin_sleep(world, level));
    }
    return world;
}

static double ms_of_autosave(const options *options, kin_world *world, const char *folder) {
    double least = NAN;
    for (size_t run = 0; run < options->runs + 2; run++) {
        double start = now_ns();
        require(world, kin_save_folder(world, folder));
        least = fmin(least, (now_ns() - start) / 1e6);
    }
    return least;
}

/* A turn looks at everything that has a name. */
static double us_of_turn(const kin_world *world) {
    double start = now_ns();
    size_t seen = 0;
    for (int turn = 0; turn < CAVE_TURNS; turn++)
        KIN_EACH (world, each, Name) seen += kin_where(world, each).level.bits != 0;
    if (seen != (size_t)CAVE_TURNS * CAVE_DWELLERS)
        die("a turn saw %zu entities", seen / CAVE_TURNS);
    return (now_ns() - start) / 1e3 / CAVE_TURNS;
}

static void measure_long_game(const options *options, table *table) {
    size_t levels = options->large / 100;
    char small[PATH_SIZE], large[PATH_SIZE];
    temporary_path(small, "one level");
    temporary_path(large, "many levels");
    counter held = {0};
    kin_world *one = cave_game(NULL, NULL, 1, true), *many = cave_game(&held, NULL, levels, true);
    table_add_pair(table, "parts-long-turn", "us", us_of_turn(one), us_of_turn(many), 0,
                   "a turn: 1 level, %zu levels", levels);
    table_add_pair(table, "parts-long-save", "ms", ms_of_autosave(options, one, small),
                   ms_of_autosave(options, many, large), 0, "an autosave: the same");
    table_add_pair(table, "parts-long-peak", "MiB", NAN, (double)held.peak_bytes / (1 << 20), 0,
                   "peak memory, with %zu entities", levels * CAVE_DWELLERS);
    kin_world_free(one);
    kin_world_free(many);
}

static double ms_of_resume(const options *options, const char *content, const char *save) {
    double least = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        kin_world *world = kin_world_new(NULL);
        double start = now_ns();
        load_caves(world, content, save);
        least = fmin(least, (now_ns() - start) / 1e6);
        kin_world_free(world);
    }
    return least;
}

static void measure_big_game(const options *options, table *table) {
    char content[PATH_SIZE], small[PATH_SIZE], large[PATH_SIZE];
    temporary_path(content, "content");
    temporary_path(small, "small game");
    temporary_path(large, "big game");
    generate_pack(content, options->large / 1000 * 7);
    kin_world *one = cave_game(NULL, NULL, 1, true), *many = cave_game(NULL, content, 100, true);
    table_add_pair(table, "parts-autosave", "ms", ms_of_autosave(options, one, small),
                   ms_of_autosave(options, many, large), 2,
                   "autosave: alone, with 99 levels and content");
    table_add_pair(table, "parts-resume", "ms", ms_of_resume(options, content, NULL),
                   ms_of_resume(options, content, large), 1.3,
                   "load that content, resume that game");
    kin_world_free(one);
    kin_world_free(many);
}

static double kib_of_caves(bool sleep) {
    counter held = {0};
    kin_world *world = cave_game(&held, NULL, 100, sleep);
    double kib = (double)held.live_bytes / 1024;
    kin_world_free(world);
    return kib;
}

void measure_parts(const options *options, table *table) {
    if (options_want(options, "parts-autosave") || options_want(options, "parts-resume"))
        measure_big_game(options, table);
    if (options_want(options, "parts-heap"))
        table_add_pair(table, "parts-heap", "KiB", kib_of_caves(false), kib_of_caves(true), 0.25,
                       "100 levels: awake, all but one asleep");

    if (options_want(options, "parts-long-turn") || options_want(options, "parts-long-save") ||
        options_want(options, "parts-long-peak"))
        measure_long_game(options, table);
}
