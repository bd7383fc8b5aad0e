/* Changing one component's storage. Only column_cover() and column_place() can fail, and what they
 * do cannot be seen; so an operation calls them for all it needs, and then commits. */
#ifndef STORE_COLUMN_H
#define STORE_COLUMN_H

#include "store/store.h"

#include <string.h>

bool column_grow(store *store, uint32_t component);
void *column_allocate(store *store, uint32_t component, uint32_t slot);
void column_release(store *store, uint32_t component, uint32_t slot);
void column_free(store *store, uint32_t component);

/* Makes room for a slot's bits. */
static inline bool column_cover(store *store, uint32_t component, uint32_t slot) {
    return slot < store->head.columns[component].limit || column_grow(store, component);
}

/* Makes room for a slot's bits and value, and returns where the value goes. */
static inline void *column_place(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    size_t size = store->shelves[component].size;
    if (slot < column->limit && size <= KIN_MAX_DIRECT_ && column->pages[slot / KIN_PAGE_])
        return kin_own_value_(column, slot, size);
    return column_allocate(store, component, slot);
}

/* Makes room for a prototype's inherited pointer. */
bool column_cover_proto(store *store, uint32_t component, uint32_t proto);

static inline kin_block_ *column_block(const store *store, uint32_t component, uint32_t slot) {
    return &store->head.columns[component].blocks[slot / KIN_BLOCK_];
}

/* The value of a slot that has been placed. */
static inline void *column_value(const store *store, uint32_t component, uint32_t slot) {
    return kin_own_value_(&store->head.columns[component], slot, store->shelves[component].size);
}

static inline void column_touch(store *store, uint32_t component, uint32_t slot) {
    store->head.touched[slot] |= (uint8_t)(1U << component % 8);
}

/* Marks a placed slot, which is not marked as removed, as owning its value. */
static inline void column_own(store *store, uint32_t component, uint32_t slot, ownership how) {
    kin_block_ *block = column_block(store, component, slot);
    block->has |= bit_of(slot);
    block->own |= bit_of(slot);
    if (how == OWNS_SET) block->mark |= bit_of(slot);
    column_touch(store, component, slot);
}

/* Clears a covered slot's bits, and lets go of its value. */
static inline void column_clear(store *store, uint32_t component, uint32_t slot) {
    kin_block_ *block = column_block(store, component, slot);
    if (block->own & bit_of(slot) && store->shelves[component].size > KIN_MAX_DIRECT_)
        column_release(store, component, slot);
    block->has &= ~bit_of(slot);
    block->own &= ~bit_of(slot);
    block->mark &= ~bit_of(slot);
}

/* Prepares a slot to inherit one entry of a row, and then does so. */
static inline bool column_prepare(store *store, uint32_t slot, const struct row_entry *entry) {
    return entry->copied ? column_place(store, entry->component, slot) != NULL
                         : column_cover(store, entry->component, slot);
}

static inline void column_inherit(store *store, uint32_t slot, const row *row,
                                  const struct row_entry *entry) {
    uint32_t component = entry->component;
    if (!entry->copied) {
        column_block(store, component, slot)->has |= bit_of(slot);
        return;
    }
    memcpy(column_value(store, component, slot), row_value(row, entry),
           store->shelves[component].size);
    column_own(store, component, slot, OWNS_COPIED);
}

#endif
