/* What data says about spawning: kits, tables and maps. A zeroed catalog is empty. */
#ifndef ROGUE_CATALOG_H
#define ROGUE_CATALOG_H

#include "store/store.h"

struct state;

typedef struct spawn_entry {
    uint32_t proto;       /* to spawn; or 0, to roll on `table` */
    uint32_t table;       /* its number in the catalog */
    uint32_t least, most; /* how many times */
    double chance;        /* that it happens at all */
    kin_text label;
    edit_list edits;
    position at;

    /* These matter in a table alone. */
    uint32_t weight;
    int32_t shallowest, deepest;
    uint64_t weight_so_far; /* its own, and that of the entries before it */
} spawn_entry;

typedef VEC(spawn_entry) entry_list;

typedef struct spawn_table {
    entry_list entries;
    position at;
    bool by_depth; /* some entry suits only some depths */
    bool sound;    /* it has been read, with no error */
} spawn_table;

/* What one character of a map stands for. */
typedef struct map_symbol {
    uint32_t character;
    uint32_t terrain; /* or 0, to leave the cell alone */
    entry_list entries;
} map_symbol;

/* One that is blank or faulty has no cells. */
typedef struct level_map {
    int width, height;
    index_vec cells; /* row by row: indexes into the legend */
    VEC(map_symbol) legend;
    position at;
} level_map;

typedef struct catalog {
    names table_ids, map_ids;
    VEC(entry_list) kits; /* a proto's `kit` is an index plus one */
    VEC(spawn_table) tables;
    VEC(level_map) maps;
    arena arena;
} catalog;

/* An entry that spawns one of `proto`, with every option at its default. */
static inline spawn_entry entry_of(uint32_t proto) {
    return (spawn_entry){.proto = proto,
                         .least = 1,
                         .most = 1,
                         .chance = 1,
                         .weight = 1,
                         .shallowest = INT32_MIN,
                         .deepest = INT32_MAX};
}

/* Takes over the entry's edits, even if memory runs out. */
INTERNAL bool entries_add(heap *heap, entry_list *entries, spawn_entry entry);

INTERNAL void entries_free(heap *heap, entry_list *entries);

/* Brings `weight_so_far` and `by_depth` up to date with the entries from `first` on. */
INTERNAL void table_tally(spawn_table *table, uint32_t first);

static inline uint64_t table_weight(const spawn_table *table) {
    return table->entries.count ? vec_last(&table->entries)->weight_so_far : 0;
}

/* These add a blank definition with a new id, and return its number or NOT_FOUND. */
INTERNAL uint32_t catalog_add_table(struct state *state, const char *id, position at);
INTERNAL uint32_t catalog_add_map(struct state *state, const char *id, position at);

/* Adds an empty kit, and returns it as a proto's `kit`; 0 if memory runs out. */
INTERNAL uint32_t catalog_add_kit(struct state *state);

/* With the prototypes resolved, checks what spawning relies on in any world: that no entry is
 * abstract, or could expand without end or past KIN_MAX_SPAWN. */
INTERNAL bool catalog_check(struct state *state);

/* Checks what must hold too of packs alone, but what play or an upgrade may undo: that no entry's
 * edits fail or break a kind, and that each table has something to roll. */
INTERNAL bool catalog_check_data(struct state *state);

/* By a proto's `kit`: the prototype that declares it, or the first to have it; 0 if none has. The
 * caller frees the array. NULL if memory runs out. */
INTERNAL uint32_t *catalog_kit_owners(const struct state *state);

INTERNAL void catalog_mark(const struct state *state);
INTERNAL void catalog_free(heap *heap, catalog *catalog);

/* ---- Spawning. Places are checked by the caller. Each call is all or nothing. ---------------- */

/* An entity of a spawnable prototype, with its kit. */
INTERNAL kin_entity spawn_with_kit(struct state *state, uint32_t proto, kin_place place);

/* Rolls once. Returns the first entity of the outcome, or none if it is empty or on failure. */
INTERNAL kin_entity spawn_roll(struct state *state, uint32_t table, int32_t depth, kin_place place);

/* A new level from a map. */
INTERNAL kin_entity spawn_level(struct state *state, uint32_t number, int32_t depth);

/* Stamps a map that fits, with its top left cell at `corner`. */
INTERNAL bool spawn_stamp(struct state *state, uint32_t number, int32_t depth, kin_place corner);

#endif
