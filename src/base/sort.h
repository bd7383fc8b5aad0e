/* A stable sort whose comparison has a context, which qsort() offers on no two systems alike. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/heap.h"

typedef int sort_order(const void *user, const void *a, const void *b);

/* Allocates nothing if the items are in order already. False if memory runs out. */
INTERNAL bool sort_items(heap *heap, void *items, size_t count, size_t size, sort_order *order,
                         const void *user);

/* The index of the first of these sorted items that is not before `wanted`. */
INTERNAL size_t sort_search(const void *items, size_t count, size_t size, const void *wanted,
                            sort_order *order, const void *user);

#endif
