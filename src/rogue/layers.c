#include "rogue/state.h"

uint32_t layer_types_add(heap *heap, layer_types *types, const char *id, type_tag tag) {
    const char *copy = arena_string(heap, &types->arena, id);
    if (!copy || !vec_reserve(heap, &types->tags, 1) || !names_add(heap, &types->ids, copy))
        return NOT_FOUND;
    types->tags.at[types->tags.count] = tag;
    return types->tags.count++;
}

void layer_types_free(heap *heap, layer_types *types) {
    names_free(heap, &types->ids);
    vec_free(heap, &types->tags);
    arena_free(heap, &types->arena);
}

grid_layer *layer_find(const grid *cells, const char *id) {
    grid_layer *layer = cells->layers;
    while (layer && strcmp(layer->id, id) != 0) layer = layer->next;
    return layer;
}

grid_layer *layer_add(state *state, grid *cells, const char *id, type_tag tag) {
    uint32_t size = type_of_tag(tag).size;
    size_t bytes = (size_t)grid_area(cells) * size, id_size = strlen(id) + 1;
    if (bytes > KIN_MAX_LAYER_SIZE - state->places.layer_bytes) {
        report_fail(state->store.report, KIN_ERR_LIMIT,
                    "the layer \"%s\" would take the world past its limit of %d bytes in layers",
                    id, KIN_MAX_LAYER_SIZE);
        return NULL;
    }
    grid_layer *layer = heap_new(state->store.heap, 1, sizeof *layer + bytes + id_size);
    if (!layer) return NULL;
    layer->tag = tag;
    layer->size = size;
    layer->id = memcpy(layer_cell(layer, grid_area(cells)), id, id_size);

    grid_layer **link = &cells->layers;
    while (*link && strcmp((*link)->id, id) < 0) link = &(*link)->next;
    layer->next = *link;
    state->places.layer_bytes += bytes;
    return *link = layer;
}

grid_layer *layer_duplicate(heap *heap, const grid_layer *original, uint32_t area) {
    size_t size = sizeof *original + (size_t)area * original->size + strlen(original->id) + 1;
    grid_layer *copy = heap_copy(heap, original, 1, size);
    if (copy) copy->id = layer_cell(copy, area);
    return copy;
}

bool layer_is_blank(const grid_layer *layer, size_t first, size_t count) {
    const unsigned char *bytes = layer_cell(layer, first);
    return !*bytes && memcmp(bytes, bytes + 1, count * layer->size - 1) == 0;
}

void layers_discard(state *state, grid_layer *first, uint32_t area) {
    for (grid_layer *next; first; first = next) {
        next = first->next;
        state->places.layer_bytes -= (size_t)area * first->size;
        heap_free(state->store.heap, first);
    }
}
