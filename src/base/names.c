#include "base/names.h"

#include "base/duplicate.h"
#include "base/hash.h"
#include "base/spelling.h"
#include "base/vec.h"

#include <string.h>

/* The table is open-addressed, a power of two in size, and at most half full. A name has an entry
 * under its exact hash and, where that differs, one under its spelling's. Two alike names show that
 * a spelling is ambiguous, so later ones get no second entry, and cannot crowd the table. */
typedef struct names_entry {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in an empty entry */
} names_entry;

enum { LARGEST_SEARCHED = 8, FIRST_TABLE_SIZE = 64 };

static uint32_t exact_hash(const char *name) {
    return (uint32_t)hash_string(name, 0);
}

static uint32_t loose_hash(const char *name) {
    return (uint32_t)spelling_hash(name);
}

static uint32_t wrap(const names *set, uint32_t index) {
    return index & (set->table_size - 1);
}

/* ---- Finding --------------------------------------------------------------------------------- */

static uint32_t search_names(const names *set, const char *name) {
    for (uint32_t number = 0; number < set->count; number++) {
        const char *known = set->at[number];
        if (known && known[0] == name[0] && strcmp(known, name) == 0) return number;
    }
    return NOT_FOUND;
}

uint32_t names_find(const names *set, const char *name) {
    if (!set->table) return search_names(set, name);
    uint32_t hash = exact_hash(name);
    for (uint32_t i = wrap(set, hash); set->table[i].number_plus_one; i = wrap(set, i + 1)) {
        uint32_t number = set->table[i].number_plus_one - 1;
        if (set->table[i].hash == hash && strcmp(set->at[number], name) == 0) return number;
    }
    return NOT_FOUND;
}

typedef struct matches {
    uint32_t count, last;
} matches;

static void match(matches *found, const names *set, uint32_t number, const char *name) {
    if (set->at[number] && spelling_alike(set->at[number], name))
        *found = (matches){found->count + 1, number};
}

static matches alike_in_table(const names *set, const char *name, uint32_t hash) {
    matches found = {0};
    for (uint32_t i = wrap(set, hash); set->table[i].number_plus_one; i = wrap(set, i + 1))
        if (set->table[i].hash == hash) match(&found, set, set->table[i].number_plus_one - 1, name);
    return found;
}

uint32_t names_find_loosely(const names *set, const char *name) {
    matches found = {0};
    if (set->table)
        found = alike_in_table(set, name, loose_hash(name));
    else
        for (uint32_t number = 0; number < set->count; number++) match(&found, set, number, name);
    return found.count == 1 ? found.last : NOT_FOUND;
}

const char *names_suggest(const names *set, const char *name, uint32_t *distance) {
    const char *best = NULL;
    uint32_t fewest = SPELLING_FAR;
    spelling wanted;
    spelling candidate;
    uint32_t count = spelling_of(name, &wanted) ? set->count : 0;
    for (uint32_t number = 0; number < count; number++) {
        const char *known = set->at[number];
        if (!known || !spelling_of(known, &candidate)) continue;
        uint32_t slips = spelling_slips(&wanted, &candidate, fewest);
        if (slips == SPELLING_FAR || strcmp(known, name) == 0) continue;
        if (best && slips == fewest && strcmp(known, best) > 0) continue;
        best = known;
        fewest = slips;
    }
    if (distance) *distance = best ? fewest : UINT32_MAX;
    return best;
}

/* ---- Adding and removing --------------------------------------------------------------------- */

static void insert_entry(names *set, names_entry entry) {
    uint32_t i = wrap(set, entry.hash);
    while (set->table[i].number_plus_one) i = wrap(set, i + 1);
    set->table[i] = entry;
    set->table_used++;
}

static names_entry take_entry(names *set, uint32_t index) {
    names_entry entry = set->table[index];
    set->table[index] = (names_entry){0};
    set->table_used--;
    return entry;
}

static void remove_entry(names *set, uint32_t hash, uint32_t number) {
    uint32_t i = wrap(set, hash);
    for (; set->table[i].number_plus_one != number + 1; i = wrap(set, i + 1))
        if (!set->table[i].number_plus_one) return;
    take_entry(set, i);
    /* A search stops at a gap, so the rest of the run moves up. */
    for (i = wrap(set, i + 1); set->table[i].number_plus_one; i = wrap(set, i + 1))
        insert_entry(set, take_entry(set, i));
}

