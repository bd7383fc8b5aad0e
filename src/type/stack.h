/* Applying many edits to one value as if they were one: no number is held at the edge of its type
 * until the last edit of it has applied. */
#ifndef TYPE_STACK_H
#define TYPE_STACK_H

#include "type/edit.h"

typedef struct stacked_edit {
    const edit *edit;
    uint32_t times; /* that it applies, in a row */
    uint32_t count; /* the "{n}" of its wraps, which apply once; 0 leaves them out */
    uint32_t owner; /* for the caller */
    uint32_t key;   /* likewise */
} stacked_edit;

typedef struct edit_stack {
    const stacked_edit *at;
    uint32_t count;
} edit_stack;

/* None of the edits is a REMOVE, and one that `resets` goes back to `initial`. One that does not
 * suit the value is passed over. Text that differs from its twin in `origin`, unless that is NULL,
 * is not wrapped. It does not look at bounds. False if memory runs out. */
INTERNAL bool stack_apply(const value_context *context, edit_stack stack, const type *type,
                          const void *initial, const void *origin, void *value);

/* A sort_order, by `key`. */
INTERNAL int stacked_order(const void *user, const void *a, const void *b);

/* Takes from the front of a stack that is not empty the edits that have one `key`. */
static inline edit_stack stack_take_key(edit_stack *stack) {
    edit_stack taken = {stack->at, 1};
    while (taken.count < stack->count && taken.at[taken.count].key == taken.at->key) taken.count++;
    *stack = (edit_stack){stack->at + taken.count, stack->count - taken.count};
    return taken;
}

#endif
