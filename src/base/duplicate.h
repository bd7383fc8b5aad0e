/* Making a struct that has been copied bit for bit own what it points to. Each of these puts a copy
 * in place of a block. If memory runs out, it puts nothing there and the work goes on, so that the
 * result can always be freed; the caller asks the heap at the end. */
#ifndef BASE_DUPLICATE_H
#define BASE_DUPLICATE_H

#include "base/vec.h"

/* heap_copy(), but NULL for nothing. */
static inline void *heap_duplicate(heap *heap, const void *items, size_t count, size_t size) {
    return items && count ? heap_copy(heap, items, count, size) : NULL;
}

#define array_duplicate(heap, array, count) \
    ((array) = heap_duplicate(heap, array, count, sizeof *(array)))

#define vec_duplicate(heap, vec)             \
    ((void)((vec)->capacity = (vec)->count = \
                array_duplicate(heap, (vec)->at, (vec)->count) ? (vec)->count : 0))

#endif
