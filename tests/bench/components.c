/* How kindred's costs grow with many components, and shrink with rare ones. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"

#include <math.h>
#include <string.h>

static kin_world *world_with_pack(const char *text) {
    kin_world *world = kindred_world((kin_allocator){0});
    kin_source pack = {"bench.json", text, strlen(text)};
    require(world, kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1}));
    return world;
}

enum { USUAL_COMPONENTS = 5, MANY_COMPONENTS = 64 };

static kin_world *world_with_components(size_t components) {
    char pack[MANY_COMPONENTS * 64] = "{\"components\": {";
    for (size_t i = USUAL_COMPONENTS; i < components; i++)
        snprintf(pack + strlen(pack), sizeof pack - strlen(pack),
                 "\"Extra%zu\": {\"fields\": {\"n\": \"i32\"}},", i);
    snprintf(pack + strlen(pack), sizeof pack - strlen(pack), "}}");
    return world_with_pack(pack);
}

/* With `in_use`, each entity owns one of the extra components, chosen at random. */
static double time_respawn(size_t count, size_t components, bool in_use) {
    trial filled = begin_in(world_with_components(components), count);
    kin_world *world = store_of(&filled)->world;
    const kin_entity *handles = filled.writers.handles;
    for (size_t i = 0; in_use && i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "Extra%zu.n",
                 USUAL_COMPONENTS + i % (MANY_COMPONENTS - USUAL_COMPONENTS));
        require(world, kin_set_field(world, handles[i], path, "1"));
    }
    double each = trial_respawn(&filled).value;
    trial_end(&filled);
    return each;
}

static void add_many_components(const options *options, table *table) {
    size_t count = options->large / 10;
    double few = NAN, declared = NAN, in_use = NAN;
    for (size_t run = 0; run < options->runs; run++) {
        few = fmin(few, time_respawn(count, USUAL_COMPONENTS, false));
        declared = fmin(declared, time_respawn(count, MANY_COMPONENTS, false));
        in_use = fmin(in_use, time_respawn(count, MANY_COMPONENTS, true));
    }
    table_add_pair(table, "grow-wide", "ns", few, declared, 1.5,
                   "destroy and spawn: 5, 64 components declared");
    table_add_pair(table, "grow-wide-used", "ns", few, in_use, 0,
                   "the same, each entity owning one of the 59");
}

static void add_rare_component(const options *options, table *table) {
    size_t count = options->large;
    trial filled =
        begin_in(world_with_pack("{\"components\": {\"Rare\": {\"fields\": {\"words\":"
                                 "{\"type\": \"array\", \"of\": \"u64\", \"size\": 8}}}}}"),
                 count);
    kin_world *world = store_of(&filled)->world;
    const kin_entity *handles = filled.writers.handles;
    double before = heap_in_use();
    for (size_t i = 0; i < count / 100; i++)
        require(world, kin_set_field(world, handles[i], "Rare", "{}"));
    table_add_pair(table, "grow-rare", "bytes", NAN, (heap_in_use() - before) / (double)count, 8,
                   "64 bytes on 1%% of %zu, per entity", count);
    trial_end(&filled);
}

static size_t count_burning(const kin_world *world) {
    size_t turns = 0;
    KIN_EACH_AS (world, entity, burning, Burning) turns += (size_t)burning->turns;
    return turns;
}

static size_t count_burning_where(const kin_world *world) {
    size_t count = 0;
    KIN_EACH_WHERE (world, entity, KIN_WITH(Burning), KIN_WITH(Pos)) count++;
    return count;
}

static void add_sparse_loop(const options *options, table *table, const char *id, const char *name,
                            size_t (*loop)(const kin_world *world)) {
    enum { FEW = 10 };
    trial filled = begin_in(kindred_world((kin_allocator){0}), options->large);
    kin_world *world = store_of(&filled)->world;
    const kin_entity *handles = filled.writers.handles;
    size_t counts[] = {FEW, options->large};
    double best[] = {NAN, NAN};
    for (size_t turn = 0; turn < LENGTH(counts); turn++) {
        for (size_t i = 0; i < counts[turn]; i++)
            require(world, kin_set(world, handles[i], Burning, {1}));
        for (size_t run = 0; run < 4 * options->runs; run++) {
            int times = turn ? 1 : 100; /* once would take no longer than reading the clock */
            double start = now_ns();
            for (int i = 0; i < times; i++) {
                if (loop(world) != counts[turn]) die("%s missed some entities", name);
                BARRIER();
            }
            best[turn] = fmin(best[turn], (now_ns() - start) / 1e3 / times);
        }
    }
    table_add_pair(table, id, "us", best[1], best[0], 0.001, "%s: all of %zu, %d of them", name,
                   options->large, FEW);
    trial_end(&filled);
}

/* The MiB that a world takes, whose prototypes each have one of these types. */
static double memory_of_protos(size_t protos, size_t types) {
    char path[PATH_SIZE];
    temporary_path(path, "types.json");
    FILE *file = open_file(path, "w");
    fputs("{\"components\": {", file);
    for (size_t i = 0; i < types; i++)
        fprintf(file, "\"C%zu\": {\"fields\": {\"n\": \"i32\"}},\n", i);
    fputs("}, \"prototypes\": {", file);
    for (size_t i = 0; i < protos; i++)
        fprintf(file, "\"p%zu\": {\"C%zu\": {\"n\": %zu}},\n", i, i % types, i);
    fputs("}}\n", file);
    close_file(file);

    double before = heap_in_use();
    kin_world *world = kindred_world((kin_allocator){0});
    require(world, kin_load_pack(world, path));
    double bytes = heap_in_use() - before;
    kin_world_free(world);
    return bytes / (1024 * 1024);
}

void measure_components(const options *options, table *table) {
    if (options_want(options, "grow-wide-used")) add_many_components(options, table);
    if (options_want(options, "grow-rare")) add_rare_component(options, table);
    if (options_want(options, "grow-few"))
        add_sparse_loop(options, table, "grow-few", "KIN_EACH_AS", count_burning);
    if (options_want(options, "grow-few-where"))
        add_sparse_loop(options, table, "grow-few-where", "KIN_EACH_WHERE", count_burning_where);
    if (options_want(options, "grow-types")) {
        size_t protos = options->large / 100 * 3;
        table_add_pair(table, "grow-types", "MiB", memory_of_protos(protos, 10),
                       memory_of_protos(protos, 1000), 1.5,
                       "%zu prototypes: 10, 1000 types declared", protos);
    }
}
