/* The set of free slots, which yields its smallest in a few steps. A zeroed set is empty. */
#ifndef STORE_SLOTS_H
#define STORE_SLOTS_H

#include "base/heap.h"

enum { SLOTS_PER_GROUP = 64 * 64, SLOTS_PER_REGION = 64 * SLOTS_PER_GROUP };

/* A tree of bits, 64 to a node: a bit is on if any beneath it is. */
typedef struct free_slots {
    uint64_t root;
    uint64_t regions[KIN_MAX_ENTITIES / SLOTS_PER_REGION];
    uint64_t *groups;
    uint64_t *blocks;
    size_t first_block; /* none before it has a free slot */
} free_slots;

/* Adds the slots from `old_limit` up to `limit`, both multiples of 64. */
INTERNAL bool slots_extend(heap *heap, free_slots *set, size_t old_limit, size_t limit);
INTERNAL void slots_free(heap *heap, free_slots *set);

static inline uint64_t bit_of(size_t index) {
    return (uint64_t)1 << index % 64;
}

/* The set is not empty. */
static inline uint32_t slots_smallest(free_slots *set) {
    if (!set->blocks[set->first_block]) {
        size_t region = kin_lowest_bit_(set->root);
        size_t group = region * 64 + kin_lowest_bit_(set->regions[region]);
        set->first_block = group * 64 + kin_lowest_bit_(set->groups[group]);
    }
    return (uint32_t)(set->first_block * 64 + kin_lowest_bit_(set->blocks[set->first_block]));
}

static inline void slots_take(free_slots *set, uint32_t slot) {
    if (set->blocks[slot / 64] &= ~bit_of(slot)) return;
    if (set->groups[slot / SLOTS_PER_GROUP] &= ~bit_of(slot / 64)) return;
    if (set->regions[slot / SLOTS_PER_REGION] &= ~bit_of(slot / SLOTS_PER_GROUP)) return;
    set->root &= ~bit_of(slot / SLOTS_PER_REGION);
}

static inline void slots_give(free_slots *set, uint32_t slot) {
    if (slot / 64 < set->first_block) set->first_block = slot / 64;
    set->blocks[slot / 64] |= bit_of(slot);
    set->groups[slot / SLOTS_PER_GROUP] |= bit_of(slot / 64);
    set->regions[slot / SLOTS_PER_REGION] |= bit_of(slot / SLOTS_PER_GROUP);
    set->root |= bit_of(slot / SLOTS_PER_REGION);
}

#endif
