/* All that a store keeps for mixins during play. It has none of this until the first mix. */
#ifndef STORE_MIXERS_H
#define STORE_MIXERS_H

#include "store/blend.h"

/* One of the times that a mixin is mixed in, if that has a source. */
typedef struct bond {
    kin_entity source;
    uint32_t slot, mixin;
    struct bond *next;                 /* of the entity's, which go by source and then by age */
    struct bond *sibling, **reference; /* the source's next, and what points to this one */
} bond;

/* What one entity has beside its slot; all NULL for most. */
typedef struct annex {
    struct ledger *ledgers;
    bond *bonds;      /* of its mixins */
    bond *dependants; /* those of which it is the source */
} annex;

/* An entity's way from one base to another. */
typedef struct rebasing {
    uint32_t slot, base;
    const row *old, *row;
} rebasing;

enum { ANNEXES_PER_PAGE = 256 };

typedef struct mixers {
    blends blends;
    VEC(annex *) pages; /* by slot; NULL until needed, and never moved */
    size_t bond_count;
    bool sources_sleep; /* those that go now are falling asleep, and stay the sources that they are
                         */
    struct ledger *spare_ledgers;
    uint32_t spare_count;
    VEC(dose) doses; /* of the formula that is being put together */

    /* The change that is planned; see store/remix.h. */
    VEC(rebasing) rebasings;
    struct ledger *revised;
    VEC(bond *) cut;
} mixers;

/* Makes them, if the store has none. */
INTERNAL bool mixers_create(store *store);
static inline bool mixers_begin(store *store) {
    return store->mixers || mixers_create(store);
}

/* These take a store that has none. The second frees what is kept only to save time. */
INTERNAL void mixers_free(store *store);
INTERNAL void mixers_trim(store *store);
INTERNAL void mixers_mark(const store *store);

/* NULL stands for an annex that is all NULL. */
static inline annex *annex_find(const store *store, uint32_t slot) {
    const mixers *mixers = store->mixers;
    if (!mixers || slot / ANNEXES_PER_PAGE >= mixers->pages.count) return NULL;
    annex *page = mixers->pages.at[slot / ANNEXES_PER_PAGE];
    return page ? &page[slot % ANNEXES_PER_PAGE] : NULL;
}

/* NULL if memory runs out. */
INTERNAL annex *annex_reserve(store *store, uint32_t slot);

/* ---- Bonds. These leave the entity's mixins as they are. ------------------------------------- */

/* `source` need not be alive yet. NULL if memory runs out. */
INTERNAL bond *bond_add(store *store, uint32_t slot, uint32_t mixin, kin_entity source);
INTERNAL void bond_remove(store *store, bond *removed);

#define BONDS_EACH(item, first) for (bond *item = (first); item; item = item->next)

static inline bond *store_bonds(const store *store, uint32_t slot) {
    const annex *annex = annex_find(store, slot);
    return annex ? annex->bonds : NULL;
}

static inline bond *store_dependants(const store *store, uint32_t slot) {
    const annex *annex = annex_find(store, slot);
    return annex ? annex->dependants : NULL;
}

static inline bool store_has_bonds(const store *store) {
    return store->mixers && store->mixers->bond_count;
}

/* Lets go of a slot's blend, ledgers and bonds. A mixin of which it is still the source stays on,
 * with none. */
INTERNAL void mixers_vacate(store *store, uint32_t slot, uint32_t base);

#endif
