/* odds: what one roll on a table gives, worked out and not sampled. */
#include "api/world.h"
#include "base/sort.h"
#include "cli/lookup.h"
#include "json/number.h"

#include <math.h>
#include <string.h>

/* Prototype 0 stands for any at all. */
typedef struct outcome {
    uint32_t proto;
    double chance; /* of at least one */
    double expected;
} outcome;

typedef VEC(outcome) outcome_vec;

typedef struct odds {
    heap *heap;
    const state *state;
    sieve sieve;
    outcome_vec *of_table;
    uint32_t *places; /* by prototype: its place in the list being made, plus one; or 0 */
} odds;

/* The chance of at least one success in an entry's tries, each of which has this chance. */
static double chance_over_tries(const spawn_entry *entry, double each) {
    double counts = entry->most - entry->least + 1.0;
    if (each <= 0) return 0;
    if (each >= 1) return entry->chance * (entry->least ? 1 : 1 - 1 / counts);
    double log_miss = log1p(-each);
    double misses = exp(entry->least * log_miss) * -expm1(counts * log_miss) / (each * counts);
    return entry->chance * (1 - misses);
}

/* The entries of a table that gives all are independent; those of any other exclude one another. */
static void add_outcome(odds *odds, uint32_t table, const spawn_entry *entry, double share,
                        outcome once) {
    outcome_vec *list = &odds->of_table[table];
    if (!odds->places[once.proto]) {
        if (!vec_push(odds->heap, list, (outcome){.proto = once.proto})) return;
        odds->places[once.proto] = list->count;
    }
    outcome *sum = &list->at[odds->places[once.proto] - 1];
    double chance = share * chance_over_tries(entry, once.chance);
    sum->chance += odds->state->catalog.tables.at[table].all ? chance * (1 - sum->chance) : chance;
    sum->expected += share * entry->chance * (entry->least + entry->most) / 2 * once.expected;
}

static uint32_t work_out_table(void *user, uint32_t number) {
    odds *odds = user;
    const spawn_table *table = &odds->state->catalog.tables.at[number];
    uint64_t total = 0;
    VEC_EACH (const spawn_entry, entry, &table->entries)
        total += sieved_weight(odds->state, &odds->sieve, table, entry);
    VEC_EACH (const spawn_entry, entry, &table->entries) {
        uint64_t weight = sieved_weight(odds->state, &odds->sieve, table, entry);
        if (!weight) continue;
        double share = table->all ? 1 : (double)weight / (double)total;
        if (entry->proto) {
            add_outcome(odds, number, entry, share, (outcome){entry->proto, 1, 1});
            add_outcome(odds, number, entry, share, (outcome){0, 1, 1});
        } else if (entry->gives == GIVES_TABLE) {
            VEC_EACH (const outcome, inner, &odds->of_table[entry->table])
                add_outcome(odds, number, entry, share, *inner);
        }
    }
    VEC_EACH (const outcome, outcome, &odds->of_table[number]) odds->places[outcome->proto] = 0;
    return 0;
}

/* The likeliest first. Sums that differ only by rounding go by id. */
static int order_outcomes(const void *world, const void *first, const void *second) {
    const outcome *a = first, *b = second;
    if ((float)a->chance != (float)b->chance) return a->chance > b->chance ? -1 : 1;
    return strcmp(kin_proto_id(world, (kin_proto){a->proto}),
                  kin_proto_id(world, (kin_proto){b->proto}));
}

static void print_odds(session *session, outcome_vec *outcomes) {
    const store *store = &session->world->state.store;
    printer *out = &session->out;
    outcome any = {0};
    bool has_unique = false;
    if (!sort_items(&session->heap, outcomes->at, outcomes->count, sizeof any, order_outcomes,
                    session->world))
        return;
    print(out, "%12s %12s  outcome", "chance", "expected");
    print_end(out);
    VEC_EACH (const outcome, outcome, outcomes) {
        if (!outcome->proto) any = *outcome;
        if (!outcome->proto || outcome->expected <= 0) continue;
        bool unique = store->protos.at[outcome->proto].unique;
        has_unique |= unique;
        print(out, "%11.6g%% %12.6g  %s%s", 100 * outcome->chance,
              unique ? outcome->chance : outcome->expected, proto_id(store, outcome->proto),
              unique ? " (unique)" : "");
        print_end(out);
    }
    if (any.chance < 1 - 1e-12) {
        print(out, "%11.6g%% %12s  (nothing)", 100 * (1 - any.chance), "");
        print_end(out);
    }
    if (!has_unique || any.expected <= any.chance + 1e-12) return;
    print(out, "These take no account of the share that a unique leaves once it has come up.");
    print_end(out);
}

static bool read_odds_depth(session *session, int32_t *depth) {
    const char *text = session_option(session, OPTION_DEPTH);
    number parsed;
    if (!text) return true;
    if (!number_parse(text, strlen(text), &parsed) || !parsed.whole ||
        fabs(parsed.real) > INT32_MAX)
        return session_misuse(session, "--depth: wanted an integer within +-%d, found \"%s\"",
                              INT32_MAX, text);
    *depth = (int32_t)parsed.real;
    return true;
}

bool run_odds(session *session) {
    const char *id = session_option(session, OPTION_TABLE);
    int32_t depth = KIN_ANY_DEPTH;
    if (!read_odds_depth(session, &depth) || !session_load_packs(session) ||
        !lookup_name(session, id, KIN_ALL_TABLES, "table", &id))
        return false;
    const state *state = &session->world->state;
    uint32_t table = names_find(&state->catalog.table_ids, id);
    odds odds = {.heap = &session->heap, .state = state};
    odds.of_table = heap_new(odds.heap, state->catalog.tables.count, sizeof *odds.of_table);
    odds.places = heap_new(odds.heap, state->store.protos.count, sizeof *odds.places);
    hashmap done = {0};
    if (odds.of_table && odds.places && sieve_prepare(state, &odds.sieve, table, depth) &&
        tables_visit(state, table, &done, 0, work_out_table, &odds) && !odds.heap->failed)
        print_odds(session, &odds.of_table[table]);
    odds.heap->failed |= state->store.heap->failed;

    for (uint32_t i = 0; odds.of_table && i < state->catalog.tables.count; i++)
        vec_free(odds.heap, &odds.of_table[i]);
    heap_free(odds.heap, odds.of_table);
    heap_free(odds.heap, odds.places);
    hashmap_free(state->store.heap, &done);
    sieve_clear(state->store.heap, &odds.sieve);
    return !odds.heap->failed;
}
