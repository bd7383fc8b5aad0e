/* Carrying over what entities own and have removed.
 *
 * A new value starts as the new prototype's. Over that go the old fields: all those of a component
 * that was set, and those of a copy that are touched or differ from what it inherited. */
#include "store/column.h"
#include "type/hold.h"
#include "upgrade/carry_touched.h"

#include <inttypes.h>
#include <stdio.h>

/* Steps to the next entity below `end` that is carried over, and that owns or has removed the
 * component. */
static bool next_override(const carrier *carrier, owned_value *owned, uint32_t end) {
    const store *from = &carrier->from->store;
    uint32_t component = owned->carried->from, slot = owned->slot + 1;
    while (!from->heap->failed && slot < end && slot < from->head.columns[component].limit) {
        if (!from->page_ranks[slot / KIN_PAGE_]) {
            slot += KIN_PAGE_ - slot % KIN_PAGE_;
            continue;
        }
        const kin_block_ *block = column_block(from, component, slot);
        uint64_t ahead = (block->own | block->set_or_removed) >> slot % KIN_BLOCK_;
        slot += ahead ? (uint32_t)kin_lowest_bit_(ahead) : KIN_BLOCK_ - slot % KIN_BLOCK_;
        if (!ahead || slot >= end ||
            !store_alive(&carrier->to->store, store_entity_at(from, slot++)))
            continue;
        owned->slot = --slot;
        owned->how = store_ownership(from, slot, component);
        owned->inherited =
            owned->how == OWNS_COPIED
                ? row_find(from->protos.at[store_parent(from, slot)].shown, component)
                : NULL;
        return true;
    }
    return false;
}

#define OVERRIDES_EACH(owned, carrier, component)                                \
    for (uint32_t run = 0; run < (carrier)->batch.runs.count; run += 2)          \
        for (owned_value owned = {(carrier)->batch.runs.at[run] - 1,             \
                                  .carried = &(carrier)->components[component]}; \
             next_override(carrier, &(owned), (carrier)->batch.runs.at[run + 1]);)

static const proto *new_parent(carrier *carrier, uint32_t slot) {
    uint32_t number = carry_parent(carrier, slot);
    return &carrier->to->store.protos.at[number];
}

const void *carry_inherited(carrier *carrier, uint32_t slot, uint32_t component) {
    const proto *parent = new_parent(carrier, slot);
    const void *shown = row_find(parent->shown, component);
    return shown ? shown : row_find(parent->truth, component);
}

static void *start_inherited(carrier *carrier, uint32_t slot, uint32_t component, void *value) {
    const type *type = store_component(&carrier->to->store, component)->type;
    const void *inherited = carry_inherited(carrier, slot, component);
    return memcpy(value, inherited ? inherited : type->initial, type->size);
}

/* ---- One value ------------------------------------------------------------------------------- */

static bool convert_owned_field(carrier *carrier, const owned_value *owned,
                                const field_route *route, void *value) {
    const store *from = &carrier->from->store;
    converter *converter = &carrier->planner.converter;
    char subject[32] = "";
    if (!route->plan->verbatim)
        snprintf(subject, sizeof subject, "@%" PRIu64, kin_uid(store_entity_at(from, owned->slot)));
    converter->subject = subject;
    bool ok = convert_route(converter, route, column_value(from, owned->carried->from, owned->slot),
                            owned->inherited, value);
    converter->subject = NULL;
    return ok;
}

/* A rehearsal only asks for what the value names. */
static void convert_owned_value(carrier *carrier, const owned_value *owned, void *value,
                                bool rehearsal) {
    const carried_component *carried = owned->carried;
    const void *now = carry_inherited(carrier, owned->slot, carried->to);
    start_inherited(carrier, owned->slot, carried->to, value);
    VEC_EACH (const field_route, route, &carried->routes) {
        bool kept = keeps_field(carrier, owned, route);
        if ((kept || !now) && convert_owned_field(carrier, owned, route, value) && kept &&
            !rehearsal && owned->how == OWNS_COPIED &&
            is_to_be_touched(carrier, owned, route, now, value))
            touch_field(carrier, owned->slot, route);
    }
}

