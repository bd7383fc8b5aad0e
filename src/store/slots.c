#include "store/slots.h"

static size_t groups_for(size_t limit) {
    return (limit + SLOTS_PER_GROUP - 1) / SLOTS_PER_GROUP;
}

bool slots_extend(heap *heap, free_slots *set, size_t old_limit, size_t limit) {
    uint64_t *groups =
        heap_extend(heap, set->groups, groups_for(old_limit), groups_for(limit), sizeof *groups);
    if (!groups) return false;
    set->groups = groups;
    uint64_t *blocks = heap_resize(heap, set->blocks, limit / 64, sizeof *blocks);
    if (!blocks) return false;
    set->blocks = blocks;

    for (size_t slot = old_limit; slot < limit; slot += 64) {
        blocks[slot / 64] = UINT64_MAX;
        slots_give(set, (uint32_t)slot);
    }
    return true;
}

void slots_free(heap *heap, free_slots *set) {
    heap_free(heap, set->groups);
    heap_free(heap, set->blocks);
}
