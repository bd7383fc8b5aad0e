/* A roguelike's work: one dungeon, built both in kindred and in plain C, and the jobs done in it.
 */
#ifndef BENCH_PLAY_H
#define BENCH_PLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SIDE = 200,     /* of the level being played; the others are smaller, to be quick to make */
    FAR_SIDE = 40,  /* of those */
    MONSTERS = 200, /* on each level */
    ITEMS = 300,    /* on each level's floor */
    SPECIES = 20,   /* of monsters, and of items */
    CARRIED = 20,   /* items that the hero holds */
    KIT = 3,        /* items that a soldier starts with */
    RADIUS = 20,    /* of a field of view */
    SPOTS = 2000,   /* cells that a job goes through */
    VIEWS = 20,     /* the first of those, from which fields of view are taken */
    REPEATS = 50,   /* of a job that would be too short to time */
    TERRAINS = 3    /* floor, water and wall */
};

enum { FLOOR, WATER, WALL };
enum { SEEN = 1 };

typedef struct spot {
    int x, y;
} spot;

/* What both sides build from. The level being played is the middle one. On each level, the
 * monsters and then the items stand on the first spots, and are of each species in turn. */
typedef struct plan {
    size_t levels;
    uint8_t terrain[SIDE][SIDE];
    spot spots[SPOTS]; /* at random, more than RADIUS from the edge */
} plan;

/* A species' speed if it is a monster, its weight if an item, and its share of the table. */
static inline int32_t number_of(int species) {
    return species + 1;
}

/* Each returns a sum, on which the two sides must agree. */
typedef enum job {
    READ_TERRAIN,  /* counts the opaque cells */
    LOOK_AROUND,   /* marks what is in view of VIEWS spots as SEEN, and counts it */
    READ_CELLS,    /* sums the weight of what is on each spot */
    MOVE,          /* steps each monster to and fro REPEATS times, ending one cell to the right */
    READ_MONSTERS, /* sums the speed of this level's monsters, REPEATS times */
    READ_CARRIED,  /* sums the weight of what the hero holds, REPEATS times */
    SPAWN_ITEMS,   /* puts an item on each spot of the spare level */
    SPAWN_KITS,    /* the same with soldiers */
    ROLL,          /* the same with a roll on a table of all the items */
    DRAW,          /* draws SPOTS numbers from 1 to 100 */
    SET_FIELD,     /* sets each monster's hp to 7 by the field's name, REPEATS times */
    SET_PATH,      /* the same through a path that is resolved once; plain C is as before */
    JOBS
} job;

typedef struct dungeon dungeon; /* each side has its own */

typedef struct side {
    dungeon *(*open)(const plan *plan);
    uint64_t (*run[JOBS])(dungeon *dungeon);
    uint64_t (*tidy)(dungeon *dungeon); /* empties the spare level, and counts what that destroys */
    uint64_t (*census)(const dungeon *dungeon); /* sums seen cells, and the monsters' x and hp */
    void (*close)(dungeon *dungeon);
} side;

extern const side kindred_side, plain_side;

#endif
