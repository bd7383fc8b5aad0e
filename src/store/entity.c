/* An entity's life: spawning, copying, restoring and destroying. */
#include "store/inherit.h"
#include "store/remix.h"
#include "store/spawning.h"

#include <inttypes.h>

kin_entity store_find(const store *store, uint64_t uid) {
    /* Entity n took the smallest free slot, which cannot have been above n - 1. */
    for (size_t slot = uid < store->head.limit ? (size_t)uid : store->head.limit; slot-- > 0;)
        if (store->head.slots[slot] >> KIN_SLOT_BITS_ == uid)
            return store_entity_at(store, (uint32_t)slot);
    return KIN_NO_ENTITY;
}

COLD bool store_refuse_entity(store *store, kin_entity entity) {
    if (!entity.bits)
        return report_fail(store->report, KIN_ERR_DEAD, "wanted an entity, found a zero handle");
    return report_fail(store->report, KIN_ERR_DEAD, "entity @%" PRIu64 " is not alive%s",
                       kin_uid(entity),
                       store_slot_is_asleep(store, kin_slot(entity)) ? ", or is asleep" : "");
}

static COLD bool add_free_slots(store *store) {
    if (store->head.next_uid > MAX_UID)
        return report_fail(store->report, KIN_ERR_LIMIT, "every unique id has been used");
    if (store_slots_taken(store) == KIN_MAX_ENTITIES)
        return report_fail(store->report, KIN_ERR_LIMIT, "the world is full: it has %d entities",
                           KIN_MAX_ENTITIES);
    while (store_slots_taken(store) >= store->first_closed)
        if (!pages_open(store, store->first_closed)) return false;
    return true;
}

/* The handle that the next entity will have, or none. */
static kin_entity next_entity(store *store) {
    return store_has_free_slot(store) || add_free_slots(store) ? store_next_entity(store)
                                                               : KIN_NO_ENTITY;
}

static bool prepare_row(store *store, kin_entity entity, const row *row) {
    ROW_EACH (entry, row)
        if (!column_prepare(store, kin_slot(entity), entry) ||
            (store->events &&
             !events_announce(store->events, entity, entry->component, NULL, entry->value)))
            return false;
    return true;
}

static bool spawns_plainly(const proto *proto) {
    ROW_EACH (entry, proto->shown)
        if (entry->copied || entry->component >= KIN_MASKED_) return false;
    return !proto->shown->kit && !proto->unique && proto->shown->count;
}

static bool cover_mask(store *store, uint32_t proto) {
    kin_store_ *head = &store->head;
    if (proto < head->mask_count) return true;
    uint64_t *masks = heap_extend(store->heap, head->masks, head->mask_count,
                                  store->protos.capacity, sizeof *masks);
    if (!masks) return false;
    head->masks = masks;
    head->mask_count = store->protos.capacity;
    return true;
}

bool store_ready_proto(store *store, uint32_t proto) {
    if (store->protos.at[proto].spawned) return true;
    if (!cover_mask(store, proto) || !columns_cover_proto(store, proto)) return false;
    columns_point_at_proto(store, proto);
    return store->protos.at[proto].spawned = true;
}

kin_entity store_spawn(store *store, uint32_t proto) {
    kin_entity entity = next_entity(store);
    const row *row = store->protos.at[proto].shown;
    if (!entity.bits || !store_ready_proto(store, proto) || !prepare_row(store, entity, row))
        return KIN_NO_ENTITY;

    store_occupy(store, entity, proto);
    store->head.next_uid++;
    if (spawns_plainly(&store->protos.at[proto])) store->head.masks[proto] &= ~MASK_NOT_PLAIN;
    ROW_EACH (entry, row) column_inherit(store, kin_slot(entity), entry);
    return entity;
}

COLD kin_entity store_spawn_packed(store *store, kin_proto proto) {
    kin_entity entity = store_next_entity(store);
    uint32_t slot = kin_slot(entity);
    for (uint64_t mask = store->head.masks[proto.bits]; mask; mask &= mask - 1)
        column_give(store, (uint32_t)kin_lowest_bit_(mask), slot);
    store_occupy(store, entity, proto.bits);
    store->head.next_uid++;
    return entity;
}

static bool prepare_copy(store *to, kin_entity copy, const store *from, uint32_t slot,
                         uint32_t component) {
    if (!from->head.columns[component].limit) return true;
    ownership how = store_ownership(from, slot, component);
    const void *value = store_get(from, store_entity_at(from, slot), component);
    if (how == INHERITS && !value) return true;
    bool ready = how >= OWNS_COPIED ? column_place(to, component, kin_slot(copy)) != NULL
                                    : column_cover(to, component);
    return ready && touched_prepare_copy(to, kin_slot(copy), from, slot, component) &&
           events_announce(to->events, copy, component, NULL, value);
}

