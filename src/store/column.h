/* Changing one component's storage. Only column_cover() and column_place() can fail, and what they
 * do cannot be seen; so an operation calls them for all it needs, and then commits. */
#ifndef STORE_COLUMN_H
#define STORE_COLUMN_H

#include "store/store.h"

#include <string.h>

/* Makes the arrays long enough for this limit, which the caller then sets. */
INTERNAL bool column_reserve(store *store, uint32_t component, size_t limit);

INTERNAL void *column_allocate(store *store, uint32_t component, uint32_t slot);
INTERNAL void column_release(store *store, uint32_t component, uint32_t slot);
INTERNAL void column_free(store *store, uint32_t component);

/* Makes room for the bits of every slot. From then on the column grows with the store. */
static inline bool column_cover(store *store, uint32_t component) {
    kin_column_ *column = &store->head.columns[component];
    if (!column->limit && !column_reserve(store, component, store->head.limit)) return false;
    column->limit = store->head.limit;
    return true;
}

/* Makes room for a slot's bits and value, and returns where the value goes. */
static inline void *column_place(store *store, uint32_t component, uint32_t slot) {
    const kin_column_ *column = &store->head.columns[component];
    size_t size = store->storages[component].size;
    if (slot < column->limit && kin_has_page_(column, slot, size))
        return kin_own_value_(column, slot, size);
    return column_allocate(store, component, slot);
}

/* Makes room for a prototype's inherited pointer. */
INTERNAL bool column_cover_proto(store *store, uint32_t component, uint32_t proto);

static inline kin_block_ *column_block(const store *store, uint32_t component, uint32_t slot) {
    return &store->head.columns[component].blocks[slot / KIN_BLOCK_];
}

/* The value of a slot that has been placed. */
static inline void *column_value(const store *store, uint32_t component, uint32_t slot) {
    return kin_own_value_(&store->head.columns[component], slot, store->storages[component].size);
}

/* Marks a placed slot, which is not marked as removed, as owning its value. Unless its prototype
 * has the component, the slot must be touched too. */
static inline void column_own(store *store, uint32_t component, uint32_t slot, ownership how) {
    kin_block_ *block = column_block(store, component, slot);
    block->has |= bit_of(slot);
    block->own |= bit_of(slot);
    if (how == OWNS_SET) block->set_or_removed |= bit_of(slot);
}

/* Clears a covered slot's bits, and lets go of its value. */
static inline void column_clear(store *store, uint32_t component, uint32_t slot) {
    kin_block_ *block = column_block(store, component, slot);
    uint64_t bit = bit_of(slot);
    block->has &= ~bit;
    if (!((block->own | block->set_or_removed) & bit)) return;
    if (block->own & bit && store->storages[component].size > KIN_MAX_DIRECT_)
        column_release(store, component, slot);
    block->own &= ~bit;
    block->set_or_removed &= ~bit;
}

/* Prepares a slot to inherit one entry of a row, and then does so. */
static inline bool column_prepare(store *store, uint32_t slot, const struct row_entry *entry) {
    return entry->copied ? column_place(store, entry->component, slot) != NULL
                         : column_cover(store, entry->component);
}

static inline void column_inherit(store *store, uint32_t slot, const row *row,
                                  const struct row_entry *entry) {
    uint32_t component = entry->component;
    if (!entry->copied) {
        column_block(store, component, slot)->has |= bit_of(slot);
        return;
    }
    memcpy(column_value(store, component, slot), row_value(row, entry),
           store->storages[component].size);
    column_own(store, component, slot, OWNS_COPIED);
}

#endif
