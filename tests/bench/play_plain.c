/* A roguelike's work in plain C: arrays of structs, a grid of indices and linked lists, all
 * allocated beforehand, and no checks. */
#include "bench/machine.h"
#include "bench/play.h"
#include "bench/shadowcast.h"

#include <stdlib.h>
#include <string.h>

typedef struct species {
    int32_t speed, weight, hp;
} species;

/* Things are numbered from 1. */
typedef struct thing {
    uint32_t species, next, contents;
    int32_t x, y, hp;
} thing;

typedef struct level {
    uint8_t terrain[SIDE][SIDE], bits[SIDE][SIDE];
    uint32_t first[SIDE][SIDE];
    uint32_t monsters[MONSTERS];
} level;

enum { FIRST_ITEM = SPECIES, SOLDIER = 2 * SPECIES };

struct dungeon {
    const plan *plan;
    bool opaque[TERRAINS];
    species species[SOLDIER + 1];
    level here, spare;
    thing *things;
    uint32_t count, settled, hero; /* the things after `settled` are on the spare level */
    uint64_t random;
    volatile int32_t drawn;
};

/* Makes a thing at the head of a list. */
static inline uint32_t make(dungeon *dungeon, uint32_t species, uint32_t *list, spot at) {
    uint32_t made = ++dungeon->count;
    dungeon->things[made] = (thing){species, *list, 0, at.x, at.y, dungeon->species[species].hp};
    return *list = made;
}

static inline uint32_t make_on(dungeon *dungeon, uint32_t species, level *level, spot at) {
    return make(dungeon, species, &level->first[at.y][at.x], at);
}

static dungeon *open_dungeon(const plan *plan) {
    dungeon *made = allocate(1, sizeof *made);
    made->plan = plan;
    made->opaque[WALL] = true;
    made->things = allocate(plan->levels * (MONSTERS + ITEMS) + CARRIED + 2 + SPOTS * (1 + KIT),
                            sizeof(thing));
    for (int i = 0; i < SPECIES; i++) {
        made->species[i] = (species){.speed = number_of(i), .hp = 10};
        made->species[FIRST_ITEM + i].weight = number_of(i);
    }
    memcpy(made->here.terrain, plan->terrain, sizeof plan->terrain);

    /* No job looks at the other levels, so they only take up their part of the array. */
    made->count = (uint32_t)(plan->levels / 2 * (MONSTERS + ITEMS));
    for (uint32_t i = 0; i < MONSTERS; i++)
        made->here.monsters[i] = make_on(made, i % SPECIES, &made->here, plan->spots[i]);
    for (uint32_t i = MONSTERS; i < MONSTERS + ITEMS; i++)
        make_on(made, FIRST_ITEM + i % SPECIES, &made->here, plan->spots[i]);
    made->count = (uint32_t)(plan->levels * (MONSTERS + ITEMS));

    made->hero = ++made->count;
    for (uint32_t i = 0; i < CARRIED; i++)
        make(made, FIRST_ITEM + i % SPECIES, &made->things[made->hero].contents, (spot){0});
    made->settled = made->count;
    return made;
}

static void close_dungeon(dungeon *dungeon) {
    free(dungeon->things);
    free(dungeon);
}

static uint64_t tidy(dungeon *dungeon) {
    uint32_t spawned = dungeon->count - dungeon->settled;
    if (spawned) memset(dungeon->spare.first, 0, sizeof dungeon->spare.first);
    dungeon->count = dungeon->settled;
    return spawned;
}

static uint64_t census(const dungeon *dungeon) {
    uint64_t sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) sum += dungeon->here.bits[i / SIDE][i % SIDE];
    for (int i = 0; i < MONSTERS; i++) {
        const thing *monster = &dungeon->things[dungeon->here.monsters[i]];
        sum += (uint64_t)(monster->x + monster->hp);
    }
    return sum;
}

static inline bool is_opaque(const dungeon *dungeon, int x, int y) {
    return dungeon->opaque[dungeon->here.terrain[y][x]];
}

static inline void mark_seen(dungeon *dungeon, int x, int y) {
    dungeon->here.bits[y][x] |= SEEN;
}

static uint64_t read_terrain(dungeon *dungeon) {
    uint64_t sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) sum += is_opaque(dungeon, x, y);
    return sum;
}

static uint64_t look_around(dungeon *dungeon) {
    return look_from(dungeon, dungeon->plan->spots);
}

