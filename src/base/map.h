/* A map from 64-bit keys to numbers, which also serves as a set. A zeroed map is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/hash.h"
#include "base/names.h"

typedef struct map {
    struct map_entry *entries;
    size_t count, capacity;
} map;

/* The key's number, or NOT_FOUND. */
uint32_t map_get(const map *map, uint64_t key);

/* Adds or replaces. `number` is not NOT_FOUND. False if memory runs out, which
 * replacing never does. */
bool map_put(heap *heap, map *map, uint64_t key, uint32_t number);

void map_free(heap *heap, map *map);

#endif
