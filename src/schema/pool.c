#include "schema/pool.h"

#include "base/hash.h"

#include <string.h>

/* The content follows the header, and a NUL follows the content. */
typedef struct block {
    uint32_t handle, hash;
    uint32_t count;          /* bytes of text, or elements */
    unsigned item_size : 31; /* 0 for text */
    unsigned marked : 1;
} block;

_Static_assert(sizeof(block) % sizeof(uint64_t) == 0, "content is aligned for any field type");

/* Handles count upwards, and the low bits of each are its place in `blocks`. A freed handle thus
 * stays unknown until all 32 bits have come round. Both tables are at most half full. */
struct pool {
    heap *heap;
    block **blocks;
    uint32_t *index; /* a tag above a place in `blocks`, probed linearly from the content's hash */
    uint32_t count, mask;
    uint32_t last_handle;
};

enum { FIRST_CAPACITY = 64 };

static const unsigned char *content_of(const block *found) {
    return (const unsigned char *)(found + 1);
}

static block *find_block(const pool *pool, uint32_t handle) {
    block *found = pool->blocks[handle & pool->mask];
    return found && found->handle == handle ? found : NULL;
}

static block *find_text(const pool *pool, kin_text text) {
    block *found = find_block(pool, text.bits);
    return found && found->item_size == 0 ? found : NULL;
}

static block *find_list(const pool *pool, kin_list list) {
    block *found = find_block(pool, list.bits);
    return found && found->item_size != 0 ? found : NULL;
}

/* The high bits of a hash, which let a search pass most blocks without reading them. Never 0. */
static uint32_t tag_of(const pool *pool, uint32_t hash) {
    return (hash | 0x80000000U) & ~pool->mask;
}

static void place_block(pool *pool, block *placed) {
    uint32_t probe = placed->hash & pool->mask;
    while (pool->index[probe]) probe = (probe + 1) & pool->mask;
    pool->index[probe] = tag_of(pool, placed->hash) | (placed->handle & pool->mask);
    pool->blocks[placed->handle & pool->mask] = placed;
}

/* Handles that differ in their low bits still do with one bit more, so no two blocks collide. */
static bool resize_tables(pool *pool, size_t capacity) {
    block **old = pool->blocks;
    size_t old_capacity = old ? (size_t)pool->mask + 1 : 0;
    block **blocks = heap_new(pool->heap, capacity, sizeof *blocks + sizeof *pool->index);
    if (!blocks) return false;

    pool->blocks = blocks;
    pool->index = (uint32_t *)(blocks + capacity);
    pool->mask = (uint32_t)(capacity - 1);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i]) place_block(pool, old[i]);
    heap_free(pool->heap, old);
    return true;
}

static bool reserve_block(pool *pool) {
    if (pool->count <= pool->mask / 2) return true;
    if (pool->mask < UINT32_MAX / 2) return resize_tables(pool, ((size_t)pool->mask + 1) * 2);
    pool->heap->failed = true;
    return false;
}

static uint32_t next_handle(pool *pool) {
    do pool->last_handle++;
    while (pool->last_handle == 0 || pool->blocks[pool->last_handle & pool->mask]);
    return pool->last_handle;
}

static uint32_t intern(pool *pool, const void *content, size_t count, uint32_t item_size) {
    size_t unit = item_size ? item_size : 1;
    if (count > UINT32_MAX || item_size > INT32_MAX || (uint64_t)count * unit > SIZE_MAX / 2) {
        pool->heap->failed = true;
        return 0;
    }
    size_t size = count * unit;
    uint32_t hash = (uint32_t)hash_bytes(content, size, 0) + item_size;
    for (uint32_t i = hash & pool->mask; pool->index[i]; i = (i + 1) & pool->mask) {
        if ((pool->index[i] & ~pool->mask) != tag_of(pool, hash)) continue;
        const block *known = pool->blocks[pool->index[i] & pool->mask];
        if (known->hash == hash && known->count == count && known->item_size == item_size &&
            memcmp(content_of(known), content, size) == 0)
            return known->handle;
    }

    if (!reserve_block(pool)) return 0;
    block *added = heap_resize(pool->heap, NULL, sizeof *added + size + 1, 1);
    if (!added) return 0;
    *added = (block){next_handle(pool), hash, (uint32_t)count, item_size & INT32_MAX, false};
    char *copy = (char *)(added + 1);
    memcpy(copy, content, size);
    copy[size] = '\0';
    place_block(pool, added);
    pool->count++;
    return added->handle;
}

pool *pool_new(heap *heap) {
    pool *made = heap_new(heap, 1, sizeof *made);
    if (!made) return NULL;
    made->heap = heap;
    if (resize_tables(made, FIRST_CAPACITY)) return made;
    heap_free(heap, made);
    return NULL;
}

void pool_free(pool *pool) {
    if (!pool) return;
    for (uint32_t i = 0; i <= pool->mask; i++) heap_free(pool->heap, pool->blocks[i]);
    heap_free(pool->heap, pool->blocks);
    heap_free(pool->heap, pool);
}

kin_text pool_text(pool *pool, const char *bytes, size_t size) {
    return (kin_text){size ? intern(pool, bytes, size, 0) : 0};
}

kin_list pool_list(pool *pool, const void *items, uint32_t count, uint32_t item_size) {
    return (kin_list){count && item_size ? intern(pool, items, count, item_size) : 0};
}

bool pool_has_text(const pool *pool, kin_text text) {
    return !text.bits || find_text(pool, text);
}

bool pool_has_list(const pool *pool, kin_list list) {
    return !list.bits || find_list(pool, list);
}

const char *pool_string(const pool *pool, kin_text text) {
    const block *found = find_text(pool, text);
    return found ? (const char *)content_of(found) : "";
}

size_t pool_string_size(const pool *pool, kin_text text) {
    const block *found = find_text(pool, text);
    return found ? found->count : 0;
}

list_view pool_items(const pool *pool, kin_list list) {
    const block *found = find_list(pool, list);
    return found ? (list_view){content_of(found), found->count, found->item_size} : (list_view){0};
}

void pool_mark_text(pool *pool, kin_text text) {
    block *found = find_text(pool, text);
    if (found) found->marked = true;
}

void pool_mark_string(pool *pool, const char *string) {
    const block *header = (const block *)(const void *)string - 1;
    pool_mark_text(pool, (kin_text){header->handle});
}

void pool_mark_list(pool *pool, kin_list list) {
    block *found = find_list(pool, list);
    if (found) found->marked = true;
}

void pool_sweep(pool *pool) {
    memset(pool->index, 0, ((size_t)pool->mask + 1) * sizeof *pool->index);
    for (uint32_t i = 0; i <= pool->mask; i++) {
        block *found = pool->blocks[i];
        if (!found) continue;
        if (found->marked) {
            found->marked = false;
            place_block(pool, found);
        } else {
            heap_free(pool->heap, found);
            pool->blocks[i] = NULL;
            pool->count--;
        }
    }
}
