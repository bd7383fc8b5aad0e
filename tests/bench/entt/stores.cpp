// EnTT, which has no inheritance, doing without it in the two usual ways. Each keeps references to
// its storages and uses the default 32-bit handles.
#include "bench/machine.h"
#include "bench/workload.h"

#include <cjson/cJSON.h>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

template <typename T> using storage = entt::registry::storage_for_type<T>;

template <typename Storage> auto *find_in(Storage &values, entt::entity entity) {
    return values.contains(entity) ? &values.get(entity) : nullptr;
}

struct common_store {
    entt::registry registry;
    storage<Pos> &pos = registry.storage<Pos>();
    storage<Desc> &desc = registry.storage<Desc>();
    storage<Stats> &stats = registry.storage<Stats>();
    storage<Health> &health = registry.storage<Health>();

    void emplace(entt::entity entity, const chain_values &values) {
        desc.emplace(entity, values.desc);
        stats.emplace(entity, values.stats);
        health.emplace(entity, values.health);
    }

    template <typename Snapshot, typename Archive> void transfer(Snapshot &&to, Archive &archive) {
        to.template get<entt::entity>(archive).template get<Pos>(archive);
        to.template get<Desc>(archive).template get<Stats>(archive).template get<Health>(archive);
    }
};

// A: an entity gets a copy of every component when it is spawned.
struct copying_store : common_store {
    std::vector<chain_values> protos;

    void add_prototypes(uint32_t depth) {
        for (uint32_t i = 0; i < PROTOTYPES; i++) protos.push_back(values_of_chain(i - i % depth));
    }

    entt::entity spawn(uint32_t proto) {
        entt::entity entity = registry.create();
        emplace(entity, protos[proto]);
        return entity;
    }

    template <typename Storage> const auto *get(Storage &values, entt::entity entity) {
        return find_in(values, entity);
    }

    Health *mutable_health(entt::entity entity) {
        return find_in(health, entity);
    }

    template <typename Visit> void each_fighter(Visit visit) {
        entt::basic_view{pos, stats}.each(visit);
    }
};

// A, with an owning group that keeps Pos and Stats in one order.
struct grouped_store : copying_store {
    decltype(registry.group<Pos, Stats>()) group = registry.group<Pos, Stats>();

    template <typename Visit> void each_fighter(Visit visit) {
        group.each(visit);
    }
};

struct Parent {
    entt::entity entity;
};

// B: prototypes are entities, and a get walks up through Parent components.
struct walking_store : common_store {
    storage<Parent> &parents = registry.storage<Parent>();
    std::vector<entt::entity> protos;

    void add_prototypes(uint32_t depth) {
        for (uint32_t i = 0; i < PROTOTYPES; i++) {
            protos.push_back(i % depth ? spawn(i - 1) : registry.create());
            if (i % depth == 0) emplace(protos[i], values_of_chain(i));
        }
    }

    entt::entity spawn(uint32_t proto) {
        entt::entity entity = registry.create();
        parents.emplace(entity, Parent{protos[proto]});
        return entity;
    }

    template <typename Storage>
    const typename Storage::value_type *get(Storage &values, entt::entity entity) {
        while (!values.contains(entity)) {
            if (!parents.contains(entity)) return nullptr;
            entity = parents.get(entity).entity;
        }
        return &values.get(entity);
    }

    Health *mutable_health(entt::entity entity) {
        if (Health *own = find_in(health, entity)) return own;
        const Health *inherited = get(health, entity);
        return inherited ? &health.emplace(entity, *inherited) : nullptr;
    }

    template <typename Visit> void each_fighter(Visit visit) {
        entt::basic_view{pos}.each([&](entt::entity entity, const Pos &position) {
            if (const Stats *found = get(stats, entity)) visit(position, *found);
        });
    }

    template <typename Snapshot, typename Archive> void transfer(Snapshot &&to, Archive &archive) {
        common_store::transfer(to, archive);
        to.template get<Parent>(archive);
    }
};

// A snapshot is one flat array of numbers, with no names: the least that cJSON can be asked to do.
// Everything in it is made of 32-bit words.
template <typename T> using words_of = std::array<int32_t, sizeof(T) / sizeof(int32_t)>;

struct output_archive {
    cJSON *array;

    template <typename T> void operator()(const T &value) {
        words_of<T> words;
        std::memcpy(words.data(), &value, sizeof value);
        for (int32_t word : words) cJSON_AddItemToArray(array, cJSON_CreateNumber(word));
    }
};

struct input_archive {
    const cJSON *next;

    template <typename T> void operator()(T &value) {
        words_of<T> words;
        for (int32_t &word : words) {
            word = next->valueint;
            next = next->next;
        }
        std::memcpy(&value, words.data(), sizeof value);
    }
};

