/* A *lineup*: whose edits make a prototype, and in what order. */
#ifndef STORE_LINEUP_H
#define STORE_LINEUP_H

#include "store/checkpoints.h"

/* A prototype on a search's stack, and the next of its links to follow. */
struct visit {
    uint32_t number, next;
    bool through_parent;
};

/* Scratch space, to reuse from one prototype to the next. A zeroed struct is empty. */
typedef struct lineup {
    index_vec owners;
    VEC(bool) through_parent; /* for each of those: whether the way to it led up to a parent */
    index_vec leaders; /* the places in `owners` of those that lead: see store/checkpoints.h */
    /* By prototype: the latest listing that has it, and the latest `heritage` that has it. */
    struct {
        uint32_t listed, inherited;
    } * stamps;
    uint32_t stamp, stamp_count;
    uint32_t heritage, heir; /* the stamp of all that this prototype is made of */
    VEC(struct visit) stack;
} lineup;

/* Sets `owners` to the prototype's mixins, each once, at its first mention, depth first; and then
 * the prototype itself. A mixin's ancestors go before it, but for those that its parent has. */
INTERNAL bool lineup_list(lineup *lineup, const store *store, uint32_t number);

/* The same for one of many prototypes with mixins, whose links stay as they are meanwhile. It
 * leaves out what the checkpoint that it makes the `start` has applied. */
INTERNAL bool lineup_list_past(lineup *lineup, const store *store, uint32_t number,
                               checkpoints *checkpoints);

/* The same for the mixins of an entity of `parent`, one at a time after lineup_begin(). The mixin
 * itself is listed even if an earlier one brought it. */
INTERNAL bool lineup_begin(lineup *lineup, const store *store);
INTERNAL bool lineup_of_mixin(lineup *lineup, const store *store, uint32_t mixin, uint32_t parent);

/* Visits the groups of one prototype and its mixins, in order. */
INTERNAL bool lineup_visit(lineup *lineup, const store *store, uint32_t number,
                           group_visitor *visit, void *user);

INTERNAL void lineup_free(heap *heap, lineup *lineup);

/* Lists every prototype after its parent and mixins. It reports each cycle, and
 * if `cut`, removes the link to blame. False if memory runs out. */
INTERNAL bool protos_order(store *store, bool cut, index_vec *order);

/* Works out `mixed_in` for every prototype, as protos_order() does too. */
INTERNAL void protos_mark_mixins(store *store);

#endif
