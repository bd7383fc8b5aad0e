/* What lies under the value of an owned component that mixins edit.
 *
 * The game writes to a component through a pointer, unseen. So a ledger notes what the entity was
 * last given, and the next change of mixins finds the game's writes by comparing. Most such
 * components have no ledger, because it would say only what the two rows of their mixture do. */
#ifndef STORE_LEDGER_H
#define STORE_LEDGER_H

#include "store/mixers.h"

/* Each is a whole value of the component. In a leaf that no mixin edits, all are the same. */
enum {
    LEDGER_BARE,
    LEDGER_ORIGIN, /* text in the bare value that differs from this is the entity's own */
    LEDGER_RESULT, /* of the mixins, held */
    LEDGER_FROM,   /* the last edit is the change from this */
    LEDGER_TO,     /* to this */
    LEDGER_SHOWN,  /* the result and the last edit, held */
    LEDGER_VALUES
};

/* What is to become of the component, once a ledger has been revised. */
typedef enum ledger_fate { FATE_NEEDS_LEDGER, FATE_NEEDS_NONE, FATE_GOES } ledger_fate;

typedef struct ledger {
    struct ledger *next;
    uint32_t slot, component;
    uint32_t stride; /* from one value to the next */
    ownership how;
    ledger_fate fate;
    bool given;       /* only mixins give the component, so its bare value starts as the default */
    bool hidden;      /* a mixin removes it, so it is here alone */
    bool overrules;   /* the game has set it since a mixin removed it */
    bool touches;     /* some leaf is touched */
    uint64_t bytes[]; /* the values, and then by leaf whether it is touched */
} ledger;

static inline unsigned char *ledger_value(ledger *ledger, int which) {
    return (unsigned char *)ledger->bytes + (size_t)which * ledger->stride;
}

/* Copies one whole value to those from `first` to `last`. */
static inline void ledger_fill(ledger *ledger, size_t first, size_t last, size_t from) {
    size_t words = ledger->stride / sizeof *ledger->bytes;
    for (size_t i = 0; i < words; i++)
        for (size_t which = first; which <= last; which++)
            ledger->bytes[which * words + i] = ledger->bytes[from * words + i];
}

static inline bool *ledger_touched(ledger *ledger) {
    return (bool *)ledger_value(ledger, LEDGER_VALUES);
}

/* Whether two values agree in a leaf. */
INTERNAL bool ledger_agrees(const store *store, ledger *ledger, const leaf *leaf, int a, int b);

/* ---- Those that entities keep ---------------------------------------------------------------- */

/* NULL if it keeps none. */
INTERNAL ledger *ledger_find(const store *store, uint32_t slot, uint32_t component);

/* The same for a component that the entity lacks only because a mixin removes it. */
INTERNAL ledger *ledger_find_hidden(const store *store, uint32_t slot, uint32_t component);

/* The entity has an annex, and no other ledger of that component. */
INTERNAL void ledger_keep(store *store, ledger *ledger);
INTERNAL void ledger_drop(store *store, uint32_t slot, uint32_t component);

/* ---- Loose ones, in a store that has `mixers`. NULL or false means that memory ran out. ---- */

/* One whose values are all this one. */
INTERNAL ledger *ledger_new(const store *store, uint32_t slot, uint32_t component,
                            const void *value);
INTERNAL ledger *ledger_copy(const store *store, uint32_t slot, const ledger *original);
INTERNAL void ledger_free(const store *store, ledger *ledger);

/* How things stand with a component that the entity owns or has hidden, the game's writes included.
 * `mixture` is the entity's. */
INTERNAL ledger *ledger_open(const store *store, uint32_t slot, uint32_t number,
                             const mixture *mixture);

/* Undoes what opening has noted of the leaves that these edits leave alone. */
INTERNAL void ledger_forget_origins(const store *store, ledger *ledger, edit_stack edits);

/* Lets the bare value of a copy follow what it inherits, as identifying does. `now` may be NULL. */
INTERNAL void ledger_follow(const store *store, ledger *ledger, const void *old, const void *now);

/* Works out again each leaf whose result differs under a new mixture, and sets the fate. */
INTERNAL bool ledger_revise(const store *store, ledger *ledger, const mixture *mixture);

/* Whether the entity can do without an opened or revised ledger. */
INTERNAL bool ledger_is_implied(const store *store, ledger *ledger, const mixture *mixture);

/* Copies out the bare value of a component. False if the entity would have none. It allocates
 * nothing. */
INTERNAL bool store_read_bare(const store *store, uint32_t slot, uint32_t number, void *value);

#endif