/* Whether the entity has a say in another old component that merges into the same new one, and that
 * goes before this one. */
static bool is_value_displaced(const carrier *carrier, const owned_value *owned) {
    const store *from = &carrier->from->store;
    for (uint32_t i = 0; owned->carried->renamed && i < from->schema.components.count; i++)
        if (carry_outranks(carrier, i, owned->carried->from) &&
            store_ownership(from, owned->slot, i) != INHERITS)
            return true;
    return false;
}

/* ---- Asking ---------------------------------------------------------------------------------- */

static bool stays_owned(carrier *carrier, uint32_t component) {
    OVERRIDES_EACH(owned, carrier, component) {
        if (owned.how != REMOVED && !copy_goes(carrier, &owned)) return true;
    }
    return false;
}

static void rehearse_column(carrier *carrier, uint32_t component, void *scratch) {
    OVERRIDES_EACH(owned, carrier, component) {
        if (owned.how == REMOVED) continue;
        if (owned.carried->plan && !is_value_displaced(carrier, &owned) &&
            !copy_goes(carrier, &owned))
            convert_owned_value(carrier, &owned, scratch, true);
        VEC_EACH (const field_route, move, &owned.carried->moves)
            if (keeps_field(carrier, &owned, move))
                convert_owned_field(carrier, &owned, move,
                                    start_inherited(carrier, owned.slot, move->component, scratch));
    }
}

bool carry_ask_for_values(carrier *carrier) {
    const store *from = &carrier->from->store;
    void *scratch = from->count ? heap_resize(from->heap, NULL, 1, KIN_MAX_COMPONENT_SIZE) : NULL;
    for (uint32_t i = 0; scratch && i < from->schema.components.count; i++) {
        if (stays_owned(carrier, i)) carry_component(carrier, i);
        /* Text may become the id of a table or a level. */
        bool may_name = !carrier->components[i].plan || !carrier->components[i].plan->verbatim;
        if (may_name && type_holds(store_component(from, i)->type,
                                   TYPE_BIT(TYPE_PROTO) | TYPE_BIT(TYPE_TEXT) | TYPES_ID))
            rehearse_column(carrier, i, scratch);
    }
    heap_free(from->heap, scratch);
    return report_ok(carrier->report);
}

/* ---- Giving ---------------------------------------------------------------------------------- */

static const kind *new_kind(carrier *carrier, uint32_t slot) {
    uint32_t number = new_parent(carrier, slot)->shown->kind;
    return number ? &carrier->to->store.schema.kinds.at[number - 1] : NULL;
}

/* Warns once for each prototype and component. */
static void warn_of_kind(carrier *carrier, uint32_t slot, uint32_t component, const char *outcome) {
    const store *to = &carrier->to->store;
    const char *id = proto_id(to, carry_parent(carrier, slot)),
               *name = store_component(to, component)->name, *kind = new_kind(carrier, slot)->name;
    if (report_first(carrier->report, hash_string(outcome, hash_string(id, component))))
        report_warning(carrier->report, NOWHERE,
                       "@%" PRIu64 " (%s) is a %s, which now requires %s, so %s. To choose "
                       "otherwise, take %s out of what %s requires",
                       kin_uid(store_entity_at(to, slot)), id, kind, name, outcome, name, kind);
}

static void carry_removal(carrier *carrier, uint32_t slot, uint32_t component) {
    const kind *kind = new_kind(carrier, slot);
    if (kind && kind_requires(kind, component))
        warn_of_kind(carrier, slot, component, "its removal is undone");
    else
        store_restore_removed(&carrier->to->store, slot, component);
}

static void carry_column(carrier *carrier, const carried_component *carried) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    bool clashed = false;
    OVERRIDES_EACH(owned, carrier, carried->from) {
        if (is_value_displaced(carrier, &owned)) {
            clashed = true;
        } else if (owned.how == REMOVED) {
            carry_removal(carrier, owned.slot, carried->to);
        } else if (!copy_goes(carrier, &owned)) {
            void *value = store_restore_owned(to, owned.slot, carried->to, owned.how);
            if (value) convert_owned_value(carrier, &owned, value, false);
        }
    }
    if (clashed && report_first(carrier->report, hash_string("clash", carried->from)))
        report_warning(
            carrier->report, NOWHERE, "%s is dropped from entities that have their own %s",
            store_component(from, carried->from)->name, store_component(to, carried->to)->name);
}

