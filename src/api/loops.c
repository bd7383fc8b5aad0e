/* The part of KIN_EACH_WHERE that is not inline. */
#include "api/world.h"

static uint64_t having(const store *store, uint32_t component, size_t base) {
    if (base >= store->head.columns[component].limit) return 0;
    return column_block(store, component, (uint32_t)base)->has;
}

/* No entity has a component or a kind that the world's schema does not declare. */
static uint64_t meeting(const store *store, int term, size_t base) {
    uint32_t number = kin_key_number_((uint64_t)term);
    if (!(term & KIN_KIND_BIT_)) {
        uint64_t key = kin_column_of_(&store->head, (uint64_t)term)->key;
        return kin_key_term_(key) == term ? having(store, number, base) : 0;
    }
    if (kin_key_term_(store_kind_key(store, number)) != term) return 0;
    const kind *kind = &store->schema.kinds.at[number];
    uint64_t bits = UINT64_MAX;
    for (uint32_t i = 0; i < kind->count; i++) bits &= having(store, kind->requires[i], base);
    return bits;
}

uint64_t kin_match_(const kin_world *world, const int *terms, size_t base) {
    const store *store = &world->state.store;
    uint64_t bits = store_alive_in_block(store, base);
    for (; bits && *terms != KIN_LAST_TERM_; terms++)
        bits &= *terms > 0 ? meeting(store, *terms, base) : ~meeting(store, -*terms, base);
    return bits;
}
