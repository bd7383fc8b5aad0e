/* Carrying over what entities own and have removed. */
#include "store/column.h"
#include "upgrade/carry.h"

#include <inttypes.h>
#include <stdio.h>

/* What one entity owns of one component. */
typedef struct owned_value {
    uint32_t slot;
    ownership how;
    const carried_component *plan;
} owned_value;

/* The new value starts as the new prototype's. Over that go the old fields, except those of a copy
 * that still equal what they were copied from: these follow the new data. */
static bool convert_owned_value(carrier *carrier, const owned_value *owned, unsigned char *value) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    const carried_component *plan = owned->plan;
    const proto *parent = &to->protos.at[carry_parent(carrier, owned->slot)];
    const type *type = store_component(to, plan->to)->type;
    const void *start = row_find(parent->shown, plan->to), *inherited = NULL;
    /* A look may remove it, but the deal must not add to what the values were found to need. */
    if (!start) start = row_find(parent->truth, plan->to);
    memcpy(value, start ? start : type->initial, type->size);
    if (start && owned->how == OWNS_COPIED)
        inherited = row_find(from->protos.at[store_parent(from, owned->slot)].shown, plan->from);
    char subject[32] = "";
    if (!plan->plan->verbatim)
        snprintf(subject, sizeof subject, "@%" PRIu64, kin_uid(store_entity_at(from, owned->slot)));
    converter *converter = &carrier->planner.converter;
    converter->subject = subject;
    bool ok = convert_changes(converter, plan->plan, column_value(from, plan->from, owned->slot),
                              inherited, value);
    converter->subject = NULL;
    return ok;
}

/* Steps `*slot` to the next entity that is carried over, and that owns or has removed this old
 * component. */
static bool next_override(const carrier *carrier, uint32_t component, uint32_t *slot) {
    const store *from = &carrier->from->store;
    while (*slot < from->head.columns[component].limit) {
        const kin_block_ *block = column_block(from, component, *slot);
        uint64_t ahead = (block->own | block->set_or_removed) >> *slot % KIN_BLOCK_;
        *slot += ahead ? (uint32_t)kin_lowest_bit_(ahead) : KIN_BLOCK_ - *slot % KIN_BLOCK_;
        if (!ahead) continue;
        if (store_alive(&carrier->to->store, store_entity_at(from, *slot))) return true;
        ++*slot;
    }
    return false;
}

/* Whether the entity has a say in another old component that merges into the same new one, and that
 * goes before this one. */
static bool is_value_displaced(const carrier *carrier, const owned_value *owned) {
    const store *from = &carrier->from->store;
    for (uint32_t i = 0; owned->plan->renamed && i < from->schema.components.count; i++)
        if (carry_outranks(carrier, i, owned->plan->from) &&
            store_ownership(from, owned->slot, i) != INHERITS)
            return true;
    return false;
}

static bool is_owned(const carrier *carrier, uint32_t component) {
    for (uint32_t slot = 0; next_override(carrier, component, &slot); slot++)
        if (store_ownership(&carrier->from->store, slot, component) != REMOVED) return true;
    return false;
}

static void rehearse_column(carrier *carrier, const carried_component *plan) {
    const store *from = &carrier->from->store;
    unsigned char *scratch = heap_new(from->heap, 1, carrier->to->store.storages[plan->to].size);
    for (uint32_t slot = 0; !from->heap->failed && next_override(carrier, plan->from, &slot);
         slot++) {
        owned_value owned = {slot, store_ownership(from, slot, plan->from), plan};
        if (owned.how != REMOVED && !is_value_displaced(carrier, &owned))
            convert_owned_value(carrier, &owned, scratch);
    }
    heap_free(from->heap, scratch);
}

bool carry_ask_for_values(carrier *carrier) {
    const store *from = &carrier->from->store;
    for (uint32_t i = 0; i < from->schema.components.count; i++) {
        const carried_component *plan = is_owned(carrier, i) ? carry_component(carrier, i) : NULL;
        if (plan && type_holds(store_component(from, i)->type, TYPE_BIT(TYPE_PROTO) | TYPES_ID))
            rehearse_column(carrier, plan);
    }
    return report_ok(carrier->report);
}

static void carry_column(carrier *carrier, const carried_component *plan) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    bool clashed = false;
    for (uint32_t slot = 0; !from->heap->failed && next_override(carrier, plan->from, &slot);
         slot++) {
        owned_value owned = {slot, store_ownership(from, slot, plan->from), plan};
        if (is_value_displaced(carrier, &owned)) {
            clashed = true;
        } else if (owned.how == REMOVED) {
            store_restore_removed(to, slot, plan->to);
        } else {
            void *value = store_restore_owned(to, slot, plan->to, owned.how);
            if (value) convert_owned_value(carrier, &owned, value);
        }
    }
    if (clashed)
        report_warning(
            carrier->report, NOWHERE, "%s is dropped from entities that have their own %s",
            store_component(from, plan->from)->name, store_component(to, plan->to)->name);
}

bool carry_values(carrier *carrier) {
    store *to = &carrier->to->store;
    for (uint32_t i = 0; i < carrier->from->store.schema.components.count; i++)
        if (carrier->components[i].plan) carry_column(carrier, &carrier->components[i]);
    if (!report_ok(carrier->report)) return false;
    for (uint32_t slot = 0; slot < to->head.limit; slot++)
        if (to->head.slots[slot] && !store_set_parent(to, slot, carry_parent(carrier, slot)))
            return false;
    return true;
}
