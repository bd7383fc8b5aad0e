#include "bench/with_kindred.h"

#include "bench/machine.h"

#include <stdlib.h>

KIN_DEFINE(bench_schema, BENCH_COMPONENTS, BENCH_KINDS)

void require(kin_world *world, kin_status status) {
    if (status != KIN_OK) die("%s", kin_error(world));
}

kin_world *kindred_world(kin_allocator allocator) {
    kin_world *world =
        kin_world_new(&(kin_world_desc){.schema = &bench_schema, .allocator = allocator});
    if (!world) die("out of memory");
    return world;
}

static kin_proto new_root(kin_world *world, const char *id, uint32_t number) {
    chain_values values = values_of_chain(number);
    return kin_proto_new(world, id, KIN_NO_PROTO, KIN_VALUE(Desc, values.desc),
                         KIN_VALUE(Stats, values.stats), KIN_VALUE(Health, values.health));
}

kindred_store *kindred_store_in(kin_world *world, uint32_t depth) {
    kindred_store *store = allocate(1, sizeof *store);
    store->world = world;
    for (uint32_t i = 0; i < PROTOTYPES; i++) {
        char id[32];
        snprintf(id, sizeof id, "monster_%u", (unsigned)i);
        store->protos[i] =
            i % depth ? kin_proto_new(world, id, store->protos[i - 1]) : new_root(world, id, i);
        if (!store->protos[i].bits) die("%s", kin_error(world));
    }
    return store;
}

trial begin_in(kin_world *world, size_t count) {
    return trial_begin(&kindred_contender, kindred_store_in(world, USUAL_DEPTH), USUAL_DEPTH,
                       count);
}

static void *open_store(uint32_t depth) {
    return kindred_store_in(kindred_world((kin_allocator){0}), depth);
}

static kin_world *world_of(void *store) {
    return ((kindred_store *)store)->world;
}

static void close_store(void *store) {
    kin_world_free(world_of(store));
    free(store);
}

static void never_called(kin_world *world, kin_entity entity, void *user) {
    (void)world, (void)entity, (void)user;
    die("an entity caught fire");
}

static void set_hook(void *store) {
    kin_world *world = world_of(store);
    require(world, kin_set_hooks(world, Burning, &(kin_hooks){.gained = never_called}));
}

bool write_to_file(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void save(void *store, const char *path) {
    FILE *file = open_file(path, "wb");
    require(world_of(store), kin_save_to(world_of(store), write_to_file, file));
    close_file(file);
}

static void *load(const char *path) {
    kindred_store *store = allocate(1, sizeof *store);
    store->world = kindred_world((kin_allocator){0});
    require(store->world, kin_load(store->world, path));
    return store;
}

static uint64_t spawn(void *store, batch entities) {
    kin_world *world = world_of(store);
    const kin_proto *protos = ((kindred_store *)store)->protos;
    kin_entity *handles = entities.handles;
    uint64_t made = 0;
    for (size_t i = 0; i < entities.count; i++) {
        handles[i] = kin_spawn(world, protos[entities.protos[i]]);
        made += kin_set(world, handles[i], Pos, position_of(i)) == KIN_OK;
    }
    return made;
}

static uint64_t place(void *store, batch entities) {
    kin_world *world = world_of(store);
    const kin_entity *handles = entities.handles;
    int count = (int)entities.count;
    kin_entity level = kin_level_new(world, PLACED_WIDTH, count / PLACED_WIDTH + 1, KIN_NO_PROTO);
    uint64_t placed = 0;
    for (int i = 0; i < count; i++)
        placed += kin_move(world, handles[i], level, i % PLACED_WIDTH, i / PLACED_WIDTH) == KIN_OK;
    return placed;
}

static uint64_t destroy(void *store, batch entities) {
    const kin_entity *handles = entities.handles;
    uint64_t destroyed = 0;
    for (size_t i = 0; i < entities.count; i++)
        destroyed += kin_destroy(world_of(store), handles[i]) == KIN_OK;
    return destroyed;
}

static uint64_t respawn(void *store, batch entities) {
    kin_world *world = world_of(store);
    const kin_proto *protos = ((kindred_store *)store)->protos;
    kin_entity *handles = entities.handles;
    uint64_t made = 0;
    for (size_t i = 0; i < entities.count; i++) {
        if (kin_destroy(world, handles[i]) != KIN_OK) continue;
        handles[i] = kin_spawn(world, protos[entities.protos[i]]);
        made += kin_set(world, handles[i], Pos, position_of(i)) == KIN_OK;
    }
    return made;
}

#define SUM_OF_GETS(name, T, field)                         \
    static uint64_t name(void *store, batch entities) {     \
        const kin_world *world = world_of(store);           \
        const kin_entity *handles = entities.handles;       \
        uint64_t sum = 0;                                   \
        for (size_t i = 0; i < entities.count; i++) {       \
            const T *value = kin_get(world, handles[i], T); \
            if (value) sum += (uint64_t)value->field;       \
        }                                                   \
        return sum;                                         \
    }

SUM_OF_GETS(get_pos, Pos, x)
SUM_OF_GETS(get_stats, Stats, power)
SUM_OF_GETS(get_health, Health, hp)

static uint64_t wound(void *store, batch entities) {
    kin_world *world = world_of(store);
    const kin_entity *handles = entities.handles;
    uint64_t sum = 0;
    for (size_t i = 0; i < entities.count; i++) {
        Health *health = kin_mut(world, handles[i], Health);
        if (health) sum += (uint64_t)--health->hp;
    }
    return sum;
}

static uint64_t loop_pos(void *store, batch entities) {
    (void)entities;
    uint64_t sum = 0;
    KIN_EACH_SPAN (world_of(store), first, pos, count, Pos)
        for (size_t i = 0; i < count; i++) sum += (uint64_t)pos[i].x;
    return sum;
}

static uint64_t loop_pos_stats(void *store, batch entities) {
    (void)entities;
    uint64_t sum = 0;
    KIN_EACH_SPAN (world_of(store), first, fighters, count, Fighter)
        for (size_t i = 0; i < count; i++)
            sum += (uint64_t)(fighters.Pos[i].x + fighters.Stats[i].power);
    return sum;
}

static uint64_t loop_and_get(void *store, batch entities) {
    (void)entities;
    const kin_world *world = world_of(store);
    uint64_t sum = 0;
    KIN_EACH (world, entity, Pos) {
        const Pos *pos = kin_get(world, entity, Pos);
        const Stats *stats = kin_get(world, entity, Stats);
        if (pos && stats) sum += (uint64_t)(pos->x + stats->power);
    }
    return sum;
}

const contender kindred_contender = {
    .name = "kindred",
    .handle_size = sizeof(kin_entity),
    .open = open_store,
    .set_hook = set_hook,
    .close = close_store,
    .formats = {{save, load}, {save, load}}, /* it has only text, to set against either */
    .run =
        {
            [SPAWN] = spawn,
            [GET_POS] = get_pos,
            [GET_STATS] = get_stats,
            [GET_HEALTH] = get_health,
            [GET_POS_UNCHECKED] = get_pos, /* kindred has no unchecked get */
            [WOUND] = wound,
            [LOOP_POS] = loop_pos,
            [LOOP_POS_STATS] = loop_pos_stats,
            [LOOP_AND_GET] = loop_and_get,
            [PLACE] = place,
            [DESTROY] = destroy,
            [RESPAWN] = respawn,
        },
};
