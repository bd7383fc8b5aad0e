#include "store/row.h"

#include <string.h>

/* Comes before each value, and is as wide as the alignment of any field. */
typedef uint64_t use_count;

static use_count *uses_of(const void *value) {
    return (use_count *)value - 1;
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
    use_count *uses = heap_resize(heap, NULL, 1, sizeof *uses + size);
    if (!uses) return NULL;
    *uses = 1;
    return memcpy(uses + 1, bytes, size);
}

const void *row_value_share(const void *value) {
    ++*uses_of(value);
    return value;
}

void row_free(heap *heap, row *row) {
    if (!row) return;
    ROW_EACH (entry, row)
        if (--*uses_of(entry->value) == 0) heap_free(heap, uses_of(entry->value));
    heap_free(heap, row);
}
