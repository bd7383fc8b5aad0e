/* What mixins cost during play. */
#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/with_kindred.h"
#include "support/counter.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MIXING_ROUNDS = 100000 };

static const char ARMOURY[] =
    "{\"prototypes\": {"
    "\"sword\": {\"Name\": {\"text\": \"sword\"}, \"Stats\": {\"power\": 8}},"
    "\"mithril\": {\"abstract\": true, \"Name\": {\"text\": {\"wrap\": \"mithril {}\"}}},"
    "\"flaming\": {\"abstract\": true, \"Name\": {\"text\": {\"wrap\": \"flaming {}\"}}},"
    "\"plus\": {\"abstract\": true, \"Stats\": {\"power\": {\"add\": 1}}}}}";

/* A world of swords, each with the first `mixins` of three, and of some idle prototypes. */
static kin_world *armed_world(kin_allocator allocator, size_t swords, size_t protos,
                              size_t mixins) {
    static const char *const ids[] = {"mithril", "flaming", "plus"};
    kin_world *world = kindred_world(allocator);
    kin_source pack = {"armoury", ARMOURY, strlen(ARMOURY)};
    require(world, kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1}));
    kin_proto sword = kin_proto_find(world, "sword");
    for (size_t i = 0; i < protos; i++) {
        char id[32];
        snprintf(id, sizeof id, "sword %07zu", i);
        if (!kin_proto_new(world, id, sword, KIN_ABSTRACT).bits) die("%s", kin_error(world));
    }
    for (size_t i = 0; i < swords; i++) {
        kin_entity made = kin_spawn(world, sword);
        for (size_t n = 0; n < mixins; n++)
            require(world, kin_mix(world, made, kin_proto_find(world, ids[n]), KIN_NO_ENTITY));
    }
    return world;
}

/* Lowers each to the time of a destroy and spawn, and of a mix and unmix. */
static void time_mixing(size_t swords, size_t protos, double *respawn, double *remix) {
    kin_world *world = armed_world((kin_allocator){0}, swords, protos, 0);
    kin_proto sword = kin_proto_find(world, "sword"), plus = kin_proto_find(world, "plus");
    kin_entity entity = kin_spawn(world, sword);
    double start = now_ns();
    for (int i = 0; i < MIXING_ROUNDS; i++) {
        require(world, kin_destroy(world, entity));
        entity = kin_spawn(world, sword);
    }
    *respawn = fmin(*respawn, (now_ns() - start) / MIXING_ROUNDS);
    require(world, kin_set(world, entity, Stats, {.power = 12}));
    start = now_ns();
    for (int i = 0; i < MIXING_ROUNDS; i++) {
        require(world, kin_mix(world, entity, plus, KIN_NO_ENTITY));
        require(world, kin_unmix(world, entity, plus, KIN_NO_ENTITY));
    }
    *remix = fmin(*remix, (now_ns() - start) / MIXING_ROUNDS);
    if (kin_get(world, entity, Stats)->power != 12) die("a mixin did not come off");
    kin_world_free(world);
}

static double kib_of_swords(size_t swords, size_t mixins) {
    counter held = {0};
    kin_world *world = armed_world(counter_allocator(&held), swords, 0, mixins);
    double kib = (double)held.live_bytes / 1024;
    kin_world_free(world);
    return kib;
}

void measure_mixing(const options *options, table *table) {
    size_t many = options->large / 10;
    if (options_want(options, "grow-mix") || options_want(options, "grow-mix-flat")) {
        double respawn = NAN, unused = NAN, small = NAN, large = NAN;
        for (size_t run = 0; run < options->runs; run++) {
            time_mixing(many / 100, many / 1000, &respawn, &small);
            time_mixing(many, many / 10, &unused, &large);
        }
        table_add_pair(table, "grow-mix", "ns", respawn, small, 5,
                       "destroy and spawn, mix and unmix");
        table_add_pair(table, "grow-mix-flat", "ns", small, large, 2,
                       "mix and unmix: %zu, %zu entities", many / 100, many);
    }
    if (options_want(options, "grow-mix-heap"))
        table_add_pair(table, "grow-mix-heap", "KiB", kib_of_swords(many, 0),
                       kib_of_swords(many, 3), 1.1, "%zu swords: plain, with three mixins", many);
}
