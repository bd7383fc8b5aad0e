/* Prototypes: batches of edits, and the rows of values that they resolve to. A prototype's number
 * is its kin_proto.bits. */
#ifndef STORE_PROTO_H
#define STORE_PROTO_H

#include "schema/group.h"
#include "store/id_order.h"
#include "store/kit_links.h"
#include "store/lineage.h"
#include "store/row.h"

struct store;

/* The last batch of a disguised prototype. Its edits of Name start from the defaults. */
typedef struct look {
    edit_list edits;
    index_vec reveals; /* the components whose edits are lifted once it is known */
    kin_text pool, called;
    kin_text id; /* in its pool; or "" */
    bool known;
} look;

/* What play has made of a prototype's availability: see rogue/availability.h. */
typedef enum supply { SUPPLY_AS_IN_DATA, SUPPLY_ALLOWED, SUPPLY_BANNED, SUPPLY_SPENT } supply;

typedef struct proto {
    row *truth;          /* what descendants inherit */
    row *shown;          /* what entities inherit: the truth itself, unless it wears a look */
    look *look;          /* dealt to this one; owned */
    struct blend *blend; /* if it is one, and then it has only `shown` and `parent` besides */

    edit_list edits; /* from files: its own, then its patches' */
    edit_list play;  /* made during play */
    index_vec mixins;
    entry_removals kit_removals;
    position at;
    uint32_t parent;    /* see lineage_set_parent() */
    uint32_t kind, kit; /* declared here; as in a row */
    int32_t order;      /* among an entity's mixins */
    bool secret;        /* as one of those, it edits Name only once the entity is revealed */
    bool edits_kit;     /* `kit` is added to the one that it inherits, less `kit_removals` */
    bool anew;          /* a pack has given it an id that an earlier pack retired */
    bool abstract;
    bool unavailable, unique; /* as the data says */
    uint8_t supply;
    bool made;       /* during play, and in no file */
    bool reparented; /* during play */

    uint8_t doubt;
    bool mixed_in; /* it is a mixin, or the ancestor of one */
    bool spawned;  /* it has, or once had, an entity */
    bool blended;  /* it is, or once was, the parent or a mixin of a blend */
    bool hidden;   /* its number is for blends, here and in each successor, and never gets an id */
    bool in_entry; /* a kit, a table or a map gives it, or once did */
    bool orphaned; /* as proto_is_orphaned(), once it has a depth */
    uint32_t depth, jump; /* see store/lineage.h; a root has depth 1, and a new prototype 0 */
    uint32_t first_child, previous_sibling, next_sibling;
} proto;

/* Whether a rename of its id is meant for some other prototype. */
static inline bool proto_outlives_renames(const proto *proto) {
    return proto->made || proto->anew;
}

INTERNAL bool proto_exists(const struct store *store, kin_proto proto);
INTERNAL const char *proto_id(const struct store *store, uint32_t number);

/* Adds a blank, unresolved prototype with a new id, as a number that is unused or as NOT_FOUND for
 * the id's retired number, or else the next. Returns the number, or 0 on failure. Pointers to
 * prototypes end. */
INTERNAL uint32_t proto_add(struct store *store, uint32_t number, const char *id);

/* Makes `store` the successor of `old`: it takes none of its numbers for a new id, and its retired
 * ids become those of `old`, and if asked those in use there, less any that it uses itself. */
INTERNAL bool protos_succeed(struct store *store, const struct store *old, bool retire_used);

/* Takes a number for a blend, or returns 0 on failure; and gives one back. */
INTERNAL uint32_t proto_take_spare(struct store *store);
INTERNAL void proto_spare(struct store *store, uint32_t number);

/* Frees the two rows of a prototype, which may be one. */
INTERNAL void proto_free_rows(heap *heap, row *truth, row *shown);
INTERNAL void proto_free(heap *heap, proto *proto);

/* The prototype whose look this one shows: itself, an ancestor if it was made during play, or 0. */
INTERNAL uint32_t proto_wearer(const struct store *store, uint32_t number);

/* ---- Resolving -------------------------------------------------------------------------------
 * Each of these reports every cycle, broken kind and value out of range. If there is none, it
 * replaces the rows, and brings the live entities and the hooks up to date; else nothing changes.
 */

/* Resolves every prototype; needed after a change to any parent or mixin. */
INTERNAL bool protos_resolve(struct store *store);

/* Gives a prototype another parent, and resolves what depends on that. If what the catalog can give
 * may have changed, `approve` must agree: it sees the new rows, before any entity does. */
INTERNAL bool protos_reparent(struct store *store, uint32_t number, uint32_t parent,
                              bool (*approve)(void *user), void *user);

/* Resolves what depends on one prototype's edits or look. It warns of edits made during play. */
INTERNAL bool protos_refresh(struct store *store, uint32_t number);

/* The same, where all that is new is one last group, or NULL. It need not replay the rest. */
INTERNAL bool protos_refresh_after(struct store *store, uint32_t number, const edit *latest);

/* protos_refresh() after identifying or forgetting, which reach the untouched leaves of copies. */
INTERNAL bool protos_refresh_look(struct store *store, uint32_t wearer);

/* Resolves every prototype of a store that has no entities yet, and goes on after errors: each
 * has a row afterwards, and any cycle is cut, so that further checks can run. It warns of all
 * edits, and returns false only if memory runs out. */
INTERNAL bool protos_resolve_new(struct store *store);

/* Reports what would be wrong if a resolved prototype wore these edits as its look. */
INTERNAL bool proto_try_look(struct store *store, uint32_t number, const edit_list *edits);

/* Calls `visit` for each group that makes a prototype's truth, in order, with whose it is. */
typedef void group_visitor(void *user, uint32_t owner, const edit *head, bool from_play);
INTERNAL bool proto_trace(const struct store *store, uint32_t number, group_visitor *visit,
                          void *user);

/* ---- Edits during play ----------------------------------------------------------------------- */

/* What is to take the place of a prototype's `play` from `start` on. The caller frees `tail`. */
typedef struct play_change {
    uint32_t start;
    edit_list tail;
    const edit *latest; /* unless NULL, the change is just as if this group came last */
} play_change;

/* These plan for one more group, and for no edits of a component. */
INTERNAL bool play_plan_group(struct store *store, uint32_t number, const edit *head,
                              play_change *change);
INTERNAL bool play_plan_revert(struct store *store, uint32_t number, uint32_t component,
                               play_change *change);

/* Makes the change, after which the caller refreshes. A second call undoes it, and cannot fail. */
INTERNAL bool play_swap(heap *heap, edit_list *play, play_change *change);

/* Takes back the latest proto_add(), which nothing refers to. */
INTERNAL void proto_retract(struct store *store, uint32_t number);

/* Enters a new prototype in its parent's children and in the order of ids, and resolves it. */
INTERNAL bool proto_introduce(struct store *store, uint32_t number);

#endif
