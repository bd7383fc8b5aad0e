#include "base/intern.h"

#include "base/hash.h"

#include <stdatomic.h>
#include <string.h>

/* The content follows the header, and a NUL follows the content. It never changes. */
typedef struct intern_entry {
    uint32_t handle, hash;
    uint32_t count;                       /* bytes of text, or elements */
    uint32_t item_size;                   /* 0 for text */
    _Alignas(uint64_t) atomic_uint users; /* the interners that have it */
} intern_entry;

_Static_assert(sizeof(intern_entry) % _Alignof(uint64_t) == 0,
               "content is aligned for any field type");

/* Handles count upwards, and the low bits of each are its place in `entries`. A freed handle thus
 * stays unknown until all 32 bits have come round. Both tables are at most half full. */
struct interner {
    heap *heap;
    intern_entry **entries;
    uint32_t *index; /* a tag above a place in `entries`, probed linearly from the content's hash */
    bool *marks;     /* by place in `entries` */
    uint32_t count, mask;
    uint32_t last_handle;
};

enum { FIRST_INTERNER_CAPACITY = 64 };

static const unsigned char *content_of(const intern_entry *found) {
    return (const unsigned char *)(found + 1);
}

static intern_entry *find_interned(const interner *interner, uint32_t handle) {
    intern_entry *found = interner->entries[handle & interner->mask];
    return found && found->handle == handle ? found : NULL;
}

static intern_entry *find_text(const interner *interner, kin_text text) {
    intern_entry *found = find_interned(interner, text.bits);
    return found && found->item_size == 0 ? found : NULL;
}

static intern_entry *find_list(const interner *interner, kin_list list) {
    intern_entry *found = find_interned(interner, list.bits);
    return found && found->item_size != 0 ? found : NULL;
}

/* The high bits of a hash, which let a search pass most entries without reading them. Never 0. */
static uint32_t tag_of(const interner *interner, uint32_t hash) {
    return (hash | 0x80000000U) & ~interner->mask;
}

static void place_interned(interner *interner, intern_entry *placed) {
    uint32_t probe = placed->hash & interner->mask;
    while (interner->index[probe]) probe = (probe + 1) & interner->mask;
    interner->index[probe] = tag_of(interner, placed->hash) | (placed->handle & interner->mask);
    interner->entries[placed->handle & interner->mask] = placed;
}

/* The three tables are one block. */
enum { PLACE_SIZE = sizeof(intern_entry *) + sizeof(uint32_t) + sizeof(bool) };

static void use_tables(interner *interner, intern_entry **block, size_t capacity) {
    interner->entries = block;
    interner->index = (uint32_t *)(block + capacity);
    interner->marks = (bool *)(interner->index + capacity);
    interner->mask = (uint32_t)(capacity - 1);
}

/* Handles that differ in their low bits still do with one bit more, so no two entries collide. */
static bool resize_tables(interner *interner, size_t capacity) {
    intern_entry **old = interner->entries;
    const bool *old_marks = interner->marks;
    size_t old_capacity = old ? (size_t)interner->mask + 1 : 0;
    intern_entry **entries = heap_new(interner->heap, capacity, PLACE_SIZE);
    if (!entries) return false;

    use_tables(interner, entries, capacity);
    for (size_t i = 0; i < old_capacity; i++) {
        if (!old[i]) continue;
        place_interned(interner, old[i]);
        interner->marks[old[i]->handle & interner->mask] = old_marks[i];
    }
    heap_free(interner->heap, old);
    return true;
}

static bool reserve_interned(interner *interner) {
    if (interner->count <= interner->mask / 2) return true;
    if (interner->mask < UINT32_MAX / 2)
        return resize_tables(interner, ((size_t)interner->mask + 1) * 2);
    interner->heap->failed = true;
    return false;
}

static uint32_t next_handle(interner *interner) {
    do interner->last_handle++;
    while (interner->last_handle == 0 || interner->entries[interner->last_handle & interner->mask]);
    return interner->last_handle;
}

