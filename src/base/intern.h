/* Interned text and lists. Equal content has one handle, and never moves until a sweep frees it.
 * The zero handle is the empty value, and any unknown handle reads as empty. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/heap.h"

typedef struct interner interner;

INTERNAL interner *interner_new(heap *heap);
/* One with the same handles, and the same pointers to their content. The heaps have one allocator.
 */
INTERNAL interner *interner_copy(heap *heap, const interner *original);
INTERNAL void interner_free(interner *interner);

/* These check neither limits nor UTF-8. If memory runs out they return zero. */
INTERNAL kin_text intern_text(interner *interner, const char *bytes, size_t size);
INTERNAL kin_list intern_list(interner *interner, const void *items, uint32_t count,
                              uint32_t item_size);

/* An unknown handle reads as empty. A list's handle is no text, nor the reverse. */
INTERNAL const char *interned_string(const interner *interner, kin_text text);
INTERNAL size_t interned_string_size(const interner *interner, kin_text text);

typedef struct list_view {
    const unsigned char *items; /* aligned for any field type */
    uint32_t count, item_size;
} list_view;

INTERNAL list_view interned_items(const interner *interner, kin_list list);

/* A sweep frees all that was not marked since the last one, and cannot fail. interner_mark_string()
 * takes what interned_string() gave for a nonzero handle. */
INTERNAL void interner_mark_text(interner *interner, kin_text text);
INTERNAL void interner_mark_string(interner *interner, const char *string);
INTERNAL void interner_mark_list(interner *interner, kin_list list);
INTERNAL void interner_mark_all(interner *interner, bool marked);
INTERNAL void interner_sweep(interner *interner);

/* Around work that may be given up: unless it `stands`, all that it has interned is freed. */
static inline void interner_begin_trial(interner *interner) {
    interner_mark_all(interner, true);
}

static inline void interner_end_trial(interner *interner, bool stands) {
    if (stands)
        interner_mark_all(interner, false);
    else
        interner_sweep(interner);
}

#endif
