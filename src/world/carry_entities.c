/* Carrying entities over: the same handles and places, with what they own converted. */
#include "store/column.h"
#include "world/carry.h"

#include <inttypes.h>
#include <stdio.h>

/* What one entity owns of one component. */
typedef struct holding {
    uint32_t slot;
    ownership how;
    const conversion *plan;
} holding;

static uint32_t new_parent(carrier *carrier, uint32_t slot) {
    return carry_proto(carrier, (kin_proto){store_parent(&carrier->from->store, slot)}).bits;
}

static bool convert_leaves(carrier *carrier, const holding *holding, const unsigned char *inherited,
                           unsigned char *value) {
    const store *from = &carrier->from->store;
    const conversion *plan = holding->plan;
    const component *component = store_component(from, plan->from);
    const unsigned char *old = column_value(from, plan->from, holding->slot);
    char subject[32] = "";
    if (!plan->verbatim)
        (void)snprintf(subject, sizeof subject, "@%" PRIu64,
                       kin_uid(store_entity_at(from, holding->slot)));

    for (uint32_t i = 0; i < component->type->leaf_count; i++) {
        const leaf *leaf = &component->leaves[i];
        if (plan->leaves[i] == LEAF_DROPPED) continue;
        if (inherited &&
            value_equal(from->pool, leaf->type, old + leaf->offset, inherited + leaf->offset))
            continue;
        if (plan->verbatim)
            memcpy(value + leaf->offset, old + leaf->offset, leaf->type->size);
        else if (!convert_leaf(&carrier->converter, plan, i, old, value, subject))
            return false;
    }
    return true;
}

/* The new value starts as the new prototype's. Over that go the old fields, except those of a copy
 * that still equal what they were copied from: these follow the new data. */
static bool convert_holding(carrier *carrier, const holding *holding, unsigned char *value) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    const conversion *plan = holding->plan;
    const row *row = to->protos.at[new_parent(carrier, holding->slot)].shown;
    const type *type = store_component(to, plan->to)->type;
    const void *start = row ? row_find(row, plan->to) : NULL, *inherited = NULL;
    memcpy(value, start ? start : type->initial, type->size);
    if (start && holding->how == OWNS_COPIED)
        inherited = row_find(from->protos.at[store_parent(from, holding->slot)].shown, plan->from);
    return convert_leaves(carrier, holding, inherited, value);
}

/* Steps `*slot` to the next entity that is carried over, and that owns or has removed this old
 * component. */
static bool next_override(const carrier *carrier, uint32_t component, uint32_t *slot) {
    const store *from = &carrier->from->store;
    while (*slot < from->head.columns[component].limit) {
        const kin_block_ *block = column_block(from, component, *slot);
        uint64_t ahead = (block->own | block->mark) >> *slot % KIN_BLOCK_;
        *slot += ahead ? (uint32_t)kin_lowest_bit_(ahead) : KIN_BLOCK_ - *slot % KIN_BLOCK_;
        if (!ahead) continue;
        if (store_alive(&carrier->to->store, store_entity_at(from, *slot))) return true;
        ++*slot;
    }
    return false;
}

/* Keeps the component if anything owns it, and the prototypes that its values name. */
static bool ask_for_component(carrier *carrier, uint32_t component) {
    const store *from = &carrier->from->store;
    bool names_protos = store_component(from, component)->type->holds & TYPE_BIT(TYPE_PROTO);
    unsigned char *scratch = NULL;
    for (uint32_t slot = 0; next_override(carrier, component, &slot); slot++) {
        holding holding = {slot, store_ownership(from, slot, component), NULL};
        if (holding.how == REMOVED) continue;
        holding.plan = carry_component(carrier, component);
        if (!holding.plan || !names_protos) break;
        if (!scratch)
            scratch = heap_new(from->heap, 1, carrier->to->store.shelves[holding.plan->to].size);
        if (!scratch || !convert_holding(carrier, &holding, scratch)) break;
    }
    heap_free(from->heap, scratch);
    return report_ok(carrier->report);
}

