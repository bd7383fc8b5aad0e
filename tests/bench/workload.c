#include "bench/workload.h"

#include "bench/machine.h"

#include <string.h>

chain_values values_of_chain(uint32_t root) {
    int32_t n = (int32_t)root;
    return (chain_values){
        .desc = {'a' + root % 26, root % 16},
        .stats = {1 + n % 97, n % 13, 100, 8},
        .health = {10 + n % 89, 10 + n % 89},
    };
}

/* Knuth's 64-bit linear congruential generator, of which only the high bits are used. */
uint32_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

/* At GREAT_DEPTH it picks only the ends of chains, so that every get is that deep. */
uint32_t *random_protos(size_t count, uint32_t depth, uint64_t seed) {
    uint32_t *protos = allocate(count, sizeof *protos);
    for (size_t i = 0; i < count; i++) {
        protos[i] = random_below(&seed, PROTOTYPES);
        if (depth == GREAT_DEPTH) protos[i] += depth - 1 - protos[i] % depth;
    }
    return protos;
}

void *shuffled_copy(const void *items, size_t count, size_t size, uint64_t seed) {
    char *copy = allocate(count, size);
    for (size_t i = 0; i < count; i++) {
        size_t other = random_below(&seed, i + 1);
        memmove(copy + i * size, copy + other * size, size);
        memcpy(copy + other * size, (const char *)items + i * size, size);
    }
    return copy;
}
