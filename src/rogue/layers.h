/* Layers: the further grids that the data gives each level. */
#ifndef ROGUE_LAYERS_H
#define ROGUE_LAYERS_H

#include "base/arena.h"
#include "base/vec.h"
#include "rogue/grid.h"
#include "type/type.h"

struct state;

#define LAYER_TAGS (TYPES_NUMBER | TYPE_BIT(TYPE_BOOL) | TYPE_BIT(TYPE_PROTO))

/* What the data declares. A zeroed one is empty. */
typedef struct layer_types {
    names ids;
    VEC(type_tag) tags;
    arena arena;
} layer_types;

/* Adds one with a new id, and returns its number or NOT_FOUND. */
INTERNAL uint32_t layer_types_add(heap *heap, layer_types *types, const char *id, type_tag tag);
INTERNAL void layer_types_free(heap *heap, layer_types *types);

/* One level's layer. It has its own name and type, so that it means the same in any state. */
typedef struct grid_layer {
    struct grid_layer *next; /* in the order of their ids */
    const char *id;          /* in this block, after the values */
    type_tag tag;
    uint32_t size;     /* of a value */
    uint64_t values[]; /* row by row, `size` bytes each */
} grid_layer;

static inline void *layer_cell(const grid_layer *layer, size_t cell) {
    return (unsigned char *)layer->values + cell * layer->size;
}

/* NULL if the level has not used it. */
INTERNAL grid_layer *layer_find(const grid *cells, const char *id);

/* Adds a layer of zeros. NULL past KIN_MAX_LAYER_SIZE, which is reported, or if memory runs out. */
INTERNAL grid_layer *layer_add(struct state *state, grid *cells, const char *id, type_tag tag);

/* A copy of one layer of a grid of this area, with the original's `next`; or NULL. */
INTERNAL grid_layer *layer_duplicate(heap *heap, const grid_layer *original, uint32_t area);

/* Whether these cells are all zero. */
INTERNAL bool layer_is_blank(const grid_layer *layer, size_t first, size_t count);

/* Frees a list that has been taken from a grid of this area. */
INTERNAL void layers_discard(struct state *state, grid_layer *first, uint32_t area);

#endif
