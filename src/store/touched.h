/* The *touched* leaves of copied components: those that stay the entity's own, even if what it
 * inherits comes to equal them. They count only while the component is OWNS_COPIED, and are cleared
 * when the entity ceases to own it or reverts it. */
#ifndef STORE_TOUCHED_H
#define STORE_TOUCHED_H

#include "base/hashmap.h"
#include "store/row.h"

struct store;

/* A zeroed table is empty, and holds no memory. */
typedef struct touched {
    hashmap words; /* from a slot, a component and a run of its leaves to a bit for each */
    size_t in_use; /* the words that are not zero */
} touched;

INTERNAL bool store_touched(const struct store *store, uint32_t slot, uint32_t component,
                            uint32_t leaf);
INTERNAL bool store_any_touched(const struct store *store, uint32_t slot, uint32_t component);

/* Touches a leaf, and Name.plural along with Name.text. False if memory runs out, which it cannot
 * directly after store_touch_reserve(). */
INTERNAL bool store_touch(struct store *store, uint32_t slot, uint32_t component, uint32_t leaf);
INTERNAL bool store_touch_reserve(struct store *store, uint32_t slot, uint32_t component,
                                  uint32_t leaf);

INTERNAL void store_untouch(struct store *store, uint32_t slot, uint32_t component);

/* The two steps of giving `copy` the touched leaves of `slot`. The stores may be one. */
INTERNAL bool touched_prepare_copy(struct store *to, uint32_t copy, const struct store *from,
                                   uint32_t slot, uint32_t component);
INTERNAL void touched_copy(struct store *to, uint32_t copy, const struct store *from, uint32_t slot,
                           uint32_t component);

/* Whether a leaf of a copy is touched, or is to be once `inherited`, which may be NULL, changes. */
INTERNAL bool copy_keeps_leaf(const struct store *store, uint32_t slot, uint32_t component,
                              uint32_t leaf, const void *inherited);

/* The two steps of letting an entity's copies follow a change of row: the leaves that they keep are
 * touched, and the others take the new values. The first reserves memory and queues the hooks. */
INTERNAL bool copies_prepare(struct store *store, uint32_t slot, const row *old, const row *row);
INTERNAL void copies_follow(struct store *store, uint32_t slot, const row *old, const row *row);

#endif
