/* The public calls on what sleeps. */
#include "save/sleep.h"
#include "api/world.h"

kin_status kin_sleep(kin_world *world, kin_entity root) {
    if (store_check_entity(&world->state.store, root)) sleep_within(&world->state, root);
    return world_finish(world);
}

kin_status kin_wake(kin_world *world, kin_entity root) {
    state *state = &world->state;
    if (store_check_entity(&state->store, root) && rouse_within(state, root))
        roused_stay_awake(state);
    else
        roused_sleep(state, false);
    return world_finish(world);
}

bool kin_asleep(const kin_world *world, kin_entity root) {
    return block_of(&world->state, root) != NULL;
}