static void copy_component(store *to, uint32_t copy, const store *from, uint32_t slot,
                           uint32_t component) {
    if (!from->head.columns[component].limit) return;
    kin_block_ bits = *column_block(from, component, slot);
    if (bits.has & bit_of(slot)) column_give(to, component, copy);
    if (bits.set_or_removed & bit_of(slot))
        column_block(to, component, copy)->set_or_removed |= bit_of(copy);
    if (!(bits.own & bit_of(slot))) return;
    column_block(to, component, copy)->own |= bit_of(copy);
    memcpy(column_value(to, component, copy), column_value(from, component, slot),
           to->storages[component].size);
    touched_copy(to, copy, from, slot, component);
}

static bool copy_ledgers(store *to, uint32_t copy, const store *from, uint32_t slot) {
    const annex *annex = annex_find(from, slot);
    for (const ledger *kept = annex ? annex->ledgers : NULL; kept; kept = kept->next) {
        ledger *twin = annex_reserve(to, copy) ? ledger_copy(to, copy, kept) : NULL;
        if (!twin) return false;
        ledger_keep(to, twin);
    }
    return true;
}

kin_entity store_copy(store *to, const store *from, uint32_t slot, bool keep_handle) {
    kin_entity copy = keep_handle ? store_entity_at(from, slot) : next_entity(to);
    uint32_t count = from->head.column_count;
    if (!copy.bits || !pages_open(to, kin_slot(copy))) return KIN_NO_ENTITY;
    for (uint32_t i = 0; i < count; i++)
        if (!prepare_copy(to, copy, from, slot, i)) return KIN_NO_ENTITY;
    formula formula = store_formula(from, slot);
    uint32_t base = blend_acquire(to, &formula);
    if (base == NOT_FOUND) return KIN_NO_ENTITY;
    if (!copy_ledgers(to, kin_slot(copy), from, slot)) {
        mixers_vacate(to, kin_slot(copy), base);
        return KIN_NO_ENTITY;
    }

    store_occupy(to, copy, base);
    if (to->head.next_uid <= kin_uid(copy)) to->head.next_uid = kin_uid(copy) + 1;
    to->head.overrides[kin_slot(copy) / KIN_GROUP_] |= from->head.overrides[slot / KIN_GROUP_];
    for (uint32_t i = 0; i < count; i++) copy_component(to, kin_slot(copy), from, slot, i);
    return copy;
}

bool store_announce_destroy(store *store, uint32_t slot) {
    if (!store->events) return true;
    kin_entity entity = store_entity_at(store, slot);
    VEC_EACH (const listener, listener, &store->events->listeners)
        if (listener->hooks.lost &&
            !events_announce(store->events, entity, listener->component,
                             store_get(store, entity, listener->component), NULL))
            return false;
    return true;
}

/* Clears the slot in the columns that its group overrides, and forgets those now unused. */
static void clear_overrides(store *store, uint32_t slot) {
    uint64_t *overrides = &store->head.overrides[slot / KIN_GROUP_], in_use = 0;
    uint64_t group = (bit_of(KIN_GROUP_) - 1) << (slot % KIN_BLOCK_ - slot % KIN_GROUP_);
    for (uint64_t bits = *overrides; bits; bits &= bits - 1)
        for (uint32_t i = (uint32_t)kin_lowest_bit_(bits); i < store->head.column_count; i += 64) {
            if (!store->head.columns[i].limit) continue;
            column_clear(store, i, slot);
            const kin_block_ *block = column_block(store, i, slot);
            if ((block->own | block->set_or_removed) & group) in_use |= bit_of(i);
        }
    *overrides = in_use;
}

static void clear_inherited(store *store, uint32_t slot) {
    uint32_t proto = store_base(store, slot);
    uint64_t mask = store_mask(store, proto);
    if (mask & MASK_NOT_PLAIN) mask = 0;
    if (!mask)
        ROW_EACH (entry, store->protos.at[proto].shown) column_clear(store, entry->component, slot);
    for (; mask; mask &= mask - 1) column_clear(store, (uint32_t)kin_lowest_bit_(mask), slot);
}

/* It visits only the columns that the entity can have bits in, however many the schema has. */
void store_destroy(store *store, uint32_t slot) {
    clear_overrides(store, slot);
    clear_inherited(store, slot);
    if (KIN_RARELY_(store->mixers)) mixers_vacate(store, slot, store_base(store, slot));
    store->head.slots[slot] = 0;
    slots_give(&store->free, slot);
    store->count--;
    store->head.changes++;
}

bool store_set_base(store *store, uint32_t slot, uint32_t base) {
    const row *old = store_row(store, slot), *row = store->protos.at[base].shown;
    if (!inherit_prepare(store, slot, old, row)) return false;
    inherit_commit(store, slot, old, row);
    store->head.slots[slot] = (store->head.slots[slot] & ~(uint64_t)KIN_SLOT_MASK_) | base;
    return true;
}

bool store_set_parent(store *store, uint32_t slot, uint32_t proto) {
    if (!store_blend(store, slot))
        return store_ready_proto(store, proto) && store_set_base(store, slot, proto);
    formula formula = store_formula(store, slot);
    formula.parent = proto;
    return remix_end(store, remix_plan(store, slot, &formula));
}

bool store_restore(store *store, kin_entity entity) {
    if (!pages_open(store, kin_slot(entity))) return false;
    store_occupy(store, entity, 0);
    return true;
}
