/* Which edit gave a prototype each of its components and fields. */
#ifndef CLI_ORIGINS_H
#define CLI_ORIGINS_H

#include "store/store.h"

typedef enum origin_layer { FROM_DEFAULT, FROM_FILE, FROM_PLAY, FROM_LOOK } origin_layer;

typedef struct origin {
    uint32_t owner; /* the prototype whose edit or look it is; 0 for a default */
    origin_layer layer;
    edit_op op;
} origin;

/* Start one zeroed; it can be traced again and again. */
typedef struct origins {
    const store *store;
    index_vec starts;    /* by component: its place in `entries`, with its leaves after it */
    VEC(origin) entries; /* the latest edit of each */
} origins;

/* Traces what the prototype's entities inherit, look included. False if memory runs out. */
bool origins_trace(origins *origins, heap *heap, const store *store, uint32_t number);
void origins_free(origins *origins, heap *heap);

/* With NOT_FOUND for `leaf`: the edit that last added, reset or removed the component. */
origin origin_of(const origins *origins, uint32_t component, uint32_t leaf);

#endif
