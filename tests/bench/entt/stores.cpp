// EnTT, which has no inheritance, doing without it in the two usual ways. Each keeps references to
// its storages, reserves room in them, and uses the default 32-bit handles.
#include "bench/entt/archives.hpp"
#include "bench/machine.h"
#include "bench/workload.h"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <vector>

namespace {

template <typename T> using storage = entt::registry::storage_for_type<T>;

template <typename Storage> auto *find_in(Storage &values, entt::entity entity) {
    return values.contains(entity) ? &values.get(entity) : nullptr;
}

// EnTT has no places. These are the least that give what kindred's do: a cell's terrain, bits and
// occupants, and a move in constant time.
struct Place {
    entt::entity container, previous, next;
    int16_t x, y;
};

struct Cell {
    entt::entity first = entt::null;
    uint16_t terrain = 0;
    uint8_t bits = 0;
};

void never_called(entt::registry &, entt::entity) {
    die("an entity caught fire");
}

struct common_store {
    entt::registry registry;
    storage<Pos> &pos = registry.storage<Pos>();
    storage<Desc> &desc = registry.storage<Desc>();
    storage<Stats> &stats = registry.storage<Stats>();
    storage<Health> &health = registry.storage<Health>();

    template <typename... Storage> void reserve_in(size_t count, Storage &...storages) {
        auto &entities = registry.storage<entt::entity>();
        entities.reserve(entities.size() + count + 1); // and one for a level
        (storages.reserve(storages.size() + count), ...);
    }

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

    void reserve(size_t count) {
        reserve_in(count, pos, desc, stats, health);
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

    void reserve(size_t count) {
        reserve_in(count, pos, parents);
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

template <typename Store, typename Archive> void save(void *store, const char *path) {
    Store &saved = *static_cast<Store *>(store);
    Archive archive{path};
    saved.transfer(entt::snapshot{saved.registry}, archive);
}

template <typename Store, typename Archive> void *load(const char *path) {
    Store *store = new Store;
    Archive archive{path};
    store->transfer(entt::snapshot_loader{store->registry}, archive);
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

    static int32_t destroy(Store &store, entt::entity entity, const batch &, size_t) {
        store.registry.destroy(entity);
        return 1;
    }

    static uint64_t place(void *store, batch entities) {
        entt::registry &registry = static_cast<Store *>(store)->registry;
        const auto *handles = static_cast<entt::entity *>(entities.handles);
        entt::entity level = registry.create();
        auto &cells = registry.ctx().emplace<std::vector<Cell>>(entities.count + PLACED_WIDTH);
        storage<Place> &places = registry.storage<Place>();
        places.reserve(entities.count);
        for (size_t i = 0; i < entities.count; i++) {
            places.emplace(handles[i], Place{level, entt::null, cells[i].first,
                                             static_cast<int16_t>(i % PLACED_WIDTH),
                                             static_cast<int16_t>(i / PLACED_WIDTH)});
            cells[i].first = handles[i];
        }
        return places.size();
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
    made.reserve = [](void *store, size_t count) { static_cast<Store *>(store)->reserve(count); };
    made.set_hook = [](void *store) {
        entt::registry &registry = static_cast<Store *>(store)->registry;
        registry.on_construct<Burning>().connect<&never_called>();
    };
    made.close = [](void *store) { delete static_cast<Store *>(store); };
    made.run[SPAWN] = over_batch<Store, operations<Store>::spawn>;
    made.run[DESTROY] = over_batch<Store, operations<Store>::destroy>;
    made.run[LOOP_POS_STATS] = operations<Store>::loop_pos_stats;
    return made;
}

template <typename Store> constexpr contender for_everything(const char *name) {
    using does = operations<Store>;
    contender made = for_one_loop<Store>(name);
    made.formats[AS_TEXT] = {save<Store, text_output>, load<Store, text_input>};
    made.formats[AS_BINARY] = {save<Store, binary_output>, load<Store, binary_input>};
    made.run[PLACE] = does::place;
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
