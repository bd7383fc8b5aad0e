/* Where entities are: in holders, and on the cells of levels. A zeroed struct is empty, and an
 * entity that is never placed costs nothing.
 *
 * The entities form a forest. Those "within" one are its contents and, for a level, its occupants
 * cell by cell, along with all within them. Nothing here recurses: a tree may be any depth. */
#ifndef ROGUE_PLACES_H
#define ROGUE_PLACES_H

#include "rogue/grid.h"
#include "store/store.h"

struct state;

enum { LINKS_PER_PAGE = 64 };

/* One entity's position in the forest; a free slot's is all zero. It refers to another entity by
 * that one's *node*: its slot plus one, so that zero is none. */
typedef struct place_link {
    uint64_t stamp;    /* when it arrived; these rise along every list */
    grid *grid;        /* owned; NULL unless it is a level */
    uint32_t parent;   /* its holder or level */
    uint32_t cell;     /* the cell's number plus one, or 0 if it is held */
    uint32_t next;     /* in the same place */
    uint32_t previous; /* the first one's is the last */
    uint32_t first;    /* of its contents */
    uint32_t block;    /* if all within it sleeps, the place of that block among them, plus one */
} place_link;

typedef struct places {
    VEC(place_link *) pages; /* by slot; NULL while not needed, and never moved */
    uint32_t cell_count;     /* of all levels */
    size_t layer_bytes;      /* likewise */
    /* The latest stamp. A state that is to replace another starts from that one's, so that a loop
     * under way takes all it holds for new arrivals. */
    uint64_t arrivals;
} places;

INTERNAL void places_free(struct state *state);

/* No slot at or above this has a link. */
static inline uint32_t places_limit(const places *places) {
    return places->pages.count * LINKS_PER_PAGE;
}

/* NULL stands for a link that is all zero. */
static inline place_link *places_find(const places *places, uint32_t slot) {
    if (slot / LINKS_PER_PAGE >= places->pages.count) return NULL;
    place_link *page = places->pages.at[slot / LINKS_PER_PAGE];
    return page ? &page[slot % LINKS_PER_PAGE] : NULL;
}

/* Whether the entity in a slot is placed, holds anything, is a level, or has sleepers. */
static inline bool places_involve(const places *places, uint32_t slot) {
    const place_link *link = places_find(places, slot);
    return link && (link->parent || link->first || link->grid || link->block);
}

/* Whether the entity in a slot is in a holder or on a level. */
static inline bool places_contain(const places *places, uint32_t slot) {
    const place_link *link = places_find(places, slot);
    return link && link->parent;
}

/* ---- Moving ---------------------------------------------------------------------------------- */

/* A place's holder or level; none for nowhere. */
static inline kin_entity place_container(kin_place place) {
    return place.holder.bits ? place.holder : place.level;
}

/* All zero for an entity that is nowhere or dead. */
INTERNAL kin_place place_of(const struct state *state, kin_entity entity);

/* Reports a place that names a dead or sleeping entity, no cell of a level, or both a holder and a
 * level. */
INTERNAL bool place_check(struct state *state, kin_place place);

/* Moves a live entity to a checked place, after what is there. Refuses a cycle. */
INTERNAL bool place_move(struct state *state, kin_entity entity, kin_place place);

/* place_move() where the caller has ruled out a cycle. False if memory runs out. */
INTERNAL bool place_attach(struct state *state, kin_entity entity, kin_place place);

/* ---- Trees ----------------------------------------------------------------------------------- */

/* A walk over a live root and all within it, holders first. The tree must not change meanwhile.
 *
 *   for (tree_iterator t = tree_iterator_of(root); t.at.bits; tree_iterator_next(state, &t)) ... */
typedef struct tree_iterator {
    kin_entity root, at;
    int32_t depth; /* of `at`, below the root */
} tree_iterator;

static inline tree_iterator tree_iterator_of(kin_entity root) {
    return (tree_iterator){root, root, 0};
}

INTERNAL void tree_iterator_next(const struct state *state, tree_iterator *walk);

/* Steps through all within `root`, holders first: start at `root`; none is the end. */
INTERNAL kin_entity place_walk(const struct state *state, kin_entity root, kin_entity current);

/* Whether `inner` is `outer` or lies within it. Both are alive. */
INTERNAL bool place_within(const struct state *state, kin_entity inner, kin_entity outer);

/* Destroys a live entity and all within it, unannounced. It cannot fail. */
INTERNAL void place_discard(struct state *state, kin_entity root);

/* The step of KIN_EACH_IN, KIN_EACH_AT and KIN_EACH_WITHIN. */
INTERNAL kin_entity place_scan(const struct state *state, kin_scan_ *scan);

/* ---- Levels ---------------------------------------------------------------------------------- */

/* A level entity, filled with terrain that exists or is none. `map` is the id of the map that it is
 * built from, or NULL. Reports a size that is not positive or is past the limits. */
INTERNAL kin_entity level_new(struct state *state, int width, int height, kin_proto terrain,
                              const char *map);

/* Whether this many more cells keep the world within KIN_MAX_CELLS. */
INTERNAL bool level_fits(const struct state *state, uint32_t area);

/* Makes a level of a live entity that is none, and returns its blank grid. Each side is from 1 to
 * KIN_MAX_LEVEL_SIDE. NULL if the cells do not fit, which is reported, or if memory runs out. */
INTERNAL grid *level_add_grid(struct state *state, kin_entity entity, uint32_t width,
                              uint32_t height, const char *map);

/* level_add_grid() with the size, map id, terrain, bits and layers of `original`. After a
 * failure the entity may have a grid. */
INTERNAL grid *level_copy_grid(struct state *state, kin_entity entity, const grid *original);

/* NULL if the entity is dead or no level. */
INTERNAL grid *level_grid(const struct state *state, kin_entity level);

/* Zero by zero if the entity is no level. */
INTERNAL kin_size level_size(const struct state *state, kin_entity level);

/* The id of the map that a level was built from, or "". */
INTERNAL const char *level_map_id(const struct state *state, kin_entity level);

/* Points the columns at the level's terrain, as far as memory allows. */
INTERNAL void level_ready_terrain(struct state *state, grid *cells);

/* The cell exists. It cannot fail. */
INTERNAL void level_paint(struct state *state, kin_entity level, int x, int y, kin_proto terrain);

#endif
