/* What the types with rows share: arrays, and the boxed lists, sets, maps and optionals. */
#ifndef TYPE_BOX_H
#define TYPE_BOX_H

#include "type/ops.h"

/* Two operations that serve every boxed type. */
INTERNAL children box_children(const interner *interner, const type *type, const void *value);
INTERNAL value_test box_check;

/* The most rows that keep to KIN_MAX_LIST and KIN_MAX_LIST_SIZE. */
static inline uint32_t box_limit(const type *type) {
    uint32_t by_size = KIN_MAX_LIST_SIZE / type->stride;
    return by_size < KIN_MAX_LIST ? by_size : KIN_MAX_LIST;
}

/* Rows on their way into a box. Start them with rows_begin(), and end with rows_free(). */
typedef struct rows {
    unsigned char *bytes;
    uint32_t count, stride;
    uint64_t few[4];
} rows;

/* Makes room for this many. False if memory runs out. */
INTERNAL bool rows_begin(heap *heap, rows *rows, const type *type, size_t most);
INTERNAL void rows_free(heap *heap, rows *rows);

/* Appends a copy of a row or, if `row` is NULL, one of defaults. Returns where it went. */
INTERNAL unsigned char *rows_add(rows *rows, const type *type, const void *row);

/* Makes `value` hold these rows, which it may reorder. False if memory runs out. */
INTERNAL bool box_store(const value_context *context, const type *type, void *rows, uint32_t count,
                        void *value);

/* box_store() for the result of an edit, which is held to the limits and the budget. */
INTERNAL bool box_store_edited(const editor *editor, const edit *edit, const type *type,
                               const trail *at, rows *rows, void *value);

/* The `convert` of a list, a set or an optional. */
INTERNAL bool box_convert(converter *converter, const conversion *plan, const void *old,
                          void *value);

/* ---- Keys: those of a map, and the elements of a set ----------------------------------------- */

/* Text and ids go by bytes, integers by size, and an enum as declared. */
INTERNAL int key_order(const value_context *context, const type *type, const void *a,
                       const void *b);

/* The row of a map or a set that has this key; or NOT_FOUND. */
INTERNAL uint32_t key_find(const value_context *context, children within, const void *key);

/* key_find() for a key given as a word. It writes nothing, and so suits a call that only reads. */
INTERNAL uint32_t key_find_word(const value_context *context, children within, const char *word);

/* The `settle` and `check` of both. Of equal keys the last stays, unless its value is null. */
INTERNAL uint32_t keys_settle(const value_context *context, const type *type, void *rows,
                              uint32_t count);
INTERNAL value_test keys_check;

/* Reads a key from the text of a member's name, or of a path. */
INTERNAL bool key_read(reading *reading, const char *word, position at, const type *type,
                       const trail *map, uint64_t *key);

/* A key as an edit's 32 bits, and back. A wider one is interned, so packing can run out of memory.
 */
INTERNAL bool key_pack(interner *interner, const type *type, const void *key, uint32_t *packed);
INTERNAL uint64_t key_unpack(const interner *interner, const type *type, uint32_t packed);

#endif
