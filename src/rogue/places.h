/* Where entities are: in holders, and on the cells of levels. A zeroed struct is empty, and an
 * entity that is never placed costs nothing. */
#ifndef ROGUE_PLACES_H
#define ROGUE_PLACES_H

#include "store/store.h"

struct state;

typedef struct places {
    int unused;
} places;

void places_free(heap *heap, places *places);

/* Reports a place that names a dead entity, no cell of a level, or both a holder and a level. */
bool place_check(struct state *state, kin_place place);

/* Moves a live entity to a checked place, after what is there. Refuses a cycle. */
bool place_move(struct state *state, kin_entity entity, kin_place place);

/* Steps through all within `root`, holders first: start at `root`; none is the end. */
kin_entity place_walk(const struct state *state, kin_entity root, kin_entity current);

/* Destroys a live entity and all within it, unannounced. It cannot fail. */
void place_discard(struct state *state, kin_entity root);

/* A level entity, filled with terrain that exists or is none. `map` is the id of the map that it is
 * built from, or NULL. */
kin_entity level_new(struct state *state, int width, int height, kin_proto terrain,
                     const char *map);

/* Zero by zero if the entity is no level. */
kin_size level_size(const struct state *state, kin_entity level);

/* The id of the map that a level was built from, or "". */
const char *level_map_id(const struct state *state, kin_entity level);

/* The cell exists. It cannot fail. */
void level_paint(struct state *state, kin_entity level, int x, int y, kin_proto terrain);

/* Gives `to`, which has the same entities and no places, the places of `from`. */
bool places_copy(struct state *to, const struct state *from,
                 kin_proto (*convert)(void *user, kin_proto terrain), void *user);

#endif
