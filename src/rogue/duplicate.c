/* A state that is another's equal. All that play changes is copied as it lies. What only a load
 * changes is shared, and freed by the last state to have it. */
#include "store/duplicate.h"

#include "rogue/state.h"

static void duplicate_grid(heap *heap, place_link *link) {
    grid *copy = link->grid = grid_duplicate(heap, link->grid);
    if (!copy) return;
    vec_duplicate(heap, &copy->standing);
    for (grid_layer **layer = &copy->layers; *layer; layer = &(*layer)->next)
        if (!(*layer = layer_duplicate(heap, *layer, grid_area(copy)))) break;
}

static void duplicate_places(heap *heap, places *places) {
    vec_duplicate(heap, &places->pages);
    VEC_EACH (place_link *, page, &places->pages) {
        array_duplicate(heap, *page, LINKS_PER_PAGE);
        for (size_t i = 0; *page && i < LINKS_PER_PAGE; i++)
            if ((*page)[i].grid) duplicate_grid(heap, &(*page)[i]);
    }
}

static void duplicate_blocks(heap *heap, blocks *blocks) {
    *blocks =
        (struct blocks){.all = blocks->all, .sources = blocks->sources, .index = blocks->index};
    vec_duplicate(heap, &blocks->all);
    VEC_EACH (block *, each, &blocks->all) block_share(*each);
    hashmap_duplicate(heap, &blocks->sources);
    array_duplicate(heap, blocks->index.bytes, blocks->index.size);
}

/* A new parent can add a kit that borrows from others, and changes what is known of each table. */
static void duplicate_catalog(heap *heap, catalog *catalog, kit_links *links) {
    vec_duplicate(heap, &catalog->tables);
    vec_duplicate(heap, &catalog->kits);
    if (!catalog->kits.at || !links->all.at) links->filled = 0;
    for (uint32_t i = 0; i < links->filled; i++)
        vec_duplicate(heap, &catalog->kits.at[links->all.at[i].kit - 1]);
}

bool state_duplicate(state *copy, state *original, report *report, interner *interner) {
    heap *heap = report->heap;
    if (!original->sharers) {
        original->sharers = heap_new(heap, 1, sizeof *original->sharers);
        if (!original->sharers) return false;
        atomic_init(original->sharers, 1);
    }
    atomic_fetch_add(original->sharers, 1);
    *copy = (state){.store = original->store,
                    .places = original->places,
                    .catalog = original->catalog,
                    .layers = original->layers,
                    .looks = original->looks,
                    .heading = original->heading,
                    .blocks = original->blocks,
                    .definitions = original->definitions,
                    .sharers = original->sharers,
                    .seed = original->seed,
                    .game_version = original->game_version};
    store_duplicate(&copy->store, report, interner);
    duplicate_places(heap, &copy->places);
    duplicate_catalog(heap, &copy->catalog, &copy->store.kit_links);
    duplicate_blocks(heap, &copy->blocks);
    vec_duplicate(heap, &copy->looks.discoveries);
    array_duplicate(heap, copy->definitions.bytes, copy->definitions.size);
    copy->heading.renames.heap = heap;
    array_duplicate(heap, copy->heading.summary, strlen(heading_summary(&copy->heading)) + 1);
    return labels_copy(heap, &copy->labels, &original->labels, &original->store) &&
           streams_copy(heap, &copy->streams, &original->streams) && !heap->failed;
}

void state_disown(state *state) {
    if (!state->sharers || atomic_fetch_sub(state->sharers, 1) == 1) {
        heap_free(state->store.heap, state->sharers);
        return;
    }
    store_disown(&state->store);
    state->catalog =
        (catalog){.kits.at = state->catalog.kits.at, .tables.at = state->catalog.tables.at};
    state->layers = (layer_types){0};
    state->looks = (looks){.discoveries = state->looks.discoveries};
    state->heading = (heading){.summary = state->heading.summary};
}
