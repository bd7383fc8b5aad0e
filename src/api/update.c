/* The update pass. It lists the visits before making any, and keeps nothing but handles across a
 * visit, so a visitor may do anything to the world, even load it. */
#include "api/world.h"

typedef struct agenda_entry {
    kin_entity entity;
    int32_t depth;
} agenda_entry;

typedef VEC(agenda_entry) agenda;

static bool list_tree(kin_world *world, kin_entity root, agenda *visits) {
    for (tree_iterator walk = tree_iterator_of(root); walk.at.bits;
         tree_iterator_next(&world->state, &walk))
        if (!vec_push(&world->heap, visits, (agenda_entry){walk.at, walk.depth})) return false;
    return true;
}

static bool list_world(kin_world *world, agenda *visits) {
    const store *entities = &world->state.store;
    if (!vec_reserve(&world->heap, visits, entities->count)) return false;
    STORE_EACH (slot, entities) {
        if (places_contain(&world->state.places, slot)) continue;
        if (!list_tree(world, store_entity_at(entities, slot), visits)) return false;
    }
    return true;
}

static bool list_visits(kin_world *world, kin_entity root, agenda *visits) {
    if (!root.bits) return list_world(world, visits);
    return store_check_entity(&world->state.store, root) && list_tree(world, root, visits);
}

static void make_visits(kin_world *world, const agenda *visits, kin_visit_fn *visit, void *user) {
    for (uint32_t i = 0; i < visits->count;) {
        agenda_entry entry = visits->at[i++];
        if (!store_alive(&world->state.store, entry.entity)) continue;
        kin_visit outcome = visit(world, entry.entity, user);
        if (outcome == KIN_STOP) return;
        if (outcome == KIN_SKIP_CONTENTS)
            while (i < visits->count && visits->at[i].depth > entry.depth) i++;
    }
}

kin_status kin_update(kin_world *world, kin_entity root, kin_visit_fn *visit, void *user) {
    if (!world_usable(world)) return world_finish(world);
    if (!visit) {
        report_fail(&world->report, KIN_ERR_VALUE, "the function to visit with is NULL");
        return world_finish(world);
    }

    agenda visits = {0};
    list_visits(world, root, &visits);
    kin_status status = world_finish(world);
    if (status == KIN_OK) make_visits(world, &visits, visit, user);
    vec_free(&world->heap, &visits);
    return status;
}
