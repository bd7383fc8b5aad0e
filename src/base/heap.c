#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

static void *library_resize(void *user, void *block, size_t size) {
    (void)user;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

heap heap_from(kin_allocator allocator) {
    if (!allocator.resize) allocator.resize = library_resize;
    return (heap){.allocator = allocator};
}

/* The bytes to ask for, or 0 if there would be too many. An empty block takes one byte, since a
 * request for none is a request to free. */
static size_t total_size(size_t count, size_t size) {
    if (count == 0 || size == 0) return 1;
    return count > (size_t)PTRDIFF_MAX / size ? 0 : count * size;
}

static void *note_failure(heap *heap, void *block) {
    if (!block) heap->failed = true;
    return block;
}

void *heap_resize(heap *heap, void *block, size_t count, size_t size) {
    size_t total = total_size(count, size);
    if (total == 0) return note_failure(heap, NULL);
    return note_failure(heap, heap->allocator.resize(heap->allocator.user, block, total));
}

void *heap_new(heap *heap, size_t count, size_t size) {
    size_t total = total_size(count, size);
    /* calloc() leaves fresh pages untouched, so a large block costs only what is used of it. */
    if (total && heap->allocator.resize == library_resize)
        return note_failure(heap, calloc(1, total));
    return heap_extend(heap, NULL, 0, count, size);
}

void *heap_extend(heap *heap, void *block, size_t old_count, size_t count, size_t size) {
    char *grown = heap_resize(heap, block, count, size);
    if (grown && count > old_count) memset(grown + old_count * size, 0, (count - old_count) * size);
    return grown;
}

void *heap_copy(heap *heap, const void *items, size_t count, size_t size) {
    void *copy = heap_resize(heap, NULL, count, size);
    if (copy && count && size) memcpy(copy, items, count * size);
    return copy;
}

void heap_free(heap *heap, void *block) {
    if (block) heap->allocator.resize(heap->allocator.user, block, 0);
}
