/* Cloning, destroying and comparing an entity along with all that lies within it. */
#include "api/world.h"
#include "rogue/copier.h"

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

/* Two trees have one shape if their walks pass through the same depths. */
static bool equal_trees(const state *state, kin_entity a, kin_entity b, uint32_t except) {
    if (!store_alive(&state->store, a) || !store_alive(&state->store, b)) return false;
    if (kin_same(a, b)) return true;

    tree_iterator left = tree_iterator_of(a), right = tree_iterator_of(b);
    while (left.at.bits && right.at.bits) {
        if (left.depth != right.depth || level_grid(state, left.at) || level_grid(state, right.at))
            return false;
        if (!store_equal(&state->store, kin_slot(left.at), kin_slot(right.at),
                         left.depth == 0 ? except : NOT_FOUND))
            return false;
        tree_iterator_next(state, &left);
        tree_iterator_next(state, &right);
    }
    return !left.at.bits && !right.at.bits;
}

bool kin_equal(const kin_world *world, kin_entity a, kin_entity b) {
    return equal_trees(&world->state, a, b, NOT_FOUND);
}

bool kin_equal_except_(const kin_world *world, kin_entity a, kin_entity b, uint64_t key) {
    return equal_trees(&world->state, a, b, store_keyed(&world->state.store, key));
}
