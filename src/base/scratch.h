/* Working memory that stays on the stack while it is small. */
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/heap.h"

typedef struct scratch {
    void *large;
    uint64_t small[8];
} scratch;

/* `size` bytes, not cleared, aligned for any field type; or NULL. Call scratch_free() either way.
 */
static inline void *scratch_take(heap *heap, scratch *scratch, size_t size) {
    scratch->large = NULL;
    if (size <= sizeof scratch->small) return scratch->small;
    scratch->large = heap_resize(heap, NULL, size, 1);
    return scratch->large;
}

static inline void scratch_free(heap *heap, scratch *scratch) {
    if (scratch->large) heap_free(heap, scratch->large);
}

#endif
