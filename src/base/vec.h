/* Growable arrays of any type. A zeroed one is empty. The macros evaluate `vec` more than once. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "base/heap.h"

#define VEC(T)                    \
    struct {                      \
        T *at;                    \
        uint32_t count, capacity; \
    }

typedef VEC(uint32_t) index_vec;

/* Makes room for `extra` more elements. False if memory runs out. */
#define vec_reserve(heap, vec, extra)                                                         \
    ((size_t)((vec)->capacity - (vec)->count) >= (extra) ||                                   \
     ((vec)->at = vec_grow(heap, (vec)->at, &(vec)->capacity, (size_t)(vec)->count + (extra), \
                           sizeof *(vec)->at),                                                \
      (size_t)((vec)->capacity - (vec)->count) >= (extra)))

/* Appends a value. False if memory runs out. */
#define vec_push(heap, vec, ...) \
    (vec_reserve(heap, vec, 1) && ((vec)->at[(vec)->count] = (__VA_ARGS__), ++(vec)->count))

#define vec_last(vec) (&(vec)->at[(vec)->count - 1])

#define vec_free(heap, vec) \
    (heap_free(heap, (vec)->at), (vec)->at = NULL, (void)((vec)->count = (vec)->capacity = 0))

/* Loops `T *item` over anything with `at` and `count`, which the body must not move. */
#define VEC_EACH(T, item, vec) \
    for (T *item = (vec)->at; item && item < (vec)->at + (vec)->count; item++)

/* Returns the grown block, or the old one if memory runs out. */
INTERNAL void *vec_grow(heap *heap, void *items, uint32_t *capacity, size_t needed, size_t size);

#endif
