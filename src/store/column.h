/* Changing one component's storage. Only column_cover() and column_place() can fail, and what they
 * do cannot be seen; so an operation calls them for all it needs, and then commits. */
#ifndef STORE_COLUMN_H
#define STORE_COLUMN_H

#include "store/store.h"

#include <string.h>

/* Lengthens the arrays from `old` indices to `length`, both multiples of KIN_PAGE_. */
INTERNAL bool column_extend(store *store, uint32_t component, size_t old, size_t length);

INTERNAL void *column_allocate(store *store, uint32_t component, uint32_t slot);
INTERNAL void column_release(store *store, uint32_t component, uint32_t slot);
/* Frees the pages in which nothing is owned, of those that have the slots from `first` up to `end`.
 */
INTERNAL void columns_trim(store *store, uint32_t first, uint32_t end);
INTERNAL void column_mark(const store *store, uint32_t component);
INTERNAL void column_free(store *store, uint32_t component);

/* The columns that C declares point at the values of each prototype that is ready, and of each
 * blend. The first call makes the arrays long enough, and the second fills them and a prototype's
 * mask. */
INTERNAL bool columns_cover_proto(store *store, uint32_t proto);
INTERNAL void columns_point_at_proto(store *store, uint32_t proto);

/* How many indices a covered column has. */
static inline size_t column_length(const store *store, uint32_t component) {
    return component < store->head.declared ? store->head.limit : store->packed_limit;
}

/* Gives the column bits for every slot. From then on it grows with the store. */
static inline bool column_cover(store *store, uint32_t component) {
    kin_column_ *column = &store->head.columns[component];
    if (!column->limit && !column_extend(store, component, 0, column_length(store, component)))
        return false;
    column->limit = store->head.limit;
    return true;
}

/* Allocates a slot's bits and value if need be, and returns where the value goes. */
static inline void *column_place(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    size_t size = store->storages[component].size, index = column_index(store, component, slot);
    if (column->limit && kin_has_page_(column, index, size))
        return kin_own_value_(column, index, size);
    return column_allocate(store, component, slot);
}

/* The value of a slot that has been placed. */
static inline void *column_value(const store *store, uint32_t component, uint32_t slot) {
    return kin_own_value_(&store->head.columns[component], column_index(store, component, slot),
                          store->storages[component].size);
}

/* Turns on a covered slot's `has`. */
static inline kin_block_ *column_give(store *store, uint32_t component, uint32_t slot) {
    return kin_give_(&store->head.columns[component], column_index(store, component, slot));
}

/* Makes a placed slot, which has not removed the component, own its value. Unless its prototype has
 * the component, the caller notes the override too. */
static inline void column_own(store *store, uint32_t component, uint32_t slot, ownership how) {
    kin_block_ *block = column_give(store, component, slot);
    block->own |= bit_of(slot);
    if (how == OWNS_SET) block->set_or_removed |= bit_of(slot);
}

/* Clears a covered slot's bits, and lets go of its value. */
static inline void column_clear(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    size_t index = column_index(store, component, slot);
    kin_block_ *block = &column->blocks[index / KIN_BLOCK_];
    uint64_t bit = bit_of(slot);
    if (KIN_RARELY_(block->has == bit))
        column->summary[index / KIN_PAGE_] ^= kin_summary_bit_(index);
    block->has &= ~bit;
    if (!((block->own | block->set_or_removed) & bit)) return;
    if (block->own & bit && store->storages[component].size > KIN_MAX_DIRECT_)
        column_release(store, component, slot);
    block->own &= ~bit;
    block->set_or_removed &= ~bit;
    if (store->touched.in_use) store_untouch(store, slot, component);
}

/* Prepares a slot to inherit one entry of a row, and then does so. */
static inline bool column_prepare(store *store, uint32_t slot, const struct row_entry *entry) {
    return entry->copied ? column_place(store, entry->component, slot) != NULL
                         : column_cover(store, entry->component);
}

static inline void column_inherit(store *store, uint32_t slot, const struct row_entry *entry) {
    uint32_t component = entry->component;
    if (!entry->copied) {
        column_give(store, component, slot);
        return;
    }
    memcpy(column_value(store, component, slot), entry->value, store->storages[component].size);
    column_own(store, component, slot, OWNS_COPIED);
}

#endif
