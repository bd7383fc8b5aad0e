/* The tree that the parents of prototypes make.
 *
 * Beside its parent, each prototype has a `jump` to an ancestor. Their lengths go as the digits of
 * a skew binary number, so that any ancestor is a logarithm of steps away. */
#ifndef STORE_LINEAGE_H
#define STORE_LINEAGE_H

#include "base/vec.h"

struct store;

/* Enters a prototype in its parent's children, and takes it out. */
INTERNAL void lineage_link(struct store *store, uint32_t number);
INTERNAL void lineage_unlink(struct store *store, uint32_t number);

/* Rebuilds the order of ids, whose array is long enough, and the lists of children. */
INTERNAL void lineage_link_all(struct store *store);

/* Gives each of these its `depth` and `jump`. A parent comes before its children, or has them. */
INTERNAL void lineage_measure(struct store *store, const index_vec *order);

/* How to change the parent of a resolved prototype, if protos_resolve() is to follow. */
INTERNAL void lineage_set_parent(struct store *store, uint32_t number, uint32_t parent);

/* Whether `number` is `ancestor` or descends from it. */
INTERNAL bool proto_is(const struct store *store, uint32_t number, uint32_t ancestor);

/* Whether an error has cut a link of this prototype, or of an ancestor. */
INTERNAL bool proto_is_orphaned(const struct store *store, uint32_t number);

/* Steps through the descendants of `root`, parents first: start at `root`; 0 is the end. */
INTERNAL uint32_t proto_walk(const struct store *store, uint32_t root, uint32_t current);

/* Appends all those steps. False if memory runs out. */
INTERNAL bool proto_list_family(const struct store *store, uint32_t root, index_vec *family);

#endif
