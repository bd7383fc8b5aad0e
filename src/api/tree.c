/* Cloning, destroying and comparing an entity along with all that lies within it. */
#include "api/world.h"
#include "rogue/copier.h"
#include "rogue/equality.h"

kin_entity kin_clone(kin_world *world, kin_entity entity) {
    kin_entity copy = KIN_NO_ENTITY;
    if (store_check_entity(&world->state.store, entity))
        copy_trees(&world->state, &world->state, COPY_ANEW, &entity, &copy, 1);
    return world_finish_entity(world, copy);
}

static bool announce_tree(state *state, kin_entity root) {
    for (tree_iterator walk = tree_iterator_of(root); walk.at.bits;
         tree_iterator_next(state, &walk))
        if (!store_announce_destroy(&state->store, kin_slot(walk.at))) return false;
    return true;
}

static void destroy_tree(state *state, kin_entity root) {
    if (!store_check_entity(&state->store, root)) return;
    if (!state->store.events || announce_tree(state, root)) place_discard(state, root);
}

kin_status kin_destroy(kin_world *world, kin_entity entity) {
    state *now = &world->state;
    if (store_alive(&now->store, entity) && !now->store.events &&
        !places_involve(&now->places, kin_slot(entity)))
        store_destroy(&now->store, kin_slot(entity));
    else
        destroy_tree(now, entity);
    return world_finish(world);
}

bool kin_equal(const kin_world *world, kin_entity a, kin_entity b) {
    return trees_equal(&world->state, a, b, NOT_FOUND);
}

bool kin_equal_except_(const kin_world *world, kin_entity a, kin_entity b, uint64_t key) {
    return trees_equal(&world->state, a, b, store_keyed(&world->state.store, key));
}
