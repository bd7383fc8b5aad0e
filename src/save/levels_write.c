/* Writing the "levels" member. */
#include "save/record_writer.h"
#include "save/runs.h"

#include <inttypes.h>
#include <string.h>

typedef struct level_writer {
    record_writer records;
    const state *state;
    const grid *cells;
    hashmap palette; /* from a prototype's number to its position */
    uint64_t *row;   /* room for one row's numbers */
    buffer text;     /* and for their code */
} level_writer;

/* The game writes to a layer through a pointer, and so may have put anything there. */
static bool refuse_cell(const level_writer *out, const char *layer, uint32_t cell,
                        const char *wanted) {
    return report_fail(out->state->store.report, KIN_ERR_VALUE,
                       "cannot save level @%" PRIu64 ": cell (%" PRIu32 ", %" PRIu32
                       ") of the layer \"%s\" is not %s",
                       kin_uid(out->records.owner), cell % out->cells->width,
                       cell / out->cells->width, layer, wanted);
}

static bool extend_palette(level_writer *out, const kin_proto *terrain, const char *layer) {
    json_writer *json = out->records.writing->json;
    for (uint32_t cell = 0, area = grid_area(out->cells); cell < area; cell++) {
        uint32_t number = terrain[cell].bits;
        if (cell > 0 && number == terrain[cell - 1].bits) continue;
        if (hashmap_get(&out->palette, number) != NOT_FOUND) continue;
        if (number && !proto_exists(&out->state->store, terrain[cell]))
            return refuse_cell(out, layer, cell, "a prototype");
        if (!hashmap_put(out->text.heap, &out->palette, number, (uint32_t)out->palette.count))
            return false;

        const char *id = number ? proto_id(&out->state->store, number) : NULL;
        record_writer_item(&out->records, "palette", id ? strlen(id) : 0);
        if (id)
            json_string(json, id);
        else
            json_null(json);
    }
    return true;
}

static bool write_palette(level_writer *out) {
    bool written = extend_palette(out, out->cells->terrain, "terrain");
    for (const grid_layer *layer = out->cells->layers; written && layer; layer = layer->next)
        if (layer->tag == TYPE_PROTO && !layer_is_blank(layer, 0, grid_area(out->cells)))
            written = extend_palette(out, layer_cell(layer, 0), layer->id);
    return written;
}

static bool write_row(level_writer *out, const char *list) {
    if (!runs_encode(out->row, out->cells->width, &out->text)) return false;
    record_writer_item(&out->records, list, out->text.size);
    json_string(out->records.writing->json, buffer_string(&out->text));
    return true;
}

static void number_protos(level_writer *out, const kin_proto *protos) {
    for (uint32_t x = 0; x < out->cells->width; x++) {
        bool repeated = x > 0 && kin_proto_same(protos[x], protos[x - 1]);
        out->row[x] = repeated ? out->row[x - 1] : hashmap_get(&out->palette, protos[x].bits);
    }
}

static bool write_terrain(level_writer *out) {
    for (size_t y = 0; y < out->cells->height; y++) {
        number_protos(out, out->cells->terrain + y * out->cells->width);
        if (!write_row(out, "terrain")) return false;
    }
    return true;
}

static bool has_bits(const grid *cells) {
    for (uint32_t cell = 0, area = grid_area(cells); cell < area; cell++)
        if (cells->bits[cell]) return true;
    return false;
}

static bool write_bits(level_writer *out) {
    if (!has_bits(out->cells)) return true;
    uint32_t width = out->cells->width;
    for (size_t y = 0; y < out->cells->height; y++) {
        for (uint32_t x = 0; x < width; x++) out->row[x] = out->cells->bits[y * width + x];
        if (!write_row(out, "bits")) return false;
    }
    return true;
}

/* As [id, y, runs], unless the row is all zero. */
static bool write_layer_row(level_writer *out, const grid_layer *layer, uint32_t y) {
    uint32_t width = out->cells->width, first = y * width;
    if (layer_is_blank(layer, first, width)) return true;
    if (layer->tag == TYPE_PROTO) number_protos(out, layer_cell(layer, first));
    for (uint32_t x = 0; layer->tag != TYPE_PROTO && x < width; x++) {
        out->row[x] = run_number_of(layer, first + x);
        if (out->row[x] > run_number_limit(layer))
            return refuse_cell(out, layer->id, first + x, "true or false");
    }
    if (!runs_encode(out->row, width, &out->text)) return false;
    json_writer *json = out->records.writing->json;
    record_writer_item(&out->records, "layers", strlen(layer->id) + out->text.size);
    json_begin_array(json);
    json_string(json, layer->id);
    json_u64(json, y);
    json_string(json, buffer_string(&out->text));
    json_end_array(json);
    return true;
}

static bool write_grid_layers(level_writer *out) {
    for (const grid_layer *layer = out->cells->layers; layer; layer = layer->next)
        for (uint32_t y = 0; y < out->cells->height; y++)
            if (!write_layer_row(out, layer, y)) return false;
    return true;
}

static void write_occupants(level_writer *out) {
    writing *to = out->records.writing;
    kin_scan_ scan =
        kin_scan_cells_(out->records.owner, 0, 0, KIN_MAX_LEVEL_SIDE, KIN_MAX_LEVEL_SIDE);
    for (kin_entity occupant; (occupant = place_scan(out->state, &scan)).bits;) {
        kin_place place = place_of(out->state, occupant);
        record_writer_item(&out->records, "occupants", 0);
        json_begin_array(to->json);
        json_i64(to->json, place.x);
        json_i64(to->json, place.y);
        member_write_entity(to, occupant);
        json_end_array(to->json);
    }
}

static void write_level_header(json_writer *json, const grid *cells) {
    if (*cells->map) {
        json_key(json, "map");
        json_string(json, cells->map);
    }
    json_key(json, "width");
    json_u64(json, cells->width);
    json_key(json, "height");
    json_u64(json, cells->height);
}

bool level_write(writing *writing, const state *state, uint32_t slot) {
    kin_entity level = store_entity_at(&state->store, slot);
    if (!level_grid(state, level)) return true;
    heap *memory = writing->context.heap;
    level_writer out = {.records = record_writer_begin(writing, "level", level),
                        .state = state,
                        .cells = level_grid(state, level),
                        .text = {.heap = memory}};
    write_level_header(writing->json, out.cells);
    out.row = heap_new(memory, out.cells->width, sizeof *out.row);
    bool written = out.row && write_palette(&out) && write_terrain(&out) && write_bits(&out) &&
                   write_grid_layers(&out);
    if (written) write_occupants(&out);
    record_writer_end(&out.records);

    hashmap_free(memory, &out.palette);
    heap_free(memory, out.row);
    buffer_free(&out.text);
    return written;
}

bool levels_write(writing *writing, const state *state) {
    return member_write_places(writing, state, level_write);
}
