/* Spawn entries, as kits, tables and legends all write them. */
#ifndef PACK_ENTRIES_H
#define PACK_ENTRIES_H

#include "pack/sections.h"

/* Appends an entry, unless it is too faulty to say what it gives. It may add kits to the catalog,
 * so `entries` must not be one of those. */
INTERNAL void entry_read(reading *reading, state *state, const json_node *node, bool in_table,
                         entry_list *entries);

/* Writes the entries as elements of an open array, leaving out options that have their defaults. */
INTERNAL void entries_write(writing *writing, const state *state, const entry_list *entries);

#endif
