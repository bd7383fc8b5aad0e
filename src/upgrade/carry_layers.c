/* Carries the layers of levels over to new data. */
#include "type/number.h"
#include "upgrade/carry.h"

#include <inttypes.h>
#include <stdio.h>

/* The layer's type in the new data, where it is kept if need be; TYPE_TAGS if memory runs out. */
static type_tag carry_layer_type(carrier *carrier, const char *id, type_tag old) {
    layer_types *types = &carrier->to->layers;
    uint32_t number = names_find(&types->ids, id);
    if (number != NOT_FOUND) return types->tags.at[number];
    carry_announce_kept(carrier, "layer", id);
    return layer_types_add(carrier->report->heap, types, id, old) == NOT_FOUND ? TYPE_TAGS : old;
}

bool carry_layer_types(carrier *carrier) {
    const layer_types *old = &carrier->from->layers;
    for (uint32_t i = 0; i < old->tags.count; i++)
        carry_layer_type(carrier, old->ids.at[i], old->tags.at[i]);
    return report_ok(carrier->report);
}

static bool convert_cell(carrier *carrier, const type *from, const void *old, const type *to,
                         void *value) {
    if (from->tag != TYPE_PROTO && to->tag != TYPE_PROTO)
        return from->tag == to->tag ? memcpy(value, old, to->size) != NULL
                                    : store_number(to, load_number(from, old), value);
    if (from->tag != to->tag) return memcmp(old, &(uint64_t){0}, from->size) == 0;
    store_u32(value, carry_proto(carrier, (kin_proto){load_u32(old)}).bits);
    return true;
}

static void carry_layer(carrier *carrier, kin_entity level, grid *cells, const grid_layer *old) {
    type_tag tag = carry_layer_type(carrier, old->id, old->tag);
    grid_layer *layer = tag == TYPE_TAGS ? NULL : layer_add(carrier->to, cells, old->id, tag);
    if (!layer) return;
    const type from = type_of_tag(old->tag), to = type_of_tag(tag);
    uint32_t lost = 0;
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++)
        lost += !convert_cell(carrier, &from, layer_cell(old, cell), &to, layer_cell(layer, cell));
    if (!lost) return;
    message loss;
    snprintf(loss.text, sizeof loss.text,
             "is now of %s, which cannot hold the %s in %" PRIu32 " cells of level @%" PRIu64,
             type_tag_name(tag), type_tag_name(old->tag), lost, kin_uid(level));
    if (!report_first(carrier->report, hash_string(old->id, level.bits))) return;
    if (carrier->planner.converter.on_loss != LOSS_IS_ERROR)
        report_warning(carrier->report, NOWHERE, "the layer \"%s\" %s; they are now zero", old->id,
                       loss.text);
    else
        report_error(carrier->report, KIN_ERR_DATA, NOWHERE,
                     "the layer \"%s\" %s; give the new layer another name, or %saccept the loss",
                     old->id, loss.text,
                     carrier->planner.converter.importing
                         ? "first upgrade the export to this data and "
                         : "");
}

void carry_layers(carrier *carrier, kin_entity level, grid *cells) {
    grid_layer *old = cells->layers;
    cells->layers = NULL;
    while (old) {
        grid_layer *layer = old;
        old = layer->next;
        layer->next = NULL;
        if (!layer_is_blank(layer, 0, grid_area(cells))) carry_layer(carrier, level, cells, layer);
        layers_discard(carrier->to, layer, grid_area(cells));
    }
}
