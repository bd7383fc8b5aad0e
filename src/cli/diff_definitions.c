/* diff, of all but the entities: the schema, prototypes, looks, tables, labels and streams. */
#include "cli/definitions.h"
#include "cli/diff.h"
#include "pack/appearances.h"
#include "pack/splices.h"
#include "rogue/availability.h"
#include "save/format.h"
#include "schema/declare.h"

#include <inttypes.h>

static const state *state_of(const diff *diff, int side) {
    return &diff->worlds[side]->state;
}

/* Compares what `write` gives for each side. */
static void compare_written(diff *diff, const char *what, const pair *pair,
                            definition_writer *write) {
    EACH_SIDE (side) {
        json_output output;
        writing *writing =
            output_to_text(&output, store_of(diff->worlds[side]), &diff->texts[side]);
        writing->slots = true;
        if (pair->numbers[side] != NOT_FOUND)
            write(writing, state_of(diff, side), pair->numbers[side]);
        json_flush(&output.json);
    }
    diff_texts(diff, what);
}

/* Makes the pair the subject. False, once that is printed, if one side lacks it. */
static bool in_both(diff *diff, const char *noun, const pair *pair) {
    diff_about(diff, noun, pair->name);
    if (pair->numbers[FIRST] != NOT_FOUND && pair->numbers[SECOND] != NOT_FOUND) return true;
    diff_only_in(diff, pair->numbers[FIRST] != NOT_FOUND ? FIRST : SECOND);
    return false;
}

/* ---- Prototypes ------------------------------------------------------------------------------ */

static const proto *proto_at(const state *state, uint32_t number) {
    return &state->store.protos.at[number];
}

static void write_parent(writing *writing, const state *state, uint32_t number) {
    uint32_t parent = proto_at(state, number)->parent;
    if (parent) json_string(writing->json, proto_id(&state->store, parent));
}

static void write_mixins(writing *writing, const state *state, uint32_t number) {
    json_begin_array(writing->json);
    VEC_EACH (const uint32_t, mixin, &proto_at(state, number)->mixins)
        json_string(writing->json, proto_id(&state->store, *mixin));
    json_end_array(writing->json);
}

static void write_abstract(writing *writing, const state *state, uint32_t number) {
    json_bool(writing->json, proto_at(state, number)->abstract);
}

static void write_available(writing *writing, const state *state, uint32_t number) {
    json_bool(writing->json, proto_available(proto_at(state, number)));
}

static void write_unique(writing *writing, const state *state, uint32_t number) {
    json_bool(writing->json, proto_at(state, number)->unique);
}

static void write_order(writing *writing, const state *state, uint32_t number) {
    json_i64(writing->json, proto_at(state, number)->order);
}

static void write_secret(writing *writing, const state *state, uint32_t number) {
    json_bool(writing->json, proto_at(state, number)->secret);
}

static void write_kind_name(writing *writing, const state *state, uint32_t number) {
    const proto *proto = proto_at(state, number);
    if (proto->kind) json_string(writing->json, state->store.schema.kinds.at[proto->kind - 1].name);
}

static void write_kit(writing *writing, const state *state, uint32_t number) {
    const proto *proto = proto_at(state, number);
    if (proto->kit) contains_write(writing, state, proto);
}

static void write_look(writing *writing, const state *state, uint32_t number) {
    const look *look = proto_at(state, number)->look;
    if (look) look_write(writing, look->id, &look->edits);
}

static void write_pool(writing *writing, const state *state, uint32_t number) {
    const look *look = proto_at(state, number)->look;
    if (look) json_string(writing->json, interned_string(state->store.interner, look->pool));
}

static void write_reveals(writing *writing, const state *state, uint32_t number) {
    const look *look = proto_at(state, number)->look;
    if (look) reveals_write(writing, &look->reveals);
}

static void write_identified(writing *writing, const state *state, uint32_t number) {
    const look *look = proto_at(state, number)->look;
    if (look) json_bool(writing->json, look->known);
}

static void write_called(writing *writing, const state *state, uint32_t number) {
    const look *look = proto_at(state, number)->look;
    if (look && look->called.bits)
        json_string(writing->json, interned_string(state->store.interner, look->called));
}

typedef struct aspect {
    const char *name;
    definition_writer *write;
} aspect;

static const aspect directives[] = {
    {"parent", write_parent},  {"mixins", write_mixins}, {"abstract", write_abstract},
    {"kind", write_kind_name}, {"contains", write_kit},  {"available", write_available},
    {"unique", write_unique},  {"order", write_order},   {"secret", write_secret}};

static const aspect disguise[] = {{"look", write_look},
                                  {"pool", write_pool},
                                  {"reveals", write_reveals},
                                  {"identified", write_identified},
                                  {"called", write_called}};

static void compare_truths(diff *diff, const pair *protos) {
    word_vec components = {0};
    EACH_SIDE (side) add_true_components(diff->viewers[side], protos->numbers[side], &components);
    sort_components(&components);
    VEC_EACH (const char *, name, &components) {
        kin_value values[SIDES];
        EACH_SIDE (side)
            values[side] = true_value(diff->worlds[side], protos->numbers[side], *name);
        diff_component(diff, *name, values);
    }
    vec_free(diff->heap, &components);
}