static void index_name(names *set, uint32_t number) {
    const char *name = set->at[number];
    uint32_t exact = exact_hash(name);
    uint32_t loose = loose_hash(name);
    if (loose != exact && alike_in_table(set, name, loose).count < 2)
        insert_entry(set, (names_entry){loose, number + 1});
    insert_entry(set, (names_entry){exact, number + 1});
}

static bool grow_table(heap *heap, names *set) {
    names old = *set;
    uint64_t size = old.table ? (uint64_t)old.table_size * 2 : FIRST_TABLE_SIZE;
    names_entry *table = heap_new(heap, size > UINT32_MAX ? SIZE_MAX : (size_t)size, sizeof *table);
    if (!table) return false;
    set->table = table;
    set->table_size = (uint32_t)size;
    set->table_used = 0;

    if (old.table) {
        for (uint32_t i = 0; i < old.table_size; i++)
            if (old.table[i].number_plus_one) insert_entry(set, old.table[i]);
    } else {
        for (uint32_t number = 0; number < set->count; number++)
            if (set->at[number]) index_name(set, number);
    }
    heap_free(heap, old.table);
    return true;
}

static bool reserve_name(heap *heap, names *set, uint32_t number) {
    if (number >= set->capacity) {
        set->at = vec_grow(heap, set->at, &set->capacity, (size_t)number + 1, sizeof *set->at);
        if (number >= set->capacity) return false;
    }
    bool fits = set->table ? set->table_used + 2 <= set->table_size / 2 : number < LARGEST_SEARCHED;
    return fits || grow_table(heap, set);
}

bool names_put(heap *heap, names *set, uint32_t number, const char *name) {
    if (!reserve_name(heap, set, number)) return false;
    while (set->count <= number) set->at[set->count++] = NULL;
    set->at[number] = name;
    if (set->table) index_name(set, number);
    return true;
}

bool names_add(heap *heap, names *set, const char *name) {
    return names_put(heap, set, set->count, name);
}

void names_remove(names *set, uint32_t number) {
    if (set->table) {
        remove_entry(set, exact_hash(set->at[number]), number);
        remove_entry(set, loose_hash(set->at[number]), number);
    }
    set->at[number] = NULL;
    if (number == set->count - 1) set->count--;
}

void names_duplicate(heap *heap, names *set) {
    vec_duplicate(heap, set);
    array_duplicate(heap, set->table, set->table_size);
}

void names_free(heap *heap, names *set) {
    heap_free(heap, set->at);
    heap_free(heap, set->table);
    *set = (names){0};
}

/* ---- Sorting --------------------------------------------------------------------------------- */

static bool precedes(const names *set, uint32_t a, uint32_t b) {
    return strcmp(set->at[a], set->at[b]) < 0;
}

/* Settles `number` in the binary heap `order`, into the gap at `index` or below it. */
static void sift_down(const names *set, uint32_t *order, size_t count, size_t index,
                      uint32_t number) {
    for (size_t child = 2 * index + 1; child < count; child = 2 * index + 1) {
        if (child + 1 < count && precedes(set, order[child], order[child + 1])) child++;
        if (!precedes(set, number, order[child])) break;
        order[index] = order[child];
        index = child;
    }
    order[index] = number;
}

/* A heapsort, because qsort() takes no context and may allocate. */
uint32_t names_sort(const names *set, uint32_t *order) {
    uint32_t count = 0;
    bool sorted = true;
    for (uint32_t number = 0; number < set->count; number++) {
        if (!set->at[number]) continue;
        sorted = sorted && (count == 0 || precedes(set, order[count - 1], number));
        order[count++] = number;
    }
    if (sorted) return count;

    for (uint32_t i = count / 2; i-- > 0;) sift_down(set, order, count, i, order[i]);
    for (uint32_t end = count - 1; end > 0; end--) {
        uint32_t displaced = order[end];
        order[end] = order[0];
        sift_down(set, order, end, 0, displaced);
    }
    return count;
}
