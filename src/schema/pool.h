/* Interned text and lists. Equal content has one handle, and never moves until a sweep frees it.
 * The zero handle is the empty value, and any unknown handle reads as empty. */
#ifndef SCHEMA_POOL_H
#define SCHEMA_POOL_H

#include "base/heap.h"

typedef struct pool pool;

pool *pool_new(heap *heap);
void pool_free(pool *pool);

/* These check neither limits nor UTF-8. If memory runs out they return zero. */
kin_text pool_text(pool *pool, const char *bytes, size_t size);
kin_list pool_list(pool *pool, const void *items, uint32_t count, uint32_t item_size);

/* True for zero. A list's handle is no text, nor the reverse. */
bool pool_has_text(const pool *pool, kin_text text);
bool pool_has_list(const pool *pool, kin_list list);

const char *pool_string(const pool *pool, kin_text text);
size_t pool_string_size(const pool *pool, kin_text text);

typedef struct list_view {
    const unsigned char *items; /* aligned for any field type */
    uint32_t count, item_size;
} list_view;

list_view pool_items(const pool *pool, kin_list list);

/* A sweep frees all that was not marked since the last one, and cannot fail. pool_mark_string()
 * takes what pool_string() gave for a nonzero handle. */
void pool_mark_text(pool *pool, kin_text text);
void pool_mark_string(pool *pool, const char *string);
void pool_mark_list(pool *pool, kin_list list);
void pool_sweep(pool *pool);

#endif
