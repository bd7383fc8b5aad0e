/* Moving a live entity from one row to another, after a new parent or a prototype edit. */
#ifndef STORE_INHERIT_H
#define STORE_INHERIT_H

#include "store/store.h"

/* Whether the change is more than new inherited pointers, so that each entity needs the steps
 * below. Where it is not, an edit costs the same however many entities there are. */
INTERNAL bool inherit_needs_entities(const store *store, const row *old, const row *row);

/* Checks the entity's kind, reserves memory and queues the hooks. */
INTERNAL bool inherit_prepare(store *store, uint32_t slot, const row *old, const row *row);

INTERNAL void inherit_commit(store *store, uint32_t slot, const row *old, const row *row);

#endif
