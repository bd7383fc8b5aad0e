/* Finds, as packs load, the entries and tables that would otherwise fail during a game. */
#include "rogue/samples.h"
#include "rogue/state.h"
#include "store/mixture.h"

typedef struct judge {
    state *state;
    store *store;
    const catalog *catalog;
    value_context context;
    const char *subject; /* the prototype, table, map or legend that has the entry */
    uint32_t proto;      /* that the entry spawns */
    bool rolled;         /* it is only one of the entry's outcomes, and so earns no warning */

    samples samples; /* of the outcomes of tables */
    aspect aspect;   /* that they are being taken for */
    bool of_removal; /* likewise */
    bool of_mixins;  /* likewise */
    index_vec outcomes;
    hashmap removers; /* from a table to the list in `samples` of its mixins that remove anything */
    lineup lineup;
    edit_list settled;
} judge;

/* ---- One group on one prototype -------------------------------------------------------------- */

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
static bool judge_group(judge *judge, const edit *head) {
    const store *store = judge->store;
    const type *type = store_component(store, head->key)->type;
    const void *inherited = row_find(store->protos.at[judge->proto].truth, head->key);
    unsigned char *value =
        heap_copy(store->heap, inherited ? inherited : type->initial, 1, type->size);
    editor editor = {.context = &judge->context, .complain = hear_of_entry, .user = judge};
    bool sound = value && group_apply_within_bounds(&editor, head, value);
    heap_free(store->heap, value);
    return sound;
}

static number choose_end(void *high, const roll_range *range) {
    return *(bool *)high ? range->high : range->low;
}

static bool judge_rolls(judge *judge, const edit *head, bool high) {
    judge->settled.count = 0;
    if (!edit_copy(judge->store->heap, &judge->settled, head)) return false;
    rolls_settle(judge->store->interner, store_component(judge->store, head->key)->type,
                 judge->settled.at, choose_end, &high);
    return judge_group(judge, judge->settled.at);
}

/* What an orphan inherits is unknown. */
static bool can_judge(const judge *judge, uint32_t number) {
    const proto *proto = &judge->store->protos.at[number];
    return !proto->abstract && proto->truth && proto->truth->doubt != DOUBT_ORPHANED;
}

static void judge_on(judge *judge, uint32_t number, const edit *head) {
    judge->proto = number;
    if (head->op == EDIT_REMOVE)
        judge_removal(judge, head);
    else if (!edit_has_roll(head))
        judge_group(judge, head);
    else if (judge_rolls(judge, head, false))
        judge_rolls(judge, head, true);
}

/* ---- The outcomes of a table ----------------------------------------------------------------- */

static uint64_t sample_key(const judge *judge) {
    return aspect_key(judge->aspect) | (uint64_t)judge->of_removal << 32 |
           (uint64_t)judge->of_mixins << 31;
}

/* An entry whose own edits or mixins, which come first, change the starting point is left out. */
static uint32_t sample_table(void *user, uint32_t table) {
    judge *judge = user;
    heap *heap = judge->store->heap;
    judge->outcomes.count = 0;
    VEC_EACH (const spawn_entry, entry, &judge->catalog->tables.at[table].entries) {
        if (!entry->weight || (judge->of_mixins && entry->mixins) ||
            (!judge->of_removal && groups_edit(&entry->edits, judge->aspect.component)))
            continue;
        if (entry->proto && can_judge(judge, entry->proto))
            (void)vec_push(heap, &judge->outcomes, entry->proto);
        if (entry->gives != GIVES_TABLE) continue;
        uint32_t inner = hashmap_get(&judge->samples.known, sample_key(judge) | entry->table);
        if (inner >= judge->samples.lists.count) continue; /* a cycle */
        VEC_EACH (const uint32_t, proto, &judge->samples.lists.at[inner])
            (void)vec_push(heap, &judge->outcomes, *proto);
    }
    return samples_add(&judge->samples, judge->store, judge->aspect, &judge->outcomes);
}

