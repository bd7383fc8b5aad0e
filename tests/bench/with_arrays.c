/* The limit: plain arrays by slot, allocated beforehand for this one workload. A get costs an id
 * check, a presence bit and, if the value is inherited, a table of pointers by prototype. */
#include "bench/machine.h"
#include "bench/workload.h"

#include <stdlib.h>

enum { SLOT_BITS = 24, SLOT_MASK = (1 << SLOT_BITS) - 1, WORD_BITS = 64 };

typedef struct arrays {
    uint64_t *slots; /* a unique id above a prototype; in a handle, above a slot */
    uint64_t *owns_pos, *owns_stats, *owns_health;
    Pos *pos;
    Stats *stats; /* stays NULL, since no entity here comes to own one */
    Health *health;
    size_t used;
    uint64_t last_uid;
    const Pos *inherited_pos[PROTOTYPES];
    const Stats *inherited_stats[PROTOTYPES];
    const Health *inherited_health[PROTOTYPES];
    chain_values values[PROTOTYPES];
} arrays;

static void *open_arrays(uint32_t depth) {
    arrays *store = allocate(1, sizeof *store);
    for (uint32_t i = 0; i < PROTOTYPES; i++) {
        uint32_t root = i - i % depth;
        store->values[root] = values_of_chain(root);
        store->inherited_stats[i] = &store->values[root].stats;
        store->inherited_health[i] = &store->values[root].health;
    }
    return store;
}

static void reserve(void *opaque, size_t count) {
    arrays *store = opaque;
    size_t words = count / WORD_BITS + 1;
    store->slots = allocate(count, sizeof *store->slots);
    store->pos = allocate(count, sizeof *store->pos);
    store->health = allocate(count, sizeof *store->health);
    store->owns_pos = allocate(words, sizeof(uint64_t));
    store->owns_stats = allocate(words, sizeof(uint64_t));
    store->owns_health = allocate(words, sizeof(uint64_t));
}

static void close_arrays(void *opaque) {
    arrays *store = opaque;
    free(store->slots);
    free(store->pos);
    free(store->health);
    free(store->owns_pos);
    free(store->owns_stats);
    free(store->owns_health);
    free(store);
}

static inline bool test_bit(const uint64_t *bits, size_t slot) {
    return bits[slot / WORD_BITS] >> slot % WORD_BITS & 1;
}

static inline void set_bit(uint64_t *bits, size_t slot) {
    bits[slot / WORD_BITS] |= (uint64_t)1 << slot % WORD_BITS;
}

static inline void clear_bit(uint64_t *bits, size_t slot) {
    bits[slot / WORD_BITS] &= ~((uint64_t)1 << slot % WORD_BITS);
}

static inline bool alive(const arrays *store, uint64_t handle) {
    return (store->slots[handle & SLOT_MASK] ^ handle) >> SLOT_BITS == 0;
}

