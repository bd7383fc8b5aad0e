/* kindred as a contender, opened up for the measurements that only it takes part in. */
#ifndef BENCH_WITH_KINDRED_H
#define BENCH_WITH_KINDRED_H

#include "bench/trial.h"

typedef struct kindred_store {
    kin_world *world;
    kin_proto protos[PROTOTYPES];
} kindred_store;

/* Ends the program, with the world's error, unless `status` is KIN_OK. */
void require(kin_world *world, kin_status status);

/* A kin_write_fn for a FILE. */
bool write_to_file(void *file, const char *bytes, size_t size);

/* A world that has the workload's components and nothing else. */
kin_world *kindred_world(kin_allocator allocator);

/* Adds the prototypes to `world`, and takes it over. */
kindred_store *kindred_store_in(kin_world *world, uint32_t depth);

/* The same at the usual depth, and spawns `count` entities. */
trial begin_in(kin_world *world, size_t count);

static inline kindred_store *store_of(const trial *filled) {
    return filled->store;
}

#endif
