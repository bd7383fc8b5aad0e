/* The rules of delve. They keep no state of their own and know nothing of the terminal: all that
 * they need is in the world, so a save is the whole game. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "schema.h"

enum { MAP_WIDTH = 58, MAP_HEIGHT = 20, SIGHT = 8, DIRECTIONS = 8, LOG_WIDTH = 78 };

/* A cell's bits. The hero has been over a SEARCHED cell since anything last fell on it. */
enum { SEEN = 1, VISIBLE = 2, SEARCHED = 4 };

static inline kin_entity player(const kin_world *w) {
    return kin_labelled(w, "player");
}

static inline kin_place here(const kin_world *w) {
    return kin_where(w, player(w));
}

static inline const Run *this_run(const kin_world *w) {
    return kin_get(w, kin_labelled(w, "run"), Run);
}

static inline Run *edit_run(kin_world *w) {
    return kin_mut(w, kin_labelled(w, "run"), Run);
}

static inline const Campaign *campaign(const kin_world *w) {
    return kin_proto_get(w, kin_proto_find(w, "campaign"), Campaign);
}

static inline Stats stats_of(const kin_world *w, kin_entity creature) {
    return *kin_get(w, creature, Stats);
}

static inline bool percent(kin_world *w, const char *stream, int chance) {
    return chance > 0 && kin_random(w, stream, 1, 100) <= chance;
}

static inline int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* ---- session.c, saves.c and migrate.c: a game, and the files that keep it -------------------- */

enum { GAME_VERSION = 2, MAX_UNDO = 32 };

typedef struct session {
    const char *save; /* a folder, unless it is a file already or ends in ".json" */
    const char *const *packs;
    size_t pack_count;
    uint64_t seed; /* of a new game */
    bool anew;     /* begin a new game even if one is saved */
    bool explore;  /* put the game in explore mode, for good */
    kin_world *world;
    char *report;                     /* why a call failed, or else the warnings of its load */
    kin_world *history[MAX_UNDO + 1]; /* in explore mode: copies, the present one first */
} session;

/* Resumes the save, or begins a new game if there is none or its game is over.
 * Close the session even if this fails. */
bool session_open(session *s);
/* Reads the packs again. If they have errors, the game goes on with the data that it had. */
bool session_reload(session *s);
void session_close(session *s);
/* Puts the world's error in the report. Always false. */
bool session_failed(session *s, const kin_world *w);

bool session_save(session *s);
/* Follows each command that took time: sees to bones and to the history, and saves. */
bool session_commit(session *s);
/* Goes back to the commit before the latest. Commit again afterwards. */
bool session_undo(session *s);
void forget_history(session *s);

kin_migrate_fn migrate;

/* ---- words.c: names and messages ------------------------------------------------------------- */

/* A short line of UTF-8 with no control characters, passed by value. */
typedef struct phrase {
    char text[200];
} phrase;

phrase words(const char *format, ...) __attribute__((format(printf, 1, 2)));
phrase capitalized(phrase line);
void log_message(kin_world *w, phrase line);
#define say(w, ...) log_message(w, words(__VA_ARGS__))
/* Says why a command takes no turn. Always false. */
bool cannot(kin_world *w, const char *why);

phrase the(const kin_world *w, kin_entity e);                /* "the rat", "you" */
phrase some(const kin_world *w, kin_entity item, int count); /* "a dagger", "3 darts" */
phrase item_name(const kin_world *w, kin_entity item);       /* all the stack, with its nickname */

/* ---- describe.c: all that the hero can tell of a thing --------------------------------------- */

enum { LOOK_LINES = 3 };

const char *element_name(const kin_world *w, Element element);
phrase item_details(const kin_world *w, kin_entity item);
void describe_cell(kin_world *w, kin_place at, phrase lines[LOOK_LINES]);

/* ---- saves.c: the menu of saves -------------------------------------------------------------- */

/* What a save says of itself, unloaded. `*taken` is whether a new game there would lose one. */
phrase describe_save(const char *path, bool *taken);

/* ---- map.c: cells, sight and paths ----------------------------------------------------------- */

static inline kin_place cell(kin_entity level, int x, int y) {
    return (kin_place){.level = level, .x = x, .y = y};
}

/* Loops over the cells of the largest floor, row by row. */
#define EACH_CELL(at, level)                                  \
    for (kin_place at = cell(level, 0, 0); at.y < MAP_HEIGHT; \
         at.x = (at.x + 1) % MAP_WIDTH, at.y += !at.x)

typedef struct waypoint {
    int x, y, heading; /* `heading` is the direction of the first step towards it */
} waypoint;

/* The cells that can be reached from one, nearest first. */
typedef struct paths {
    kin_entity level;
    int count;
    waypoint cells[MAP_WIDTH * MAP_HEIGHT];
    int steps[MAP_HEIGHT][MAP_WIDTH]; /* 1 at the start, and 0 or less where there is no way */
} paths;

typedef bool cell_test(const kin_world *w, kin_place at);