/* Judges a group on prototypes that stand for all that a table gives, as far as the first error. */
static void judge_outcomes(judge *judge, uint32_t table, const edit *head) {
    const report *report = judge->store->report;
    uint32_t errors = report->errors;
    judge->of_removal = head->op == EDIT_REMOVE;
    judge->of_mixins = false;
    DEPENDENT_EACH(change, head) {
        judge->aspect = aspect_of(head, change);
        if (!tables_visit(judge->state, table, &judge->samples.known, sample_key(judge),
                          sample_table, judge))
            return;
        uint32_t list = hashmap_get(&judge->samples.known, sample_key(judge) | table);
        VEC_EACH (const uint32_t, proto, &judge->samples.lists.at[list]) {
            judge_on(judge, *proto, head);
            if (report->errors != errors) return;
        }
    }
}

/* ---- An entry's mixins ----------------------------------------------------------------------- */

/* What one mixin does to an entity of `parent`. Free the mixture even after a failure. */
static bool mix_alone(judge *judge, uint32_t parent, uint32_t mixin, mixture *mixture) {
    formula formula = {.at = &(dose){mixin, 1}, .count = 1, .parent = parent};
    return mixture_make(judge->store, &judge->lineup, &formula, NULL, mixture);
}

static bool removes_anything(judge *judge, uint32_t mixin) {
    mixture mixture;
    bool removes = false;
    if (mix_alone(judge, 0, mixin, &mixture))
        VEC_EACH (const effect, effect, &mixture.effects) removes |= effect->remover != 0;
    mixture_free(judge->store->heap, &mixture);
    return removes;
}

/* Appends the mixins that an entry may give, that remove anything, and that `seen` lacks. */
static void add_removers(judge *judge, const spawn_entry *entry, hashmap *seen, index_vec *found) {
    uint32_t proto = entry->proto;
    index_vec given = {.at = &proto, .count = proto && removes_anything(judge, proto)};
    if (entry->gives == GIVES_TABLE) {
        uint32_t list = hashmap_get(&judge->removers, entry->table);
        if (list < judge->samples.lists.count) given = judge->samples.lists.at[list];
    }
    if (!entry->weight || !entry->most || entry->chance <= 0) return;
    VEC_EACH (const uint32_t, mixin, &given)
        if (hashmap_get(seen, *mixin) == NOT_FOUND &&
            hashmap_put(judge->store->heap, seen, *mixin, 0))
            (void)vec_push(judge->store->heap, found, *mixin);
}

static uint32_t list_removers(void *user, uint32_t table) {
    judge *judge = user;
    hashmap seen = {0};
    index_vec found = {0};
    VEC_EACH (const spawn_entry, entry, &judge->catalog->tables.at[table].entries)
        add_removers(judge, entry, &seen, &found);
    hashmap_free(judge->store->heap, &seen);
    if (vec_push(judge->store->heap, &judge->samples.lists, found))
        return judge->samples.lists.count - 1;
    vec_free(judge->store->heap, &found);
    return NOT_FOUND;
}

/* Whether a mixin that is always rolled before this entry's may give a component back. */
static bool may_give_back(judge *judge, const entry_list *list, const spawn_entry *entry,
                          uint32_t component) {
    bool gives = false;
    for (const spawn_entry *before = list->at; before < entry && !gives; before++) {
        if (before->chance < 1 || !before->least) continue;
        mixture mixture = {0};
        gives = before->gives == GIVES_TABLE ||
                (before->proto && mix_alone(judge, 0, before->proto, &mixture) &&
                 mixture_effect(&mixture, component));
        mixture_free(judge->store->heap, &mixture);
    }
    return gives;
}

/* Judges one outcome of an entry in a list of mixins. False after an error. */
static bool judge_mixin(judge *judge, const entry_list *list, const spawn_entry *entry,
                        uint32_t proto, uint32_t mixin) {
    const store *store = judge->store;
    mixture mixture;
    bool sound = mix_alone(judge, proto, mixin, &mixture);
    VEC_EACH (const effect, effect, &mixture.effects)
        if (sound && effect->remover && !effect->removes &&
            !may_give_back(judge, list, entry, effect->component))
            sound = report_error(
                store->report, KIN_ERR_KIND, entry->at,
                "%s: %s is a %s, which requires %s; \"%s\" removes it", judge->subject,
                proto_id(store, proto), store->schema.kinds.at[mixture.bare->kind - 1].name,
                store_component(store, effect->component)->name, proto_id(store, effect->remover));
    mixture_free(store->heap, &mixture);
    return sound;
}

