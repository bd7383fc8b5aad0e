/* The draws that an entry or a table calls for. Only integers decide a pick, so a seed gives one
 * result on every platform. */
#ifndef ROGUE_PICKING_H
#define ROGUE_PICKING_H

#include "rogue/catalog.h"
#include "rogue/streams.h"
#include "type/roll.h"

/* Keeps out the prototypes that are not available or that a filter refuses, and the tables that are
 * left with nothing. It only remembers what it has worked out, so a zeroed one is always right. */
typedef struct sieve {
    hashmap verdicts; /* on tables at `depth`, and on the prototypes that the filter has seen */
    int32_t depth;
    enum { SIEVE_UNTRIED, SIEVE_NEEDLESS, SIEVE_NEEDED } need;
    bool (*filter)(void *user, uint32_t proto); /* or NULL */
    void *user;
} sieve;

/* Call it whenever a prototype's availability changes, and at the end. */
INTERNAL void sieve_clear(heap *heap, sieve *sieve);

/* False too if memory runs out. */
INTERNAL bool sieve_admits(const struct state *state, sieve *sieve, uint32_t proto);

/* Readies the sieve for a table and all that it leads to. False if memory runs out. */
INTERNAL bool sieve_prepare(const struct state *state, sieve *sieve, uint32_t table, int32_t depth);

/* An entry's weight at a depth, in a unit that is the table's own. */
INTERNAL uint64_t entry_weight(const interner *interner, const spawn_table *table,
                               const spawn_entry *entry, int32_t depth);

/* entry_weight(), or 0 if a prepared sieve keeps the entry out. */
INTERNAL uint64_t sieved_weight(const struct state *state, const sieve *sieve,
                                const spawn_table *table, const spawn_entry *entry);

/* One entry of a table that the sieve is prepared for; NULL if none is eligible. */
INTERNAL const spawn_entry *pick_entry(const struct state *state, const sieve *sieve, stream *dice,
                                       uint32_t number);

/* How many times an entry happens. */
INTERNAL uint32_t pick_count(stream *dice, const spawn_entry *entry);

/* Takes a stream. */
INTERNAL roll_chooser pick_number;

#endif
