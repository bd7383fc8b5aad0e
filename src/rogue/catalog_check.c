/* Finds, when packs load, the entries and tables that would otherwise fail in the middle of a game.
 */
#include "rogue/state.h"

typedef struct judge {
    store *store;
    domain domain;
    const char *subject; /* the prototype, table or map that has the entry */
    uint32_t proto;      /* that the entry spawns */
} judge;

static void judge_removal(const judge *judge, const edit *head) {
    const store *store = judge->store;
    uint32_t declared = store->protos.at[judge->proto].truth->kind;
    if (!declared) return;
    const kind *kind = &store->schema.kinds.at[declared - 1];
    if (!kind_requires(kind, head->component)) return;
    report_error(store->report, KIN_ERR_KIND, head->at,
                 "%s: %s is a %s, which requires %s; this entry removes it", judge->subject,
                 proto_id(store, judge->proto), kind->name,
                 store_component(store, head->component)->name);
}

static void judge_change(const judge *judge, const edit *change, unsigned char *value) {
    const store *store = judge->store;
    const leaf *leaf = &store_component(store, change->component)->leaves[change->leaf];
    const char *id = proto_id(store, judge->proto);
    fault fault = {""};
    edit_result result = edit_apply(&judge->domain, change, value, &fault);
    if (store->heap->failed) return;
    if (result == EDIT_WARNED)
        report_warning(store->report, change->at, "%s: %s: %s", judge->subject, id, fault.text);
    if (result == EDIT_FAILED ||
        !value_in_bounds(&judge->domain, leaf->type, value + leaf->offset, leaf->path, &fault))
        report_error(store->report, KIN_ERR_VALUE, change->at, "%s: %s: %s", judge->subject, id,
                     fault.text);
}

/* Tries one group of edits on a copy of what the entity would inherit. */
static void judge_group(const judge *judge, const edit *head, const edit *end) {
    const store *store = judge->store;
    const type *type = store_component(store, head->component)->type;
    const void *inherited = row_find(store->protos.at[judge->proto].truth, head->component);
    unsigned char *value =
        heap_copy(store->heap, inherited ? inherited : type->initial, 1, type->size);
    if (!value) return;
    for (const edit *change = head + 1; change < end && !edit_is_head(change); change++)
        judge_change(judge, change, value);
    heap_free(store->heap, value);
}

static void judge_entries(store *store, const char *subject, const entry_list *entries) {
    VEC_EACH (const spawn_entry, entry, entries) {
        const proto *proto = entry->proto ? &store->protos.at[entry->proto] : NULL;
        if (!proto || proto->abstract || !proto->truth) continue;
        if (proto->truth->doubt == DOUBT_ORPHANED) continue; /* what it inherits is unknown */
        judge judge = {store, store_domain(store), subject, entry->proto};
        VEC_EACH (const edit, head, &entry->edits) {
            if (head->op == EDIT_REMOVE)
                judge_removal(&judge, head);
            else if (edit_is_head(head))
                judge_group(&judge, head, entry->edits.at + entry->edits.count);
        }
    }
}

static void judge_kits(state *state) {
    store *store = &state->store;
    for (uint32_t number = 1; number < store->protos.count; number++) {
        uint32_t kit = proto_exists(store, (kin_proto){number}) ? store->protos.at[number].kit : 0;
        if (kit) judge_entries(store, proto_id(store, number), &state->catalog.kits.at[kit - 1]);
    }
}

static void judge_table(store *store, const char *id, const spawn_table *table) {
    judge_entries(store, id, &table->entries);
    if (!table->sound || table_weight(table)) return;
    report_error(
        store->report, KIN_ERR_DATA, table->at,
        "%s: the table has nothing to roll: wanted an entry with a weight above 0, found %s", id,
        table->entries.count ? "only weights of 0" : "no entries");
}

bool catalog_check_data(state *state) {
    const catalog *catalog = &state->catalog;
    judge_kits(state);
    for (uint32_t i = 0; i < catalog->tables.count; i++)
        judge_table(&state->store, catalog->table_ids.at[i], &catalog->tables.at[i]);
    for (uint32_t i = 0; i < catalog->maps.count; i++)
        VEC_EACH (const map_symbol, symbol, &catalog->maps.at[i].legend)
            judge_entries(&state->store, catalog->map_ids.at[i], &symbol->entries);
    return report_ok(state->store.report);
}