static kin_proto convert_terrain(void *user, kin_proto terrain) {
    carrier *carrier = user;
    kin_proto carried = carry_proto(carrier, terrain);
    const char *id = proto_id(&carrier->from->store, terrain.bits);
    if (*id && !carried.bits && report_first(carrier->report, hash_string(id, TYPE_PROTO)))
        report_warning(carrier->report, NOWHERE, "%s is cut, so its cells now have no terrain", id);
    return carried;
}

static void destroy_cut(carrier *carrier) {
    const store *from = &carrier->from->store, *to = &carrier->to->store;
    uint32_t before = to->count;
    for (uint32_t slot = 0; slot < from->head.limit; slot++) {
        kin_entity entity = store_entity_at(from, slot);
        uint32_t parent = store_parent(from, slot);
        if (parent && carrier->protos[parent] == 0 && store_alive(to, entity))
            place_discard(carrier->to, entity);
    }
    if (to->count != before)
        report_note(carrier->report, "destroyed %u %s: those of cut prototypes, and what they held",
                    before - to->count, before - to->count == 1 ? "entity" : "entities");
}

static void ask_for_parent(carrier *carrier, uint32_t slot) {
    const store *to = &carrier->to->store;
    uint32_t parent = new_parent(carrier, slot);
    const char *id = proto_id(to, parent);
    if (to->protos.at[parent].abstract &&
        report_first(carrier->report, hash_string(id, TYPE_ENTITY)))
        report_error(carrier->report, KIN_ERR_ABSTRACT, to->protos.at[parent].at,
                     "%s is now abstract, but @%" PRIu64 " is one; keep it spawnable, or give the "
                     "abstract prototype a new id and rename this one",
                     id, kin_uid(store_entity_at(to, slot)));
}

bool carry_population(carrier *carrier) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    for (uint32_t slot = 0; slot < from->head.limit; slot++)
        if (from->head.slots[slot] && !store_restore(to, store_entity_at(from, slot))) return false;
    if (!places_copy(carrier->to, carrier->from, convert_terrain, carrier)) return false;
    destroy_cut(carrier);

    for (uint32_t slot = 0; slot < to->head.limit; slot++)
        if (to->head.slots[slot]) ask_for_parent(carrier, slot);
    for (uint32_t i = 0; i < from->head.column_count; i++)
        if (!ask_for_component(carrier, i)) return false;
    return true;
}

static bool carry_column(carrier *carrier, const conversion *plan) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    bool clashed = false;
    for (uint32_t slot = 0; next_override(carrier, plan->from, &slot); slot++) {
        holding holding = {slot, store_ownership(from, slot, plan->from), plan};
        if (store_ownership(to, slot, plan->to) != INHERITS) {
            clashed = true;
        } else if (holding.how == REMOVED) {
            if (!store_restore_removed(to, slot, plan->to)) return false;
        } else {
            void *value = store_restore_owned(to, slot, plan->to, holding.how);
            if (!value || !convert_holding(carrier, &holding, value)) return false;
        }
    }
    if (clashed)
        report_warning(
            carrier->report, NOWHERE, "%s is dropped from entities that have their own %s",
            store_component(from, plan->from)->name, store_component(to, plan->to)->name);
    return true;
}

bool carry_components(carrier *carrier) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    /* Where two components merge, the one that keeps its name goes first and wins. */
    for (int renamed = 0; renamed <= 1; renamed++)
        for (uint32_t i = 0; i < from->head.column_count; i++) {
            const conversion *plan = carrier->conversions[i];
            if (plan && renamed == (strcmp(store_component(from, i)->name,
                                           store_component(to, plan->to)->name) != 0))
                carry_column(carrier, plan);
        }
    if (!report_ok(carrier->report)) return false;
    for (uint32_t slot = 0; slot < to->head.limit; slot++)
        if (to->head.slots[slot] && !store_set_parent(to, slot, new_parent(carrier, slot)))
            return false;
    return true;
}
