/* Taking a slot. The commonest spawn only sets bits, and a call would be much of its cost. */
#ifndef STORE_SPAWNING_H
#define STORE_SPAWNING_H

#include "store/column.h"

/* If so, the smallest free slot is in an open page. */
static inline bool store_has_free_slot(const store *store) {
    return store_slots_taken(store) < store->first_closed && store->head.next_uid <= MAX_UID;
}

/* The handle that the next entity will have, in a store that has a free slot. */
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

/* Whether a spawn of this handle needs no memory, copy, kit or hook. */
static inline bool store_spawn_is_plain(const store *store, kin_proto proto) {
    uint64_t mask = store_mask(store, proto.bits);
    return mask && !(mask & store->hooked_mask) && store_has_free_slot(store);
}

/* store_spawn_plain() with a packed column, apart so that the rest needs few registers. */
INTERNAL kin_entity store_spawn_packed(store *store, kin_proto proto);

/* store_spawn() in that case. It cannot fail. */
static inline kin_entity store_spawn_plain(store *store, kin_proto proto) {
    uint64_t mask = store->head.masks[proto.bits];
    if (mask & store->packed_mask) return store_spawn_packed(store, proto);
    kin_entity entity = store_next_entity(store);
    uint32_t slot = kin_slot(entity);
    for (; mask; mask &= mask - 1) kin_give_(&store->head.columns[kin_lowest_bit_(mask)], slot);
    store_occupy(store, entity, proto.bits);
    store->head.next_uid++;
    return entity;
}

/* store_spawn(), by the plain way where that serves. */
static inline kin_entity store_spawn_quickly(store *store, kin_proto proto) {
    return store_spawn_is_plain(store, proto) ? store_spawn_plain(store, proto)
                                              : store_spawn(store, proto.bits);
}

#endif
