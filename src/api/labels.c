/* Finding entities again by name. */
#include "api/world.h"

static void set_label(kin_world *world, const char *label, kin_entity entity) {
    labels *all = &world->state.labels;
    if (entity.bits && !store_check_entity(&world->state.store, entity)) return;
    uint32_t index =
        entity.bits ? labels_entry(&world->heap, all, label) : names_find(&all->names, label);
    if (index == NOT_FOUND) return;
    all->entities.at[index] = entity;

    /* Each count of the dead is paid for by the writes since the last. It comes last, since `label`
     * may be one of the names that it frees; and without memory it can wait. */
    if (++all->writes > all->entities.count / 2 + 16 && !labels_prune(all, &world->state.store))
        world->heap.failed = false;
}

kin_status kin_set_label(kin_world *world, const char *label, kin_entity entity) {
    if (world_check_name(world, label, "the label")) set_label(world, label, entity);
    return world_finish(world);
}

kin_entity kin_labelled(const kin_world *world, const char *label) {
    const labels *all = &world->state.labels;
    uint32_t index = label ? names_find(&all->names, label) : NOT_FOUND;
    if (index == NOT_FOUND) return KIN_NO_ENTITY;
    kin_entity entity = all->entities.at[index];
    return store_alive(&world->state.store, entity) ? entity : KIN_NO_ENTITY;
}
