/* Working out one prototype's values from its edits, and judging them. A function that returns
 * false or NULL ran out of memory or budget; errors in the data are reported, and the work goes on.
 */
#ifndef STORE_DRAFT_H
#define STORE_DRAFT_H

#include "store/lineup.h"

/* Whose edits to warn of. Those from files have had their warning once the files are loaded. */
typedef enum warn_of { WARN_OF_NONE, WARN_OF_PLAY, WARN_OF_ALL } warn_of;

typedef struct draft_entry {
    uint32_t component;
    uint32_t offset;    /* in `values`; NOT_FOUND until an edit needs a copy there */
    const void *shared; /* a row's value, which stands for that copy; or NULL */
    bool present;
    bool misread; /* as in a row */
} draft_entry;

/* The last edit to shape one leaf; or, with no leaf, one component. */
typedef struct culprit {
    uint32_t component, leaf;
    const edit *edit;
    uint32_t owner;
    bool after_removal;
} culprit;

/* Scratch space, to reuse from one prototype to the next. */
typedef struct draft {
    store *store;
    value_context context;
    warn_of warn_of;
    lineup lineup;

    uint32_t number;
    uint32_t kind, kit, disguised; /* these five are as in a row */
    uint8_t doubt;
    bool has_errors;
    bool quiet;               /* note errors in `has_errors`, and do not report them */
    VEC(draft_entry) entries; /* in component order */
    buffer values;
    size_t allocated; /* the bytes of the rows and values that it has made, and not yet charged */
    uint32_t stops_before_play;

    /* If no edit or link changes while it lasts, it keeps what spares it going down a chain again.
     */
    bool remembers;
    checkpoints checkpoints;
    hashmap drafted_aloud; /* a set of prototypes */
    VEC(culprit) culprits;
    hashmap culprit_places; /* from a prototype, a component and a leaf to one of those */
} draft;

/* Whether its edits are judged only where it is mixed in. Play may mix in any abstract prototype,
 * but one whose parent can be spawned has real values to be judged by. */
static inline bool proto_may_be_mixin(const proto *protos, const proto *proto) {
    return proto->abstract && (!proto->parent || proto->mixed_in || protos[proto->parent].abstract);
}

INTERNAL void draft_init(draft *draft, store *store, warn_of warn_of);
INTERNAL void draft_free(draft *draft);

/* Drafts a prototype's truth. Its parent and mixins are resolved. */
INTERNAL bool draft_truth(draft *draft, uint32_t number);

/* The same, from its present truth and one more group; and without its own edits from play. */
INTERNAL bool draft_truth_after(draft *draft, uint32_t number, const edit *latest);
INTERNAL bool draft_before_play(draft *draft, uint32_t number);

/* Charges the budget for the rows made so far, and reports if it runs out. */
INTERNAL bool draft_charge(draft *draft);

/* Starts from a truth that is resolved already. */
INTERNAL bool draft_resume(draft *draft, uint32_t number);

/* Adds a look's edits, but for the components in `lifted`, which may be NULL, and Name if asked. */
INTERNAL bool draft_look(draft *draft, const edit_list *edits, const index_vec *lifted,
                         bool lift_name);

/* The draft as a new row, which must outlast the work on this prototype. It shares each value of
 * `old`, which may be NULL, that is still right. */
INTERNAL row *draft_row(draft *draft, const row *old);

/* NULL if the draft has none. */
INTERNAL const unsigned char *draft_value(const draft *draft, uint32_t component);

/* Reports what breaks the bounds or the kind of a spawnable prototype. `look` is the batch just
 * added, or NULL for the truth. */
INTERNAL void draft_judge(draft *draft, const edit_list *look);

/* Reports an error in one edit, once however many prototypes the edit reaches. */
INTERNAL void draft_blame(draft *draft, severity severity, uint32_t owner, position at,
                          const char *text);

/* Whether an earlier error explains what has gone wrong with a component, whose value may be
 * `misread`. `cause` is the edit at fault, or NULL if there is none. See type/follow_on.h. */
INTERNAL bool is_follow_on(const draft *draft, bool misread, const edit *cause);

#endif
