/* `{"remove": [ids], "append": [entries]}` in place of a list of spawn entries. */
#ifndef PACK_SPLICES_H
#define PACK_SPLICES_H

#include "pack/sections.h"

/* As opposed to a list, or to the one entry that stands for a list. */
INTERNAL bool edits_entries(const json_node *node);

/* Applies one to a table's or a legend's entries. */
INTERNAL void splice_entries(reading *reading, state *state, const json_node *node, bool in_table,
                             entry_list *entries);

/* Reads a prototype's "contains", which is a whole kit or an edit of the one that it has. */
INTERNAL void contains_read(reading *reading, state *state, proto *proto, const json_node *node);
INTERNAL void contains_write(writing *writing, const state *state, const proto *proto);

#endif
