#include "rogue/kits.h"

static uint64_t removal_key(const char *id, bool of_table) {
    return hash_string(id, of_table);
}

static uint64_t key_of_entry(const state *state, const spawn_entry *entry) {
    if (entry->proto) return removal_key(proto_id(&state->store, entry->proto), false);
    if (entry->gives != GIVES_TABLE) return 0;
    return removal_key(state->catalog.table_ids.at[entry->table], true);
}

bool entries_take(const state *state, entry_list *entries, entry_removals *removals,
                  entry_list *taken) {
    if (!removals->count) return true;
    heap *heap = state->store.heap;
    hashmap found = {0}; /* by the key of each removal: whether an entry has it */
    VEC_EACH (const entry_removal, removal, removals) {
        if (removal->of_proto) hashmap_put(heap, &found, removal_key(removal->id, false), false);
        if (removal->of_table) hashmap_put(heap, &found, removal_key(removal->id, true), false);
    }
    uint32_t kept = 0;
    VEC_EACH (const spawn_entry, entry, entries) {
        uint64_t key = key_of_entry(state, entry);
        if (hashmap_get(&found, key) != NOT_FOUND && vec_push(heap, taken, *entry))
            hashmap_put(heap, &found, key, true);
        else
            entries->at[kept++] = *entry;
    }
    entries->count = kept;
    VEC_EACH (entry_removal, removal, removals)
        removal->met |=
            (removal->of_proto && hashmap_get(&found, removal_key(removal->id, false)) == true) ||
            (removal->of_table && hashmap_get(&found, removal_key(removal->id, true)) == true);
    hashmap_free(heap, &found);
    return !heap->failed;
}

void removals_check(const state *state, const entry_removals *removals, const char *subject) {
    report *report = state->store.report;
    const names *protos = &state->store.proto_ids, *tables = &state->catalog.table_ids;
    VEC_EACH (const entry_removal, removal, removals) {
        if (removal->met) continue;
        bool exists = names_find(protos, removal->id) != NOT_FOUND ||
                      names_find(tables, removal->id) != NOT_FOUND;
        hint hint = exists || report->warnings > 100
                        ? (struct hint){""}
                        : report_hint(report, removal->id, protos, tables);
        report_warning(report, removal->at, "%s: there is no entry for \"%s\" to remove%s", subject,
                       removal->id, hint.text);
    }
}

static bool borrow_entries(state *state, const proto *editor, uint32_t kit, entry_list *entries) {
    if (!kit) return true;
    report *report = state->store.report;
    const entry_list *lent = &state->catalog.kits.at[kit - 1];
    if (!budget_spend(&report->budget, (uint64_t)lent->count * sizeof *lent->at))
        return report_ok(report) &&
               report_error(report, KIN_ERR_LIMIT, editor->at,
                            "the kits that edit one another take more memory than a load may use");
    if (!vec_reserve(report->heap, entries, lent->count)) return false;
    VEC_EACH (const spawn_entry, entry, lent) entries->at[entries->count++] = *entry;
    return true;
}

static bool fill_link(state *state, const kit_link *link, entry_list *entries) {
    store *store = &state->store;
    proto *editor = &store->protos.at[link->editor];
    entry_list taken = {0};
    entries->count = 0;
    bool whole = borrow_entries(state, editor, link->below, entries) &&
                 entries_take(state, entries, &editor->kit_removals, &taken) &&
                 borrow_entries(state, editor, editor->kit, entries);
    vec_free(store->heap, &taken);
    if (!whole) vec_free(store->heap, entries);
    return !store->heap->failed;
}

bool kits_fill(state *state) {
    store *store = &state->store;
    for (kit_links *links = &store->kit_links; links->filled < links->all.count; links->filled++) {
        entry_list entries = {0};
        if (!fill_link(state, &links->all.at[links->filled], &entries) ||
            !vec_push(store->heap, &state->catalog.kits, entries)) {
            vec_free(store->heap, &entries);
            return false;
        }
    }
    return true;
}

bool kits_refill(state *state) {
    const kit_links *links = &state->store.kit_links;
    for (uint32_t i = 0; i < links->filled; i++)
        if (!fill_link(state, &links->all.at[i], &state->catalog.kits.at[links->all.at[i].kit - 1]))
            return false;
    return true;
}

/* An abstract prototype with no parent is likely a mixin, which can be judged only once used. */
void kits_check(const state *state) {
    const store *store = &state->store;
    if (!store->kit_links.all.count || !report_ok(store->report)) return;
    PROTOS_EACH (number, store) {
        const proto *proto = &store->protos.at[*number];
        if (!proto->abstract || proto->parent || proto->mixed_in)
            removals_check(state, &proto->kit_removals, proto_id(store, *number));
    }
}

void kits_release(state *state) {
    const kit_links *links = &state->store.kit_links;
    for (uint32_t i = 0; i < links->filled; i++)
        vec_free(state->store.heap, &state->catalog.kits.at[links->all.at[i].kit - 1]);
}
