/* Carrying over entities' mixins. The old columns hold bare values for as long as the rest of the
 * world is carried, so those go by the usual rules. The mixins then go on again, with the last
 * edits converted. */
#include "store/column.h"
#include "store/mixing.h"
#include "upgrade/carry_touched.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Baring the old world -------------------------------------------------------------------- */

static bool bare_component(carrier *carrier, store *from, uint32_t slot, uint32_t component) {
    if (store_ownership(from, slot, component) < OWNS_COPIED &&
        !ledger_find_hidden(from, slot, component))
        return true;
    const type *type = store_component(from, component)->type;
    ledger *opened = ledger_open(from, slot, component, &store_blend(from, slot)->mixture);
    void *value = opened ? column_place(from, component, slot) : NULL;
    if (!value || !vec_push(from->heap, &carrier->batch.ledgers, opened)) {
        ledger_free(from, opened);
        return false;
    }
    memcpy(value, ledger_value(opened, LEDGER_BARE), type->size);
    if (!opened->hidden) return true;
    column_own(from, component, slot, opened->how);
    for (uint32_t i = 0; i < type->leaf_count; i++)
        if (ledger_touched(opened)[i] && !store_touch(from, slot, component, i)) return false;
    return true;
}

bool carry_bare_values(carrier *carrier) {
    store *from = (store *)&carrier->from->store;
    if (!from->mixers) return true;
    BATCH_EACH (slot, carrier, from) {
        const blend *blend = store_blend(from, slot);
        if (!blend) continue;
        VEC_EACH (const effect, effect, &blend->mixture.effects)
            if (!bare_component(carrier, from, slot, effect->component)) return false;
    }
    return true;
}

void carry_cover_values(carrier *carrier) {
    store *from = (store *)&carrier->from->store;
    VEC_EACH (ledger *, opened, &carrier->batch.ledgers) {
        uint32_t slot = (*opened)->slot, component = (*opened)->component;
        if ((*opened)->hidden)
            column_clear(from, component, slot);
        else
            memcpy(column_value(from, component, slot), ledger_value(*opened, LEDGER_SHOWN),
                   from->storages[component].size);
        ledger_free(from, *opened);
    }
    vec_free(from->heap, &carrier->batch.ledgers);
}

/* ---- Asking ---------------------------------------------------------------------------------- */

static bool is_carried(const carrier *carrier, uint32_t slot) {
    return store_alive(&carrier->to->store, store_entity_at(&carrier->from->store, slot));
}

static bool source_stays(const carrier *carrier, kin_entity source) {
    return store_alive(&carrier->to->store, source) ||
           (carrier->scope == CARRY_WORLD &&
            store_slot_is_asleep(&carrier->from->store, kin_slot(source)));
}

/* How many times a mixin is still mixed in, now that its sources may be gone. */
static uint32_t times_carried(const carrier *carrier, uint32_t slot, dose dose) {
    BONDS_EACH(bond, store_bonds(&carrier->from->store, slot)) {
        dose.times -= bond->mixin == dose.mixin && !source_stays(carrier, bond->source);
    }
    return dose.times;
}

void carry_ask_for_mixins(carrier *carrier, uint32_t slot) {
    formula formula = store_formula(&carrier->from->store, slot);
    VEC_EACH (const dose, dose, &formula) {
        const char *id = proto_id(&carrier->from->store, dose->mixin);
        if (times_carried(carrier, slot, *dose) &&
            !carry_proto(carrier, (kin_proto){dose->mixin}).bits &&
            report_first(carrier->report, hash_string(id, TYPE_SET)))
            report_note(carrier->report, "%s is cut, so it comes off what it was mixed into", id);
    }
}

/* Whether two values of an old ledger agree in a field. */
static bool field_agrees(const carrier *carrier, ledger *old, const field_route *route, int a,
                         int b) {
    return value_equal(carrier->from->store.interner, route->plan->from,
                       ledger_value(old, a) + route->old_offset,
                       ledger_value(old, b) + route->old_offset);
}

