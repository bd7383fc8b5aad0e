#include "api/world.h"

void world_attach_hooks(kin_world *world) {
    watches_bind(world, &world->state.store.schema);
    store_attach(&world->state.store, world->events.listeners.count ? &world->events : NULL);
}

kin_status kin_set_hooks_(kin_world *world, uint64_t key, const kin_hooks *hooks) {
    uint32_t id = kin_key_number_(key);
    if (world_usable(world) && world_check_component(world, key) &&
        events_listen(&world->events, id, world->state.store.storages[id].size, hooks) &&
        !world->migrating)
        world_attach_hooks(world);
    return world_finish(world);
}

const void *kin_lost_value_(const kin_world *world, uint64_t key) {
    return events_lost_value(&world->events, store_keyed(&world->state.store, key));
}
