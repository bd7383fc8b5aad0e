#include "store/inherit.h"

#include "store/column.h"

#include <inttypes.h>

/* Steps through the components of two rows together. Either side is NULL where it has none. */
typedef struct pairing {
    const row *old, *row;
    uint32_t old_index, index;
    uint32_t component;
    const struct row_entry *before, *after;
} pairing;

static inline bool pair_next(pairing *pair) {
    const struct row_entry *before =
        pair->old_index < pair->old->count ? &pair->old->entries[pair->old_index] : NULL;
    const struct row_entry *after =
        pair->index < pair->row->count ? &pair->row->entries[pair->index] : NULL;
    if (!before && !after) return false;
    pair->component = before && (!after || before->component < after->component) ? before->component
                                                                                 : after->component;
    pair->before = before && before->component == pair->component ? before : NULL;
    pair->after = after && after->component == pair->component ? after : NULL;
    pair->old_index += pair->before != NULL;
    pair->index += pair->after != NULL;
    return true;
}

static bool is_news(const store *store, const pairing *pair) {
    if (!store->events || !events_wanted(store->events, pair->component)) return false;
    if (!pair->before || !pair->after) return true;
    return pair->before->value != pair->after->value &&
           !value_equal(store->interner, store_component(store, pair->component)->type,
                        pair->before->value, pair->after->value);
}

/* An entity's bits stay as they are for a component that both rows have for it to inherit. */
static bool keeps_bits(const pairing *pair) {
    return pair->before && pair->after && !pair->after->copied;
}

bool inherit_needs_entities(const store *store, const row *old, const row *row) {
    if (old->kind != row->kind) return true;
    for (pairing pair = {.old = old, .row = row}; pair_next(&pair);)
        if (!pair.before || !pair.after || is_news(store, &pair)) return true;
    return false;
}

static bool check_kind(store *store, uint32_t slot, const row *row) {
    if (!row->kind) return true;
    const kind *kind = &store->schema.kinds.at[row->kind - 1];
    for (uint32_t i = 0; i < kind->count; i++)
        if (store_ownership(store, slot, kind->requires[i]) == REMOVED)
            return report_fail(store->report, KIN_ERR_KIND,
                               "@%" PRIu64 " has removed %s, which a %s requires",
                               kin_uid(store_entity_at(store, slot)),
                               store_component(store, kind->requires[i])->name, kind->name);
    return true;
}

bool inherit_prepare(store *store, uint32_t slot, const row *old, const row *row) {
    if (!check_kind(store, slot, row)) return false;
    for (pairing pair = {.old = old, .row = row}; pair_next(&pair);) {
        if ((keeps_bits(&pair) && !store->events) ||
            store_ownership(store, slot, pair.component) != INHERITS)
            continue;
        if (pair.after && !column_prepare(store, slot, pair.after)) return false;
        if (is_news(store, &pair) &&
            !events_announce(store->events, store_entity_at(store, slot), pair.component,
                             pair.before ? pair.before->value : NULL,
                             pair.after ? pair.after->value : NULL))
            return false;
    }
    return true;
}

void inherit_commit(store *store, uint32_t slot, const row *old, const row *row) {
    for (pairing pair = {.old = old, .row = row}; pair_next(&pair);) {
        if (keeps_bits(&pair)) continue;
        if (store_ownership(store, slot, pair.component) != INHERITS)
            kin_note_override_(&store->head, slot, pair.component);
        else if (pair.after)
            column_inherit(store, slot, pair.after);
        else
            column_clear(store, pair.component, slot);
    }
    store->head.changes++;
}
