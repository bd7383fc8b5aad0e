#include "upgrade/carry_touched.h"

bool keeps_field(const carrier *carrier, const owned_value *owned, const field_route *route) {
    for (uint32_t i = 0; i < route->plan->from->leaf_count; i++)
        if (copy_keeps_leaf(&carrier->from->store, owned->slot, owned->carried->from,
                            route->old_leaf + i, owned->inherited))
            return true;
    return false;
}

static bool was_touched(const carrier *carrier, const owned_value *owned,
                        const field_route *route) {
    for (uint32_t i = 0; i < route->plan->from->leaf_count; i++)
        if (store_touched(&carrier->from->store, owned->slot, owned->carried->from,
                          route->old_leaf + i))
            return true;
    return false;
}

void touch_field(carrier *carrier, uint32_t slot, const field_route *route) {
    for (uint32_t i = 0; i < route->plan->to->leaf_count; i++)
        store_touch(&carrier->to->store, slot, route->component, route->leaf + i);
}

/* Follows a reference as far as it can without keeping anything for it. */
static bool follow_if_carried(void *user, const type *type, void *reference) {
    const carrier *carrier = user;
    if (type->tag == TYPE_PROTO) store_u32(reference, carrier->protos[load_u32(reference)]);
    return type->tag != TYPE_PROTO || load_u32(reference) != NOT_FOUND;
}

static bool converts_to(const carrier *carrier, const owned_value *owned, const void *now) {
    const type *type = owned->carried->plan->to;
    converter trial = carrier->planner.converter;
    trial.on_loss = LOSS_IS_SILENT;
    trial.follow = follow_if_carried;
    void *value = heap_copy(trial.to.heap, now, 1, type->size);
    bool same = value != NULL;
    VEC_EACH (const field_route, route, &owned->carried->routes)
        same = same && convert_route(&trial, route, owned->inherited, NULL, value);
    same = same && value_equal(trial.to.interner, type, value, now);
    heap_free(trial.to.heap, value);
    return same;
}

/* Whether the upgrade changes what a copy inherits, which is to be `now`, or nothing. */
static bool inheritance_changes(carrier *carrier, const owned_value *owned, const void *now) {
    if (!owned->inherited || !now) return owned->inherited != now;
    uint64_t key =
        (uint64_t)store_parent(&carrier->from->store, owned->slot) << 32 | owned->carried->from;
    uint32_t changes = hashmap_get(&carrier->changed, key);
    if (changes == NOT_FOUND) {
        changes = !converts_to(carrier, owned, now);
        hashmap_put(carrier->report->heap, &carrier->changed, key, changes);
    }
    return changes;
}

/* A copy that outlived its prototype's component knows which of its fields were touched then. So
 * when the component comes back, those that agree with it are untouched still. */
bool is_to_be_touched(carrier *carrier, const owned_value *owned, const field_route *route,
                      const char *now, const char *value) {
    const store *from = &carrier->from->store;
    if (was_touched(carrier, owned, route)) return true;
    if (!inheritance_changes(carrier, owned, now)) return false;
    return owned->inherited || !store_any_touched(from, owned->slot, owned->carried->from) ||
           !value_equal(from->interner, route->plan->to, value + route->offset,
                        now + route->offset);
}

static bool is_moved(const carried_component *carried, uint32_t leaf) {
    VEC_EACH (const field_route, move, &carried->moves)
        if (leaf >= move->old_leaf && leaf < move->old_leaf + move->plan->from->leaf_count)
            return true;
    return false;
}

bool copy_goes(carrier *carrier, const owned_value *owned) {
    const store *from = &carrier->from->store;
    const carried_component *carried = owned->carried;
    if (!owned->inherited || (carried->plan && carry_inherited(carrier, owned->slot, carried->to)))
        return false;
    VEC_EACH (const field_route, route, &carried->routes)
        if (keeps_field(carrier, owned, route)) return false;
    uint32_t unrouted = carried->plan ? 0 : store_component(from, carried->from)->type->leaf_count;
    for (uint32_t leaf = 0; leaf < unrouted; leaf++)
        if (!is_moved(carried, leaf) &&
            copy_keeps_leaf(from, owned->slot, carried->from, leaf, owned->inherited))
            return false;
    return true;
}
