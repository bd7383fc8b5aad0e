#include "cli/output.h"

#include <inttypes.h>

static writing *start(json_output *output, const store *store, heap *heap) {
    output->writing = (writing){.context = store_context(store), .json = &output->json};
    output->writing.context.heap = heap;
    return &output->writing;
}

writing *output_to_stdout(json_output *output, session *session, uint8_t lines) {
    json_start(&output->json, print_raw, &session->out, (json_style){lines, .spaced = true});
    return start(output, session_store(session), &session->heap);
}

writing *output_to_text(json_output *output, const store *store, buffer *text) {
    buffer_cut(text, 0);
    json_start(&output->json, buffer_write, text, (json_style){.spaced = true});
    return start(output, store, text->heap);
}

bool output_end(json_output *output) {
    return json_flush(&output->json);
}

const char *value_text(buffer *text, const store *store, const type *type, const void *value) {
    json_output output;
    value_write(output_to_text(&output, store, text), type, value);
    output_end(&output);
    return buffer_string(text);
}

const unsigned char *target_value(const store *store, target target, uint32_t component) {
    return target.entity.bits ? store_get(store, target.entity, component)
                              : row_find(target_row(store, target), component);
}

const char *kind_name(const store *store, const row *row) {
    return row->kind ? store->schema.kinds.at[row->kind - 1].name : NULL;
}

void print_ancestry(printer *printer, const store *store, uint32_t number) {
    for (const char *joint = ""; number; number = store->protos.at[number].parent, joint = " < ")
        print(printer, "%s%s", joint, proto_id(store, number));
}

void print_protos(printer *printer, const store *store, const index_vec *numbers) {
    for (uint32_t i = 0; i < numbers->count; i++)
        print(printer, "%s%s", i ? ", " : "", proto_id(store, numbers->at[i]));
}

void print_lineage(printer *printer, const store *store, uint32_t number) {
    const proto *proto = &store->protos.at[number];
    print_cell(printer, "  prototype");
    print_ancestry(printer, store, number);
    print_end(printer);
    if (proto->mixins.count) {
        print_cell(printer, "  mixins");
        print_protos(printer, store, &proto->mixins);
        print_end(printer);
    }
    if (proto->truth->kind) {
        print_cell(printer, "  kind");
        print_line(printer, "%s", kind_name(store, proto->truth));
    }
    if (proto->abstract) {
        print_cell(printer, "  abstract");
        print_line(printer, "yes");
    }
}

place_text place_text_of(kin_place place) {
    place_text words = {"nowhere"};
    if (place.holder.bits)
        snprintf(words.text, sizeof words.text, "in @%" PRIu64, kin_uid(place.holder));
    else if (place.level.bits)
        snprintf(words.text, sizeof words.text, "on @%" PRIu64 " at %d,%d", kin_uid(place.level),
                 place.x, place.y);
    return words;
}
