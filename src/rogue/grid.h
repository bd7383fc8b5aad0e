/* A level's cells, numbered row by row. */
#ifndef ROGUE_GRID_H
#define ROGUE_GRID_H

#include "base/names.h"
#include "rogue/slot_set.h"

enum { GRID_TIERS = 4 };

/* The struct and all that it points to is one block, but for `layers` and `standing`. */
typedef struct grid {
    uint32_t width, height;
    const char *map; /* the id of the map that it was built from, or "" */
    kin_proto *terrain;
    uint8_t *bits;
    struct grid_layer *layers;
    uint32_t *heads; /* each cell's first occupant, as in a place_link; see grid_set_head() */
    /* A tree of bits, 64 to a node: in tier 0 the cells with a head, above it the nonzero words. */
    uint64_t *occupied[GRID_TIERS];
    slot_set standing;  /* all that is on its cells */
    bool terrain_ready; /* each terrain has been through store_ready_proto(); only speed depends on
                           it */
} grid;

/* All zero. Each side is from 1 to KIN_MAX_LEVEL_SIDE. NULL if memory runs out. */
INTERNAL grid *grid_new(heap *heap, uint32_t width, uint32_t height, const char *map);

/* A copy of the one block, which has the original's `layers` and `standing`; or NULL. */
INTERNAL grid *grid_duplicate(heap *heap, const grid *original);

static inline uint32_t grid_area(const grid *grid) {
    return grid->width * grid->height;
}

/* The number of a cell, or NOT_FOUND. Takes NULL, which has no cells. */
static inline uint32_t grid_cell(const grid *grid, int x, int y) {
    if (!grid || (uint32_t)x >= grid->width || (uint32_t)y >= grid->height) return NOT_FOUND;
    return (uint32_t)y * grid->width + (uint32_t)x;
}

INTERNAL void grid_set_head(grid *grid, uint32_t cell, uint32_t head);

/* The first occupied cell at or after `from`, which is at most the area; or NOT_FOUND. */
INTERNAL uint32_t grid_next_occupied(const grid *grid, uint32_t from);

#endif
