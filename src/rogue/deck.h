/* The looks that a pool has left to deal, shuffled.
 *
 * A deck gives, in turn: the listed looks that nothing wears; generated ones; and last, listed
 * looks that nothing wears but whose name is worn. Looks are told apart, and sorted before the
 * shuffle, by content, so that the order of files, looks and keys has no bearing on a deal. Nor do
 * ids, the patches of looks, or fixed looks. */
#ifndef ROGUE_DECK_H
#define ROGUE_DECK_H

#include "rogue/namer.h"
#include "rogue/state.h"

typedef struct card {
    const pool_look *look;
    const char *content;
    bool namesake; /* a look that is worn has its name */
} card;

typedef struct deck {
    const store *store;
    stream dice;
    VEC(card) cards; /* namesakes last */
    uint32_t next;
    hashmap seen;       /* the contents of the looks that are worn or listed, by handle */
    hashmap used_names; /* their names */
    namer namer;
} deck;

/* Text that is the same for looks that make the same edits. Zero if memory runs out. */
INTERNAL kin_text look_content(const store *store, const edit_list *edits);

/* The deck of pool `number`, less what `wearers` wear. After a failure it can still be freed. */
INTERNAL bool deck_open(deck *deck, const state *state, uint32_t number, const index_vec *wearers);

/* Gives an empty look the next one's edits and id. False if there is none, or if memory runs out.
 */
INTERNAL bool deck_draw(deck *deck, look *look);

INTERNAL void deck_free(deck *deck);

#endif
