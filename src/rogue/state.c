#include "rogue/state.h"

bool state_init(state *state, report *report, interner *interner) {
    *state = (struct state){0};
    return store_init(&state->store, report, interner);
}

void state_free(state *state) {
    heap *heap = state->store.heap;
    if (!heap) return;
    places_free(heap, &state->places);
    labels_free(heap, &state->labels);
    streams_free(heap, &state->streams);
    catalog_free(heap, &state->catalog);
    looks_free(heap, &state->looks);
    heading_free(heap, &state->heading);
    store_free(&state->store);
    *state = (struct state){0};
}
