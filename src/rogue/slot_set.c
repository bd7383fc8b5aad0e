#include "rogue/slot_set.h"

#include "store/slots.h"

#include <string.h>

/* How many blocks lie wholly before the slot. */
static uint32_t blocks_before(const slot_set *set, size_t slot) {
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set->at[middle].base + KIN_BLOCK_ <= slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Drops the empty blocks, and leaves as much room again, so that this is seldom needed. */
static bool make_room_for_block(heap *heap, slot_set *set) {
    uint32_t kept = 0;
    VEC_EACH (const kin_slots_, block, set)
        if (block->bits) set->at[kept++] = *block;
    set->count = kept;
    return vec_reserve(heap, set, kept + 1);
}

static COLD bool insert_block(heap *heap, slot_set *set, uint32_t slot) {
    if (set->count == set->capacity && !make_room_for_block(heap, set)) return false;
    uint32_t index = blocks_before(set, slot);
    memmove(set->at + index + 1, set->at + index, (set->count++ - index) * sizeof *set->at);
    set->at[index] = (kin_slots_){slot - slot % KIN_BLOCK_, bit_of(slot)};
    return true;
}

bool slot_set_add(heap *heap, slot_set *set, uint32_t slot) {
    uint32_t index = blocks_before(set, slot);
    if (index == set->count || set->at[index].base > slot) return insert_block(heap, set, slot);
    set->at[index].bits |= bit_of(slot);
    return true;
}

void slot_set_remove(slot_set *set, uint32_t slot) {
    set->at[blocks_before(set, slot)].bits &= ~bit_of(slot);
}

const kin_slots_ *slot_set_from(const slot_set *set, size_t base) {
    for (uint32_t i = blocks_before(set, base); i < set->count; i++)
        if (set->at[i].bits) return &set->at[i];
    return NULL;
}