/* A removal keeps no component, so turning a mod off and on again brings the component back. */
static void warn_of_lost_removal(const carrier *carrier, uint32_t component) {
    const store *from = &carrier->from->store;
    const char *name = store_component(from, component)->name;
    if (!carrier->from->heading.packs.count || carrier->components[component].moves.count ||
        !renames_final(carrier->planner.renames, RENAME_COMPONENT, name))
        return;
    OVERRIDES_EACH(owned, carrier, component) {
        if (owned.how == REMOVED && report_first(carrier->report, hash_string(name, REMOVED)))
            report_warning(carrier->report, NOWHERE,
                           "the new data has no component \"%s\", so it is forgotten that @%" PRIu64
                           " removed it. If it is gone for good, rename it to null",
                           name, kin_uid(store_entity_at(from, owned.slot)));
    }
}

/* The field becomes a touched one of a copy, unless the entity has set the component. */
static void move_field(carrier *carrier, const owned_value *owned, const field_route *move) {
    store *to = &carrier->to->store;
    ownership how = store_ownership(to, owned->slot, move->component);
    if (how == REMOVED) {
        carrier->gave_way = true;
        if (report_first(carrier->report, hash_string(move->plan->path, REMOVED)))
            report_warning(carrier->report, NOWHERE,
                           "what moves to %s is dropped from entities that have removed %s",
                           move->plan->path, store_component(to, move->component)->name);
        return;
    }
    void *value = column_place(to, move->component, owned->slot);
    if (!value) return;
    if (how == INHERITS) start_inherited(carrier, owned->slot, move->component, value);
    if (!convert_owned_field(carrier, owned, move, value) || how == OWNS_SET) return;
    store_restore_owned(to, owned->slot, move->component, OWNS_COPIED);
    touch_field(carrier, owned->slot, move);
}

static void move_fields(carrier *carrier, uint32_t component) {
    OVERRIDES_EACH(owned, carrier, component) {
        VEC_EACH (const field_route, move, &owned.carried->moves)
            if (owned.how != REMOVED && keeps_field(carrier, &owned, move))
                move_field(carrier, &owned, move);
    }
}

/* Nothing holds an abstract prototype to its kind, so an entity of one gets what it lacks. */
static bool complete_kind(carrier *carrier, uint32_t slot) {
    store *to = &carrier->to->store;
    const kind *kind = new_kind(carrier, slot);
    value_context context = store_context(to);
    for (uint32_t i = 0; kind && i < kind->count; i++) {
        uint32_t required = kind->requires[i];
        if (store_get(to, store_entity_at(to, slot), required)) continue;
        void *value = store_restore_owned(to, slot, required, OWNS_COPIED);
        if (!value || !value_hold(&context, store_component(to, required)->type,
                                  start_inherited(carrier, slot, required, value)))
            return false;
        warn_of_kind(carrier, slot, required, "it is given one, with the defaults");
    }
    return true;
}

bool carry_values(carrier *carrier) {
    store *to = &carrier->to->store;
    uint32_t count = carrier->from->store.schema.components.count;
    for (uint32_t i = 0; i < count; i++)
        if (carrier->components[i].plan)
            carry_column(carrier, &carrier->components[i]);
        else
            warn_of_lost_removal(carrier, i);
    for (uint32_t i = 0; i < count; i++)
        if (carrier->components[i].moves.count) move_fields(carrier, i);
    if (!report_ok(carrier->report)) return false;
    BATCH_EACH (slot, carrier, to) {
        uint32_t parent = carry_parent(carrier, slot);
        if (!store_set_parent(to, slot, parent) ||
            (to->protos.at[parent].abstract && !complete_kind(carrier, slot)))
            return false;
    }
    return true;
}
