/* All that a save holds. A load builds a new state aside and swaps it in, which makes it all or
 * nothing; so no member of a state points at another. */
#ifndef ROGUE_STATE_H
#define ROGUE_STATE_H

#include "rogue/blocks.h"
#include "rogue/catalog.h"
#include "rogue/heading.h"
#include "rogue/labels.h"
#include "rogue/layers.h"
#include "rogue/looks.h"
#include "rogue/picking.h"
#include "rogue/places.h"
#include "rogue/streams.h"
#include "store/store.h"

typedef struct state {
    store store;
    places places;
    labels labels;
    streams streams;
    catalog catalog;
    sieve sieve;                  /* for the catalog's tables; not saved */
    struct spawner *idle_spawner; /* kept for its memory alone; or NULL */
    layer_types layers;
    looks looks;
    heading heading;
    blocks blocks;
    part definitions; /* what the data files gave, for a save folder; empty until one needs it */
    atomic_uint *sharers; /* the states that have these very definitions; NULL until a copy */
    uint64_t seed;
    uint32_t game_version;
} state;

/* After a failure it can still be freed, as a zeroed state can. The interner is borrowed. */
INTERNAL bool state_init(state *state, report *report, interner *interner);
INTERNAL void state_free(state *state);

/* Makes a zeroed state equal to another, with a copy of its interner and a heap with its allocator.
 * The two share their definitions, so neither may be loaded or carried into. After a failure it can
 * still be freed. */
INTERNAL bool state_duplicate(state *copy, state *original, report *report, interner *interner);

/* The first step of state_free(): lets go of the definitions, if another state has them too. */
INTERNAL void state_disown(state *state);

/* A reading in the terms of this state, with no JSON yet. Errors get this status. */
INTERNAL reading state_reading(const state *state, kin_status status);

#endif
