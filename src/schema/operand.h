/* What the operands of edits hold, for the code that makes, applies and converts them. */
#ifndef SCHEMA_OPERAND_H
#define SCHEMA_OPERAND_H

#include "schema/edit.h"

/* The operand of an ADJUST. A part that is left out has the value that changes nothing: a scale of
 * 1, and an `add` of -0.0. */
typedef struct adjustment {
    double scale, add;
    uint64_t magnitude; /* of `add`, exactly, if it is whole and 64 bits hold it; else 0 */
} adjustment;

static inline bool adds_whole(const adjustment *change) {
    return change->magnitude != 0 || change->add == 0;
}

INTERNAL adjustment edit_adjustment(const interner *interner, const edit *edit);

static inline const leaf *edit_leaf(const schema *schema, const edit *edit) {
    return &schema->components.at[edit->component].leaves[edit->leaf];
}

/* The value of a SET, whose leaf has this type. */
INTERNAL const void *edit_value(const interner *interner, const type *type, const edit *edit);

/* Makes `edit` a SET of this value. False if memory runs out. */
INTERNAL bool edit_set_value(interner *interner, const type *type, const void *value, edit *edit);

/* Whether a list's elements have a field that would be taken for this key of a splice. */
INTERNAL bool list_has_field(const type *list, const char *key);

/* If the last group, whose head is at `head`, sets Name.text and not Name.plural, makes it clear
 * the plural. False if memory runs out. */
INTERNAL bool edits_clear_plural(heap *heap, edit_list *edits, uint32_t head);

/* edits_read() for a node that gives only a part of the component, or all of it. */
INTERNAL void edits_read_part(reading *reading, const field_ref *part, const char *what,
                              const json_node *node, edit_list *edits);

#endif
