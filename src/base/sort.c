#include "base/sort.h"

#include <string.h>

typedef struct sorter {
    size_t size;
    sort_order *order;
    const void *user;
} sorter;

/* `spare` has room for half of the items. */
static void merge_sort(const sorter *sorter, char *items, size_t count, char *spare) {
    if (count < 2) return;
    size_t size = sorter->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(sorter, items, half, spare);
    merge_sort(sorter, right, count - half, spare);
    char *left = memcpy(spare, items, half * size);
    for (char *out = items; out < right; out += size) {
        char **next = right < end && sorter->order(sorter->user, right, left) < 0 ? &right : &left;
        memcpy(out, *next, size);
        *next += size;
    }
}

bool sort_items(heap *heap, void *items, size_t count, size_t size, sort_order *order,
                const void *user) {
    size_t sorted = 1;
    for (char *item = items; sorted < count && order(user, item, item + size) <= 0; item += size)
        sorted++;
    if (sorted >= count) return true;
    char *spare = heap_resize(heap, NULL, count / 2, size);
    if (!spare) return false;
    merge_sort(&(sorter){size, order, user}, items, count, spare);
    heap_free(heap, spare);
    return true;
}

size_t sort_search(const void *items, size_t count, size_t size, const void *wanted,
                   sort_order *order, const void *user) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (order(user, (const char *)items + middle * size, wanted) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
