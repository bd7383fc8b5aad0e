#include "base/hashmap.h"

#include "base/duplicate.h"

/* Open addressing, in a table whose size is a power of two and which is never full. */
typedef struct hashmap_entry {
    uint64_t key;
    uint32_t number_plus_one; /* 0 in an empty entry */
} hashmap_entry;

enum { FIRST_HASHMAP_CAPACITY = 8 };

/* The key's entry, or the empty one where it belongs. */
static hashmap_entry *locate(const hashmap *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t i = (size_t)hash_bytes(&key, sizeof key, 0) & mask;
    while (map->entries[i].number_plus_one && map->entries[i].key != key) i = (i + 1) & mask;
    return &map->entries[i];
}

static bool hashmap_grow(heap *heap, hashmap *map) {
    struct hashmap grown = {.count = map->count,
                            .capacity = map->capacity ? map->capacity * 2 : FIRST_HASHMAP_CAPACITY};
    grown.entries = heap_new(heap, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].number_plus_one) *locate(&grown, map->entries[i].key) = map->entries[i];
    heap_free(heap, map->entries);
    *map = grown;
    return true;
}

uint32_t hashmap_get(const hashmap *map, uint64_t key) {
    return map->count ? locate(map, key)->number_plus_one - 1 : NOT_FOUND;
}

bool hashmap_put(heap *heap, hashmap *map, uint64_t key, uint32_t number) {
    bool crowded = map->count >= map->capacity / 4 * 3;
    if (crowded && hashmap_get(map, key) == NOT_FOUND && !hashmap_grow(heap, map)) return false;

    hashmap_entry *entry = locate(map, key);
    if (!entry->number_plus_one) map->count++;
    *entry = (hashmap_entry){key, number + 1};
    return true;
}

void hashmap_duplicate(heap *heap, hashmap *map) {
    if (!array_duplicate(heap, map->entries, map->capacity)) *map = (hashmap){0};
}

void hashmap_free(heap *heap, hashmap *map) {
    heap_free(heap, map->entries);
    *map = (struct hashmap){0};
}
