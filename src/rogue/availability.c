#include "rogue/availability.h"

#include "rogue/state.h"
#include "store/blend.h"

void availability_set(state *state, uint32_t number, supply supply) {
    state->store.protos.at[number].supply = (uint8_t)supply;
    state->sieve.need = SIEVE_NEEDED;
    sieve_clear(state->store.heap, &state->sieve);
}

void availability_spend(state *state, uint32_t number) {
    if (proto_runs_out(&state->store.protos.at[number]))
        availability_set(state, number, SUPPLY_SPENT);
}

void availability_spend_tree(state *state, kin_entity root) {
    for (tree_iterator walk = tree_iterator_of(root); walk.at.bits;
         tree_iterator_next(state, &walk)) {
        availability_spend(state, store_parent(&state->store, kin_slot(walk.at)));
        formula formula = store_formula(&state->store, kin_slot(walk.at));
        VEC_EACH (const dose, dose, &formula) availability_spend(state, dose->mixin);
    }
}
