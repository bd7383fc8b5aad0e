/* Names that find entities again. A zeroed set is empty. A dead entity's label finds none. */
#ifndef ROGUE_LABELS_H
#define ROGUE_LABELS_H

#include "base/arena.h"
#include "base/names.h"
#include "base/vec.h"

typedef struct labels {
    names names;
    VEC(kin_entity) entities;
    arena arena;
} labels;

/* The label's index in `entities`, where a new one holds none and so cannot be seen. NOT_FOUND if
 * memory runs out. */
INTERNAL uint32_t labels_entry(heap *heap, labels *labels, const char *label);

INTERNAL bool labels_copy(heap *heap, labels *to, const labels *from);
INTERNAL void labels_free(heap *heap, labels *labels);

#endif