/* Converts a field that has a last edit, in each value of a ledger that is not converted otherwise.
 * What is refused leaves no last edit. */
static void convert_last_edit(carrier *carrier, ledger *old, const field_route *route,
                              ledger *now) {
    static const int values[] = {LEDGER_BARE, LEDGER_RESULT, LEDGER_FROM, LEDGER_TO, LEDGER_SHOWN};
    converter *converter = &carrier->planner.converter;
    char subject[32];
    snprintf(subject, sizeof subject, "@%" PRIu64,
             kin_uid(store_entity_at(&carrier->from->store, old->slot)));
    converter->subject = subject;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(values); i++)
        ok = convert_route(converter, route, ledger_value(old, values[i]), NULL,
                           ledger_value(now, values[i]));
    converter->subject = NULL;
    if (!ok)
        memcpy(ledger_value(now, LEDGER_TO) + route->offset,
               ledger_value(now, LEDGER_FROM) + route->offset, route->plan->to->size);
}

static bool rehearse_last_edits(carrier *carrier, ledger *old, const route_list *routes) {
    const store *to = &carrier->to->store;
    VEC_EACH (const field_route, route, routes) {
        if (field_agrees(carrier, old, route, LEDGER_FROM, LEDGER_TO)) continue;
        ledger *scratch = ledger_new(to, old->slot, route->component,
                                     store_component(to, route->component)->type->initial);
        if (!scratch) return false;
        convert_last_edit(carrier, old, route, scratch);
        ledger_free(to, scratch);
    }
    return true;
}

bool carry_ask_for_last_edits(carrier *carrier) {
    const store *from = &carrier->from->store;
    VEC_EACH (ledger *, old, &carrier->batch.ledgers) {
        const carried_component *carried = &carrier->components[(*old)->component];
        if (!is_carried(carrier, (*old)->slot) ||
            value_equal(from->interner, store_component(from, (*old)->component)->type,
                        ledger_value(*old, LEDGER_FROM), ledger_value(*old, LEDGER_TO)))
            continue;
        carry_component(carrier, (*old)->component);
        if (!mixers_begin(&carrier->to->store) ||
            !rehearse_last_edits(carrier, *old, &carried->routes) ||
            !rehearse_last_edits(carrier, *old, &carried->moves))
            return false;
    }
    return report_ok(carrier->report);
}

/* ---- Giving ---------------------------------------------------------------------------------- */

/* The ledger of a new component, in the plan. NULL if the entity does not own it, or on failure. */
static ledger *planned_ledger(store *to, uint32_t slot, uint32_t component) {
    for (ledger *known = to->mixers->revised; known; known = known->next)
        if (known->component == component) return known;
    if (store_ownership(to, slot, component) < OWNS_COPIED) return NULL;
    mixture plain;
    ledger *opened = ledger_open(to, slot, component, mixture_of(to, store_base(to, slot), &plain));
    if (opened) remix_plan_ledger(to, opened);
    return opened;
}

/* A last edit needs a copy to be in, though the bare value alone might have needed none. */
static void ensure_copy(store *to, uint32_t slot, uint32_t component) {
    if (store_ownership(to, slot, component) != INHERITS) return;
    const type *type = store_component(to, component)->type;
    const void *inherited = row_find(store_row(to, slot), component);
    void *value = store_restore_owned(to, slot, component, OWNS_COPIED);
    if (value) memcpy(value, inherited ? inherited : type->initial, type->size);
}