/* A view of prototypes that stand for the kinds of all that a table gives. */
static index_vec sample_kinds(judge *judge, uint32_t table) {
    judge->aspect = (aspect){KIN_ID_Name, NOT_FOUND};
    judge->of_removal = judge->of_mixins = true;
    if (!tables_visit(judge->state, table, &judge->samples.known, sample_key(judge), sample_table,
                      judge))
        return (index_vec){0};
    return judge->samples.lists.at[hashmap_get(&judge->samples.known, sample_key(judge) | table)];
}

static void judge_mixins(judge *judge, const spawn_entry *spawning) {
    heap *heap = judge->store->heap;
    const entry_list *list = &judge->catalog->kits.at[spawning->mixins - 1];
    uint32_t own = spawning->proto;
    index_vec protos = {.at = &own, .count = own && can_judge(judge, own)}, removers = {0};
    if (spawning->gives == GIVES_TABLE) protos = sample_kinds(judge, spawning->table);
    hashmap seen = {0};
    bool sound = true;
    VEC_EACH (const spawn_entry, entry, list) {
        removers.count = 0;
        if (entry->gives == GIVES_TABLE)
            tables_visit(judge->state, entry->table, &judge->removers, 0, list_removers, judge);
        add_removers(judge, entry, &seen, &removers);
        VEC_EACH (const uint32_t, mixin, &removers)
            VEC_EACH (const uint32_t, proto, &protos)
                sound = sound && judge_mixin(judge, list, entry, *proto, *mixin);
    }
    hashmap_free(heap, &seen);
    vec_free(heap, &removers);
}

/* ---- Lists ----------------------------------------------------------------------------------- */

/* It recurses no deeper than MAX_ENTRY_NESTING. */
static void judge_entries(judge *judge, const char *subject, const entry_list *entries) {
    judge->subject = subject;
    VEC_EACH (const spawn_entry, entry, entries) {
        judge->rolled = !entry->proto;
        GROUPS_EACH(head, &entry->edits) {
            if (entry->gives == GIVES_TABLE)
                judge_outcomes(judge, entry->table, head);
            else if (entry->proto && can_judge(judge, entry->proto))
                judge_on(judge, entry->proto, head);
        }
        if (entry->mixins && judge->store->schema.kinds.count) judge_mixins(judge, entry);
        if (entry->contains)
            judge_entries(judge, subject, &judge->catalog->kits.at[entry->contains - 1]);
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
    if (!table->sound || table_weight(table) || !table->entries.count) return;
    report_error(judge->store->report, KIN_ERR_DATA, table->at,
                 "%s: the table has nothing to roll: wanted an entry with a weight above 0, found "
                 "only weights of 0",
                 id);
}

static void judge_legend(judge *judge, const char *id, const level_map *map) {
    VEC_EACH (const map_symbol, symbol, &map->legend)
        if (!symbol->shared) judge_entries(judge, id, &symbol->entries);
}

bool catalog_check_data(state *state) {
    store *store = &state->store;
    const catalog *catalog = &state->catalog;
    judge judge = {
        .state = state, .store = store, .catalog = catalog, .context = store_context(store)};
    judge_kits(&judge);
    for (uint32_t i = 0; i < catalog->tables.count; i++)
        judge_table(&judge, catalog->table_ids.at[i], &catalog->tables.at[i]);
    for (uint32_t i = 0; i < catalog->legends.count; i++)
        judge_legend(&judge, catalog->legend_ids.at[i], &catalog->legends.at[i]);
    for (uint32_t i = 0; i < catalog->maps.count; i++)
        judge_legend(&judge, catalog->map_ids.at[i], &catalog->maps.at[i]);
    samples_free(store->heap, &judge.samples);
    vec_free(store->heap, &judge.outcomes);
    hashmap_free(store->heap, &judge.removers);
    lineup_free(store->heap, &judge.lineup);
    vec_free(store->heap, &judge.settled);
    return maps_check_data(state);
}
