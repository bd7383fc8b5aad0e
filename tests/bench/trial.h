/* One store, filled with the workload's entities, and the timing of operations on it. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "bench/workload.h"

/* A time or a size, and the sum of what was read, on which all stores must agree. */
typedef struct sample {
    double value;
    uint64_t sum;
} sample;

typedef struct trial {
    const contender *who;
    void *store;
    batch readers, writers; /* all the entities, in two unrelated orders */
    uint32_t *protos;
    sample spawning;     /* ns per entity */
    double entity_bytes; /* what spawning added to the heap */
} trial;

/* Takes over `store`, which `who` opened at `depth`, and spawns `count` entities in it. */
trial trial_begin(const contender *who, void *store, uint32_t depth, size_t count);
void trial_end(trial *trial);

/* These give ns per entity. A read is repeated until the clock can time it well. */
sample trial_read(const trial *trial, operation what);
sample trial_respawn(const trial *trial);

/* Does `what` to the first `count` writers, and gives ns for each. */
sample trial_change(const trial *trial, operation what, size_t count);

/* These give ms. The load replaces the store, and sums what the new one holds. */
sample trial_save(const trial *trial, format_name as, const char *path);
sample trial_load(trial *trial, format_name as, const char *path);

#endif
