/* flecs in the two set-ups that suit it. A copies every component at spawn, which keeps all the
 * entities in one table. B inherits from prefabs. Both spawn straight into a table that they have
 * looked up beforehand, and loop with cached queries. */
#include "bench/machine.h"
#include "bench/workload.h"

#include <flecs.h>
#include <stdlib.h>

static ECS_COMPONENT_DECLARE(Pos);
static ECS_COMPONENT_DECLARE(Desc);
static ECS_COMPONENT_DECLARE(Stats);
static ECS_COMPONENT_DECLARE(Health);
static ECS_COMPONENT_DECLARE(Burning);

typedef struct flecs_store {
    ecs_world_t *world;
    bool inherits;
    ecs_table_t *tables[PROTOTYPES];
    chain_values values[PROTOTYPES];
    ecs_query_t *positions, *fighters; /* made at first use, so that no other row pays for them */
} flecs_store;

#define MEMBER(type_name, member) {.name = #member, .type = ecs_id(ecs_##type_name##_t)},
#define DEFINE(T)                   \
    ECS_COMPONENT_DEFINE(world, T); \
    ecs_struct(world, {.entity = ecs_id(T), .members = {T##_FIELDS(MEMBER)}});

static flecs_store *open_empty(bool inherits) {
    flecs_store *store = allocate(1, sizeof *store);
    ecs_world_t *world = store->world = ecs_mini();
    store->inherits = inherits;
    ECS_IMPORT(world, FlecsMeta);
    BENCH_COMPONENTS(DEFINE)
    if (inherits) {
        ecs_add_pair(world, ecs_id(Desc), EcsOnInstantiate, EcsInherit);
        ecs_add_pair(world, ecs_id(Stats), EcsOnInstantiate, EcsInherit);
        ecs_add_pair(world, ecs_id(Health), EcsOnInstantiate, EcsInherit);
    }
    return store;
}

static void *open_copying(uint32_t depth) {
    flecs_store *store = open_empty(false);
    ecs_id_t ids[] = {ecs_id(Pos), ecs_id(Desc), ecs_id(Stats), ecs_id(Health)};
    ecs_table_t *table = NULL;
    for (size_t i = 0; i < LENGTH(ids); i++) table = ecs_table_add_id(store->world, table, ids[i]);
    for (uint32_t i = 0; i < PROTOTYPES; i++) {
        store->tables[i] = table;
        store->values[i] = values_of_chain(i - i % depth);
    }
    return store;
}

static void *open_inheriting(uint32_t depth) {
    flecs_store *store = open_empty(true);
    ecs_world_t *world = store->world;
    ecs_table_t *positioned = ecs_table_add_id(world, NULL, ecs_id(Pos));
    ecs_entity_t parent = 0;
    for (uint32_t i = 0; i < PROTOTYPES; i++) {
        ecs_entity_t prefab = ecs_new_w_id(world, EcsPrefab);
        if (i % depth) {
            ecs_add_pair(world, prefab, EcsIsA, parent);
        } else {
            chain_values values = values_of_chain(i);
            ecs_set_ptr(world, prefab, Desc, &values.desc);
            ecs_set_ptr(world, prefab, Stats, &values.stats);
            ecs_set_ptr(world, prefab, Health, &values.health);
        }
        store->tables[i] = ecs_table_add_id(world, positioned, ecs_isa(prefab));
        parent = prefab;
    }
    return store;
}

static ecs_world_t *world_of(void *store) {
    return ((flecs_store *)store)->world;
}

static void reserve(void *store, size_t count) {
    ecs_dim(world_of(store), (int32_t)count);
}

static void never_called(ecs_iter_t *it) {
    (void)it;
    die("an entity caught fire");
}

static void set_hook(void *store) {
    ecs_observer(
        world_of(store),
        {.query.terms = {{.id = ecs_id(Burning)}}, .events = {EcsOnAdd}, .callback = never_called});
}

static void close_store(void *store) {
    ecs_fini(world_of(store));
    free(store);
}

static void save(void *store, const char *path) {
    char *json = ecs_world_to_json(world_of(store), NULL);
    if (!json) die("flecs cannot save");
    FILE *file = open_file(path, "wb");
    fputs(json, file);
    close_file(file);
    ecs_os_free(json);
}

static void *load(const char *path, bool inherits) {
    flecs_store *store = open_empty(inherits);
    if (!ecs_world_from_json_file(store->world, path, NULL)) die("flecs cannot load %s", path);
    return store;
}

static void *load_copying(const char *path) {
    return load(path, false);
}

static void *load_inheriting(const char *path) {
    return load(path, true);
}

static ecs_entity_t spawn_one(flecs_store *store, uint32_t proto, size_t index) {
    ecs_world_t *world = store->world;
    ecs_entity_t entity = ecs_new_w_table(world, store->tables[proto]);
    *ecs_get_mut(world, entity, Pos) = position_of(index);
    if (store->inherits) return entity;
    *ecs_get_mut(world, entity, Desc) = store->values[proto].desc;
    *ecs_get_mut(world, entity, Stats) = store->values[proto].stats;
    *ecs_get_mut(world, entity, Health) = store->values[proto].health;
    return entity;
}

/* Defines an operation that sums `step` over a batch, with `*entity` as each handle. */
#define OVER_BATCH(name, step)                                               \
    static uint64_t name(void *store, batch entities) {                      \
        ecs_world_t *world = world_of(store);                                \
        ecs_entity_t *entity = entities.handles;                             \
        uint64_t sum = 0;                                                    \
        (void)world;                                                         \
        for (size_t i = 0; i < entities.count; i++, entity++) sum += (step); \
        return sum;                                                          \
    }

#define DEFINE_GET(name, T, field)                                                       \
    static inline uint64_t name##_of(const ecs_world_t *world, ecs_entity_t entity) {    \
        const T *value = ecs_is_alive(world, entity) ? ecs_get(world, entity, T) : NULL; \
        return value ? (uint64_t)value->field : 0;                                       \
    }                                                                                    \
    OVER_BATCH(get_##name, name##_of(world, *entity))

static inline uint64_t wound_one(ecs_world_t *world, ecs_entity_t entity) {
    if (!ecs_is_alive(world, entity)) return 0;
    Health *health = ecs_get_mut(world, entity, Health);
    if (!health) health = ecs_ensure(world, entity, Health);
    return (uint64_t)--health->hp;
}

DEFINE_GET(pos, Pos, x)
DEFINE_GET(stats, Stats, power)
DEFINE_GET(health, Health, hp)
OVER_BATCH(get_unchecked, (uint64_t)ecs_get(world, *entity, Pos)->x)
OVER_BATCH(wound, wound_one(world, *entity))
OVER_BATCH(spawn, (*entity = spawn_one(store, entities.protos[i], i)) != 0)
OVER_BATCH(destroy, (ecs_delete(world, *entity), 1U))
OVER_BATCH(respawn,
           (ecs_delete(world, *entity), *entity = spawn_one(store, entities.protos[i], i)) != 0)

static uint64_t loop_pos(void *opaque, batch entities) {
    (void)entities;
    flecs_store *store = opaque;
    if (!store->positions)
        store->positions = ecs_query(store->world, {.terms = {{.id = ecs_id(Pos), .inout = EcsIn}},
                                                    .cache_kind = EcsQueryCacheAuto});
    uint64_t sum = 0;
    for (ecs_iter_t it = ecs_query_iter(store->world, store->positions); ecs_query_next(&it);) {
        const Pos *pos = ecs_field(&it, Pos, 0);
        for (int i = 0; i < it.count; i++) sum += (uint64_t)pos[i].x;
    }
    return sum;
}

static uint64_t loop_pos_stats(void *opaque, batch entities) {
    (void)entities;
    flecs_store *store = opaque;
    if (!store->fighters)
        store->fighters = ecs_query(store->world, {.terms = {{.id = ecs_id(Pos), .inout = EcsIn},
                                                             {.id = ecs_id(Stats), .inout = EcsIn}},
                                                   .cache_kind = EcsQueryCacheAuto});
    uint64_t sum = 0;
    for (ecs_iter_t it = ecs_query_iter(store->world, store->fighters); ecs_query_next(&it);) {
        const Pos *pos = ecs_field(&it, Pos, 0);
        const Stats *stats = ecs_field(&it, Stats, 1);
        if (ecs_field_is_self(&it, 1))
            for (int i = 0; i < it.count; i++) sum += (uint64_t)(pos[i].x + stats[i].power);
        else
            for (int i = 0; i < it.count; i++) sum += (uint64_t)(pos[i].x + stats->power);
    }
    return sum;
}

#define CONTENDER(title, set_up)                                                     \
    {                                                                                \
        .name = (title), .handle_size = sizeof(ecs_entity_t), .open = open_##set_up, \
        .reserve = reserve, .set_hook = set_hook, .close = close_store,              \
        .formats[AS_TEXT] = {save, load_##set_up},                                   \
        .run = {[SPAWN] = spawn,                                                     \
                [GET_POS] = get_pos,                                                 \
                [GET_STATS] = get_stats,                                             \
                [GET_HEALTH] = get_health,                                           \
                [GET_POS_UNCHECKED] = get_unchecked,                                 \
                [WOUND] = wound,                                                     \
                [LOOP_POS] = loop_pos,                                               \
                [LOOP_POS_STATS] = loop_pos_stats,                                   \
                [DESTROY] = destroy,                                                 \
                [RESPAWN] = respawn},                                                \
    }

const contender flecs_copying = CONTENDER("flecs A", copying);
const contender flecs_inheriting = CONTENDER("flecs B", inheriting);
