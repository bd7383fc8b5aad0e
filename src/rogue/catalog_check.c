/* Finds, as packs load, the entries and tables that would otherwise fail during a game. */
#include "rogue/state.h"

typedef struct judge {
    store *store;
    const catalog *catalog;
    value_context context;
    const char *subject; /* the prototype, table or map that has the entry */
    uint32_t proto;      /* that the entry spawns */
    bool rolled;         /* it is only one of the entry's outcomes, and so earns no warning */

    index_vec tables; /* those that a search has reached, in order */
    bool *reached;    /* by table; NULL until needed */
} judge;

static void judge_removal(const judge *judge, const edit *head) {
    const store *store = judge->store;
    uint32_t declared = store->protos.at[judge->proto].truth->kind;
    if (!declared) return;
    const kind *kind = &store->schema.kinds.at[declared - 1];
    if (!kind_requires(kind, head->key)) return;
    report_error(store->report, KIN_ERR_KIND, head->at,
                 "%s: %s is a %s, which requires %s; this entry removes it", judge->subject,
                 proto_id(store, judge->proto), kind->name,
                 store_component(store, head->key)->name);
}

static void hear_of_entry(void *user, severity severity, const edit *edit, const char *text) {
    const judge *judge = user;
    const char *id = proto_id(judge->store, judge->proto);
    if (severity == SEVERITY_ERROR)
        report_error(judge->store->report, KIN_ERR_VALUE, edit->at, "%s: %s: %s", judge->subject,
                     id, text);
    else if (!judge->rolled)
        report_warning(judge->store->report, edit->at, "%s: %s: %s", judge->subject, id, text);
}

/* Tries one group of edits on a copy of what the entity would inherit. */
static void judge_group(judge *judge, const edit *head) {
    const store *store = judge->store;
    const type *type = store_component(store, head->key)->type;
    const void *inherited = row_find(store->protos.at[judge->proto].truth, head->key);
    unsigned char *value =
        heap_copy(store->heap, inherited ? inherited : type->initial, 1, type->size);
    if (!value) return;
    group_apply_within_bounds(
        &(editor){.context = &judge->context, .complain = hear_of_entry, .user = judge}, head,
        value);
    heap_free(store->heap, value);
}

static void judge_on(judge *judge, uint32_t number, const edit *head) {
    const proto *proto = &judge->store->protos.at[number];
    if (proto->abstract || !proto->truth) return;
    if (proto->truth->doubt == DOUBT_ORPHANED) return; /* what it inherits is unknown */
    judge->proto = number;
    if (head->op == EDIT_REMOVE)
        judge_removal(judge, head);
    else
        judge_group(judge, head);
}

/* Whether the entry's own edits, which come first, change what the group starts from. */
static bool forestalls(const spawn_entry *entry, const edit *head) {
    return head->op != EDIT_REMOVE && groups_edit(&entry->edits, head->key);
}

static void reach_table(judge *judge, uint32_t table) {
    if (!judge->reached[table])
        judge->reached[table] = vec_push(judge->store->heap, &judge->tables, table);
}

/* Judges a group on each prototype that a table can give, as far as the first error. */
static void judge_outcomes(judge *judge, uint32_t table, const edit *head) {
    const report *report = judge->store->report;
    uint32_t errors = report->errors;
    if (!judge->reached)
        judge->reached = heap_new(judge->store->heap, judge->catalog->tables.count, sizeof(bool));
    if (!judge->reached) return;

    reach_table(judge, table);
    for (uint32_t i = 0; i < judge->tables.count; i++)
        VEC_EACH (const spawn_entry, entry,
                  &judge->catalog->tables.at[judge->tables.at[i]].entries) {
            if (report->errors != errors || !entry->weight || forestalls(entry, head)) continue;
            if (entry->proto)
                judge_on(judge, entry->proto, head);
            else
                reach_table(judge, entry->table);
        }
    while (judge->tables.count) judge->reached[judge->tables.at[--judge->tables.count]] = false;
}

static void judge_entries(judge *judge, const char *subject, const entry_list *entries) {
    judge->subject = subject;
    VEC_EACH (const spawn_entry, entry, entries) {
        judge->rolled = !entry->proto;
        GROUPS_EACH(head, &entry->edits) {
            if (entry->proto)
                judge_on(judge, entry->proto, head);
            else
                judge_outcomes(judge, entry->table, head);
        }
    }
}

static void judge_kits(judge *judge) {
    const store *store = judge->store;
    for (uint32_t number = 1; number < store->protos.count; number++) {
        uint32_t kit = proto_exists(store, (kin_proto){number}) ? store->protos.at[number].kit : 0;
        if (kit) judge_entries(judge, proto_id(store, number), &judge->catalog->kits.at[kit - 1]);
    }
}

static void judge_table(judge *judge, const char *id, const spawn_table *table) {
    judge_entries(judge, id, &table->entries);
    if (!table->sound || table_weight(table)) return;
    report_error(
        judge->store->report, KIN_ERR_DATA, table->at,
        "%s: the table has nothing to roll: wanted an entry with a weight above 0, found %s", id,
        table->entries.count ? "only weights of 0" : "no entries");
}

bool catalog_check_data(state *state) {
    store *store = &state->store;
    const catalog *catalog = &state->catalog;
    judge judge = {.store = store, .catalog = catalog, .context = store_context(store)};
    judge_kits(&judge);
    for (uint32_t i = 0; i < catalog->tables.count; i++)
        judge_table(&judge, catalog->table_ids.at[i], &catalog->tables.at[i]);
    for (uint32_t i = 0; i < catalog->maps.count; i++)
        VEC_EACH (const map_symbol, symbol, &catalog->maps.at[i].legend)
            judge_entries(&judge, catalog->map_ids.at[i], &symbol->entries);
    vec_free(store->heap, &judge.tables);
    heap_free(store->heap, judge.reached);
    return report_ok(store->report);
}
