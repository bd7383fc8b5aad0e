/* Memory that is freed all at once. A zeroed arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/heap.h"

typedef struct arena {
    struct arena_block *blocks;
    size_t used, size; /* of the newest block */
} arena;

/* `count` zeroed elements, aligned for any field type. NULL only on failure. */
INTERNAL void *arena_new(heap *heap, arena *arena, size_t count, size_t size);

/* A copy of `count` elements, which may be at NULL if `count` is 0. */
INTERNAL void *arena_copy(heap *heap, arena *arena, const void *items, size_t count, size_t size);

INTERNAL char *arena_string(heap *heap, arena *arena, const char *string);
INTERNAL void arena_free(heap *heap, arena *arena);

#endif
