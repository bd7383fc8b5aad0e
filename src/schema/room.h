/* Working memory that stays on the stack while it is small. */
#ifndef SCHEMA_ROOM_H
#define SCHEMA_ROOM_H

#include "base/heap.h"

typedef struct room {
    void *large;
    uint64_t small[32];
} room;

/* `size` bytes, not cleared, aligned for any field type; or NULL. Call room_free() either way. */
static inline void *room_take(heap *heap, room *room, size_t size) {
    room->large = NULL;
    if (size <= sizeof room->small) return room->small;
    room->large = heap_resize(heap, NULL, size, 1);
    return room->large;
}

static inline void room_free(heap *heap, room *room) {
    if (room->large) heap_free(heap, room->large);
}

#endif
