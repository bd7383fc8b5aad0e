/* Putting entities in holders and on cells, and finding them there. */
#include "api/world.h"
#include "rogue/links.h"
#include "save/sleep.h"
#include "store/mixers.h"

/* A sleeper that goes along may be the source of a mixin, which then comes off. */
static bool move_with_sleepers(state *state, kin_entity entity, kin_place place) {
    if (!state->blocks.all.count || !store_has_bonds(&state->store) ||
        !place_of(state, entity).holder.bits)
        return place_move(state, entity, place);
    bool moved = rouse_within(state, entity) && place_move(state, entity, place);
    roused_sleep(state, false);
    return moved;
}

kin_place kin_where(const kin_world *world, kin_entity entity) {
    return place_of(&world->state, entity);
}

static bool same_place(kin_place a, kin_place b) {
    return kin_same(a.holder, b.holder) && kin_same(a.level, b.level) &&
           (!a.level.bits || (a.x == b.x && a.y == b.y));
}

/* The store knows nothing of this hook, so that it slows no other call. */
static COLD kin_status move_and_tell(kin_world *world, kin_entity entity, kin_place to) {
    state *state = &world->state;
    if (store_check_entity(&state->store, entity) && place_check(state, to)) {
        kin_place from = place_of(state, entity);
        if (!to.level.bits) to.x = to.y = 0;
        if (same_place(from, to) || events_announce_move(&world->events, entity, from, to))
            move_with_sleepers(state, entity, to);
    }
    return world_settle(world);
}

kin_status kin_set_move_hook(kin_world *world, kin_move_fn *hook, void *user) {
    if (world_usable(world)) {
        world->events.moved = hook;
        world->events.moved_user = user;
    }
    return world_finish(world);
}

kin_status kin_set_place(kin_world *world, kin_entity entity, kin_place place) {
    if (world->events.moved && !world->migrating) return move_and_tell(world, entity, place);
    if (store_check_entity(&world->state.store, entity) && place_check(&world->state, place))
        move_with_sleepers(&world->state, entity, place);
    return world_finish(world);
}

/* These two check the container themselves, since a place without one would mean nowhere. */
kin_status kin_put(kin_world *world, kin_entity item, kin_entity holder) {
    if (!store_check_entity(&world->state.store, holder)) return world_finish(world);
    return kin_set_place(world, item, (kin_place){.holder = holder});
}

kin_status kin_move(kin_world *world, kin_entity entity, kin_entity level, int x, int y) {
    state *state = &world->state;
    if (!world->events.moved && store_alive(&state->store, entity) &&
        store_alive(&state->store, level) &&
        link_step(&state->places, node_of(entity), node_of(level), x, y))
        return KIN_OK;
    if (!store_check_entity(&state->store, level)) return world_finish(world);
    return kin_set_place(world, entity, (kin_place){.level = level, .x = x, .y = y});
}

kin_status kin_take_out(kin_world *world, kin_entity entity) {
    return kin_set_place(world, entity, (kin_place){0});
}

kin_entity kin_scan_next_(const kin_world *world, kin_scan_ *scan) {
    return place_scan(&world->state, scan);
}