static void carry_field(carrier *carrier, ledger *old, const field_route *route) {
    store *to = &carrier->to->store;
    const type *type = route->plan->to;
    bool written = !field_agrees(carrier, old, route, LEDGER_FROM, LEDGER_TO);
    if (written) ensure_copy(to, old->slot, route->component);
    ledger *now = planned_ledger(to, old->slot, route->component);
    if (!now) return;
    const unsigned char *bare = ledger_value(now, LEDGER_BARE) + route->offset;
    if (written) convert_last_edit(carrier, old, route, now);
    /* A last edit touches its field, so the bare value has stayed where it would have followed. */
    const char *followed = (char *)column_value(to, route->component, old->slot) + route->offset;
    if (written && !value_equal(to->interner, type, bare, followed))
        now->touches = memset(ledger_touched(now) + route->leaf, true, type->leaf_count);
    if (!type_holds(type, TYPE_BIT(TYPE_TEXT)) ||
        field_agrees(carrier, old, route, LEDGER_BARE, LEDGER_ORIGIN))
        memcpy(ledger_value(now, LEDGER_ORIGIN) + route->offset, bare, type->size);
    else if (route->plan->verbatim &&
             value_equal(to->interner, type, bare,
                         ledger_value(old, LEDGER_BARE) + route->old_offset))
        memcpy(ledger_value(now, LEDGER_ORIGIN) + route->offset,
               ledger_value(old, LEDGER_ORIGIN) + route->old_offset, type->size);
}

static void carry_ledger(carrier *carrier, ledger *old) {
    store *to = &carrier->to->store;
    const carried_component *carried = &carrier->components[old->component];
    if (carried->plan && old->given && carry_inherited(carrier, old->slot, carried->to))
        store_untouch(to, old->slot, carried->to);
    VEC_EACH (const field_route, route, &carried->routes) carry_field(carrier, old, route);
    VEC_EACH (const field_route, move, &carried->moves) carry_field(carrier, old, move);
    ledger *now = carried->plan ? planned_ledger(to, old->slot, carried->to) : NULL;
    if (!now) return;
    now->given = old->given;
    now->overrules = old->overrules;
}

static bool carry_formula(carrier *carrier, uint32_t slot, formula *now) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    formula old = store_formula(from, slot);
    *now = (formula){.parent = store_parent(to, slot), .revealed = old.revealed};
    if (!formula_open(to, now)) return false;
    VEC_EACH (const dose, dose, &old) {
        uint32_t times = times_carried(carrier, slot, *dose), mixin = carrier->protos[dose->mixin];
        if (times && mixin && !formula_add(to, now, mixin, times)) return false;
    }
    BONDS_EACH(bond, store_bonds(from, slot)) {
        uint32_t mixin = carrier->protos[bond->mixin];
        if (mixin && source_stays(carrier, bond->source) &&
            !bond_add(to, slot, mixin, bond->source))
            return false;
    }
    return true;
}

/* A component that only mixins gave has gone, if they give it no more. */
static void note_components_gone(carrier *carrier) {
    VEC_EACH (ledger *, old, &carrier->batch.ledgers) {
        const carried_component *carried = &carrier->components[(*old)->component];
        if ((*old)->given && carried->plan && is_carried(carrier, (*old)->slot) &&
            store_ownership(&carrier->to->store, (*old)->slot, carried->to) == INHERITS)
            carrier->gave_way = true;
    }
}

bool carry_mixins(carrier *carrier) {
    const store *from = &carrier->from->store;
    store *to = &carrier->to->store;
    if (!from->mixers) return true;
    uint32_t next = 0;
    BATCH_EACH (slot, carrier, to) {
        formula formula;
        if (!store_blend(from, slot)) continue;
        if (!carry_formula(carrier, slot, &formula)) return false;
        for (; next < carrier->batch.ledgers.count && carrier->batch.ledgers.at[next]->slot <= slot;
             next++)
            if (carrier->batch.ledgers.at[next]->slot == slot)
                carry_ledger(carrier, carrier->batch.ledgers.at[next]);
        if (!remix_end(to, report_ok(carrier->report) && remix_plan(to, slot, &formula)))
            return false;
    }
    note_components_gone(carrier);
    return true;
}
