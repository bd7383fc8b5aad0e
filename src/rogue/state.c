#include "rogue/state.h"

#include "rogue/kits.h"
#include "rogue/spawner.h"

bool state_init(state *state, report *report, interner *interner) {
    *state = (struct state){0};
    return store_init(&state->store, report, interner);
}

void state_free(state *state) {
    heap *heap = state->store.heap;
    if (!heap) return;
    state_disown(state);
    blocks_free(heap, &state->blocks);
    part_free(heap, &state->definitions);
    places_free(state);
    labels_free(heap, &state->labels);
    streams_free(heap, &state->streams);
    kits_release(state);
    catalog_free(heap, &state->catalog);
    sieve_clear(heap, &state->sieve);
    spawner_free(heap, state->idle_spawner);
    layer_types_free(heap, &state->layers);
    looks_free(heap, &state->looks);
    heading_free(heap, &state->heading);
    store_free(&state->store);
    *state = (struct state){0};
}

reading state_reading(const state *state, kin_status status) {
    bool saved = status == KIN_ERR_DAMAGED;
    return (reading){.context = store_context(&state->store),
                     .report = state->store.report,
                     .status = status,
                     .lenient = saved,
                     .components = &state->store.schema.component_names,
                     .tables = saved ? NULL : &state->catalog.table_ids,
                     .level_maps = saved ? NULL : &state->catalog.map_ids};
}
