#include "base/vec.h"

void *vec_grow(heap *heap, void *items, uint32_t *capacity, size_t needed, size_t size) {
    /* UINT32_MAX is never an index. A need that is already met is a sum that wrapped. */
    const uint32_t most = UINT32_MAX - 1;
    if (needed > most || needed <= *capacity) {
        heap->failed = true;
        return items;
    }
    uint64_t count = (uint64_t)*capacity + *capacity / 2 + 2;
    if (count < needed) count = needed;
    if (count > most) count = most;

    void *grown = heap_resize(heap, items, (size_t)count, size);
    if (!grown) return items;
    *capacity = (uint32_t)count;
    return grown;
}
