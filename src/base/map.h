/* A map from 64-bit keys to numbers, which also serves as a set. A zeroed map is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/names.h"

typedef struct map {
    struct map_entry *entries;
    size_t count, capacity;
} map;

/* The key's number, or NOT_FOUND. */
uint32_t map_get(const map *map, uint64_t key);

/* Adds or replaces. `number` is not NOT_FOUND. False if memory runs out. */
bool map_put(heap *heap, map *map, uint64_t key, uint32_t number);

void map_free(heap *heap, map *map);

/* XXH3: the same on every platform. `bytes` may be NULL if `size` is 0. */
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t hash_string(const char *string, uint64_t seed);

#endif
