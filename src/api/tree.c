/* Cloning, destroying and comparing an entity along with all that lies within it. */
#include "api/world.h"
#include "rogue/availability.h"
#include "rogue/copier.h"
#include "rogue/equality.h"
#include "rogue/sources.h"
#include "save/sleep.h"

kin_entity kin_clone(kin_world *world, kin_entity entity) {
    kin_entity copy = KIN_NO_ENTITY;
    if (store_check_entity(&world->state.store, entity) && rouse_within(&world->state, entity) &&
        copy_trees(&world->state, &world->state, COPY_ANEW, &entity, &copy, 1))
        availability_spend_tree(&world->state, copy);
    roused_sleep(&world->state, false);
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
    bool ok = rouse_within(state, root) && rouse_dependants(state, root) &&
              (!state->store.events || announce_tree(state, root));
    if (ok && store_has_bonds(&state->store))
        ok = remix_end(&state->store, sources_plan_destroy(state, root));
    if (ok) place_discard(state, root);
    roused_sleep(state, ok);
}

kin_status kin_destroy(kin_world *world, kin_entity entity) {
    state *now = &world->state;
    if (store_alive(&now->store, entity) && !now->store.events &&
        !store_dependants(&now->store, kin_slot(entity)) && !now->blocks.sources.count &&
        !places_involve(&now->places, kin_slot(entity)))
        store_destroy(&now->store, kin_slot(entity));
    else
        destroy_tree(now, entity);
    return world_finish(world);
}

bool kin_equal(const kin_world *world, kin_entity a, kin_entity b) {
    return trees_equal(&world->state, a, b, NULL);
}

bool kin_equal_except_(const kin_world *world, kin_entity a, kin_entity b, uint64_t key) {
    component_set except = {0};
    component_set_add(&except, store_keyed(&world->state.store, key));
    return trees_equal(&world->state, a, b, &except);
}

bool kin_equal_except_names(const kin_world *world, kin_entity a, kin_entity b,
                            const char *const *components, size_t count) {
    const names *all = &world->state.store.schema.component_names;
    component_set except = {0};
    for (size_t i = 0; components && i < count; i++)
        if (components[i]) component_set_add(&except, names_find(all, components[i]));
    return trees_equal(&world->state, a, b, &except);
}
