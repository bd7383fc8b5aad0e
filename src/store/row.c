#include "store/row.h"

#include <stdatomic.h>
#include <string.h>

/* Comes before each row and value, and is as wide as the alignment of any field. Copies of a world
 * share both, on any threads. */
typedef struct use_count {
    _Alignas(uint64_t) atomic_uint users;
} use_count;

static use_count *uses_of(const void *block) {
    return (use_count *)block - 1;
}

static void *new_counted(heap *heap, size_t size) {
    use_count *uses = heap_resize(heap, NULL, 1, sizeof *uses + size);
    if (!uses) return NULL;
    atomic_init(&uses->users, 1);
    return uses + 1;
}

static void add_use(const void *block) {
    atomic_fetch_add_explicit(&uses_of(block)->users, 1, memory_order_relaxed);
}

/* Whether it was the last. Most blocks have one, and nothing else can then change their count. */
static bool drop_use(const void *block) {
    atomic_uint *users = &uses_of(block)->users;
    return atomic_load(users) == 1 || atomic_fetch_sub(users, 1) == 1;
}

const struct row_entry *row_entry_of(const row *row, uint32_t component) {
    ROW_EACH (entry, row)
        if (entry->component >= component) return entry->component == component ? entry : NULL;
    return NULL;
}

const void *row_find(const row *row, uint32_t component) {
    const struct row_entry *entry = row_entry_of(row, component);
    return entry ? entry->value : NULL;
}

const void *row_value_new(heap *heap, const void *bytes, size_t size) {
    void *value = new_counted(heap, size);
    return value ? memcpy(value, bytes, size) : NULL;
}

const void *row_value_share(const void *value) {
    add_use(value);
    return value;
}

row *row_new(heap *heap, size_t entries) {
    row *made = new_counted(heap, sizeof *made + entries * sizeof *made->entries);
    if (made) *made = (row){0};
    return made;
}

void row_share(const row *row) {
    if (row) add_use(row);
}

void row_free(heap *heap, row *row) {
    if (!row || !drop_use(row)) return;
    ROW_EACH (entry, row)
        if (drop_use(entry->value)) heap_free(heap, uses_of(entry->value));
    heap_free(heap, uses_of(row));
}
