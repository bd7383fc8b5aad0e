/* What a game reaches by a name of its own choosing: labelled entities and random streams. */
#include "api/world.h"

#include <inttypes.h>

static bool check_name(kin_world *world, const char *name, const char *what) {
    if (!world_usable(world) || !world_check_text(world, name, KIN_MAX_ID, what)) return false;
    return *name || report_fail(&world->report, KIN_ERR_VALUE, "%s is empty", what);
}

static void set_label(kin_world *world, const char *label, kin_entity entity) {
    labels *all = &world->state.labels;
    if (entity.bits && !store_check_entity(&world->state.store, entity)) return;
    /* Each count of the dead is paid for by the writes since the last. */
    if (++all->writes > all->entities.count / 2 + 16 && !labels_prune(all, &world->state.store))
        return;
    uint32_t index =
        entity.bits ? labels_entry(&world->heap, all, label) : names_find(&all->names, label);
    if (index != NOT_FOUND) all->entities.at[index] = entity;
}

kin_status kin_set_label(kin_world *world, const char *label, kin_entity entity) {
    if (check_name(world, label, "the label")) set_label(world, label, entity);
    return world_finish(world);
}

kin_entity kin_labelled(const kin_world *world, const char *label) {
    const labels *all = &world->state.labels;
    uint32_t index = label ? names_find(&all->names, label) : NOT_FOUND;
    if (index == NOT_FOUND) return KIN_NO_ENTITY;
    kin_entity entity = all->entities.at[index];
    return store_alive(&world->state.store, entity) ? entity : KIN_NO_ENTITY;
}

static int32_t draw(kin_world *world, const char *name, int32_t low, int32_t high) {
    if (low > high) {
        report_fail(&world->report, KIN_ERR_VALUE,
                    "stream \"%s\": there is no number from %" PRId32 " to %" PRId32, name, low,
                    high);
        return low;
    }
    stream *source = streams_entry(&world->heap, &world->state.streams, world->state.seed, name);
    if (!source) return low;
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)stream_below(source, span));
}

int32_t kin_random(kin_world *world, const char *stream, int32_t low, int32_t high) {
    int32_t number = low;
    if (check_name(world, stream, "the stream's name")) number = draw(world, stream, low, high);
    world_finish(world);
    return number;
}
