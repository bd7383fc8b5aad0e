/* The rows of a roguelike's work. To try a faster call, change its job in play_kindred.c. */
#include "bench/play.h"

#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/workload.h"

#include <math.h>
#include <stdlib.h>

enum { PASSES = 20, TARGET_LEVELS = 100 };

/* A target bounds kindred's cost over that of plain C. */
static const struct spec {
    const char *id, *title;
    job what;
    int steps; /* in one pass */
    double target;
} SPECS[] = {
    {"play-terrain", "a property of a cell's terrain", READ_TERRAIN, SIDE *SIDE, 2.5},
    {"play-view", "field of view of radius 20, setting bits", LOOK_AROUND, VIEWS, 1.3},
    {"play-cell", "what is on this cell", READ_CELLS, SPOTS, 3},
    {"play-move", "move within a level", MOVE, MONSTERS *(2 * REPEATS + 1), 6},
    {"play-monsters", "each of the 200 monsters of one level", READ_MONSTERS, MONSTERS *REPEATS, 8},
    {"play-carried", "each item of an inventory", READ_CARRIED, CARRIED *REPEATS, 6},
    {"play-spawn", "spawn on a cell", SPAWN_ITEMS, SPOTS, 20},
    {"play-kit", "the same, with a kit of three", SPAWN_KITS, SPOTS, 12},
    {"play-roll", "a roll on a table, and its spawn", ROLL, SPOTS, 4},
    {"play-random", "a random number", DRAW, SPOTS, 4},
    {"play-field", "set an integer field by name", SET_FIELD, MONSTERS *REPEATS, 10},
    {"play-path", "the same, through a resolved path", SET_PATH, MONSTERS *REPEATS, 3},
};

static plan *make_plan(size_t levels) {
    plan *made = allocate(1, sizeof *made);
    made->levels = levels;
    uint64_t random = 1;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint32_t percent = random_below(&random, 100);
            made->terrain[y][x] = percent < 5 ? WALL : percent < 15 ? WATER : FLOOR;
        }
    }
    for (int i = 0; i < SPOTS; i++) {
        made->spots[i].x = RADIUS + 1 + (int)random_below(&random, SIDE - 2 * (RADIUS + 1));
        made->spots[i].y = RADIUS + 1 + (int)random_below(&random, SIDE - 2 * (RADIUS + 1));
    }
    return made;
}

/* Lowers `*best` to the time of the quickest pass, and returns the sum of all that happened. */
static uint64_t play(const side *who, const plan *plan, const struct spec *spec, double *best) {
    dungeon *played = who->open(plan);
    uint64_t sum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = now_ns();
        sum += who->run[spec->what](played);
        *best = fmin(*best, (now_ns() - start) / spec->steps);
        sum += who->tidy(played);
    }
    sum += who->census(played);
    who->close(played);
    return sum;
}

void measure_play(const options *options, table *table) {
    plan *shared = make_plan(options->large * TARGET_LEVELS / TARGET_LARGE);
    table_begin(table, (section){.title = "a roguelike's work",
                                 .columns = {"plain C", "kindred"},
                                 .entities = shared->levels * (MONSTERS + ITEMS),
                                 .judged = options->large == TARGET_LARGE});
    for (const struct spec *spec = SPECS; spec < SPECS + LENGTH(SPECS); spec++) {
        if (!options_want(options, spec->id)) continue;
        double plain = NAN, kindred = NAN;
        for (size_t run = 0; run < options->runs; run++) {
            uint64_t sum = play(&kindred_side, shared, spec, &kindred);
            if (!options->alone && play(&plain_side, shared, spec, &plain) != sum)
                die("%s: kindred and plain C disagree", spec->id);
        }
        table_add_pair(table, spec->id, "ns", plain, kindred, options->alone ? 0 : spec->target,
                       "%s", spec->title);
    }
    free(shared);
}
