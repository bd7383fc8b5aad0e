/* diff, of the layers of two levels that have one size. */
#include "api/world.h"
#include "cli/diff.h"

#include <stdio.h>

/* Either may be NULL, for a layer that the level has not used, which is all zero. */
typedef const grid_layer *layer_pair[SIDES];

static bool cell_repeats(const layer_pair layers, size_t cell) {
    EACH_SIDE (side)
        if (layers[side] && memcmp(layer_cell(layers[side], cell - 1),
                                   layer_cell(layers[side], cell), layers[side]->size) != 0)
            return false;
    return true;
}

static excerpt cell_text(const kin_world *world, const grid_layer *layer, type_tag unused_as,
                         size_t cell) {
    const type type = type_of_tag(layer ? layer->tag : unused_as);
    value_context context = store_context(&world->state.store);
    return value_excerpt(&context, &type, layer ? layer_cell(layer, cell) : &(uint64_t){0});
}

/* Neighbours in a row that differ in the same way share a line. */
static void compare_layer(diff *diff, const grid *cells, const layer_pair layers) {
    const grid_layer *used = layers[FIRST] ? layers[FIRST] : layers[SECOND];
    for (size_t first = 0, end = 1; first < grid_area(cells); first = end++) {
        while (end % cells->width && cell_repeats(layers, end)) end++;
        excerpt texts[SIDES];
        EACH_SIDE (side)
            texts[side] = cell_text(diff->worlds[side], layers[side], used->tag, first);
        char what[KIN_MAX_ID + 64], last[24] = "";
        if (end - first > 1) snprintf(last, sizeof last, "-%zu", (end - 1) % cells->width);
        snprintf(what, sizeof what, "layer %s at %zu%s,%zu", used->id, first % cells->width, last,
                 first / cells->width);
        diff_strings(diff, what, texts[FIRST].text, texts[SECOND].text);
    }
}

void diff_layers(diff *diff, const kin_entity levels[SIDES]) {
    const grid *cells[SIDES];
    EACH_SIDE (side) cells[side] = level_grid(&diff->worlds[side]->state, levels[side]);
    for (const grid_layer *layer = cells[FIRST]->layers; layer; layer = layer->next)
        compare_layer(diff, cells[FIRST],
                      (layer_pair){layer, layer_find(cells[SECOND], layer->id)});
    for (const grid_layer *layer = cells[SECOND]->layers; layer; layer = layer->next)
        if (!layer_find(cells[FIRST], layer->id))
            compare_layer(diff, cells[FIRST], (layer_pair){NULL, layer});
}
