/* The work that every store is given, and the interface through which it does it. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <kindred.h>

#ifdef __cplusplus
extern "C" {
#endif

#define Pos_FIELDS(F) F(i32, x) F(i32, y) F(i32, z)
#define Desc_FIELDS(F) F(u32, glyph) F(u32, color)
#define Stats_FIELDS(F) F(i32, power) F(i32, defence) F(i32, speed) F(i32, sight)
#define Health_FIELDS(F) F(i32, hp) F(i32, max)
#define Burning_FIELDS(F) F(i32, turns) /* no entity of the workload has it */
#define Fighter_REQUIRES(R) R(Pos) R(Stats)
#define BENCH_COMPONENTS(C) C(Pos) C(Desc) C(Stats) C(Health) C(Burning)
#define BENCH_KINDS(K) K(Fighter)
KIN_DECLARE(BENCH_COMPONENTS, BENCH_KINDS)

/* Prototypes are numbered. Each inherits from the one before, but for every `depth`th, which is
 * the root of a chain and defines its values. */
enum { PROTOTYPES = 1000, USUAL_DEPTH = 3, GREAT_DEPTH = 8 };
enum { PLACED_WIDTH = 250 };

typedef struct chain_values {
    Desc desc;
    Stats stats;
    Health health;
} chain_values;

chain_values values_of_chain(uint32_t root);

static inline Pos position_of(size_t index) {
    Pos position = {(int32_t)(index & 1023), (int32_t)(index >> 10), (int32_t)(index & 7)};
    return position;
}

/* Some entities, in the order in which to visit them. */
typedef struct batch {
    void *handles;          /* of the store's own type */
    const uint32_t *protos; /* what to spawn for each */
    size_t count;
} batch;

/* Each returns the sum of what it reads, or the number of entities that it dealt with. */
typedef enum operation {
    SPAWN,     /* spawns each, and sets Pos to position_of() its index */
    GET_POS,   /* sums x; like every get, it must survive a dead handle or an absent component */
    GET_STATS, /* sums power */
    GET_HEALTH,
    GET_POS_UNCHECKED, /* GET_POS, by the fastest means that may assume success */
    WOUND,             /* lowers hp by one, and sums it */
    LOOP_POS,
    LOOP_POS_STATS,
    LOOP_AND_GET, /* LOOP_POS_STATS as a loop over Pos, with gets in its body */
    PLACE,        /* makes a level PLACED_WIDTH wide, and puts each on a cell of its own */
    DESTROY,
    RESPAWN, /* destroys each, and does as SPAWN */
    OPERATIONS
} operation;

typedef uint64_t operation_fn(void *store, batch entities);

typedef enum format_name { AS_TEXT, AS_BINARY, FORMATS } format_name;

typedef struct format {
    void (*save)(void *store, const char *path);
    void *(*load)(const char *path); /* a new store, in which the old handles are valid */
} format;

/* A store leaves NULL what it does not take part in. */
typedef struct contender {
    const char *name;
    size_t handle_size;
    void *(*open)(uint32_t depth);              /* has the prototypes, and no entities */
    void (*reserve)(void *store, size_t count); /* is not timed */
    void (*set_hook)(void *store);              /* listens for entities that gain Burning */
    void (*close)(void *store);
    format formats[FORMATS];
    operation_fn *run[OPERATIONS];
} contender;

extern const contender kindred_contender, limit_contender;
extern const contender entt_copying, entt_walking, entt_grouped; /* all zero without EnTT */
extern const contender flecs_copying, flecs_inheriting;          /* all zero without flecs */

/* These come from a seed, so that every store gets the same. The caller frees them. */
uint32_t *random_protos(size_t count, uint32_t depth, uint64_t seed);
void *shuffled_copy(const void *items, size_t count, size_t size, uint64_t seed);

uint32_t random_below(uint64_t *state, size_t bound);

#ifdef __cplusplus
}
#endif

#endif
