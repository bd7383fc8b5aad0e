/* What deeply nested mixins make of a parent, kept while many prototypes are resolved, so that each
 * replays only the last few.
 *
 * A prototype's first mixin, that one's first, and so on, *lead*: nothing applies before them but
 * the parent, so what they make of it is the same for every prototype. A *checkpoint* is that row,
 * for one leader in every few. A *trunk* is the list of owners that a chain of checkpoints has
 * applied, and tells which of the later mixins have applied already. */
#ifndef STORE_CHECKPOINTS_H
#define STORE_CHECKPOINTS_H

#include "store/store.h"

enum { OWNERS_PER_CHECKPOINT = 32 };

typedef struct checkpoint {
    row *row;               /* NULL at the start, before any mixin */
    uint32_t trunk, length; /* it has applied that many of the trunk's owners */
} checkpoint;

/* A zeroed set is empty. */
typedef struct checkpoints {
    VEC(checkpoint) all;
    hashmap by_leader; /* from a `setting` and a mixin to a place in `all` */
    index_vec lengths; /* by trunk */
    hashmap places;    /* from a trunk and an owner to its place there */
    size_t size;       /* of all this, roughly */

    uint64_t setting; /* all else that the rows of the present prototype's leaders depend on */
    checkpoint start; /* of that prototype's owners */
} checkpoints;

/* Turns to a prototype with this parent, whose draft is so `quiet` and has this `doubt`. */
INTERNAL void checkpoints_begin(checkpoints *set, const store *store, uint32_t parent, bool quiet,
                                uint8_t doubt);

/* Makes a leader's checkpoint the `start`, if it has one. */
INTERNAL bool checkpoints_start_at(checkpoints *set, uint32_t leader);

/* Whether `start` has applied an owner; and whether more can be added to its trunk. */
INTERNAL bool checkpoints_have(const checkpoints *set, uint32_t owner);
INTERNAL bool checkpoints_can_extend(const checkpoints *set);

/* Adds a new `start`: the row of `size` bytes that some more owners have made, the last of them a
 * leader. It takes over the row. False if memory runs out. */
INTERNAL bool checkpoints_extend(checkpoints *set, heap *heap, const uint32_t *owners,
                                 uint32_t count, row *row, size_t size);

INTERNAL void checkpoints_free(heap *heap, checkpoints *set);

#endif
