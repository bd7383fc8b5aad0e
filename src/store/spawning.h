/* Taking a slot. The commonest spawn only sets bits, and a call would be a good part of its cost.
 */
#ifndef STORE_SPAWNING_H
#define STORE_SPAWNING_H

#include "store/column.h"

static inline bool store_has_room(const store *store) {
    return !slots_empty(&store->free) && store->head.next_uid <= MAX_UID;
}

/* The handle that the next entity will have, in a store that has room. */
static inline kin_entity store_next_entity(store *store) {
    return (kin_entity){store->head.next_uid << KIN_SLOT_BITS_ | slots_smallest(&store->free)};
}

static inline void store_occupy(store *store, kin_entity entity, uint32_t proto) {
    uint32_t slot = kin_slot(entity);
    slots_take(&store->free, slot);
    store->head.slots[slot] = (entity.bits - slot) | proto;
    store->count++;
    store->head.changes++;
}

/* The row of a prototype whose spawn needs no memory, copy, kit or hook; else NULL. */
static inline const row *store_primed_row(const store *store, kin_proto proto) {
    if (!proto.bits || proto.bits >= store->protos.count) return NULL;
    const row *row = store->protos.at[proto.bits].shown;
    return row && row->primed && !store->events && store_has_room(store) ? row : NULL;
}

/* store_spawn(), given such a row. It cannot fail. */
static inline kin_entity store_spawn_primed(store *store, kin_proto proto, const row *row) {
    kin_entity entity = store_next_entity(store);
    uint32_t slot = kin_slot(entity);
    store_occupy(store, entity, proto.bits);
    store->head.next_uid++;
    ROW_EACH (entry, row) column_block(store, entry->component, slot)->has |= bit_of(slot);
    return entity;
}

#endif
