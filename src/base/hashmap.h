/* A map from 64-bit keys to numbers, which also serves as a set. A zeroed map is empty. */
#ifndef BASE_HASHMAP_H
#define BASE_HASHMAP_H

#include "base/hash.h"
#include "base/names.h"

typedef struct hashmap {
    struct hashmap_entry *entries;
    size_t count, capacity;
} hashmap;

/* The key's number, or NOT_FOUND. */
INTERNAL uint32_t hashmap_get(const hashmap *map, uint64_t key);

/* Adds or replaces. `number` is not NOT_FOUND. False if memory runs out, which
 * replacing never does. */
INTERNAL bool hashmap_put(heap *heap, hashmap *map, uint64_t key, uint32_t number);

/* As in base/duplicate.h. */
INTERNAL void hashmap_duplicate(heap *heap, hashmap *map);
INTERNAL void hashmap_free(heap *heap, hashmap *map);

#endif
