/* What is asleep. All that was within a root is one *block*: the text that a save would have for
 * it, and what the waking world must know of it. A zeroed set is empty. */
#ifndef ROGUE_BLOCKS_H
#define ROGUE_BLOCKS_H

#include "base/part.h"
#include "store/store.h"

#include <stdatomic.h>

struct state;

/* The prototypes that a block lists, which tell what changes can reach its sleepers. */
typedef enum block_list {
    BLOCK_MIXED,   /* of sleepers with mixins, and those mixins: any edit may be refused for them */
    BLOCK_COPIED,  /* of those with a copy of an inherited component, which identifying reaches */
    BLOCK_PARENTS, /* of every sleeper */
    BLOCK_LISTS
} block_list;

/* It never changes, so copies of a world share it. */
typedef struct block {
    atomic_uint users;
    kin_entity root;
    uint32_t count, cells; /* of its sleepers, and of their levels and the root's */
    index_vec slots;       /* in runs: the first slot, and the one after the last */
    index_vec protos[BLOCK_LISTS];
    VEC(kin_entity) sources; /* of its sleepers' mixins, where they lie outside it */
    part body;
} block;

typedef struct blocks {
    VEC(block *) all;    /* in no order; a root's link has its place here */
    VEC(block *) roused; /* awake for the length of one call */
    const block *waking; /* the one being read, which may speak of nothing outside itself */
    hashmap sources;     /* from an entity to how many blocks list it as a source */
    part index;          /* what a save folder says of them all; empty until one needs it */
} blocks;

#define BLOCK_EACH_SLOT(slot, block)                                                           \
    for (const uint32_t *slot##_run = (block)->slots.at;                                       \
         slot##_run && slot##_run < (block)->slots.at + (block)->slots.count; slot##_run += 2) \
        for (uint32_t slot = slot##_run[0]; slot < slot##_run[1]; slot++)

/* An empty block with one user; NULL if memory runs out. */
INTERNAL block *block_new(heap *heap, kin_entity root);
INTERNAL block *block_share(block *block);
/* Takes NULL. */
INTERNAL void block_release(heap *heap, block *block);

INTERNAL bool block_has_slot(const block *block, uint32_t slot);

static inline bool blocks_have_source(const blocks *blocks, kin_entity entity) {
    uint32_t count = blocks->sources.count ? hashmap_get(&blocks->sources, entity.bits) : 0;
    return count && count != NOT_FOUND;
}

/* The block of a sleeping root, or NULL. */
INTERNAL block *block_of(const struct state *state, kin_entity root);

/* Makes sure that blocks_add() has the memory that it needs. */
INTERNAL bool blocks_reserve(struct state *state, const block *block);

/* Takes over a block whose root is alive and empty, and whose slots are free, and keeps those slots
 * and cells for it. The second undoes that, and hands the block back. */
INTERNAL void blocks_add(struct state *state, block *block);
INTERNAL void blocks_remove(struct state *state, block *block);

/* Gives `to`, which has the same roots and numbers of prototypes, all the blocks of `from`. */
INTERNAL bool blocks_share(struct state *to, const struct state *from);

INTERNAL void blocks_free(heap *heap, blocks *blocks);

#endif
