/* What the characters of a map stand for. */
#ifndef PACK_LEGENDS_H
#define PACK_LEGENDS_H

#include "pack/sections.h"

/* Reads an object of symbols. In a patch, each takes the place of the one with its character, or
 * edits its entries. False if the node is no object, or if memory runs out. */
INTERNAL bool symbols_read(reading *reading, state *state, level_map *map, const json_node *node,
                           bool patch);
INTERNAL void symbols_write(writing *writing, const state *state, const level_map *map);

/* Gives a map a copy of a character's symbol, from the last of these legends to have one. Returns
 * its index in the map's legend, or NOT_FOUND. */
INTERNAL uint32_t symbol_borrow(const state *state, level_map *map, const index_vec *legends,
                                uint32_t character);

#endif
