#include "save/mixins.h"
#include "save/touched.h"
#include "store/column.h"

#include <inttypes.h>

static void read_dose(reading *reading, store *store, uint32_t slot, const json_node *node,
                      formula *formula) {
    static const char *const keys[] = {"proto", "source"};
    const json_node *found[] = {node, NULL};
    if (json_type_of(node) == JSON_OBJECT &&
        reading_keys(reading, node, "a mixin", keys, 2, found) && !found[0]) {
        reading_error(reading, reading_at(reading, node), "a mixin needs a \"proto\"");
        return;
    }
    uint32_t mixin = reading_reference(reading, found[0], &store->proto_ids, "mixin");
    kin_entity source = KIN_NO_ENTITY;
    if (mixin == NOT_FOUND || !formula_add(store, formula, mixin, 1) || !found[1] ||
        !value_read(reading, found[1], entity_type(), "source", &source) || !source.bits)
        return;
    if (kin_slot(source) < kin_uid(source) && kin_uid(source) < store->head.next_uid)
        bond_add(store, slot, mixin, source);
    else
        reading_unwanted(reading, found[1], "source", "a live entity");
}

/* ---- Ledgers --------------------------------------------------------------------------------- */

enum {
    BARE_VALUE,
    BARE_ORIGIN,
    BARE_FROM,
    BARE_TO,
    BARE_SET,
    BARE_COPIED,
    BARE_TOUCHED,
    BARE_GIVEN,
    BARE_KEYS
};

/* With no node, the value is a copy of another. */
static void read_ledger_value(reading *reading, const store *store, ledger *ledger,
                              const json_node *node, int which, int otherwise) {
    const component *component = store_component(store, ledger->component);
    void *value = ledger_value(ledger, which);
    memmove(value, node ? component->type->initial : ledger_value(ledger, otherwise),
            component->type->size);
    if (node) value_read(reading, node, component->type, component->name, value);
}

static void read_hidden_marks(reading *reading, const store *store, ledger *ledger,
                              const json_node *list) {
    const component *component = store_component(store, ledger->component);
    uint32_t leaf = 0;
    READING_EACH (item, list) {
        leaf = touched_leaf_read(reading, component, item, leaf);
        if (leaf == NOT_FOUND) return;
        ledger->touches = ledger_touched(ledger)[leaf] = true;
    }
}

static bool read_ledger_parts(reading *reading, const store *store, const mixture *mixture,
                              const json_node *const *found, ledger *ledger) {
    const json_node *hidden = found[BARE_SET] ? found[BARE_SET] : found[BARE_COPIED];
    const component *component = store_component(store, ledger->component);
    read_ledger_value(reading, store, ledger, hidden, LEDGER_SHOWN, LEDGER_SHOWN);
    read_ledger_value(reading, store, ledger, found[BARE_VALUE], LEDGER_BARE, LEDGER_SHOWN);
    read_ledger_value(reading, store, ledger, found[BARE_ORIGIN], LEDGER_ORIGIN, LEDGER_BARE);
    read_ledger_value(reading, store, ledger, NULL, LEDGER_RESULT, LEDGER_BARE);
    value_context context = mixture_context(store);
    edit_stack edits = effect_edits(mixture, mixture_effect(mixture, ledger->component));
    while (edits.count)
        if (!mixture_apply(&context, stack_take_key(&edits), component,
                           ledger_value(ledger, LEDGER_ORIGIN),
                           ledger_value(ledger, LEDGER_RESULT)))
            return false;
    read_ledger_value(reading, store, ledger, found[BARE_FROM], LEDGER_FROM, LEDGER_RESULT);
    read_ledger_value(reading, store, ledger, found[BARE_TO], LEDGER_TO, LEDGER_SHOWN);
    if (found[BARE_GIVEN]) reading_bool(reading, found[BARE_GIVEN], "given", &ledger->given);
    if (hidden) ledger->how = found[BARE_SET] ? OWNS_SET : OWNS_COPIED;
    if (found[BARE_TOUCHED]) read_hidden_marks(reading, store, ledger, found[BARE_TOUCHED]);
    return true;
}

static void read_ledger(reading *reading, store *store, uint32_t slot, const members *member) {
    static const char *const keys[] = {"value", "origin", "from",    "to",
                                       "set",   "copied", "touched", "given"};
    const json_node *found[BARE_KEYS];
    if (!reading_keys(reading, member->node, "a bare value", keys, BARE_KEYS, found)) return;
    uint32_t number = member->number;
    const component *component = store_component(store, number);
    mixture plain;
    const mixture *mixture = mixture_of(store, store_base(store, slot), &plain);
    const effect *effect = mixture_effect(mixture, number);
    ownership how = store_ownership(store, slot, number);
    bool hidden = found[BARE_SET] || found[BARE_COPIED];
    if (!effect || effect->removes != hidden || (hidden ? how != INHERITS : how < OWNS_COPIED)) {
        reading_error(reading, reading_key_at(reading, member->node),
                      hidden ? "%s is kept aside, but it is not one that only a mixin removes"
                             : "%s has a bare value, but is not owned and edited by a mixin",
                      component->name);
        return;
    }
    const void *value = hidden ? component->type->initial : column_value(store, number, slot);
    ledger *read = annex_reserve(store, slot) ? ledger_new(store, slot, number, value) : NULL;
    if (!read) return;
    read->hidden = hidden;
    ledger_keep(store, read);
    read_ledger_parts(reading, store, mixture, found, read);
}

NOINLINE static void read_ledgers(reading *reading, store *store, uint32_t slot,
                                  const json_node *node) {
    members m = members_of(reading, node, "the schema", &store->schema.component_names, NULL);
    m.noun = "component";
    while (members_next(&m)) read_ledger(reading, store, slot, &m);
}

void mixins_read(reading *reading, store *store, uint32_t slot, uint32_t parent,
                 mixin_members members) {
    formula formula = {.parent = parent};
    if (members.revealed) reading_bool(reading, members.revealed, "revealed", &formula.revealed);
    if (members.mixins && formula_open(store, &formula))
        READING_EACH (item, members.mixins) read_dose(reading, store, slot, item, &formula);
    uint32_t base = store->heap->failed ? NOT_FOUND : blend_acquire(store, &formula);
    if (base == NOT_FOUND) return;
    if (!store_set_base(store, slot, base))
        blend_release(store, base);
    else if (members.bare)
        read_ledgers(reading, store, slot, members.bare);
}

bool mixins_check_sources(reading *reading, const store *store, uint32_t slot) {
    BONDS_EACH(bond, store_bonds(store, slot))
    if (!store_exists(store, bond->source))
        return reading_error(reading, NOWHERE,
                             "@%" PRIu64 " has %s from @%" PRIu64 ", which is not alive",
                             kin_uid(store_entity_at(store, slot)), proto_id(store, bond->mixin),
                             kin_uid(bond->source));
    return true;
}
