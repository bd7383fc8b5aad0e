/* The pieces of a pool of looks that a save also writes for each look that is dealt. */
#ifndef PACK_APPEARANCES_H
#define PACK_APPEARANCES_H

#include "pack/sections.h"

/* An object of component edits. Those of Name start from its defaults. */
INTERNAL void look_edits_read(reading *reading, const json_node *node, edit_list *edits);
INTERNAL void look_edits_write(writing *writing, const edit_list *edits);

/* A list of component names; or, if `node` is NULL, the default: Name. */
INTERNAL void reveals_read(reading *reading, const json_node *node, index_vec *reveals);
INTERNAL void reveals_write(writing *writing, const index_vec *reveals);

#endif
