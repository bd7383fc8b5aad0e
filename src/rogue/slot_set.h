/* A set of slots that costs memory for the blocks that it touches. A zeroed set is empty. */
#ifndef ROGUE_SLOT_SET_H
#define ROGUE_SLOT_SET_H

#include "base/vec.h"

/* In order of `base`. A block that becomes empty stays until room is needed. */
typedef VEC(kin_slots_) slot_set;

/* False if memory runs out. */
INTERNAL bool slot_set_add(heap *heap, slot_set *set, uint32_t slot);

/* The slot is in the set. */
INTERNAL void slot_set_remove(slot_set *set, uint32_t slot);

/* The first block from `base` on that is not empty, or NULL. */
INTERNAL const kin_slots_ *slot_set_from(const slot_set *set, size_t base);

#endif
