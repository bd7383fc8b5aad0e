#include "api/world.h"

void world_attach_hooks(kin_world *world) {
    store_attach(&world->state.store, world->events.listeners.count ? &world->events : NULL);
}

kin_status kin_set_hooks_(kin_world *world, uint32_t id, const kin_hooks *hooks) {
    if (world_usable(world) && world_check_component(world, id) &&
        events_listen(&world->events, id, world->state.store.storages[id].size, hooks) &&
        !world->migrating)
        world_attach_hooks(world);
    return world_finish(world);
}

const void *kin_lost_value_(const kin_world *world, uint32_t id) {
    return events_lost_value(&world->events, id);
}
