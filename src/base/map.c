#include "base/map.h"

/* Open addressing, in a table whose size is a power of two and which is never full. */
typedef struct map_entry {
    uint64_t key;
    uint32_t number_plus_one; /* 0 in an empty entry */
} map_entry;

enum { FIRST_CAPACITY = 8 };

/* The key's entry, or the empty one where it belongs. */
static map_entry *locate(const map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t i = (size_t)hash_bytes(&key, sizeof key, 0) & mask;
    while (map->entries[i].number_plus_one && map->entries[i].key != key) i = (i + 1) & mask;
    return &map->entries[i];
}

static bool grow(heap *heap, map *map) {
    struct map grown = {.count = map->count,
                        .capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.entries = heap_new(heap, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].number_plus_one) *locate(&grown, map->entries[i].key) = map->entries[i];
    heap_free(heap, map->entries);
    *map = grown;
    return true;
}

uint32_t map_get(const map *map, uint64_t key) {
    return map->count ? locate(map, key)->number_plus_one - 1 : NOT_FOUND;
}

bool map_put(heap *heap, map *map, uint64_t key, uint32_t number) {
    bool crowded = map->count >= map->capacity / 4 * 3;
    if (crowded && map_get(map, key) == NOT_FOUND && !grow(heap, map)) return false;

    map_entry *entry = locate(map, key);
    if (!entry->number_plus_one) map->count++;
    *entry = (map_entry){key, number + 1};
    return true;
}

void map_free(heap *heap, map *map) {
    heap_free(heap, map->entries);
    *map = (struct map){0};
}
