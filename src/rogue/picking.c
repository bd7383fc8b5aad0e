#include "rogue/picking.h"

#include "rogue/availability.h"
#include "rogue/state.h"

/* How much of a table or a prototype passes a sieve. */
enum { PASSES_NONE, PASSES_SOME, PASSES_ALL };

/* ---- Weights --------------------------------------------------------------------------------- */

/* `whole` times `part` over `parts`, rounded down. The last two are below 2^32. */
static uint64_t share_of(uint64_t whole, uint64_t part, uint64_t parts) {
    return whole / parts * part + whole % parts * part / parts;
}

static uint64_t curve_weight(list_view curve, int32_t depth, uint64_t unit) {
    const curve_point *first = (const void *)curve.items, *point = first;
    if (depth < first->depth || depth > first[curve.count - 1].depth) return 0;
    while (point->depth < depth) point++;
    if (point->depth == depth) return point->weight * unit;
    uint64_t behind = (uint64_t)((int64_t)depth - point[-1].depth);
    uint64_t ahead = (uint64_t)((int64_t)point->depth - depth);
    return share_of(point[-1].weight * unit, ahead, behind + ahead) +
           share_of(point->weight * unit, behind, behind + ahead);
}

/* A curve gives fractions, so a table that has one counts in the finest unit that 64 bits allow. */
uint64_t entry_weight(const interner *interner, const spawn_table *table, const spawn_entry *entry,
                      int32_t depth) {
    if (depth == KIN_ANY_DEPTH || !entry->weight) return entry->weight;
    if (depth < entry->shallowest || depth > entry->deepest) return 0;
    if (!table->curved) return entry->weight;
    uint64_t total = table_weight(table), unit = total ? (UINT64_MAX >> 1) / total : 0;
    if (!entry->curve.bits) return entry->weight * unit;
    return curve_weight(interned_items(interner, entry->curve), depth, unit);
}

/* ---- The sieve ------------------------------------------------------------------------------- */

void sieve_clear(heap *heap, sieve *sieve) {
    hashmap_free(heap, &sieve->verdicts);
}

static uint64_t verdict_key(uint32_t proto) {
    return (uint64_t)1 << 32 | proto;
}

bool sieve_admits(const state *state, sieve *sieve, uint32_t proto) {
    if (!sieve->filter) return proto_available(&state->store.protos.at[proto]);
    uint32_t verdict = hashmap_get(&sieve->verdicts, verdict_key(proto));
    if (verdict != NOT_FOUND) return verdict == PASSES_ALL;
    bool admits = !state->store.heap->failed && proto_available(&state->store.protos.at[proto]) &&
                  sieve->filter(sieve->user, proto);
    return hashmap_put(state->store.heap, &sieve->verdicts, verdict_key(proto),
                       admits ? PASSES_ALL : PASSES_NONE) &&
           admits;
}

uint64_t sieved_weight(const state *state, const sieve *sieve, const spawn_table *table,
                       const spawn_entry *entry) {
    bool passes = true;
    if (entry->gives == GIVES_TABLE)
        passes = hashmap_get(&sieve->verdicts, entry->table) != PASSES_NONE;
    else if (entry->proto && sieve->filter)
        passes = hashmap_get(&sieve->verdicts, verdict_key(entry->proto)) == PASSES_ALL;
    else if (entry->proto)
        passes = proto_available(&state->store.protos.at[entry->proto]);
    return passes ? entry_weight(state->store.interner, table, entry, sieve->depth) : 0;
}

typedef struct sifting {
    const state *state;
    sieve *sieve;
} sifting;

/* A table that merely has nothing for this depth is not kept out: it is picked, and gives nothing.
 */
static uint32_t sift_table(void *user, uint32_t number) {
    const state *state = ((sifting *)user)->state;
    sieve *sieve = ((sifting *)user)->sieve;
    const spawn_table *table = &state->catalog.tables.at[number];
    uint32_t eligible = 0, passing = 0;
    VEC_EACH (const spawn_entry, entry, &table->entries) {
        if (!entry_weight(state->store.interner, table, entry, sieve->depth)) continue;
        eligible++;
        passing += entry->proto ? sieve_admits(state, sieve, entry->proto)
                                : sieved_weight(state, sieve, table, entry) != 0;
    }
    if (passing == eligible && table->entries.count) return PASSES_ALL;
    return passing ? PASSES_SOME : PASSES_NONE;
}

