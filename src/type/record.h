/* What a variant needs of records, since each of its cases is one. `tag` is a member to pass over,
 * or NULL. */
#ifndef TYPE_RECORD_H
#define TYPE_RECORD_H

#include "type/ops.h"

/* Reads fields over those that `value` holds. If `whole`, the required ones must be given. */
INTERNAL bool record_read(reading *reading, const json_node *node, const json_node *tag,
                          const type *record, const trail *at, bool whole, void *value);

/* Writes the fields as members of an open object. */
INTERNAL void record_write_fields(writing *writing, const type *record, const void *value);

/* Appends an edit for each leaf that an object gives, keyed from `first_leaf` on. */
INTERNAL bool record_read_leaves(reading *reading, const json_node *node, const type *record,
                                 const trail *at, uint32_t first_leaf, edit_list *edits);

#endif
