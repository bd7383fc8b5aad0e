#include "save/mixins.h"

#include <inttypes.h>

static void write_dose(writing *writing, const store *store, uint32_t slot, dose dose) {
    json_writer *json = writing->json;
    BONDS_EACH(bond, store_bonds(store, slot)) dose.times -= bond->mixin == dose.mixin;
    while (dose.times--) json_string(json, proto_id(store, dose.mixin));
    BONDS_EACH(bond, store_bonds(store, slot)) {
        if (bond->mixin != dose.mixin) continue;
        json_begin_object(json);
        json_key(json, "proto");
        json_string(json, proto_id(store, dose.mixin));
        json_key(json, "source");
        value_write(writing, entity_type(), &bond->source);
        json_end_object(json);
    }
}

/* Writes a value, unless it is the same as the one that a reader takes in its place. */
static bool write_ledger_value(writing *writing, const store *store, ledger *ledger,
                               const char *key, int which, int otherwise) {
    const component *component = store_component(store, ledger->component);
    const void *value = ledger_value(ledger, which);
    if (otherwise != which &&
        value_equal(store->interner, component->type, value, ledger_value(ledger, otherwise)))
        return true;
    message why;
    if (!value_check(&writing->context, component->type, value, component->name, &why))
        return !store->heap->failed &&
               report_fail(store->report, KIN_ERR_VALUE, "cannot save @%" PRIu64 ", unmixed: %s",
                           kin_uid(store_entity_at(store, ledger->slot)), why.text);
    json_key(writing->json, key);
    value_write(writing, component->type, value);
    return true;
}

static bool write_hidden(writing *writing, const store *store, ledger *ledger) {
    const component *component = store_component(store, ledger->component);
    if (!write_ledger_value(writing, store, ledger, ledger->how == OWNS_SET ? "set" : "copied",
                            LEDGER_SHOWN, LEDGER_SHOWN))
        return false;
    if (!ledger->touches) return true;
    json_key(writing->json, "touched");
    json_begin_array(writing->json);
    for (uint32_t i = 0; i < component->type->leaf_count; i++)
        if (ledger_touched(ledger)[i])
            json_string(writing->json, component->leaves[i].path + strlen(component->name) + 1);
    json_end_array(writing->json);
    return true;
}

static bool write_ledger(writing *writing, const store *store, ledger *ledger) {
    json_writer *json = writing->json;
    json_key(json, store_component(store, ledger->component)->name);
    json_begin_object(json);
    bool ok = write_ledger_value(writing, store, ledger, "value", LEDGER_BARE, LEDGER_BARE) &&
              write_ledger_value(writing, store, ledger, "origin", LEDGER_ORIGIN, LEDGER_BARE) &&
              write_ledger_value(writing, store, ledger, "from", LEDGER_FROM, LEDGER_RESULT) &&
              write_ledger_value(writing, store, ledger, "to", LEDGER_TO, LEDGER_SHOWN) &&
              (!ledger->hidden || write_hidden(writing, store, ledger));
    if (ledger->given) {
        json_key(json, "given");
        json_bool(json, true);
    }
    json_end_object(json);
    return ok;
}

/* The effect whose component's name comes next after that of `last`, which may be NULL. */
static const effect *next_by_name(const store *store, const mixture *mixture, const effect *last) {
    const char *const *names = store->schema.component_names.at;
    const effect *next = NULL;
    VEC_EACH (const effect, effect, &mixture->effects)
        if ((!last || strcmp(names[effect->component], names[last->component]) > 0) &&
            (!next || strcmp(names[effect->component], names[next->component]) < 0))
            next = effect;
    return next;
}

/* A ledger is saved as it would be opened, so the text does not show when it was last revised. */
static bool write_ledgers(writing *writing, const store *store, uint32_t slot,
                          const mixture *mixture) {
    bool ok = true, begun = false;
    for (const effect *effect = NULL; ok && (effect = next_by_name(store, mixture, effect));) {
        if (!ledger_find(store, slot, effect->component)) continue;
        ledger *opened = ledger_open(store, slot, effect->component, mixture);
        ok = opened != NULL;
        if (ok && !ledger_is_implied(store, opened, mixture)) {
            if (!begun) {
                json_key(writing->json, "bare");
                json_begin_object(writing->json);
                begun = true;
            }
            ledger_forget_origins(store, opened, effect_edits(mixture, effect));
            ok = write_ledger(writing, store, opened);
        }
        ledger_free(store, opened);
    }
    if (begun) json_end_object(writing->json);
    return ok;
}

bool mixins_write(writing *writing, const store *store, uint32_t slot) {
    const blend *blend = store_blend(store, slot);
    if (!blend) return true;
    json_writer *json = writing->json;
    if (blend->formula.count) {
        json_key(json, "mixins");
        json_begin_array(json);
        VEC_EACH (const dose, dose, &blend->formula) write_dose(writing, store, slot, *dose);
        json_end_array(json);
    }
    if (blend->formula.revealed) {
        json_key(json, "revealed");
        json_bool(json, true);
    }
    const annex *annex = annex_find(store, slot);
    return !annex || !annex->ledgers || write_ledgers(writing, store, slot, &blend->mixture);
}
