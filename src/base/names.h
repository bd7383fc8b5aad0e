/* Numbered, distinct names, with exact and forgiving lookup. A zeroed set is empty. It borrows the
 * strings. Both lookups take constant time. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/heap.h"

#define NOT_FOUND UINT32_MAX

typedef struct names {
    const char **at; /* NULL where a number is unused */
    uint32_t count, capacity;
    struct names_entry *table; /* absent while the set is small enough to search */
    uint32_t table_size, table_used;
} names;

/* Gives an unused number to a name that is not in the set. Numbers that this skips are unused. */
INTERNAL bool names_put(heap *heap, names *set, uint32_t number, const char *name);

/* names_put() with the number `set->count`. */
INTERNAL bool names_add(heap *heap, names *set, const char *name);

/* Undoes the latest names_put(), whose string must still exist. */
INTERNAL void names_remove(names *set, uint32_t number);

/* As in base/duplicate.h. The strings are still borrowed. */
INTERNAL void names_duplicate(heap *heap, names *set);
INTERNAL void names_free(heap *heap, names *set);

/* The lookups below also take a fixed list: `{.at = list, .count = n}`. */

INTERNAL uint32_t names_find(const names *set, const char *name);

/* The number of the only name that equals `name` but for letter case and surrounding spaces. */
INTERNAL uint32_t names_find_loosely(const names *set, const char *name);

/* The name that `name` is most likely a slip for, or NULL if none is close. It is never `name`
 * itself, and among equals it is the first in strcmp() order. `distance`, unless NULL, gets a
 * score: lower is closer. */
INTERNAL const char *names_suggest(const names *set, const char *name, uint32_t *distance);

/* Fills `order`, which has room for `set->count`, with the used numbers in the strcmp() order of
 * their names. Returns how many. It does not allocate. */
INTERNAL uint32_t names_sort(const names *set, uint32_t *order);

#endif
