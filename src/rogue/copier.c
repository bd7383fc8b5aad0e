#include "rogue/copier.h"

#include "base/hashmap.h"
#include "rogue/links.h"
#include "store/column.h"
#include "store/mixing.h"
#include "type/walk.h"

typedef struct copier {
    state *to;
    const state *from;
    copy_mode mode;
    const kin_entity *roots;
    kin_entity *copies;
    size_t count;  /* of the roots that have a copy so far */
    hashmap slots; /* of the copies, by the handles of their originals; empty until needed */
} copier;

/* ---- Entities and places --------------------------------------------------------------------- */

static kin_entity copy_entity(const copier *copier, kin_entity original) {
    store *to = &copier->to->store;
    if (copier->mode == COPY_BARE) return store_restore(to, original) ? original : KIN_NO_ENTITY;
    return store_copy(to, &copier->from->store, kin_slot(original), copier->mode == COPY_AS_IS);
}

/* A copy of one entity, with its grid if it is a level. */
static kin_entity copy_to_place(const copier *copier, kin_entity original, kin_place place) {
    state *to = copier->to;
    kin_entity copy = copy_entity(copier, original);
    if (!copy.bits) return copy;
    const grid *cells = level_grid(copier->from, original);
    if ((cells && !level_copy_grid(to, copy, cells)) || !place_attach(to, copy, place)) {
        place_discard(to, copy);
        return KIN_NO_ENTITY;
    }
    if (copier->mode != COPY_ANEW && place_container(place).bits) {
        const places *places = &copier->from->places;
        link_at(&to->places, node_of(copy))->stamp = link_at(places, node_of(original))->stamp;
        if (to->places.arrivals < places->arrivals) to->places.arrivals = places->arrivals;
    }
    return copy;
}

/* Fills `copy` with copies of all within `root`. */
static bool copy_within(const copier *copier, kin_entity root, kin_entity copy) {
    for (tree_iterator walk = tree_iterator_of(root);;) {
        int32_t depth = walk.depth;
        tree_iterator_next(copier->from, &walk);
        if (!walk.at.bits) return true;

        /* The copies climb as far as the walk did. */
        for (; depth >= walk.depth; depth--) copy = place_container(place_of(copier->to, copy));
        kin_place place = place_of(copier->from, walk.at);
        *(place.holder.bits ? &place.holder : &place.level) = copy;
        copy = copy_to_place(copier, walk.at, place);
        if (!copy.bits) return false;
    }
}

static bool copy_next_tree(copier *copier) {
    kin_entity root = copier->roots[copier->count];
    kin_entity copy = copy_to_place(copier, root, (kin_place){0});
    if (!copy.bits) return false;
    copier->copies[copier->count++] = copy;
    return copy_within(copier, root, copy);
}

bool copy_bare_within(state *to, const state *from, kin_entity root) {
    const grid *cells = level_grid(from, root);
    return (!cells || level_copy_grid(to, root, cells)) &&
           copy_within(&(copier){.to = to, .from = from, .mode = COPY_BARE}, root, root);
}

/* ---- References ------------------------------------------------------------------------------ */

static bool index_copies(copier *copier) {
    for (size_t i = 0; i < copier->count; i++) {
        tree_iterator copy = tree_iterator_of(copier->copies[i]);
        for (tree_iterator original = tree_iterator_of(copier->roots[i]); original.at.bits;
             tree_iterator_next(copier->from, &original), tree_iterator_next(copier->to, &copy))
            if (!hashmap_put(copier->to->store.heap, &copier->slots, original.at.bits,
                             kin_slot(copy.at)))
                return false;
    }
    return true;
}

static bool follow_copy(void *user, const type *type, void *reference) {
    (void)type;
    copier *copier = user;
    kin_entity *entity = reference;
    if (!entity->bits) return true;
    if (!copier->slots.count && !index_copies(copier)) return false;
    uint32_t slot = hashmap_get(&copier->slots, entity->bits);
    if (slot != NOT_FOUND)
        *entity = store_entity_at(&copier->to->store, slot);
    else if (copier->to != copier->from)
        *entity = KIN_NO_ENTITY;
    return true;
}

static bool remap_component(copier *copier, uint32_t component) {
    store *store = &copier->to->store;
    const type *type = store_component(store, component)->type;
    if (!store->head.columns[component].limit || !(type->holds & TYPE_BIT(TYPE_ENTITY)))
        return true;
    value_context context = store_context(store);
    for (size_t i = 0; i < copier->count; i++)
        for (tree_iterator walk = tree_iterator_of(copier->copies[i]); walk.at.bits;
             tree_iterator_next(copier->to, &walk))
            if (store_ownership(store, kin_slot(walk.at), component) >= OWNS_COPIED &&
                !value_remap(&context, type, column_value(store, component, kin_slot(walk.at)),
                             TYPE_BIT(TYPE_ENTITY), follow_copy, copier))
                return !store->heap->failed &&
                       report_fail(store->report, KIN_ERR_VALUE,
                                   "cannot copy %s: its value nests too deeply",
                                   store_component(store, component)->name);
    return true;
}

static bool remap_ledgers(copier *copier, uint32_t copy) {
    const store *store = &copier->to->store;
    const annex *annex = annex_find(store, copy);
    value_context context = store_context(store);
    for (ledger *kept = annex ? annex->ledgers : NULL; kept; kept = kept->next)
        for (int which = 0; which < LEDGER_VALUES; which++)
            if (!value_remap(&context, store_component(store, kept->component)->type,
                             ledger_value(kept, which), TYPE_BIT(TYPE_ENTITY), follow_copy, copier))
                return false;
    return true;
}

/* A source is a reference too. If it becomes none, its mixin comes off. */
static bool copy_sources(copier *copier, uint32_t slot, uint32_t copy) {
    store *to = &copier->to->store;
    BONDS_EACH(bond, store_bonds(&copier->from->store, slot)) {
        kin_entity source = bond->source;
        if (copier->mode == COPY_ANEW && !follow_copy(copier, NULL, &source)) return false;
        if (source.bits ? !bond_add(to, copy, bond->mixin, source)
                        : !store_unmix(to, copy, bond->mixin, source))
            return false;
    }
    return true;
}

static bool remap_mixins(copier *copier) {
    for (size_t i = 0; i < copier->count; i++) {
        tree_iterator copy = tree_iterator_of(copier->copies[i]);
        for (tree_iterator original = tree_iterator_of(copier->roots[i]); original.at.bits;
             tree_iterator_next(copier->from, &original), tree_iterator_next(copier->to, &copy))
            if ((copier->mode == COPY_ANEW && !remap_ledgers(copier, kin_slot(copy.at))) ||
                !copy_sources(copier, kin_slot(original.at), kin_slot(copy.at)))
                return false;
    }
    return true;
}

bool copy_trees(state *to, const state *from, copy_mode mode, const kin_entity *roots,
                kin_entity *copies, size_t count) {
    copier copier = {.to = to, .from = from, .mode = mode, .roots = roots};
    copier.copies = copies;
    uint64_t next_uid = to->store.head.next_uid;
    bool ok = true;
    while (ok && copier.count < count) ok = copy_next_tree(&copier);
    for (uint32_t i = 0; ok && mode == COPY_ANEW && i < to->store.head.column_count; i++)
        ok = remap_component(&copier, i);
    if (ok && mode != COPY_BARE && from->store.mixers) ok = remap_mixins(&copier);
    hashmap_free(to->store.heap, &copier.slots);
    if (ok) return true;

    while (copier.count) place_discard(to, copies[--copier.count]);
    to->store.head.next_uid = next_uid;
    return false;
}
