/* How kindred's costs grow with the number of entities. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"
#include "support/counter.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MIB (1024.0 * 1024.0)

static trial begin(size_t count) {
    return begin_in(kindred_world((kin_allocator){0}), count);
}

/* ---- Prototype edits ------------------------------------------------------------------------- */

enum { EDITED_ROOTS = 16, EDITS = 2000 };

static double time_renames(size_t count) {
    trial filled = begin(count);
    kindred_store *store = store_of(&filled);
    for (size_t i = 0; i < EDITED_ROOTS; i++)
        require(store->world,
                kin_proto_rename(store->world, store->protos[i * USUAL_DEPTH], "orc"));

    double start = now_ns();
    for (size_t i = 0; i < EDITS; i++) {
        kin_proto root = store->protos[i % EDITED_ROOTS * USUAL_DEPTH];
        const char *name = i / EDITED_ROOTS % 2 ? "orc" : "cave orc";
        require(store->world, kin_proto_rename(store->world, root, name));
    }
    double each = (now_ns() - start) / EDITS;
    trial_end(&filled);
    return each;
}

static double time_edits(size_t count) {
    trial filled = begin(count);
    kindred_store *store = store_of(&filled);
    double start = now_ns();
    for (size_t i = 0; i < EDITS; i++) {
        kin_proto root = store->protos[i % EDITED_ROOTS * USUAL_DEPTH];
        require(store->world, kin_proto_set(store->world, root, Stats, {.power = (int32_t)i}));
    }
    double each = (now_ns() - start) / EDITS;
    trial_end(&filled);
    return each;
}

/* ---- Cell queries ---------------------------------------------------------------------------- */

enum { SCREEN_WIDTH = 80, SCREEN_HEIGHT = 24, QUERIES = 200000 };

/* One square level with one entity a cell, placed in a shuffled order, and queries at random
 * over a screenful of it. Only the size of the world differs between two calls. */
static double time_cell_queries(size_t count) {
    trial filled = begin(count);
    kin_world *world = store_of(&filled)->world;
    int side = (int)sqrt((double)count);
    kin_entity level = kin_level_new(world, side, side, KIN_NO_PROTO);
    const kin_entity *handles = filled.readers.handles;
    for (int i = 0; i < side * side; i++)
        require(world, kin_move(world, handles[i], level, i % side, i / side));

    size_t width = (size_t)(side < SCREEN_WIDTH ? side : SCREEN_WIDTH);
    size_t height = (size_t)(side < SCREEN_HEIGHT ? side : SCREEN_HEIGHT);
    uint64_t random = 1;
    size_t found = 0;
    double start = now_ns();
    for (size_t i = 0; i < QUERIES; i++) {
        int x = (int)random_below(&random, width), y = (int)random_below(&random, height);
        KIN_EACH_AT (world, entity, level, x, y) found += kin_same(entity, handles[y * side + x]);
    }
    double each = (now_ns() - start) / QUERIES;
    if (found != QUERIES) die("%d cell queries found %zu entities", QUERIES, found);
    trial_end(&filled);
    return each;
}

/* ---- Saves ----------------------------------------------------------------------------------- */

static trial begin_saved(kin_world *world, size_t count, char path[PATH_SIZE]) {
    trial filled = begin_in(world, count);
    trial_change(&filled, WOUND, count / 10);
    temporary_path(path, "save.json");
    return filled;
}

static double time_save(size_t count) {
    char path[PATH_SIZE];
    trial filled = begin_saved(kindred_world((kin_allocator){0}), count, path);
    double ms = trial_save(&filled, AS_TEXT, path).value;
    trial_end(&filled);
    return ms;
}

static double time_load(size_t count) {
    char path[PATH_SIZE];
    trial filled = begin_saved(kindred_world((kin_allocator){0}), count, path);
    trial_save(&filled, AS_TEXT, path);
    double ms = trial_load(&filled, AS_TEXT, path).value;
    trial_end(&filled);
    return ms;
}

/* Counts cJSON's trees along with the world's own memory. */
static counter memory;

