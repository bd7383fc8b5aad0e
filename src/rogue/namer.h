/* Makes up distinct names from a recipe. A word is one to three syllables, and a label so many
 * words; every label is equally likely. */
#ifndef ROGUE_NAMER_H
#define ROGUE_NAMER_H

#include "rogue/looks.h"
#include "rogue/streams.h"

/* Start one as `{.heap = heap, .pool = pool, .recipe = recipe}`. */
typedef struct namer {
    heap *heap;
    interner *interner;
    const name_recipe *recipe;
    VEC(const char *) vocabulary; /* sorted and distinct; built on first use */
    uint64_t possible;            /* how many labels there are, or UINT64_MAX */
    hashmap given;                /* the texts so far, by handle */
    arena arena;
} namer;

/* A name that it has not given before. False if there is none, or if memory runs out. */
INTERNAL bool namer_next(namer *namer, stream *dice, Name *name);

INTERNAL void namer_free(namer *namer);

#endif
