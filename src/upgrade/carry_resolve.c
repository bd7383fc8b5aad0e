/* Resolving the new data with all that is carried over.
 *
 * The new data is valid alone. So if the whole has a cycle, or expands too far, then all that might
 * be the cause is set aside: the parents chosen during play, and the entries that are kept. As much
 * as the checks allow is then let back in. */
#include "rogue/kits.h"
#include "store/lineup.h"
#include "upgrade/carry.h"
#include "upgrade/mend.h"

/* Whether a check passes. It says nothing, and spends nothing. */
static bool passes(state *state, bool (*check)(struct state *)) {
    store *store = &state->store;
    report *aloud = store->report, muted = {.heap = store->heap, .budget = aloud->budget};
    store->report = &muted;
    bool ok = check(state) && report_ok(&muted);
    store->report = aloud;
    report_clear(&muted);
    return ok;
}

static bool resolves(state *state) {
    return protos_resolve(&state->store) && catalog_check(state);
}

static bool entries_hold(state *state) {
    return kits_refill(state) && catalog_check(state);
}

/* Whether the links of prototypes and the kits that they bring are sound, whatever their values. */
static bool links_hold(state *state) {
    store *store = &state->store;
    index_vec order = {0};
    bool ok = protos_order(store, false, &order) && report_ok(store->report);
    vec_free(store->heap, &order);
    if (!ok || !protos_resolve_new(store)) return false;
    report_clear(store->report);
    return entries_hold(state);
}

/* ---- Letting back in ------------------------------------------------------------------------- */

/* A kept entry, and the list that it is from. */
typedef struct kept_entry {
    spawn_entry entry;
    entry_list *list;
    const char *subject;
} kept_entry;

typedef struct admission {
    carrier *carrier;
    VEC(kept_entry) entries;
    void (*let_in)(struct admission *, uint32_t index, bool in);
    bool (*check)(state *);
    index_vec refused;
} admission;

/* Tries them all at once, and failing that each half, so a few bad ones among many cost little. */
static void admit(admission *admission, const uint32_t *indexes, uint32_t count) {
    state *to = admission->carrier->to;
    if (count == 0 || to->store.heap->failed) return;
    for (uint32_t i = 0; i < count; i++) admission->let_in(admission, indexes[i], true);
    if (passes(to, admission->check)) return;
    for (uint32_t i = count; i-- > 0;) admission->let_in(admission, indexes[i], false);
    if (count == 1) {
        (void)vec_push(to->store.heap, &admission->refused, *indexes);
        return;
    }
    admit(admission, indexes, count / 2);
    admit(admission, indexes + count / 2, count - count / 2);
}

/* Leaves in `refused` those of the first `count` that cannot come in. One may make way for another,
 * as where play has swapped a parent and its child, so with `retry` it goes on while any does. */
static void admit_all(admission *admission, uint32_t count, bool retry) {
    heap *heap = admission->carrier->report->heap;
    admission->refused.count = 0;
    for (uint32_t i = 0; i < count; i++) (void)vec_push(heap, &admission->refused, i);
    for (bool progress = true; progress && !heap->failed;) {
        index_vec waiting = admission->refused;
        admission->refused = (index_vec){0};
        admit(admission, waiting.at, waiting.count);
        progress = retry && admission->refused.count < waiting.count;
        vec_free(heap, &waiting);
    }
}

/* ---- Entries --------------------------------------------------------------------------------- */

typedef bool list_visitor(void *user, entry_list *list, const char *subject);

static bool visit_kept_lists(carrier *carrier, list_visitor *visit, void *user) {
    const store *store = &carrier->to->store;
    catalog *catalog = &carrier->to->catalog;
    uint32_t *owners = catalog_kit_owners(carrier->to);
    bool ok = owners != NULL;
    for (uint32_t i = 0; ok && i < store->kit_links.filled; i++)
        owners[store->kit_links.all.at[i].kit] = 0; /* its entries are borrowed */
    for (uint32_t i = carrier->data_tables; ok && i < catalog->tables.count; i++)
        ok = visit(user, &catalog->tables.at[i].entries, catalog->table_ids.at[i]);
    for (uint32_t i = carrier->data_kits; ok && i < catalog->kits.count; i++)
        ok = !owners[i + 1] || visit(user, &catalog->kits.at[i], proto_id(store, owners[i + 1]));
    for (uint32_t i = carrier->data_maps; ok && i < catalog->maps.count; i++)
        VEC_EACH (map_symbol, symbol, &catalog->maps.at[i].legend)
            ok = ok && visit(user, &symbol->entries, catalog->map_ids.at[i]);
    heap_free(store->heap, owners);
    return ok;
}

static bool set_entries_aside(void *user, entry_list *list, const char *subject) {
    admission *admission = user;
    if (!vec_reserve(admission->carrier->report->heap, &admission->entries, list->count))
        return false;
    VEC_EACH (const spawn_entry, entry, list)
        admission->entries.at[admission->entries.count++] = (kept_entry){*entry, list, subject};
    list->count = 0;
    return true;
}

/* Whichever of the two has the entry owns its edits. */
static void let_entry_in(admission *admission, uint32_t index, bool in) {
    kept_entry *kept = &admission->entries.at[index];
    if (in) {
        kept->list->at[kept->list->count++] = kept->entry;
        kept->entry.edits = (edit_list){0};
    } else {
        kept->entry = kept->list->at[--kept->list->count];
    }
}

