/* What a list of mixins does to the entities of one prototype: the edits of each leaf, in the order
 * in which they apply, and the row that they make of the prototype's. */
#ifndef STORE_MIXTURE_H
#define STORE_MIXTURE_H

#include "store/lineup.h"
#include "type/stack.h"

/* One mixin, and how many times it is mixed in. */
typedef struct dose {
    uint32_t mixin, times;
} dose;

/* All that sets one blend apart from another. The doses go by order, and then by id. */
typedef struct formula {
    dose *at;
    uint32_t count;
    uint32_t parent; /* or 0 */
    bool revealed;
} formula;

/* What the mixins do to one component. */
typedef struct effect {
    uint32_t component;
    uint32_t first, count; /* its `edits`, but for any that come after a last removal */
    uint32_t remover;      /* the mixin that removes it last of all, or 0 */
    uint32_t giver;        /* the first that adds or edits it, or 0 */
    bool removes;          /* it has a remover, and the kind can do without it */
} effect;

/* A prototype's own entities have a mixture too, with no effects and one row in both places. */
typedef struct mixture {
    row *row;
    const row *bare;         /* the prototype's */
    VEC(effect) effects;     /* in component order */
    VEC(stacked_edit) edits; /* each `key` is a leaf, in rising order, and each `owner` a mixin */
    edit_list groups;        /* what those point into: copies, since a failed edit moves the rest */
} mixture;

/* The row shares each value of `old`, which may be NULL, that is still right. False if memory runs
 * out; free the mixture either way. */
INTERNAL bool mixture_make(store *store, lineup *lineup, const formula *formula, const row *old,
                           mixture *mixture);
INTERNAL void mixture_free(heap *heap, mixture *mixture);

/* NULL if the mixins leave the component alone. */
static inline const effect *mixture_effect(const mixture *mixture, uint32_t component) {
    VEC_EACH (const effect, effect, &mixture->effects)
        if (effect->component == component) return effect;
    return NULL;
}

/* Takes NULL for the effect. */
static inline edit_stack effect_edits(const mixture *mixture, const effect *effect) {
    if (!effect || !effect->count) return (edit_stack){0};
    return (edit_stack){mixture->edits.at + effect->first, effect->count};
}

/* Takes the edits of one leaf, if there are any, from the front of those of an effect. */
static inline edit_stack edits_take_leaf(edit_stack *edits, uint32_t leaf) {
    return edits->count && edits->at->key == leaf ? stack_take_key(edits) : (edit_stack){0};
}

/* The context for mixing, which no budget limits. */
INTERNAL value_context mixture_context(const store *store);

/* Applies one leaf's edits to that leaf of a component's value, and holds the result to its bounds.
 * `origin` is a value of the component too, as for stack_apply(). False if memory runs out. */
INTERNAL bool mixture_apply(const value_context *context, edit_stack edits,
                            const component *component, const void *origin, void *value);

#endif