template <typename Store> void save(void *store, const char *path) {
    Store &saved = *static_cast<Store *>(store);
    output_archive archive{cJSON_CreateArray()};
    saved.transfer(entt::snapshot{saved.registry}, archive);
    char *text = cJSON_PrintUnformatted(archive.array);
    if (!text) die("out of memory");
    FILE *file = open_file(path, "wb");
    std::fputs(text, file);
    close_file(file);
    cJSON_free(text);
    cJSON_Delete(archive.array);
}

template <typename Store> void *load(const char *path) {
    size_t size = 0;
    char *text = read_file(path, &size);
    cJSON *array = cJSON_ParseWithLength(text, size + 1);
    if (!array) die("cannot parse %s", path);
    Store *store = new Store;
    input_archive archive{array->child};
    store->transfer(entt::snapshot_loader{store->registry}, archive);
    cJSON_Delete(array);
    std::free(text);
    return store;
}

// An operation that sums step(store, handle, prototype, index) over a batch.
template <typename Store, auto step> uint64_t over_batch(void *store, batch entities) {
    auto *handles = static_cast<entt::entity *>(entities.handles);
    uint64_t sum = 0;
    for (size_t i = 0; i < entities.count; i++)
        sum += static_cast<uint64_t>(step(*static_cast<Store *>(store), handles[i], entities, i));
    return sum;
}

template <typename Store> struct operations {
    static int32_t spawn(Store &store, entt::entity &entity, const batch &entities, size_t i) {
        entity = store.spawn(entities.protos[i]);
        store.pos.emplace(entity, position_of(i));
        return 1;
    }

    static int32_t respawn(Store &store, entt::entity &entity, const batch &entities, size_t i) {
        store.registry.destroy(entity);
        return spawn(store, entity, entities, i);
    }

    static int32_t get_pos(Store &store, entt::entity entity, const batch &, size_t) {
        const Pos *pos = store.get(store.pos, entity);
        return pos ? pos->x : 0;
    }

    static int32_t get_stats(Store &store, entt::entity entity, const batch &, size_t) {
        const Stats *stats = store.get(store.stats, entity);
        return stats ? stats->power : 0;
    }

    static int32_t get_health(Store &store, entt::entity entity, const batch &, size_t) {
        const Health *health = store.get(store.health, entity);
        return health ? health->hp : 0;
    }

    static int32_t get_unchecked(Store &store, entt::entity entity, const batch &, size_t) {
        return store.pos.get(entity).x;
    }

    static int32_t wound(Store &store, entt::entity entity, const batch &, size_t) {
        Health *health = store.mutable_health(entity);
        return health ? --health->hp : 0;
    }

    static uint64_t loop_pos(void *store, batch) {
        uint64_t sum = 0;
        for (const Pos &pos : static_cast<Store *>(store)->pos) sum += static_cast<uint64_t>(pos.x);
        return sum;
    }

    static uint64_t loop_pos_stats(void *store, batch) {
        uint64_t sum = 0;
        static_cast<Store *>(store)->each_fighter([&sum](const Pos &pos, const Stats &stats) {
            sum += static_cast<uint64_t>(pos.x + stats.power);
        });
        return sum;
    }
};

template <typename Store> constexpr contender for_one_loop(const char *name) {
    contender made{};
    made.name = name;
    made.handle_size = sizeof(entt::entity);
    made.open = [](uint32_t depth) -> void * {
        Store *store = new Store;
        store->add_prototypes(depth);
        return store;
    };
    made.close = [](void *store) { delete static_cast<Store *>(store); };
    made.run[SPAWN] = over_batch<Store, operations<Store>::spawn>;
    made.run[LOOP_POS_STATS] = operations<Store>::loop_pos_stats;
    return made;
}

template <typename Store> constexpr contender for_everything(const char *name) {
    using does = operations<Store>;
    contender made = for_one_loop<Store>(name);
    made.save = save<Store>;
    made.load = load<Store>;
    made.run[GET_POS] = over_batch<Store, does::get_pos>;
    made.run[GET_STATS] = over_batch<Store, does::get_stats>;
    made.run[GET_HEALTH] = over_batch<Store, does::get_health>;
    made.run[GET_POS_UNCHECKED] = over_batch<Store, does::get_unchecked>;
    made.run[WOUND] = over_batch<Store, does::wound>;
    made.run[LOOP_POS] = does::loop_pos;
    made.run[LOOP_AND_GET] = does::loop_pos_stats;
    made.run[RESPAWN] = over_batch<Store, does::respawn>;
    return made;
}

} // namespace

const contender entt_copying = for_everything<copying_store>("EnTT A");
const contender entt_walking = for_everything<walking_store>("EnTT B");
const contender entt_grouped = for_one_loop<grouped_store>("A, group");
