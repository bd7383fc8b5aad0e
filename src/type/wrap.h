/* The relative edit of text: {"wrap": "+{n} flaming {}"}. */
#ifndef TYPE_WRAP_H
#define TYPE_WRAP_H

#include "type/ops.h"

INTERNAL const char *wrap_pattern(const interner *interner, const edit *edit);

/* Whether an edit is a wrap with "{n}", whose result depends on how often it is mixed in. */
INTERNAL bool wrap_counts(const interner *interner, const edit *edit);

/* The `read_edit`, `write_edit` and `apply` of text. */
INTERNAL bool wrap_read(reading *reading, const json_node *node, const type *type, const trail *at,
                        edit_list *edits);
INTERNAL void wrap_write(writing *writing, const type *type, const edit *edit);
INTERNAL bool wrap_apply(const editor *editor, const edit *edit, const type *type, const trail *at,
                         void *value);

#endif
