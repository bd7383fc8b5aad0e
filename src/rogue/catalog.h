/* What data says about spawning: kits, tables and maps. A zeroed catalog is empty. */
#ifndef ROGUE_CATALOG_H
#define ROGUE_CATALOG_H

#include "store/store.h"

struct state;

typedef struct catalog {
    names table_ids, map_ids;
} catalog;

/* These add a blank definition with a new id, and return its number or NOT_FOUND. */
uint32_t catalog_add_table(struct state *state, const char *id, position at);
uint32_t catalog_add_map(struct state *state, const char *id, position at);

/* With the prototypes resolved, reports each entry that is abstract, whose edits fail or break a
 * kind, that could expand without end or past KIN_MAX_SPAWN, and each table with nothing to roll.
 */
bool catalog_check(struct state *state);

void catalog_mark(const struct state *state);
void catalog_free(heap *heap, catalog *catalog);

/* An entity of a spawnable prototype, with its kit, at a checked place. All or nothing. */
kin_entity spawn_with_kit(struct state *state, uint32_t proto, kin_place place);

#endif
