/* A store that is another's equal, byte for byte, and goes its own way from then on. */
#ifndef STORE_DUPLICATE_H
#define STORE_DUPLICATE_H

#include "base/duplicate.h"
#include "store/store.h"

/* Makes a store that has been copied bit for bit own its memory, as base/duplicate.h describes. Its
 * interner is a copy of the original's. It shares rows, which count their users; and what only a
 * load changes: the schema, the arena, and each prototype's `edits` and `mixins`. */
INTERNAL void store_duplicate(store *store, report *report, interner *interner);

/* Lets go of the latter, which another store is to free. Only store_free() may follow. */
INTERNAL void store_disown(store *store);

/* The part of store_duplicate() that is about `mixers`, which comes after the prototypes. */
INTERNAL void mixers_duplicate(store *store);

#endif
