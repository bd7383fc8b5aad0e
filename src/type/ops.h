/* The table of operations that each family of types fills. A new type is a tag in type.h, a row in
 * type.c, and a file with one of these. Only `read` and `write` are required. */
#ifndef TYPE_OPS_H
#define TYPE_OPS_H

#include "type/conversion.h"
#include "type/edit.h"
#include "type/walk.h"
#include "json/verbatim.h"

/* The keys of a declaration, beyond "type", "default", "doc" and "required", which suit any. */
typedef enum type_option {
    OPTION_OF = 1 << 0,
    OPTION_SIZE = 1 << 1,
    OPTION_VALUES = 1 << 2,
    OPTION_FIELDS = 1 << 3,
    OPTION_MIN = 1 << 4,
    OPTION_MAX = 1 << 5,
    OPTION_UNITS = 1 << 6,
    OPTION_KEY = 1 << 7,
    OPTION_CASES = 1 << 8,
    OPTION_TAG = 1 << 9,
    OPTION_OPEN = 1 << 10
} type_option;

/* How a path names what lies within a value. */
typedef enum addressing { PASSES_THROUGH, BY_FIELD, BY_INDEX, BY_KEY } addressing;

/* Holds the text of a value that has none of its own to point to. */
typedef struct short_text {
    char text[40];
} short_text;

typedef struct type_ops {
    unsigned options, needed_options;
    bool nullable; /* zero is written as null */
    addressing addressing;

    /* ---- Values. The game can write any bytes, so each of these is safe on wild ones. ---- */

    /* Reads a whole value over `value`, which holds the default. */
    bool (*read)(reading *reading, const json_node *node, const type *type, const trail *at,
                 void *value);
    void (*write)(writing *writing, const type *type, const void *value);
    /* The mirror of `write`, with no tree and no message. If it returns true, `read` would have
     * given the same. A boxed type has none, since its values must be charged for. */
    bool (*read_verbatim)(verbatim *text, const value_context *context, const type *type,
                          void *value);
    /* Whether the value itself, leaving aside its children, could be saved and read back; and
     * whether it keeps to its bounds. */
    value_test *check, *check_bounds;
    /* Orders two values whose bytes differ. Without it, their children or else their bytes do. */
    int (*compare)(const comparer *comparer, const type *type, const void *a, const void *b);

    children (*children)(const interner *interner, const type *type, const void *value);
    /* Puts rows that are about to be boxed into their one order, and returns how many stay. */
    uint32_t (*settle)(const value_context *context, const type *type, void *rows, uint32_t count);

    /* The value as a word, or NULL if it is wild; and back, exactly and with no message. */
    const char *(*spell)(const value_context *context, const type *type, const void *value,
                         short_text *space);
    bool (*parse)(const value_context *context, const type *type, const char *word, void *value);

    /* ---- Edits other than a SET. Without these, an edit is a whole value. ---- */

    /* Appends one edit, with all that is nested in it. */
    bool (*read_edit)(reading *reading, const json_node *node, const type *type, const trail *at,
                      edit_list *edits);
    void (*write_edit)(writing *writing, const type *type, const edit *edit);
    bool (*apply)(const editor *editor, const edit *edit, const type *type, const trail *at,
                  void *value);
    /* Appends the MERGE that turns one value into another. */
    bool (*subtract)(const value_context *context, const type *type, const void *from,
                     const void *to, edit_list *edits);

    /* Makes a value of this type from one of `plan->from`, if nothing is lost. */
    bool (*convert)(converter *converter, const conversion *plan, const void *old, void *value);
} type_ops;

INTERNAL const type_ops *bool_ops(void);
INTERNAL const type_ops *number_ops(void);
INTERNAL const type_ops *text_ops(void);
INTERNAL const type_ops *json_ops(void);
INTERNAL const type_ops *entity_ops(void);
INTERNAL const type_ops *proto_ops(void);
INTERNAL const type_ops *enum_ops(void);
INTERNAL const type_ops *record_ops(void);
INTERNAL const type_ops *array_ops(void);
INTERNAL const type_ops *list_ops(void);
INTERNAL const type_ops *set_ops(void);
INTERNAL const type_ops *map_ops(void);
INTERNAL const type_ops *optional_ops(void);
INTERNAL const type_ops *variant_ops(void);
INTERNAL const type_ops *dice_ops(void);
INTERNAL const type_ops *id_ops(void);

/* Whether the value is written as null. */
INTERNAL bool value_is_null(const type *type, const void *value);

/* How many levels the JSON in a `json` field has. */
INTERNAL uint32_t json_field_depth(const interner *interner, const void *value);

static inline bool value_read_verbatim(verbatim *text, const value_context *context,
                                       const type *type, void *value) {
    return type->ops->read_verbatim && type->ops->read_verbatim(text, context, type, value);
}

/* Operations that serve any type which can `spell` and `parse`. The first writes null for a value
 * that has no word. The last converts among enums, text, dice and ids. */
INTERNAL void write_spelt(writing *writing, const type *type, const void *value);
INTERNAL bool read_spelt_verbatim(verbatim *text, const value_context *context, const type *type,
                                  void *value);
INTERNAL bool convert_spelt(converter *converter, const conversion *plan, const void *old,
                            void *value);

#endif
