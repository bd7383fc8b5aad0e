/* Putting entities in holders and on cells, and finding them there. */
#include "api/world.h"

kin_place kin_where(const kin_world *world, kin_entity entity) {
    return place_of(&world->state, entity);
}

kin_status kin_set_place(kin_world *world, kin_entity entity, kin_place place) {
    if (store_check_entity(&world->state.store, entity) && place_check(&world->state, place))
        place_move(&world->state, entity, place);
    return world_finish(world);
}

/* These two check the container themselves, since a place without one would mean nowhere. */
kin_status kin_put(kin_world *world, kin_entity item, kin_entity holder) {
    if (!store_check_entity(&world->state.store, holder)) return world_finish(world);
    return kin_set_place(world, item, (kin_place){.holder = holder});
}

kin_status kin_move(kin_world *world, kin_entity entity, kin_entity level, int x, int y) {
    if (!store_check_entity(&world->state.store, level)) return world_finish(world);
    return kin_set_place(world, entity, (kin_place){.level = level, .x = x, .y = y});
}

kin_status kin_take_out(kin_world *world, kin_entity entity) {
    return kin_set_place(world, entity, (kin_place){0});
}

kin_entity kin_scan_next_(const kin_world *world, kin_scan_ *scan) {
    return place_scan(&world->state, scan);
}