static void admit_entries(admission *admission) {
    carrier *carrier = admission->carrier;
    catalog *catalog = &carrier->to->catalog;
    admission->let_in = let_entry_in;
    admission->check = entries_hold;
    admit_all(admission, admission->entries.count, false);
    for (uint32_t i = carrier->data_tables; i < catalog->tables.count; i++)
        table_tally(&catalog->tables.at[i], 0);
    VEC_EACH (const uint32_t, index, &admission->refused) {
        const kept_entry *kept = &admission->entries.at[*index];
        report_warning(carrier->report, NOWHERE,
                       "%s: the entry for %s is dropped, since it could now expand without end, or "
                       "past %d entities and rolls. To choose otherwise, define %s in the data",
                       kept->subject,
                       kept->entry.proto ? proto_id(&carrier->to->store, kept->entry.proto)
                                         : catalog->table_ids.at[kept->entry.table],
                       KIN_MAX_SPAWN, kept->subject);
    }
}

typedef struct entry_mender {
    state *state;
    index_vec tables; /* that one entry can reach */
    hashmap reached;
} entry_mender;

/* Mends an entry's edits for a prototype that it gives, or notes a table that it rolls on. */
static bool mend_for_outcome(entry_mender *mender, spawn_entry *entry, const spawn_entry *outcome,
                             const char *subject) {
    store *store = &mender->state->store;
    if (outcome->proto)
        return mend_layer(store, subject, &entry->edits, store->protos.at[outcome->proto].truth);
    return hashmap_get(&mender->reached, outcome->table) != NOT_FOUND ||
           (hashmap_put(store->heap, &mender->reached, outcome->table, 0) &&
            vec_push(store->heap, &mender->tables, outcome->table));
}

static bool mend_entries(void *user, entry_list *list, const char *subject) {
    state *state = user;
    bool ok = true;
    VEC_EACH (spawn_entry, entry, list) {
        if (!ok || !entry->edits.count) continue;
        entry_mender mender = {.state = state};
        ok = mend_for_outcome(&mender, entry, entry, subject);
        for (uint32_t i = 0; i < mender.tables.count; i++)
            VEC_EACH (const spawn_entry, outcome,
                      &state->catalog.tables.at[mender.tables.at[i]].entries)
                if (!outcome->edits.count)
                    ok = ok && mend_for_outcome(&mender, entry, outcome, subject);
        vec_free(state->store.heap, &mender.tables);
        hashmap_free(state->store.heap, &mender.reached);
    }
    return ok;
}

/* ---- Parents --------------------------------------------------------------------------------- */

static void let_parent_in(admission *admission, uint32_t index, bool in) {
    const parent_choice *choice = &admission->carrier->choices.at[index];
    store *store = &admission->carrier->to->store;
    lineage_set_parent(store, choice->child, in ? choice->chosen : choice->in_data);
    store->protos.at[choice->child].reparented = in;
}

static void admit_parents(admission *admission) {
    carrier *carrier = admission->carrier;
    const store *store = &carrier->to->store;
    admission->let_in = let_parent_in;
    admission->check = links_hold;
    admit_all(admission, carrier->choices.count, true);
    for (uint32_t i = admission->refused.count; i-- > 0;) {
        parent_choice *choice = &carrier->choices.at[admission->refused.at[i]];
        report_warning(
            carrier->report, store->protos.at[choice->child].at,
            "%s: the parent chosen during play, %s, would now make a cycle, or a kit too "
            "large, so the choice is undone. To choose otherwise, change the \"parent\" "
            "or the \"contains\" that leads back to it",
            proto_id(store, choice->child),
            choice->chosen ? proto_id(store, choice->chosen) : "none");
        *choice = carrier->choices.at[--carrier->choices.count];
    }
}

static bool mend_links(carrier *carrier) {
    heap *heap = carrier->report->heap;
    admission admission = {.carrier = carrier};
    for (uint32_t i = 0; i < carrier->choices.count; i++) let_parent_in(&admission, i, false);
    if (visit_kept_lists(carrier, set_entries_aside, &admission)) {
        passes(carrier->to, links_hold); /* which gives each prototype its kit */
        admit_entries(&admission);
        admit_parents(&admission);
    }
    VEC_EACH (kept_entry, kept, &admission.entries) vec_free(heap, &kept->entry.edits);
    vec_free(heap, &admission.entries);
    vec_free(heap, &admission.refused);
    return !heap->failed && kits_refill(carrier->to);
}

/* ---- The whole ------------------------------------------------------------------------------- */

bool carry_resolve(carrier *carrier) {
    state *to = carrier->to;
    uint32_t warnings = carrier->report->warnings;
    if (!passes(to, resolves)) {
        if (to->store.heap->failed || (!passes(to, links_hold) && !mend_links(carrier)))
            return false;
        mend_protos(&to->store); /* if the budget runs out, resolving says so */
        if (!report_ok(carrier->report) || !resolves(to)) return false;
    }
    bool ok = visit_kept_lists(carrier, mend_entries, to);
    if (carrier->report->warnings == warnings) return ok;
    carrier->gave_way = true;
    return ok && kits_refill(to);
}
