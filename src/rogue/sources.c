#include "rogue/sources.h"

bool sources_plan_destroy(state *state, kin_entity root) {
    store *store = &state->store;
    for (kin_entity source = root; source.bits; source = place_walk(state, root, source))
        for (bond *bond = store_dependants(store, kin_slot(source)); bond; bond = bond->sibling)
            if (!place_within(state, store_entity_at(store, bond->slot), root) &&
                !store_cut_bond(store, bond))
                return false;
    return store_plan_cuts(store);
}

/* Whether `outer` is this holder, or holds it at any depth. A level holds nothing on its cells. */
static bool is_or_holds(const state *state, kin_entity outer, kin_entity holder) {
    while (holder.bits && !kin_same(holder, outer)) holder = place_of(state, holder).holder;
    return holder.bits != 0;
}

bool sources_plan_move(state *state, kin_entity entity, kin_place place) {
    store *store = &state->store;
    kin_entity old = place_of(state, entity).holder;
    if (!old.bits || kin_same(old, place.holder)) return true;
    for (kin_entity source = entity; source.bits; source = place_walk(state, entity, source))
        for (bond *bond = store_dependants(store, kin_slot(source)); bond; bond = bond->sibling) {
            kin_entity wearer = store_entity_at(store, bond->slot);
            bool leaves = (kin_same(source, entity) && kin_same(wearer, old)) ||
                          (is_or_holds(state, wearer, old) && is_or_holds(state, entity, source) &&
                           !is_or_holds(state, wearer, place.holder));
            if (leaves && !store_cut_bond(store, bond)) return false;
        }
    return store_plan_cuts(store);
}