static uint32_t intern(interner *interner, const void *content, size_t count, uint32_t item_size) {
    size_t unit = item_size ? item_size : 1;
    if (count > UINT32_MAX || item_size > INT32_MAX || (uint64_t)count * unit > SIZE_MAX / 2) {
        interner->heap->failed = true;
        return 0;
    }
    size_t size = count * unit;
    uint32_t hash = (uint32_t)hash_bytes(content, size, 0) + item_size;
    for (uint32_t i = hash & interner->mask; interner->index[i]; i = (i + 1) & interner->mask) {
        if ((interner->index[i] & ~interner->mask) != tag_of(interner, hash)) continue;
        const intern_entry *known = interner->entries[interner->index[i] & interner->mask];
        if (known->hash == hash && known->count == count && known->item_size == item_size &&
            memcmp(content_of(known), content, size) == 0)
            return known->handle;
    }

    if (!reserve_interned(interner)) return 0;
    intern_entry *added = heap_resize(interner->heap, NULL, sizeof *added + size + 1, 1);
    if (!added) return 0;
    *added = (intern_entry){next_handle(interner), hash, (uint32_t)count, item_size, 1};
    char *copy = (char *)(added + 1);
    memcpy(copy, content, size);
    copy[size] = '\0';
    place_interned(interner, added);
    interner->marks[added->handle & interner->mask] = false;
    interner->count++;
    return added->handle;
}

interner *interner_new(heap *heap) {
    interner *made = heap_new(heap, 1, sizeof *made);
    if (!made) return NULL;
    made->heap = heap;
    if (resize_tables(made, FIRST_INTERNER_CAPACITY)) return made;
    heap_free(heap, made);
    return NULL;
}

interner *interner_copy(heap *heap, const interner *original) {
    size_t capacity = (size_t)original->mask + 1;
    interner *made = heap_copy(heap, original, 1, sizeof *made);
    intern_entry **tables = made ? heap_copy(heap, original->entries, capacity, PLACE_SIZE) : NULL;
    if (!tables) {
        heap_free(heap, made);
        return NULL;
    }
    made->heap = heap;
    use_tables(made, tables, capacity);
    for (size_t i = 0; i < capacity; i++)
        if (tables[i]) atomic_fetch_add_explicit(&tables[i]->users, 1, memory_order_relaxed);
    return made;
}

static void release_interned(heap *heap, intern_entry *entry) {
    if (entry && atomic_fetch_sub(&entry->users, 1) == 1) heap_free(heap, entry);
}

void interner_free(interner *interner) {
    if (!interner) return;
    for (uint32_t i = 0; i <= interner->mask; i++)
        release_interned(interner->heap, interner->entries[i]);
    heap_free(interner->heap, interner->entries);
    heap_free(interner->heap, interner);
}

kin_text intern_text(interner *interner, const char *bytes, size_t size) {
    return (kin_text){size ? intern(interner, bytes, size, 0) : 0};
}

kin_list intern_list(interner *interner, const void *items, uint32_t count, uint32_t item_size) {
    return (kin_list){count && item_size ? intern(interner, items, count, item_size) : 0};
}

const char *interned_string(const interner *interner, kin_text text) {
    const intern_entry *found = find_text(interner, text);
    return found ? (const char *)content_of(found) : "";
}

size_t interned_string_size(const interner *interner, kin_text text) {
    const intern_entry *found = find_text(interner, text);
    return found ? found->count : 0;
}

list_view interned_items(const interner *interner, kin_list list) {
    const intern_entry *found = find_list(interner, list);
    return found ? (list_view){content_of(found), found->count, found->item_size} : (list_view){0};
}

void interner_mark_text(interner *interner, kin_text text) {
    if (find_text(interner, text)) interner->marks[text.bits & interner->mask] = true;
}

void interner_mark_string(interner *interner, const char *string) {
    const intern_entry *header = (const intern_entry *)(const void *)string - 1;
    interner_mark_text(interner, (kin_text){header->handle});
}

void interner_mark_list(interner *interner, kin_list list) {
    if (find_list(interner, list)) interner->marks[list.bits & interner->mask] = true;
}

void interner_mark_all(interner *interner, bool marked) {
    memset(interner->marks, marked, (size_t)interner->mask + 1);
}

void interner_sweep(interner *interner) {
    memset(interner->index, 0, ((size_t)interner->mask + 1) * sizeof *interner->index);
    for (uint32_t i = 0; i <= interner->mask; i++) {
        intern_entry *found = interner->entries[i];
        if (!found) continue;
        if (interner->marks[i]) {
            interner->marks[i] = false;
            place_interned(interner, found);
        } else {
            release_interned(interner->heap, found);
            interner->entries[i] = NULL;
            interner->count--;
        }
    }
}