#define VALUE_AT(store, component, slot)       \
    (test_bit((store)->owns_##component, slot) \
         ? &(store)->component[slot]           \
         : (store)->inherited_##component[(store)->slots[slot] & SLOT_MASK])

static inline uint64_t spawn_at(arrays *store, size_t slot, uint32_t proto, Pos pos) {
    uint64_t id = ++store->last_uid << SLOT_BITS;
    store->slots[slot] = id | proto;
    store->pos[slot] = pos;
    set_bit(store->owns_pos, slot);
    return id | slot;
}

static uint64_t spawn(void *opaque, batch entities) {
    arrays *store = opaque;
    uint64_t *handles = entities.handles;
    for (size_t i = 0; i < entities.count; i++)
        handles[i] = spawn_at(store, store->used++, entities.protos[i], position_of(i));
    return entities.count;
}

static inline bool destroy_one(arrays *store, uint64_t handle) {
    if (!alive(store, handle)) return false;
    size_t slot = handle & SLOT_MASK;
    store->slots[slot] = 0;
    clear_bit(store->owns_pos, slot);
    clear_bit(store->owns_stats, slot);
    clear_bit(store->owns_health, slot);
    return true;
}

static uint64_t destroy(void *opaque, batch entities) {
    const uint64_t *handles = entities.handles;
    uint64_t destroyed = 0;
    for (size_t i = 0; i < entities.count; i++) destroyed += destroy_one(opaque, handles[i]);
    return destroyed;
}

static uint64_t respawn(void *opaque, batch entities) {
    arrays *store = opaque;
    uint64_t *handles = entities.handles;
    uint64_t made = 0;
    for (size_t i = 0; i < entities.count; i++) {
        if (!destroy_one(store, handles[i])) continue;
        handles[i] = spawn_at(store, handles[i] & SLOT_MASK, entities.protos[i], position_of(i));
        made++;
    }
    return made;
}

#define SUM_OF_GETS(name, T, component, field)                 \
    static uint64_t name(void *opaque, batch entities) {       \
        const arrays *store = opaque;                          \
        const uint64_t *handles = entities.handles;            \
        uint64_t sum = 0;                                      \
        for (size_t i = 0; i < entities.count; i++) {          \
            if (!alive(store, handles[i])) continue;           \
            size_t slot = handles[i] & SLOT_MASK;              \
            const T *value = VALUE_AT(store, component, slot); \
            if (value) sum += (uint64_t)value->field;          \
        }                                                      \
        return sum;                                            \
    }

SUM_OF_GETS(get_pos, Pos, pos, x)
SUM_OF_GETS(get_stats, Stats, stats, power)
SUM_OF_GETS(get_health, Health, health, hp)

static uint64_t wound(void *opaque, batch entities) {
    arrays *store = opaque;
    const uint64_t *handles = entities.handles;
    uint64_t sum = 0;
    for (size_t i = 0; i < entities.count; i++) {
        if (!alive(store, handles[i])) continue;
        size_t slot = handles[i] & SLOT_MASK;
        if (!test_bit(store->owns_health, slot)) {
            store->health[slot] = *store->inherited_health[store->slots[slot] & SLOT_MASK];
            set_bit(store->owns_health, slot);
        }
        sum += (uint64_t)--store->health[slot].hp;
    }
    return sum;
}

static uint64_t loop_pos(void *opaque, batch entities) {
    (void)entities;
    const arrays *store = opaque;
    uint64_t sum = 0;
    for (size_t base = 0; base < store->used; base += WORD_BITS)
        for (uint64_t bits = store->owns_pos[base / WORD_BITS]; bits; bits &= bits - 1)
            sum += (uint64_t)store->pos[base + (unsigned)__builtin_ctzll(bits)].x;
    return sum;
}

static uint64_t loop_pos_stats(void *opaque, batch entities) {
    (void)entities;
    const arrays *store = opaque;
    uint64_t sum = 0;
    for (size_t base = 0; base < store->used; base += WORD_BITS) {
        uint64_t owns_stats = store->owns_stats[base / WORD_BITS];
        for (uint64_t bits = store->owns_pos[base / WORD_BITS]; bits; bits &= bits - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(bits);
            size_t slot = base + bit;
            const Stats *stats = owns_stats >> bit & 1
                                     ? &store->stats[slot]
                                     : store->inherited_stats[store->slots[slot] & SLOT_MASK];
            sum += (uint64_t)(store->pos[slot].x + stats->power);
        }
    }
    return sum;
}

const contender limit_contender = {
    .name = "limit",
    .handle_size = sizeof(uint64_t),
    .open = open_arrays,
    .reserve = reserve,
    .close = close_arrays,
    .run =
        {
            [SPAWN] = spawn,
            [GET_POS] = get_pos,
            [GET_STATS] = get_stats,
            [GET_HEALTH] = get_health,
            [WOUND] = wound,
            [LOOP_POS] = loop_pos,
            [LOOP_POS_STATS] = loop_pos_stats,
            [DESTROY] = destroy,
            [RESPAWN] = respawn,
        },
};
