/* A *blend* is the hidden prototype that entities share if they have one parent, the same mixins,
 * and are all revealed or all not. Its number stands in their slots, so that a get finds the mixed
 * value as it would any other. It has no id, and nothing outside the store sees it. */
#ifndef STORE_BLEND_H
#define STORE_BLEND_H

#include "store/mixture.h"

typedef struct blend {
    formula formula; /* whose doses follow */
    mixture mixture;
    uint64_t hash;
    uint32_t number;
    uint32_t users;     /* entities, planned changes, and places among the `recent` */
    struct blend *next; /* in its bucket */
    dose doses[];
} blend;

enum { RECENT_BLENDS = 8 };

/* A zeroed table is empty. */
typedef struct blends {
    blend **buckets;
    uint32_t count, bucket_count;
    /* The latest to be left with no entity stay a while: a bonus that comes and goes finds its
     * blend still there. */
    blend *recent[RECENT_BLENDS];
    uint32_t oldest;
    lineup lineup;
} blends;

#define BLENDS_EACH(item, table)                                              \
    for (uint32_t item##_i = 0; item##_i < (table)->bucket_count; item##_i++) \
        for (blend *item = (table)->buckets[item##_i]; item; item = item->next)

/* The number to put in the slot of an entity with this formula: a blend's, which gains a user, or
 * the parent's own if there is nothing to blend. NOT_FOUND on failure. Pointers to prototypes end.
 */
INTERNAL uint32_t blend_acquire(store *store, const formula *formula);

/* Gives such a number back. */
INTERNAL void blend_release(store *store, uint32_t number);

/* Frees the blends that no entity has. */
INTERNAL void blends_drop_recent(store *store);

INTERNAL void blends_free(heap *heap, blends *blends);

static inline const blend *store_blend(const store *store, uint32_t slot) {
    return store->protos.at[store_base(store, slot)].blend;
}

/* The doses are the blend's. */
static inline formula store_formula(const store *store, uint32_t slot) {
    const blend *blend = store_blend(store, slot);
    return blend ? blend->formula : (formula){.parent = store_base(store, slot)};
}

/* That of any number in a slot. `plain` is room for the mixture of a prototype that is no blend. */
static inline const mixture *mixture_of(const store *store, uint32_t number, mixture *plain) {
    const proto *proto = &store->protos.at[number];
    if (proto->blend) return &proto->blend->mixture;
    *plain = (mixture){.row = proto->shown, .bare = proto->shown};
    return plain;
}

#endif