static bool anything_lacking(const state *state) {
    VEC_EACH (const proto, proto, &state->store.protos)
        if (!proto_available(proto)) return true;
    VEC_EACH (const spawn_table, table, &state->catalog.tables)
        if (!table->entries.count) return true;
    return false;
}

bool sieve_prepare(const state *state, sieve *sieve, uint32_t table, int32_t depth) {
    if (sieve->need == SIEVE_UNTRIED)
        sieve->need = sieve->filter || anything_lacking(state) ? SIEVE_NEEDED : SIEVE_NEEDLESS;
    if (sieve->depth != depth) sieve_clear(state->store.heap, sieve);
    sieve->depth = depth;
    if (sieve->need == SIEVE_NEEDLESS ||
        tables_visit(state, table, &sieve->verdicts, 0, sift_table, &(sifting){state, sieve}))
        return true;
    sieve_clear(state->store.heap, sieve);
    return false;
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static const spawn_entry *draw_from_all(stream *dice, const spawn_table *table) {
    if (!table_weight(table)) return NULL;
    uint64_t point = stream_below(dice, table_weight(table));
    uint32_t low = 0, high = table->entries.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table->entries.at[middle].weight_so_far > point)
            high = middle;
        else
            low = middle + 1;
    }
    return &table->entries.at[low];
}

static inline uint64_t drawn_weight(const state *state, const sieve *sieve, bool whole,
                                    const spawn_table *table, const spawn_entry *entry) {
    return whole ? entry_weight(state->store.interner, table, entry, sieve->depth)
                 : sieved_weight(state, sieve, table, entry);
}

const spawn_entry *pick_entry(const state *state, const sieve *sieve, stream *dice,
                              uint32_t number) {
    const spawn_table *table = &state->catalog.tables.at[number];
    bool whole =
        sieve->need == SIEVE_NEEDLESS || hashmap_get(&sieve->verdicts, number) == PASSES_ALL;
    if (whole && (sieve->depth == KIN_ANY_DEPTH || !table->by_depth))
        return draw_from_all(dice, table);
    uint64_t total = 0;
    VEC_EACH (const spawn_entry, entry, &table->entries)
        total += drawn_weight(state, sieve, whole, table, entry);
    if (!total) return NULL;
    uint64_t point = stream_below(dice, total);
    for (const spawn_entry *entry = table->entries.at;; entry++) {
        uint64_t weight = drawn_weight(state, sieve, whole, table, entry);
        if (point < weight) return entry;
        point -= weight;
    }
}

/* From 0 up to 1, with no rounding. */
static double draw_fraction(stream *dice) {
    return (double)(stream_next(dice) >> 11) * 0x1p-53;
}

uint32_t pick_count(stream *dice, const spawn_entry *entry) {
    if (entry->chance < 1 && draw_fraction(dice) >= entry->chance) return 0;
    if (entry->least == entry->most) return entry->least;
    return entry->least + (uint32_t)stream_below(dice, (uint64_t)entry->most - entry->least + 1);
}

static uint64_t twos_complement(number whole) {
    return whole.negative ? 0 - whole.magnitude : whole.magnitude;
}

static number draw_whole(stream *dice, number low, number high) {
    uint64_t span = twos_complement(high) - twos_complement(low);
    uint64_t step = span == UINT64_MAX ? stream_next(dice) : stream_below(dice, span + 1);
    bool negative = low.negative && step < low.magnitude;
    uint64_t magnitude = negative ? low.magnitude - step : twos_complement(low) + step;
    return (number){negative ? -(double)magnitude : (double)magnitude, magnitude, negative, true,
                    false};
}

number pick_number(void *user, const roll_range *range) {
    stream *dice = user;
    number low = range->low, high = range->high;
    if (range->dice.count) {
        int64_t sum = range->dice.bonus;
        for (int32_t i = 0; i < range->dice.count; i++)
            sum += 1 + (int64_t)stream_below(dice, (uint64_t)range->dice.sides);
        return number_from_real((double)sum);
    }
    bool too_wide = low.huge || high.huge ||
                    (low.negative && !high.negative && high.magnitude > ~low.magnitude);
    if (low.whole && high.whole && !too_wide) return draw_whole(dice, low, high);
    /* Stored, so that no compiler fuses the steps or keeps more bits between them. */
    volatile double span = high.real - low.real;
    volatile double step = span * draw_fraction(dice);
    volatile double sum = low.real + step;
    return number_from_real(sum < high.real ? sum : high.real);
}
