/* What data says about spawning: kits, tables and maps. A zeroed catalog is empty. */
#ifndef ROGUE_CATALOG_H
#define ROGUE_CATALOG_H

#include "store/store.h"

struct state;

/* How deep the lists of entries may lie within entries. */
enum { MAX_ENTRY_NESTING = 8 };

typedef enum gives { GIVES_PROTO, GIVES_TABLE, GIVES_MAP, GIVES_NOTHING } gives;

typedef struct curve_point {
    int32_t depth;
    uint32_t weight;
} curve_point;

typedef struct spawn_entry {
    gives gives;
    uint32_t proto;       /* 0 unless it gives one */
    uint32_t table, map;  /* their numbers in the catalog */
    uint32_t least, most; /* how many times */
    double chance;        /* that it happens at all */
    kin_text label;
    uint32_t contains, mixins; /* lists among the kits, as in a proto's `kit` */
    bool refers;               /* its edits name labels */
    bool demanded;             /* by the game, and so given even if it is not available */
    edit_list edits;
    position at;

    /* These matter in a table alone. */
    uint32_t weight; /* the greatest, if it has a curve */
    kin_list curve;  /* of points, by depth */
    int32_t shallowest, deepest;
    uint64_t weight_so_far; /* its own, and that of the entries before it */
} spawn_entry;

typedef VEC(spawn_entry) entry_list;

typedef struct spawn_table {
    entry_list entries;
    position at;
    bool all;      /* it gives each eligible entry */
    bool mixins;   /* its outcomes are for mixing in */
    bool terrain;  /* they may be terrain, and so abstract; catalog_check() finds more such */
    bool abstract; /* it cannot be spawned from, as catalog_check() finds */
    bool by_depth; /* some entry suits only some depths */
    bool curved;   /* some entry has a curve */
    bool sound;    /* it has been read, with no error */
} spawn_table;

/* What one character of a map stands for. */
typedef struct map_symbol {
    uint32_t character;
    uint32_t terrain;       /* or 0, to leave the cell alone */
    uint32_t terrain_table; /* to pick the terrain from: its number plus one, or 0 */
    bool shared;            /* it is a copy from a shared legend, and is checked there */
    entry_list entries;
} map_symbol;

/* One that is blank or faulty has no cells. */
typedef struct level_map {
    int width, height;
    index_vec cells; /* row by row: indexes into the legend */
    VEC(map_symbol) legend;
    hashmap symbols; /* from a character to its index there, for reading */
    position at;
} level_map;

typedef struct catalog {
    names table_ids, map_ids, legend_ids;
    VEC(entry_list) kits; /* a proto's `kit` is an index plus one */
    VEC(spawn_table) tables;
    VEC(level_map) maps;
    /* Maps with no cells. A map copies the symbols that it uses, so only packs have these. */
    VEC(level_map) legends;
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

static inline spawn_entry entry_of_table(uint32_t table) {
    spawn_entry entry = entry_of(0);
    entry.gives = GIVES_TABLE;
    entry.table = table;
    return entry;
}

/* Whether it adds anything to the entities that it spawns. */
static inline bool entry_adds(const spawn_entry *entry) {
    return entry->edits.count || entry->label.bits || entry->contains || entry->mixins;
}

/* Visits each label that an entry's edits name. */
typedef void label_visitor(void *user, kin_text label);
INTERNAL void entry_visit_labels(const store *store, const spawn_entry *entry, label_visitor *visit,
                                 void *user);

/* Frees the entries' edits too. Their own lists belong to the catalog. */
INTERNAL void entries_free(heap *heap, entry_list *entries);

/* Takes over the entry's edits, even if memory runs out. */
INTERNAL bool entries_add(heap *heap, entry_list *entries, spawn_entry entry);

/* Brings `weight_so_far`, `by_depth` and `curved` up to date with the entries from `first` on. */
INTERNAL void table_tally(spawn_table *table, uint32_t first);

static inline uint64_t table_weight(const spawn_table *table) {
    return table->entries.count ? vec_last(&table->entries)->weight_so_far : 0;
}

/* Visits a table and all that it leads to, each after those that it names. `done` keeps what the
 * visits return, under `key` plus the table's number, and a table that it has is passed over. False
 * if memory runs out. */
typedef uint32_t table_visitor(void *user, uint32_t table);
INTERNAL bool tables_visit(const struct state *state, uint32_t table, hashmap *done, uint64_t key,
                           table_visitor *visit, void *user);

/* These add a blank definition with a new id, and return its number or NOT_FOUND. */
INTERNAL uint32_t catalog_add_table(struct state *state, const char *id, position at);
INTERNAL uint32_t catalog_add_map(struct state *state, const char *id, position at);
INTERNAL uint32_t catalog_add_legend(struct state *state, const char *id, position at);

/* Adds an empty kit, and returns it as a proto's `kit`; 0 if memory runs out. */
INTERNAL uint32_t catalog_add_kit(struct state *state);

/* With the prototypes resolved, checks what spawning relies on in any world: that no entry is
 * abstract, or could expand without end or past KIN_MAX_SPAWN. */
INTERNAL bool catalog_check(struct state *state);

/* Checks what must hold too of packs alone, but what play or an upgrade may undo: that no entry's
 * edits fail, that neither they nor its mixins break a kind, that no table has only weights of 0,
 * and maps_check_data(). */
INTERNAL bool catalog_check_data(struct state *state);

/* Checks that nested maps fit, and that each label which a map names can be given there. */
INTERNAL bool maps_check_data(const struct state *state);

/* Reports a map that sticks out of the one that nests it at this cell. */
INTERNAL bool map_check_nested(const struct state *state, uint32_t outer, const spawn_entry *entry,
                               int x, int y);

/* By a proto's `kit`: the prototype that declares it, or the first to have it; 0 if none has. The
 * caller frees the array. NULL if memory runs out. */
INTERNAL uint32_t *catalog_kit_owners(const struct state *state);

INTERNAL void catalog_mark(const struct state *state);
INTERNAL void catalog_free(heap *heap, catalog *catalog);

#endif
