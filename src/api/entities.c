/* Entities and their components. */
#include "api/world.h"
#include "rogue/availability.h"
#include "rogue/spawn.h"
#include "store/spawning.h"

#include <inttypes.h>
#include <string.h>

kin_entity kin_spawn_at(kin_world *world, kin_proto proto, kin_place place) {
    state *state = &world->state;
    kin_entity entity = KIN_NO_ENTITY;
    if (store_check_spawnable(&state->store, proto) && place_check(state, place))
        entity = spawn_with_kit(state, proto.bits, place);
    return world_finish_entity(world, entity);
}

kin_entity kin_spawn(kin_world *world, kin_proto proto) {
    store *store = &world->state.store;
    if (store_spawn_is_plain(store, proto)) return store_spawn_plain(store, proto);
    return kin_spawn_at(world, proto, (kin_place){0});
}

kin_entity kin_create(kin_world *world) {
    return world_finish_entity(world, world_usable(world) ? store_spawn(&world->state.store, 0)
                                                          : KIN_NO_ENTITY);
}

bool kin_alive(const kin_world *world, kin_entity entity) {
    return store_alive(&world->state.store, entity);
}

size_t kin_count(const kin_world *world) {
    return world->state.store.count;
}

kin_entity kin_find(const kin_world *world, uint64_t uid) {
    return store_find(&world->state.store, uid);
}

kin_proto kin_parent(const kin_world *world, kin_entity entity) {
    const store *store = &world->state.store;
    return (kin_proto){store_alive(store, entity) ? store_parent(store, kin_slot(entity)) : 0};
}

kin_status kin_set_parent(kin_world *world, kin_entity entity, kin_proto proto) {
    store *store = &world->state.store;
    if (store_check_entity(store, entity) && (!proto.bits || store_check_spawnable(store, proto)) &&
        store_set_parent(store, kin_slot(entity), proto.bits))
        availability_spend(&world->state, proto.bits);
    return world_finish(world);
}

uint64_t kin_kind_of_(const kin_world *world, kin_entity entity) {
    const store *store = &world->state.store;
    uint32_t kind = store->protos.at[kin_parent(world, entity).bits].shown->kind;
    return kind ? store_kind_key(store, kind - 1) : 0;
}

static inline bool check_entity_component(kin_world *world, kin_entity entity, uint64_t key) {
    store *store = &world->state.store;
    return store_check_entity(store, entity) &&
           (store_keyed(store, key) != NOT_FOUND || world_check_component(world, key));
}

void *kin_first_write_(kin_world *world, kin_entity entity, uint64_t key) {
    store *store = &world->state.store;
    uint32_t id = kin_key_number_(key);
    if (check_entity_component(world, entity, key)) {
        if (!store_get(store, entity, id))
            report_fail(&world->report, KIN_ERR_NOT_FOUND, "@%" PRIu64 " has no %s",
                        kin_uid(entity), store_component(store, id)->name);
        else {
            void *own = store_copy_inherited(store, kin_slot(entity), id);
            if (own) return own;
        }
    }
    world_finish(world);
    return NULL;
}

kin_status kin_checked_set_(kin_world *world, kin_entity entity, uint64_t key, const void *value) {
    store *store = &world->state.store;
    uint32_t id = kin_key_number_(key);
    if (check_entity_component(world, entity, key) &&
        (!store->storages[id].needs_check || world_check_value(world, id, value)))
        store_set(store, kin_slot(entity), id, value, OWNS_SET);
    return world_finish(world);
}

kin_status kin_remove_(kin_world *world, kin_entity entity, uint64_t key) {
    if (check_entity_component(world, entity, key))
        store_remove(&world->state.store, kin_slot(entity), kin_key_number_(key));
    return world_finish(world);
}

kin_status kin_revert_(kin_world *world, kin_entity entity, uint64_t key) {
    if (check_entity_component(world, entity, key))
        store_revert(&world->state.store, kin_slot(entity), kin_key_number_(key));
    return world_finish(world);
}

bool kin_owns_(const kin_world *world, kin_entity entity, uint64_t key) {
    const store *store = &world->state.store;
    uint32_t id = store_keyed(store, key);
    return id != NOT_FOUND && store_alive(store, entity) &&
           store_ownership(store, kin_slot(entity), id) >= OWNS_COPIED;
}

const char *kin_name(const kin_world *world, kin_entity entity) {
    const Name *name = kin_get(world, entity, Name);
    return name ? kin_string(world, name->text) : "";
}

kin_status kin_rename(kin_world *world, kin_entity entity, const char *name) {
    store *store = &world->state.store;
    if (store_check_entity(store, entity) &&
        world_check_text(world, name, KIN_MAX_TEXT, "a name")) {
        const Name *old = kin_get(world, entity, Name);
        Name renamed = {.text = intern_text(world->interner, name, strlen(name))};
        if (old) renamed.description = old->description;
        if (!world->heap.failed)
            store_set(store, kin_slot(entity), KIN_ID_Name, &renamed, OWNS_SET);
    }
    return world_finish(world);
}
