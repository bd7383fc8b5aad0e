/* Cloning, destroying and comparing an entity along with all that lies within it. */
#include "api/world.h"

/* A copy of one entity, with its grid if it is a level. On failure the caller restores the uid. */
static kin_entity clone_one(state *state, kin_entity original, kin_place place) {
    kin_entity copy = store_clone(&state->store, kin_slot(original));
    if (!copy.bits) return copy;
    const grid *cells = level_grid(state, original);
    if ((!cells || level_copy_grid(state, copy, cells)) && place_attach(state, copy, place))
        return copy;
    place_discard(state, copy);
    return KIN_NO_ENTITY;
}

/* Fills `root_copy` with copies of all within `root`. */
static bool clone_within(state *state, kin_entity root, kin_entity root_copy) {
    kin_entity copy = root_copy;
    for (tree_iterator walk = tree_iterator_of(root);;) {
        int32_t depth = walk.depth;
        tree_iterator_next(state, &walk);
        if (!walk.at.bits) return true;

        /* The copies climb as far as the tour did. */
        for (; depth >= walk.depth; depth--) copy = place_container(place_of(state, copy));
        kin_place place = place_of(state, walk.at);
        *(place.holder.bits ? &place.holder : &place.level) = copy;
        copy = clone_one(state, walk.at, place);
        if (!copy.bits) return false;
    }
}

static kin_entity clone_tree(state *state, kin_entity root) {
    uint64_t next_uid = state->store.head.next_uid;
    kin_entity copy = clone_one(state, root, (kin_place){0});
    if (copy.bits && clone_within(state, root, copy)) return copy;
    if (copy.bits) place_discard(state, copy);
    state->store.head.next_uid = next_uid;
    return KIN_NO_ENTITY;
}

kin_entity kin_clone(kin_world *world, kin_entity entity) {
    kin_entity copy = KIN_NO_ENTITY;
    if (store_check_entity(&world->state.store, entity)) copy = clone_tree(&world->state, entity);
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

/* Two trees have one shape if their tours pass through the same depths. */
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
