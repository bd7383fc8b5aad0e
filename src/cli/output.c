#include "cli/output.h"

#include <inttypes.h>

void json_to_stdout(json_writer *json, session *session, uint8_t lines) {
    json_start(json, print_raw, &session->out, (json_style){lines, .spaced = true});
}

void write_member(json_writer *json, viewer *viewer, const char *key, kin_value value,
                  buffer *scratch) {
    buffer_cut(scratch, 0);
    const char *text = add_json(viewer, value, scratch);
    json_key(json, key);
    json_raw(json, text, scratch->size);
}

static void print_ancestry(printer *printer, const kin_world *world, kin_proto proto) {
    for (const char *joint = ""; proto.bits; proto = kin_proto_parent(world, proto), joint = " < ")
        print(printer, "%s%s", joint, kin_proto_id(world, proto));
}

void print_mixins(printer *printer, const kin_world *world, kin_proto proto, bool ancestry) {
    kin_proto mixin;
    for (uint32_t i = 0; (mixin = mixin_of(world, proto, i)).bits; i++) {
        print(printer, "%s%s", i ? ", " : "", ancestry ? "" : kin_proto_id(world, mixin));
        if (ancestry) print_ancestry(printer, world, mixin);
    }
}

void print_lineage(printer *printer, const kin_world *world, kin_proto proto) {
    print_cell(printer, "  prototype");
    print_ancestry(printer, world, proto);
    print_end(printer);
    if (mixin_of(world, proto, 0).bits) {
        print_cell(printer, "  mixins");
        print_mixins(printer, world, proto, true);
        print_end(printer);
    }
    if (*kin_kind_name(world, proto.bits)) {
        print_cell(printer, "  kind");
        print_line(printer, "%s", kin_kind_name(world, proto.bits));
    }
    if (!kin_proto_spawnable(world, proto)) {
        print_cell(printer, "  abstract");
        print_line(printer, "yes");
    }
    proto_traits traits = traits_of(world, proto);
    if (traits.order) {
        print_cell(printer, "  order");
        print_line(printer, "%" PRId32, traits.order);
    }
    if (traits.secret) {
        print_cell(printer, "  secret");
        print_line(printer, "yes");
    }
    if (traits.unique) {
        print_cell(printer, "  unique");
        print_line(printer, "yes");
    }
    if (proto.bits && !kin_available(world, proto)) {
        print_cell(printer, "  available");
        print_line(printer, "no");
    }
}

const char *packs_text(buffer *text, const kin_world *world) {
    size_t count = kin_packs(world, NULL, 0);
    kin_pack_info *packs = count ? heap_new(text->heap, count, sizeof *packs) : NULL;
    buffer_cut(text, 0);
    if (packs) kin_packs(world, packs, count);
    for (size_t i = 0; packs && i < count; i++)
        buffer_printf(text, "%s%s%s%s", i ? ", " : "", packs[i].id, *packs[i].version ? " " : "",
                      packs[i].version);
    heap_free(text->heap, packs);
    return buffer_string(text);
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

const char *ownership_words(kin_ownership how) {
    static const char *const words[] = {[KIN_LACKS] = "",
                                        [KIN_REMOVED] = "removed",
                                        [KIN_INHERITS] = "inherited",
                                        [KIN_OWNS_COPY] = "owned (copied)",
                                        [KIN_OWNS_SET] = "owned (set)"};
    return words[how];
}
