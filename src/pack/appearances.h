/* The pieces of a pool of looks that a save also writes for each look that is dealt. */
#ifndef PACK_APPEARANCES_H
#define PACK_APPEARANCES_H

#include "pack/sections.h"

/* An object of component edits, and the id, if it has one. The edits of Name start from its
 * defaults. */
INTERNAL kin_text look_read(reading *reading, const json_node *node, edit_list *edits);
INTERNAL void look_write(writing *writing, kin_text id, const edit_list *edits);

/* A list of component names; or, if `node` is NULL, the default: Name. */
INTERNAL void reveals_read(reading *reading, const json_node *node, index_vec *reveals);
INTERNAL void reveals_write(writing *writing, const index_vec *reveals);

#endif
