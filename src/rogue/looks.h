/* Pools of looks, the deal, and what the player knows. A zeroed struct is empty. */
#ifndef ROGUE_LOOKS_H
#define ROGUE_LOOKS_H

#include "store/store.h"

struct state;

enum { MAX_LABEL_WORDS = 8, MAX_SYLLABLE_SIZE = 64 };

/* How to make up names such as "scroll of ZARMOK ULE". */
typedef struct name_recipe {
    kin_text text, plural; /* with {} where the label goes */
    uint32_t words;        /* in a label; 0 if the pool generates nothing */
    VEC(kin_text) syllables;
} name_recipe;

typedef struct pool_look {
    edit_list edits;   /* as it was first written, which is all that a deal goes by */
    edit_list patched; /* what is worn, if `is_patched` */
    bool is_patched;
    kin_text id;
    uint32_t wearer;  /* the prototype that it is fixed for; or 0, if it is to be dealt */
    uint32_t same_id; /* another look with its id: the index plus one, or 0 */
    position at;
} pool_look;

static inline const edit_list *look_as_patched(const pool_look *look) {
    return look->is_patched ? &look->patched : &look->edits;
}

typedef struct look_pool {
    uint32_t of; /* its members' ancestor; 0 while the pool is blank */
    VEC(pool_look) looks;
    hashmap by_id;     /* the first of those with it, which is the listed one if there is one */
    hashmap by_wearer; /* the fixed ones */
    name_recipe recipe;
    index_vec reveals;
    position at;
    bool sound; /* it has been read, with no error */
} look_pool;

typedef struct looks {
    names pool_ids;
    VEC(look_pool) pools;
    index_vec discoveries; /* the known prototypes, in the order they were identified */
    arena arena;
} looks;

/* Adds a blank pool with a new id, and returns its number or NOT_FOUND. */
INTERNAL uint32_t looks_add_pool(struct state *state, const char *id, position at);

/* Adds a look with no edits, which lasts until the next is added. NULL if memory runs out. */
INTERNAL pool_look *pool_add_look(heap *heap, look_pool *pool, uint32_t wearer, position at);

/* Gives a look of the pool its first id. False if memory runs out. */
INTERNAL bool pool_name_look(heap *heap, look_pool *pool, pool_look *look, kin_text id);

/* With the prototypes of packs alone resolved, reports all that would spoil a deal under any seed.
 * A save need not pass: its deal is done, and it may hold prototypes that its packs have lost. */
INTERNAL bool looks_check(struct state *state);

/* Dresses the prototypes whose looks are fixed, and takes them out of `wearers`. Each of the rest
 * gets the pool's look with its look's id, or else the id of an equal look. */
INTERNAL bool looks_update(struct state *state, uint32_t pool, index_vec *wearers, bool *changed);

/* Updates the looks that are worn, and gives each member of a pool that has none an unused one; the
 * caller then resolves. `dealt` becomes true if any prototype changed. After a failure the state is
 * fit only to be freed. */
INTERNAL bool looks_deal(struct state *state, bool *dealt);

/* Gives a prototype that has no look an empty one, from the pool with this id, for the caller to
 * fill. NULL if memory runs out. */
INTERNAL look *look_attach(struct state *state, uint32_t proto, const char *pool_id);

/* Makes a look reveal what its pool does. False if memory runs out. */
INTERNAL bool look_follow_pool(heap *heap, look *look, const look_pool *pool);

/* The Name.text that a look sets, or "". */
INTERNAL kin_text look_name(const edit_list *edits);

/* Marks the look that a prototype shows as known, if there is one and it is not, without resolving.
 * `undo->wearer` is then the prototype to refresh, or 0. False if memory runs out. */
typedef struct look_undo {
    uint32_t wearer;
    kin_text called;
} look_undo;
INTERNAL bool look_reveal(struct state *state, uint32_t proto, look_undo *undo);
INTERNAL void look_conceal(struct state *state, const look_undo *undo);

/* Makes the look that a prototype shows unknown and nameless, if there is one, and resolves. */
INTERNAL bool look_forget(struct state *state, uint32_t proto);

/* Marks what the pools refer to; the store marks the looks that are dealt. */
INTERNAL void looks_mark(const struct state *state);
INTERNAL void looks_free(heap *heap, looks *looks);

#endif