static void compare_protos(diff *diff, const pair *protos) {
    size_t before = diff->count;
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        compare_written(diff, directives[i].name, protos, directives[i].write);
    compare_truths(diff, protos);
    /* Other edits can give the same values, and yet other results after an upgrade. */
    if (diff->count == before) compare_written(diff, "definition", protos, saved_prototype_write);
    for (size_t i = 0; i < COUNT_OF(disguise); i++)
        compare_written(diff, disguise[i].name, protos, disguise[i].write);
}

/* Prints the first place at which the two orders of discovery part, if both go on there. */
static void compare_discoveries(diff *diff) {
    diff_about(diff, "world", "");
    size_t before = diff->count;
    for (size_t i = 0; diff->count == before; i++) {
        const char *ids[SIDES];
        EACH_SIDE (side)
            ids[side] = kin_proto_id(diff->worlds[side], kin_discovery(diff->worlds[side], i));
        if (!*ids[FIRST] || !*ids[SECOND]) return;
        char what[40];
        snprintf(what, sizeof what, "discovery %zu", i + 1);
        diff_strings(diff, what, ids[FIRST], ids[SECOND]);
    }
}

/* ---- The rest -------------------------------------------------------------------------------- */

static void write_named_type(writing *writing, const state *state, uint32_t number) {
    named_type_write(writing, state->store.schema.named_types.at[number]);
}

static void write_component(writing *writing, const state *state, uint32_t number) {
    component_write(writing, store_component(&state->store, number));
}

static void write_kind(writing *writing, const state *state, uint32_t number) {
    kind_write(writing, &state->store.schema.kinds.at[number]);
}

static void write_label(writing *writing, const state *state, uint32_t number) {
    char text[24];
    int size = snprintf(text, sizeof text, "@%" PRIu64, kin_uid(state->labels.entities.at[number]));
    json_raw(writing->json, text, (size_t)size);
}

static void write_draws(writing *writing, const state *state, uint32_t number) {
    json_u64(writing->json, state->streams.streams.at[number].drawn);
}

/* A set of things with names, each of which is compared as a whole. */
typedef struct section {
    const char *noun;
    size_t names;             /* where they are in a state */
    definition_writer *write; /* NULL for the prototypes */
    const char *what;         /* for things so short that one on a single side is printed too */
} section;

static const section sections[] = {
    {"type", offsetof(state, store.schema.type_names), write_named_type, NULL},
    {"component", offsetof(state, store.schema.component_names), write_component, NULL},
    {"kind", offsetof(state, store.schema.kind_names), write_kind, NULL},
    {"prototype", offsetof(state, store.proto_ids), NULL, NULL},
    {"table", offsetof(state, catalog.table_ids), table_write, NULL},
    {"map", offsetof(state, catalog.map_ids), level_map_write, NULL},
    {"pool", offsetof(state, looks.pool_ids), appearances_write, NULL},
    {"layer", offsetof(state, layers.ids), layer_type_write, NULL},
    {"label", offsetof(state, labels.names), write_label, ""},
    {"stream", offsetof(state, streams.names), write_draws, "draws"},
};

static const names *names_in(const state *state, const section *section) {
    return (const void *)((const char *)state + section->names);
}

static void compare_section(diff *diff, const section *section) {
    pair_vec pairs = diff_pairs(diff, names_in(state_of(diff, FIRST), section),
                                names_in(state_of(diff, SECOND), section));
    VEC_EACH (const pair, pair, &pairs) {
        if (section->what) {
            diff_about(diff, section->noun, pair->name);
            compare_written(diff, section->what, pair, section->write);
        } else if (in_both(diff, section->noun, pair)) {
            if (section->write)
                compare_written(diff, "", pair, section->write);
            else
                compare_protos(diff, pair);
        }
    }
    vec_free(diff->heap, &pairs);
}

static const char *stream_in_use(const streams *streams) {
    return streams->chosen ? streams->names.at[streams->chosen - 1] : SPAWN_STREAM;
}

void diff_definitions(diff *diff) {
    const state *first = state_of(diff, FIRST), *second = state_of(diff, SECOND);
    diff_about(diff, "world", "");
    diff_numbers(diff, "game_version", first->game_version, second->game_version);
    diff_numbers(diff, "seed", first->seed, second->seed);
    diff_numbers(diff, "next_uid", first->store.head.next_uid, second->store.head.next_uid);
    EACH_SIDE (side) packs_text(&diff->texts[side], diff->worlds[side]);
    diff_texts(diff, "packs");
    diff_strings(diff, "summary", heading_summary(&first->heading),
                 heading_summary(&second->heading));
    diff_strings(diff, "stream in use", stream_in_use(&first->streams),
                 stream_in_use(&second->streams));
    for (size_t i = 0; i < COUNT_OF(sections); i++) compare_section(diff, &sections[i]);
    compare_discoveries(diff);
}