kin_place beside(kin_place at, int direction);
int distance(kin_place a, kin_place b);
bool on_map(const kin_world *w, kin_place at);
kin_proto terrain_at(const kin_world *w, kin_place at);
Tile tile_at(const kin_world *w, kin_place at);
bool cell_is(const kin_world *w, kin_place at, unsigned bit);
void mark_cell(kin_world *w, kin_place at, unsigned bits, bool on);
kin_entity creature_at(const kin_world *w, kin_place at);
cell_test walkable, vacant, leads_down, leads_up;
/* What is on top in a cell, creatures aside; or none. */
kin_entity thing_at(const kin_world *w, kin_place at);
/* The prototype of the thing or terrain that the hero last saw in a cell; or none. */
kin_proto remembered(kin_world *w, kin_place at);
void remember(kin_world *w, kin_place at);
void look_around(kin_world *w);
void reveal_map(kin_world *w);
void find_paths(const kin_world *w, kin_place from, cell_test *passable, paths *out);
/* The index of the nearest cell that passes `test`, not counting the first `skip`; or -1. */
int nearest_cell(const kin_world *w, const paths *p, int skip, cell_test *test);
kin_place path_cell(const paths *p, int index);
/* A vacant cell, passing over the nearest `far` in 100; or the start, if there is no other. */
kin_place random_cell(kin_world *w, const char *stream, const paths *p, int far);
/* Moves `e` to the vacant cell nearest to `at`. */
bool put_near(kin_world *w, kin_entity e, kin_place at);

/* ---- floors.c: building the dungeon ---------------------------------------------------------- */

enum { MAX_VAULT_WIDTH = 24, MAX_VAULT_HEIGHT = 10 };

/* The level at a depth, awake or asleep; none until it is built. */
kin_entity floor_at(const kin_world *w, int depth);
/* Takes the hero to a floor, which is built or woken, and puts the one that is left to sleep. */
bool enter_floor(kin_world *w, int depth);

/* ---- combat.c -------------------------------------------------------------------------------- */

uint32_t next_level_xp(const Career *career);
bool foe_in_sight(const kin_world *w, kin_entity e);
kin_entity nearest_foe(const kin_world *w);
bool hunted(const kin_world *w);
void strike(kin_world *w, kin_entity attacker, kin_entity target);
void alert(kin_world *w, kin_entity e);
void hurt(kin_world *w, kin_entity target, int damage);
void heal(kin_world *w, kin_entity target, int amount);
void toughen(kin_world *w, kin_entity target, int amount);

/* ---- gear.c: what gear and conditions do to their bearer, and what is secret in them --------- */

typedef struct stat_value {
    const char *name;
    int amount;
} stat_value;

/* The fields of a Stats, for a loop. */
enum { STAT_COUNT = 6 };
stat_value stat_at(Stats stats, int index);

/* Brings what `source` mixes into its holder up to date, and changes nothing if it is. */
void bestow(kin_world *w, kin_entity source);
void bestow_all(kin_world *w);
kin_entity worn(const kin_world *w, kin_entity holder, Slot slot);
/* Puts gear on in place of what is in its slot, or takes it off. A curse prevents both. */
bool equip(kin_world *w, kin_entity item);
bool take_off(kin_world *w, kin_entity item);
void enchant(kin_world *w, kin_entity item, kin_proto mixin, int times);
void uncurse(kin_world *w, kin_entity item);
bool untried(const kin_world *w, kin_entity item);
void appraise(kin_world *w, kin_entity item);
/* Counts a blow for the hero's weapon, or else for the rest of the gear. */
void try_gear(kin_world *w, bool weapon);

/* ---- items.c and magic.c --------------------------------------------------------------------- */

void spill(kin_world *w, kin_entity holder);
/* Opens and picks up all that lies under the hero. False if there was nothing. */
bool gather(kin_world *w);
/* Identifies the item's prototype, and says so. */
void learn(kin_world *w, kin_entity item);
void apply_effects(kin_world *w, kin_list effects, kin_entity target);

/* ---- turn.c ---------------------------------------------------------------------------------- */

/* Lets the monsters move and time pass, after the hero has acted. Always true. */
bool end_turn(kin_world *w);

/* ---- hero.c: the commands, each of which returns whether it took a turn ---------------------- */

enum { WEST, EAST, NORTH, SOUTH, NORTHWEST, NORTHEAST, SOUTHWEST, SOUTHEAST };

bool hero_step(kin_world *w, int direction);
bool hero_take(kin_world *w);
bool hero_use(kin_world *w, kin_entity item);
bool throwable(const kin_world *w, kin_entity item);
bool hero_throw(kin_world *w, kin_entity item);
bool hero_drop(kin_world *w, kin_entity item);
bool hero_rest(kin_world *w);
/* One step towards the nearest foe, the unexplored, or the stairs. */
bool hero_fight(kin_world *w);
bool hero_explore(kin_world *w);
bool hero_descend(kin_world *w);
bool hero_ascend(kin_world *w);

#endif
