#include "base/arena.h"

#include <string.h>

typedef union any_field {
    uint64_t integer;
    double real;
    void *pointer;
} any_field;

typedef struct arena_block {
    struct arena_block *next;
    any_field bytes[];
} arena_block;

enum { FIRST_BLOCK = 128, LARGEST_BLOCK = 65536 };

static size_t next_block_size(const arena *arena) {
    if (arena->size < FIRST_BLOCK) return FIRST_BLOCK;
    return arena->size < LARGEST_BLOCK / 2 ? arena->size * 2 : LARGEST_BLOCK;
}

/* A large request gets a block of its own, behind the newest, which goes on filling. */
static void *take_from_new_block(heap *heap, arena *arena, size_t size) {
    size_t usual = next_block_size(arena);
    bool alone = size > usual / 2;
    arena_block *block = heap_resize(heap, NULL, 1, sizeof *block + (alone ? size : usual));
    if (!block) return NULL;

    if (alone && arena->blocks) {
        block->next = arena->blocks->next;
        arena->blocks->next = block;
    } else {
        block->next = arena->blocks;
        *arena = (struct arena){.blocks = block, .used = size, .size = alone ? size : usual};
    }
    return block->bytes;
}

/* Uncleared room for `count` elements. `alignment` is a power of two. */
static void *take(heap *heap, arena *arena, size_t count, size_t size, size_t alignment) {
    if (size && count > (size_t)PTRDIFF_MAX / size) {
        heap->failed = true;
        return NULL;
    }
    size_t total = count * size;
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (!arena->blocks || start > arena->size || total > arena->size - start)
        return take_from_new_block(heap, arena, total);
    arena->used = start + total;
    return (char *)arena->blocks->bytes + start;
}

void *arena_new(heap *heap, arena *arena, size_t count, size_t size) {
    void *items = take(heap, arena, count, size, _Alignof(any_field));
    return items ? memset(items, 0, count * size) : NULL;
}

void *arena_copy(heap *heap, arena *arena, const void *items, size_t count, size_t size) {
    void *copy = take(heap, arena, count, size, _Alignof(any_field));
    if (copy && count && size) memcpy(copy, items, count * size);
    return copy;
}

char *arena_string(heap *heap, arena *arena, const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = take(heap, arena, size, 1, 1);
    return copy ? memcpy(copy, string, size) : NULL;
}

void arena_free(heap *heap, arena *arena) {
    /* The arena may lie in one of its own blocks, so it is emptied before they go. */
    arena_block *block = arena->blocks;
    *arena = (struct arena){0};
    while (block) {
        arena_block *next = block->next;
        heap_free(heap, block);
        block = next;
    }
}
