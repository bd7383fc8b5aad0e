/* The relative edit of a list or a set: {"remove": [...], "append": [...]}. */
#ifndef TYPE_LIST_H
#define TYPE_LIST_H

#include "type/box.h"

/* Whether a node stands for a splice, rather than for elements. An empty object does, and is an
 * error. */
INTERNAL bool is_splice(const json_node *node, const type *list);

/* Whether a list's elements have a field that would be taken for this key of a splice. */
INTERNAL bool list_has_field(const type *list, const char *key);

INTERNAL bool splice_read(reading *reading, const json_node *node, const type *type,
                          const trail *at, edit_list *edits);
INTERNAL void splice_write(writing *writing, const type *type, const edit *edit);
INTERNAL bool splice_apply(const editor *editor, const edit *edit, const type *type,
                           const trail *at, void *value);

/* Makes `first` do what `second` does too; `start` is as for edit_fold(). */
INTERNAL bool splice_fold(const value_context *context, const type *type, const edit *second,
                          const void *start, edit *first);

#endif
