/* The prototypes in the order of their ids.
 *
 * `proto_order` has them all, as two sorted runs: the last `recent_protos` were made since the rest
 * were sorted. So a new prototype moves few others, and a reader has nothing to sort. */
#ifndef STORE_ID_ORDER_H
#define STORE_ID_ORDER_H

#include "base/heap.h"

struct store;

/* Loops `const uint32_t *number` over the prototypes, by id. The body must make none. */
#define PROTOS_EACH(number, store)                        \
    for (const uint32_t *number##_runs[2] = {0}, *number; \
         (number = id_order_next(store, number##_runs));)

/* `runs` has the next of each run, and is all NULL at first. NULL is the end. */
INTERNAL const uint32_t *id_order_next(const struct store *store, const uint32_t *runs[2]);

/* The first prototype whose id sorts after this one, or 0. */
INTERNAL uint32_t id_order_after(const struct store *store, const char *id);

/* Enters a new prototype; and makes one run of all. The array is long enough. */
INTERNAL void id_order_add(struct store *store, uint32_t number);
INTERNAL void id_order_sort(struct store *store);

#endif
