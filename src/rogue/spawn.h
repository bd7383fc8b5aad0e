/* Spawning from the catalog. Places are checked by the caller. Each call is all or nothing. */
#ifndef ROGUE_SPAWN_H
#define ROGUE_SPAWN_H

#include "rogue/state.h"

/* An entity of a spawnable prototype, available or not, with its kit. */
INTERNAL kin_entity spawn_with_kit(state *state, uint32_t proto, kin_place place);

/* Rolls once. Returns the first entity of the outcome, or none if it is empty or on failure. */
INTERNAL kin_entity spawn_roll(state *state, uint32_t table, int32_t depth, kin_place place);

/* Rolls once, through a sieve, and spawns nothing. Returns how many prototypes came up, of which
 * `picked` gets the first `capacity`; 0 on failure. */
INTERNAL size_t spawn_pick(state *state, uint32_t table, int32_t depth, sieve *sieve,
                           kin_proto *picked, size_t capacity);

/* A new level from a map. */
INTERNAL kin_entity spawn_level(state *state, uint32_t number, int32_t depth);

/* A map is first mirrored from left to right, and then turned clockwise. */
typedef struct orientation {
    unsigned quarter_turns; /* below 4 */
    bool mirrored;
} orientation;

static inline kin_size turned_size(const level_map *map, orientation turn) {
    return turn.quarter_turns % 2 ? (kin_size){map->height, map->width}
                                  : (kin_size){map->width, map->height};
}

/* Stamps a map that fits, with the top left cell of what it covers at `corner`. */
INTERNAL bool spawn_stamp(state *state, uint32_t number, int32_t depth, kin_place corner,
                          orientation turn);

#endif