static inline uint64_t weight_of(const dungeon *dungeon, uint32_t list) {
    uint64_t sum = 0;
    for (; list; list = dungeon->things[list].next)
        sum += (uint64_t)dungeon->species[dungeon->things[list].species].weight;
    return sum;
}

static uint64_t read_cells(dungeon *dungeon) {
    uint64_t sum = 0;
    for (const spot *at = dungeon->plan->spots; at < dungeon->plan->spots + SPOTS; at++)
        sum += weight_of(dungeon, dungeon->here.first[at->y][at->x]);
    return sum;
}

static uint64_t move(dungeon *dungeon) {
    level *here = &dungeon->here;
    for (int step = 0; step <= 2 * REPEATS; step++) {
        for (int i = 0; i < MONSTERS; i++) {
            uint32_t number = here->monsters[i];
            thing *monster = &dungeon->things[number];
            uint32_t *link = &here->first[monster->y][monster->x];
            while (*link != number) link = &dungeon->things[*link].next;
            *link = monster->next;
            monster->x = dungeon->plan->spots[i].x + 1 - step % 2;
            monster->y = dungeon->plan->spots[i].y;
            monster->next = here->first[monster->y][monster->x];
            here->first[monster->y][monster->x] = number;
        }
    }
    return 0;
}

static uint64_t read_monsters(dungeon *dungeon) {
    uint64_t sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int i = 0; i < MONSTERS; i++)
            sum += (uint64_t)dungeon->species[dungeon->things[dungeon->here.monsters[i]].species]
                       .speed;
        BARRIER();
    }
    return sum;
}

static uint64_t read_carried(dungeon *dungeon) {
    uint64_t sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        sum += weight_of(dungeon, dungeon->things[dungeon->hero].contents);
        BARRIER();
    }
    return sum;
}

static uint64_t spawn_items(dungeon *dungeon) {
    for (uint32_t i = 0; i < SPOTS; i++)
        make_on(dungeon, FIRST_ITEM + i % SPECIES, &dungeon->spare, dungeon->plan->spots[i]);
    return 0;
}

static uint64_t spawn_kits(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++) {
        uint32_t soldier = make_on(dungeon, SOLDIER, &dungeon->spare, dungeon->plan->spots[i]);
        for (uint32_t item = 0; item < KIT; item++)
            make(dungeon, FIRST_ITEM + item, &dungeon->things[soldier].contents, (spot){0});
    }
    return 0;
}

/* SplitMix64, scaled without a test for bias. */
static inline int32_t draw_below(dungeon *dungeon, uint32_t bound) {
    uint64_t bits = dungeon->random += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int32_t)((bits >> 32) * bound >> 32);
}

static uint64_t roll(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++) {
        int32_t left = draw_below(dungeon, SPECIES * (SPECIES + 1) / 2);
        uint32_t item = FIRST_ITEM;
        while ((left -= dungeon->species[item].weight) >= 0) item++;
        make_on(dungeon, item, &dungeon->spare, dungeon->plan->spots[i]);
    }
    return 0;
}

static uint64_t draw(dungeon *dungeon) {
    for (int i = 0; i < SPOTS; i++) dungeon->drawn = 1 + draw_below(dungeon, 100);
    return 0;
}

static void set_by_name(thing *edited, const char *name, int32_t value) {
    static const struct {
        const char *name;
        size_t offset;
    } fields[] = {
        {"Monster.hp", offsetof(thing, hp)}, {"x", offsetof(thing, x)}, {"y", offsetof(thing, y)}};
    for (size_t i = 0; i < LENGTH(fields); i++) {
        if (strcmp(name, fields[i].name) != 0) continue;
        memcpy((char *)edited + fields[i].offset, &value, sizeof value);
        return;
    }
}

static uint64_t set_field(dungeon *dungeon) {
    const char *volatile name = "Monster.hp"; /* as from a script: not known to the compiler */
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int i = 0; i < MONSTERS; i++)
            set_by_name(&dungeon->things[dungeon->here.monsters[i]], name, 7);
    return 0;
}

const side plain_side = {
    .open = open_dungeon,
    .run = {read_terrain, look_around, read_cells, move, read_monsters, read_carried, spawn_items,
            spawn_kits, roll, draw, set_field, set_field},
    .tidy = tidy,
    .census = census,
    .close = close_dungeon,
};
