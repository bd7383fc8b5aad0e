/* The part of KIN_EACH_WHERE that is not inline. */
#include "api/world.h"

static uint64_t having(const store *store, uint32_t component, size_t base) {
    const kin_column_ *column = &store->head.columns[component];
    return base < column->limit ? column->blocks[base / KIN_BLOCK_].has : 0;
}

/* No entity has a component or a kind that the world's schema does not declare. */
static uint64_t meeting(const store *store, uint32_t term, size_t base) {
    if (term < KIN_FIRST_KIND_TERM_)
        return term - 1 < store->head.declared ? having(store, term - 1, base) : 0;
    if (term - KIN_FIRST_KIND_TERM_ >= store->schema.declared_kinds) return 0;
    const kind *kind = &store->schema.kinds.at[term - KIN_FIRST_KIND_TERM_];
    uint64_t bits = UINT64_MAX;
    for (uint32_t i = 0; i < kind->count; i++) bits &= having(store, kind->requires[i], base);
    return bits;
}

uint64_t kin_match_(const kin_world *world, const int *terms, size_t base) {
    const store *store = &world->state.store;
    uint64_t bits = store_alive_in_block(store, base);
    for (; bits && *terms != KIN_LAST_TERM_; terms++)
        bits &= *terms > 0 ? meeting(store, (uint32_t)*terms, base)
                           : ~meeting(store, (uint32_t)(-*terms), base);
    return bits;
}
