/* The parts of the loops over slots that are not inline. */
#include "api/world.h"

/* The numbers of the components that a term names: a kind's, or else the one in `*only`. Returns
 * how many, or 0 if C declares no such component or kind. */
static uint32_t term_components(const store *store, int term, uint32_t *only,
                                const uint32_t **components) {
    *only = kin_key_number_((uint64_t)term);
    *components = only;
    if (!(term & KIN_KIND_BIT_)) return *only < store->head.declared;
    if (*only >= store->schema.declared_kinds) return 0;
    *components = store->schema.kinds.at[*only].requires;
    return store->schema.kinds.at[*only].count;
}

/* Those in the block at `base` that have what a term names. Unless `next` is NULL, it is raised
 * past the blocks that are known to have none. */
static uint64_t meeting(const store *store, int term, size_t base, size_t *next) {
    uint32_t only;
    const uint32_t *components;
    uint32_t count = term_components(store, term, &only, &components);
    uint64_t bits = count ? UINT64_MAX : 0;
    for (uint32_t i = 0; bits && i < count; i++) {
        const kin_column_ *column = &store->head.columns[components[i]];
        uint64_t has = column->limit ? column->blocks[base / KIN_BLOCK_].has : 0;
        if (!has && next)
            *next = column->limit ? kin_column_next_(column, base) : store->head.limit;
        bits &= has;
    }
    return bits;
}

kin_slots_ kin_match_(const kin_world *world, const int *terms, size_t base) {
    const store *store = &world->state.store;
    while (base < store->head.limit) {
        size_t next = base + KIN_BLOCK_;
        uint64_t bits = UINT64_MAX;
        for (const int *term = terms; bits && *term != KIN_LAST_TERM_; term++)
            bits &= *term > 0 ? meeting(store, *term, base, &next)
                              : ~meeting(store, -*term, base, NULL);
        bits &= store_alive_in_block(store, base);
        if (bits) return (kin_slots_){base, bits};
        base = next;
    }
    return (kin_slots_){store->head.limit, 0};
}

kin_slots_ kin_standing_(const kin_world *world, kin_entity level, size_t base) {
    const grid *cells = level_grid(&world->state, level);
    const kin_slots_ *found = cells ? slot_set_from(&cells->standing, base) : NULL;
    return found ? *found : (kin_slots_){world->state.store.head.limit, 0};
}
