/* kindred as a contender, opened up for the measurements that only it takes part in. */
#ifndef BENCH_WITH_KINDRED_H
#define BENCH_WITH_KINDRED_H

#include "bench/workload.h"

typedef struct kindred_store {
    kin_world *world;
    kin_proto protos[PROTOTYPES];
} kindred_store;

/* Ends the program, with the world's error, unless `status` is KIN_OK. */
void require(kin_world *world, kin_status status);

/* A world that has the workload's components and nothing else. */
kin_world *kindred_world(kin_allocator allocator);

/* Adds the prototypes to `world`, and takes it over. */
kindred_store *kindred_store_in(kin_world *world, uint32_t depth);

#endif
