/* Putting entities in holders and on cells, and finding them there. */
#include "world/world.h"

kin_place kin_where(const kin_world *world, kin_entity entity) {
    return place_of(&world->state, entity);
}

static void move_to(state *state, kin_entity entity, kin_place place) {
    if (store_check_entity(&state->store, entity) && place_check(state, place))
        place_move(state, entity, place);
}

/* These two check the container themselves, since a place without one would mean nowhere. */
kin_status kin_put(kin_world *world, kin_entity item, kin_entity holder) {
    if (store_check_entity(&world->state.store, holder))
        move_to(&world->state, item, (kin_place){.holder = holder});
    return world_finish(world);
}

kin_status kin_move(kin_world *world, kin_entity entity, kin_entity level, int x, int y) {
    if (store_check_entity(&world->state.store, level))
        move_to(&world->state, entity, (kin_place){.level = level, .x = x, .y = y});
    return world_finish(world);
}

kin_status kin_take_out(kin_world *world, kin_entity entity) {
    move_to(&world->state, entity, (kin_place){0});
    return world_finish(world);
}

kin_entity kin_scan_next_(const kin_world *world, kin_scan_ *scan) {
    return place_scan(&world->state, scan);
}
