/* Allocation through the world's allocator. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/linkage.h"

#include <kindred.h>

/* A failed allocation sets `failed`, which stays set until the operation ends. So code that gets
 * NULL only has to back out: the operation reports the cause, once. */
typedef struct heap {
    kin_allocator allocator;
    bool failed;
} heap;

/* Uses the C library if the allocator is zero. */
INTERNAL heap heap_from(kin_allocator allocator);

/* `count` zeroed elements. NULL only on failure, even if `count` is 0. */
INTERNAL void *heap_new(heap *heap, size_t count, size_t size);

/* Resizes a block, which may be NULL. New bytes are not cleared. NULL only on failure (a size that
 * overflows is one), and the block is then as it was. */
INTERNAL void *heap_resize(heap *heap, void *block, size_t count, size_t size);

/* heap_resize() from `old_count` to a larger `count`, with the new elements zeroed. */
INTERNAL void *heap_extend(heap *heap, void *block, size_t old_count, size_t count, size_t size);

/* A copy of `count` elements, which may be at NULL if `count` is 0. */
INTERNAL void *heap_copy(heap *heap, const void *items, size_t count, size_t size);

/* Takes NULL. */
INTERNAL void heap_free(heap *heap, void *block);

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#ifdef __GNUC__
#if defined __MINGW32__ && !defined __clang__ /* where `printf` means a dialect older than C99 */
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#endif
#define COLD __attribute__((cold, noinline))
/* Keeps a large frame out of a fast path, or out of a function that recurses. */
#define NOINLINE __attribute__((noinline))
#else
#define PRINTF_LIKE(index)
#define COLD
#define NOINLINE
#endif

#endif
