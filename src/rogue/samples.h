/* A few prototypes that stand for many, when edits are tried as packs load. If an edit of a number
 * suits the lowest value and the highest, it suits all between. */
#ifndef ROGUE_SAMPLES_H
#define ROGUE_SAMPLES_H

#include "store/store.h"

/* What an edit may depend on: a leaf of a component; or, if `leaf` is NOT_FOUND, the prototype's
 * kind and whether it has the component. */
typedef struct aspect {
    uint32_t component, leaf;
} aspect;

/* Leaves the low 33 bits for the caller. */
static inline uint64_t aspect_key(aspect aspect) {
    return ((uint64_t)aspect.component * (KIN_MAX_FIELDS + 1) + (uint32_t)(aspect.leaf + 1)) << 33;
}

/* Loops over the edits of a group whose result depends on an aspect: aspect_of(head, change). */
#define DEPENDENT_EACH(change, head)                                    \
    for (const struct edit *change = (head); change < edit_after(head); \
         change = change == (head) ? change + 1 : edit_after(change))   \
        if (change->op != EDIT_SET && change->op != EDIT_ROLL)

static inline aspect aspect_of(const edit *head, const edit *change) {
    return (aspect){head->key, change == head ? NOT_FOUND : change->key};
}

/* A zeroed one is empty. */
typedef struct samples {
    hashmap known; /* from the caller's keys to places in `lists` */
    VEC(index_vec) lists;
} samples;

/* Adds a list of those resolved prototypes that stand for all of these, and returns its place; or
 * NOT_FOUND if memory runs out. */
INTERNAL uint32_t samples_add(samples *samples, const store *store, aspect aspect,
                              const index_vec *protos);

INTERNAL void samples_free(heap *heap, samples *samples);

#endif
