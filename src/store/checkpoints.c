#include "store/checkpoints.h"

/* Past this, in bytes, they are dropped: under many parents, few are used twice. */
enum { CHECKPOINT_ROOM_PER_PROTO = 512, SIZE_OF_A_PLACE = 32 };

void checkpoints_begin(checkpoints *set, const store *store, uint32_t parent, bool quiet,
                       uint8_t doubt) {
    if (set->size / CHECKPOINT_ROOM_PER_PROTO > store->proto_count)
        checkpoints_free(store->heap, set);
    set->setting = ((uint64_t)parent << 8 | (uint64_t)doubt << 1 | quiet) << 32;
    set->start = (checkpoint){0};
}

bool checkpoints_start_at(checkpoints *set, uint32_t leader) {
    uint32_t found = hashmap_get(&set->by_leader, set->setting | leader);
    if (found != NOT_FOUND) set->start = set->all.at[found];
    return found != NOT_FOUND;
}

static uint64_t trunk_key(const checkpoint *on, uint32_t owner) {
    return (uint64_t)on->trunk << 32 | owner;
}

bool checkpoints_have(const checkpoints *set, uint32_t owner) {
    return set->start.row &&
           hashmap_get(&set->places, trunk_key(&set->start, owner)) < set->start.length;
}

bool checkpoints_can_extend(const checkpoints *set) {
    return !set->start.row || set->start.length == set->lengths.at[set->start.trunk];
}

bool checkpoints_extend(checkpoints *set, heap *heap, const uint32_t *owners, uint32_t count,
                        row *row, size_t size) {
    checkpoint *last = &set->start;
    if (!last->row) last->trunk = set->lengths.count;
    bool ok = last->row || vec_push(heap, &set->lengths, 0);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = hashmap_put(heap, &set->places, trunk_key(last, owners[i]), last->length++);
    last->row = row;
    if (!ok || !vec_push(heap, &set->all, *last)) {
        row_free(heap, row);
        return false;
    }
    set->lengths.at[last->trunk] = last->length;
    set->size += size + (size_t)count * SIZE_OF_A_PLACE;
    return hashmap_put(heap, &set->by_leader, set->setting | owners[count - 1], set->all.count - 1);
}

void checkpoints_free(heap *heap, checkpoints *set) {
    VEC_EACH (const checkpoint, each, &set->all) row_free(heap, each->row);
    vec_free(heap, &set->all);
    vec_free(heap, &set->lengths);
    hashmap_free(heap, &set->by_leader);
    hashmap_free(heap, &set->places);
    set->size = 0;
}