static void *counted_malloc(size_t size) {
    return counter_allocator(&memory).resize(&memory, NULL, size);
}

static void counted_free(void *block) {
    counter_allocator(&memory).resize(&memory, block, 0);
}

static double longest_line_mib(const char *path) {
    size_t size = 0, longest = 0;
    char *text = read_file(path, &size);
    for (size_t at = 0; at < size;) {
        size_t length = strcspn(text + at, "\n");
        if (length > longest) longest = length;
        at += length + 1;
    }
    free(text);
    return (double)longest / MIB;
}

static void add_save_memory(const options *options, table *table) {
    size_t count = options->large;
    cJSON_InitHooks(&(cJSON_Hooks){counted_malloc, counted_free});
    char path[PATH_SIZE];
    trial filled = begin_saved(kindred_world(counter_allocator(&memory)), count, path);
    size_t before = memory.peak_bytes = memory.live_bytes;
    trial_save(&filled, AS_TEXT, path);
    table_add_pair(table, "grow-heap-save", "MiB", NAN, (double)(memory.peak_bytes - before) / MIB,
                   2, "extra memory to save %zu entities", count);
    trial_end(&filled);

    memory.peak_bytes = memory.live_bytes;
    kin_world *world = kindred_world(counter_allocator(&memory));
    require(world, kin_load(world, path));
    table_add_pair(table, "grow-heap-load", "MiB", NAN,
                   (double)(memory.peak_bytes - memory.live_bytes) / MIB,
                   8 + longest_line_mib(path), "extra memory to load them");
    kin_world_free(world);
    cJSON_InitHooks(NULL);
}

static void add_copy(const options *options, table *table) {
    size_t count = options->large / 100;
    counter held = {0};
    trial filled = begin_in(kindred_world(counter_allocator(&held)), count);
    kin_world *world = store_of(&filled)->world;
    size_t size = held.live_bytes;
    char *from = allocate(size, 1), *to = allocate(size, 1);
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;
    double plain = NAN, copy = NAN;
    for (size_t run = 0; run < 4 * options->runs; run++) {
        double start = now_ns();
        copy_bytes(to, from, size);
        double middle = now_ns();
        kin_world *twin = kin_world_copy(world);
        copy = fmin(copy, (now_ns() - middle) / 1e3);
        if (!twin || kin_count(twin) != count) die("a copy lacks entities");
        kin_world_free(twin);
        plain = fmin(plain, (middle - start) / 1e3);
    }

    table_add_pair(table, "grow-copy", "us", plain, copy, 4, "%zu entities: memcpy, copy the world",
                   count);
    free(from);
    free(to);
    trial_end(&filled);
}

/* ---- The rows -------------------------------------------------------------------------------- */

static const struct scaling {
    const char *id, *title, *unit;
    double (*measure)(size_t count);
    size_t factor; /* between the two worlds */
    double target;
} SCALINGS[] = {
    {"grow-rename", "rename a prototype", "ns", time_renames, 100, 2},
    {"grow-edit", "edit a prototype", "ns", time_edits, 100, 2},
    {"grow-cell", "query a cell", "ns", time_cell_queries, 100, 2},
    {"grow-save", "save", "ms", time_save, 10, 13},
    {"grow-load", "load", "ms", time_load, 10, 13},
};

static void add_scaling(const struct scaling *scaling, const options *options, table *table) {
    size_t few = options->large / scaling->factor;
    double small = NAN, large = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        small = fmin(small, scaling->measure(few));
        large = fmin(large, scaling->measure(options->large));
    }
    table_add_pair(table, scaling->id, scaling->unit, small, large, scaling->target,
                   "%s: %zu, %zu entities", scaling->title, few, options->large);
}

void measure_growth(const options *options, table *table) {
    for (size_t i = 0; i < LENGTH(SCALINGS); i++)
        if (options_want(options, SCALINGS[i].id)) add_scaling(&SCALINGS[i], options, table);
    if (options_want(options, "grow-heap-save") || options_want(options, "grow-heap-load"))
        add_save_memory(options, table);
    if (options_want(options, "grow-copy")) add_copy(options, table);
}
