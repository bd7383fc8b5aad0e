/* XXH3: the same on every platform. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/heap.h"

/* `bytes` may be NULL if `size` is 0. */
INTERNAL uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
INTERNAL uint64_t hash_string(const char *string, uint64_t seed);

/* Hashes bytes that come in pieces, to what hash_bytes() would give with a seed of 0. */
typedef struct hasher hasher;

/* NULL if memory runs out. Free it with heap_free(). */
INTERNAL hasher *hasher_new(heap *heap);
INTERNAL void hasher_add(hasher *hasher, const char *bytes, size_t size);

/* hasher_add() as a kin_write_fn. */
INTERNAL bool hasher_write(void *hasher, const char *bytes, size_t size);

/* The hash of all that has been added so far. */
INTERNAL uint64_t hasher_value(hasher *hasher);

#endif
