/* The public calls on an entity's mixins. */
#include "api/world.h"
#include "rogue/availability.h"
#include "store/mixing.h"

kin_status kin_mix(kin_world *world, kin_entity entity, kin_proto mixin, kin_entity source) {
    store *store = &world->state.store;
    if (store_check_entity(store, entity) && store_check_proto(store, mixin) &&
        (!source.bits || store_check_entity(store, source)) &&
        store_mix(store, kin_slot(entity), mixin.bits, source))
        availability_spend(&world->state, mixin.bits);
    return world_finish(world);
}

kin_status kin_unmix(kin_world *world, kin_entity entity, kin_proto mixin, kin_entity source) {
    store *store = &world->state.store;
    if (store_check_entity(store, entity) && store_check_proto(store, mixin))
        store_unmix(store, kin_slot(entity), mixin.bits, source);
    return world_finish(world);
}

kin_status kin_reveal(kin_world *world, kin_entity entity) {
    store *store = &world->state.store;
    if (store_check_entity(store, entity)) store_reveal(store, kin_slot(entity));
    return world_finish(world);
}

bool kin_revealed(const kin_world *world, kin_entity entity) {
    const store *store = &world->state.store;
    return store_alive(store, entity) && store_formula(store, kin_slot(entity)).revealed;
}

kin_proto kin_mixin(const kin_world *world, kin_entity entity, size_t index, kin_entity *source) {
    const store *store = &world->state.store;
    kin_entity found = KIN_NO_ENTITY;
    kin_proto mixin = {
        store_alive(store, entity) ? store_mixin_at(store, kin_slot(entity), index, &found) : 0};
    if (source) *source = found;
    return mixin;
}

bool kin_bare_(const kin_world *world, kin_entity entity, uint64_t key, void *value) {
    const store *store = &world->state.store;
    uint32_t number = store_keyed(store, key);
    return number != NOT_FOUND && value && store_alive(store, entity) &&
           store_read_bare(store, kin_slot(entity), number, value);
}
