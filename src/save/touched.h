/* The "touched" member of an entity's record: {"Health": ["hp"], "Attack": ["dice.count"]}. */
#ifndef SAVE_TOUCHED_H
#define SAVE_TOUCHED_H

#include "store/store.h"

/* Writes the member, for those of these components that have touched leaves, if any has. */
INTERNAL void touched_write(json_writer *json, const store *store, uint32_t slot,
                            const uint32_t *components, uint32_t count);

/* The entity has its copies by now. Takes NULL for `node`. */
INTERNAL void touched_read(reading *reading, store *store, uint32_t slot, const json_node *node);

/* The leaf that one path names, which is likely to be `first`; or NOT_FOUND, after an error. */
INTERNAL uint32_t touched_leaf_read(reading *reading, const component *component,
                                    const json_node *node, uint32_t first);

#endif
