/* What a prototype resolves to: a row of components, whose values rows share.
 *
 * A value is a block of its own, which never changes and is freed with the last row that has it. So
 * a child costs only the components that it edits, and a pointer to a value outlasts any row. */
#ifndef STORE_ROW_H
#define STORE_ROW_H

#include "base/heap.h"

/* How much an earlier error has spoilt a prototype, so that one cause gives one message: it may
 * lack a component that it was meant to have, or all that it was meant to inherit. */
typedef enum doubt { DOUBT_NONE, DOUBT_MISREAD, DOUBT_ORPHANED } doubt;

typedef struct row {
    uint16_t count;
    uint16_t kind;      /* its number plus one, or 0 */
    uint32_t kit;       /* its number in the catalog plus one, or 0 */
    uint32_t disguised; /* the nearest prototype with a look, from this one up; or 0 */
    uint8_t doubt;
    bool has_errors; /* from a mixin whose edits fail alone, which matters only if it has a child */
    struct row_entry {
        const void *value;
        uint16_t component;
        bool copied;  /* its policy is `copy` */
        bool misread; /* an edit of it had an error, so the value is not what was meant */
    } entries[];      /* in component order */
} row;

#define ROW_EACH(entry, row)                                                                  \
    for (const struct row_entry *entry = (row)->entries, *entry##_end = entry + (row)->count; \
         entry < entry##_end; entry++)

/* NULL if the row has none. */
INTERNAL const struct row_entry *row_entry_of(const row *row, uint32_t component);
INTERNAL const void *row_find(const row *row, uint32_t component);

/* A value for one entry: a new copy of any bytes (NULL if memory runs out), or one more use of a
 * value that a row has. */
INTERNAL const void *row_value_new(heap *heap, const void *bytes, size_t size);
INTERNAL const void *row_value_share(const void *value);

/* An empty row with room for this many entries, and one user; NULL if memory runs out. */
INTERNAL row *row_new(heap *heap, size_t entries);

/* One user more, of a row that is finished; and one fewer. Both take NULL. */
INTERNAL void row_share(const row *row);
INTERNAL void row_free(heap *heap, row *row);

#endif
