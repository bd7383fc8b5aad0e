/* Names that find entities again. A zeroed set is empty. A dead entity's label finds none. */
#ifndef ROGUE_LABELS_H
#define ROGUE_LABELS_H

#include "store/store.h"

typedef struct labels {
    names names;
    VEC(kin_entity) entities;
    arena arena;
    uint32_t writes; /* by the game, since the dead were last counted */
} labels;

/* The label's index in `entities`, where a new one holds none and so cannot be seen. NOT_FOUND if
 * memory runs out. */
INTERNAL uint32_t labels_entry(heap *heap, labels *labels, const char *label);

/* Copies those whose entities exist in `store` to an empty set. */
INTERNAL bool labels_copy(heap *heap, labels *to, const labels *from, const store *store);

/* Frees those that find nothing, if they are more than half. Indices end. */
INTERNAL bool labels_prune(labels *labels, const store *store);

INTERNAL void labels_free(heap *heap, labels *labels);

#endif
