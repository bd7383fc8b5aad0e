/* The save as a document. Everything is in the order of ids or slots, so that equal worlds give
 * equal bytes, whatever the order of their files. */
#include "save/folder.h"
#include "save/format.h"
#include "save/members.h"
#include "save/save.h"
#include "schema/declare.h"

#include <string.h>

enum { SAVE_BLOCK = 32 * 1024 }; /* bytes handed to the caller at a time */

/* Stands between the JSON writer and the caller, and sums all but the line breaks. */
typedef struct summing_sink {
    hasher *hasher;
    kin_write_fn *write;
    void *user;
    report *report;
    size_t record_size;
} summing_sink;

static bool sum_and_write(void *user, const char *bytes, size_t size) {
    summing_sink *sink = user;
    for (const char *line = bytes, *end = bytes + size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        hasher_add(sink->hasher, line, length);
        sink->record_size += length;
        if (sink->record_size > KIN_MAX_FILE_SIZE)
            return report_fail(sink->report, KIN_ERR_LIMIT,
                               "cannot save: one record would have more than %d bytes",
                               KIN_MAX_FILE_SIZE);
        if (!newline) break;
        sink->record_size = 0;
        line = newline + 1;
    }
    return sink->write(sink->user, bytes, size);
}

static void write_component(writing *writing, const state *state, uint32_t number) {
    component_write(writing, store_component(&state->store, number));
}

static void write_named_type(writing *writing, const state *state, uint32_t number) {
    named_type_write(writing, state->store.schema.named_types.at[number]);
}

static void write_kind(writing *writing, const state *state, uint32_t number) {
    kind_write(writing, &state->store.schema.kinds.at[number]);
}

/* A save folder has what the data files gave in a part, and what play has changed in save.json. */
typedef enum definition_set { SELECT_ALL, SELECT_IN_C, SELECT_FILED, SELECT_PLAYED } definition_set;

static bool is_played(const proto *proto) {
    return proto->made || proto->reparented || proto->play.count || proto->supply;
}

/* Name is built in, and is never written. */
static bool is_written(const store *store, member member, uint32_t number, definition_set chosen) {
    const schema *schema = &store->schema;
    bool only_in_c = chosen == SELECT_IN_C;
    switch (member) {
    case MEMBER_TYPES: return !only_in_c || schema->named_types.at[number]->in_c;
    case MEMBER_COMPONENTS:
        return number != KIN_ID_Name && (!only_in_c || number < schema->declared_components);
    case MEMBER_KINDS: return !only_in_c || number < schema->declared_kinds;
    case MEMBER_PROTOTYPES: return chosen != SELECT_FILED || !store->protos.at[number].made;
    default: return true;
    }
}

static uint32_t list_prototypes(const store *store, definition_set chosen, uint32_t *order) {
    uint32_t count = 0;
    PROTOS_EACH (number, store)
        if (chosen != SELECT_PLAYED || is_played(&store->protos.at[*number]))
            order[count++] = *number;
    return count;
}

saved_section saved_section_of(const state *state, member member) {
    const schema *schema = &state->store.schema;
    switch (member) {
    case MEMBER_TYPES: return (saved_section){&schema->type_names, write_named_type};
    case MEMBER_COMPONENTS: return (saved_section){&schema->component_names, write_component};
    case MEMBER_KINDS: return (saved_section){&schema->kind_names, write_kind};
    case MEMBER_TABLES: return (saved_section){&state->catalog.table_ids, table_write};
    case MEMBER_MAPS: return (saved_section){&state->catalog.map_ids, level_map_write};
    case MEMBER_POOLS: return (saved_section){&state->looks.pool_ids, appearances_write};
    case MEMBER_LAYERS: return (saved_section){&state->layers.ids, layer_type_write};
    default: return (saved_section){&state->store.proto_ids, saved_prototype_write};
    }
}

static bool write_section(writing *writing, const state *state, member member,
                          definition_set chosen) {
    saved_section section = saved_section_of(state, member);
    if (member == MEMBER_PROTOTYPES && chosen == SELECT_FILED)
        section.write = filed_prototype_write;
    uint32_t *order =
        heap_resize(state->store.heap, NULL, (size_t)section.ids->count + 1, sizeof *order);
    if (!order) return false;
    uint32_t count = member == MEMBER_PROTOTYPES ? list_prototypes(&state->store, chosen, order)
                     : chosen == SELECT_PLAYED   ? 0
                                                 : names_sort(section.ids, order);
    json_key(writing->json, member_key(member));
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_written(&state->store, member, order[i], chosen)) continue;
        json_key(writing->json, section.ids->at[order[i]]);
        section.write(writing, state, order[i]);
    }
    json_end_object(writing->json);
    heap_free(state->store.heap, order);
    return true;
}

static bool write_definitions(writing *writing, const state *state, definition_set chosen) {
    member last = chosen == SELECT_IN_C ? MEMBER_KINDS : MEMBER_LAYERS;
    for (member member = MEMBER_TYPES; member <= last; member++) {
        bool optional = member == (chosen == SELECT_IN_C ? MEMBER_TYPES : MEMBER_LAYERS);
        if (optional && !saved_section_of(state, member).ids->count) continue;
        if (!write_section(writing, state, member, chosen)) return false;
    }
    return true;
}

static void write_packs(json_writer *json, const heading *heading) {
    json_begin_array(json);
    VEC_EACH (const kin_pack_info, pack, &heading->packs) {
        json_begin_object(json);
        json_key(json, "id");
        json_string(json, pack->id);
        json_key(json, "version");
        json_string(json, pack->version);
        json_end_object(json);
    }
    json_end_array(json);
}

void heading_write(json_writer *json, const heading *heading, uint32_t format,
                   uint32_t game_version) {
    json_key(json, member_key(MEMBER_FORMAT));
    json_u64(json, format);
    json_key(json, member_key(MEMBER_GAME_VERSION));
    json_u64(json, game_version);
    json_key(json, member_key(MEMBER_PACKS));
    write_packs(json, heading);
    json_key(json, member_key(MEMBER_SUMMARY));
    json_raw(json, heading_summary(heading), strlen(heading_summary(heading)));
}

static void write_header(json_writer *json, const state *state, bool in_folder) {
    json_key(json, member_key(MEMBER_KINDRED));
    json_string(json, "save");
    heading_write(json, &state->heading, SAVE_FORMAT, state->game_version);
    json_key(json, member_key(MEMBER_SEED));
    json_u64(json, state->seed);
    json_key(json, member_key(MEMBER_NEXT_UID));
    json_u64(json, state->store.head.next_uid);
    json_key(json, member_key(MEMBER_PARTS));
    folder_names_write(
        json, &(folder_names){in_folder, state->definitions.hash, state->blocks.index.hash});
}

static bool write_play(writing *writing, const state *state, bool in_folder) {
#define MEMBER_WRITER(name, key, since, code) [MEMBER_##name] = code##_write,
    static member_writer *const writers[MEMBER_COUNT] = {PLAY_MEMBERS(MEMBER_WRITER)};
    for (member member = 0; member < MEMBER_COUNT; member++) {
        if (!writers[member] || (member == MEMBER_RENAMES && !state->heading.renames.size))
            continue;
        json_key(writing->json, member_key(member));
        if (in_folder && member == MEMBER_SLEEPING)
            json_null(writing->json);
        else if (!writers[member](writing, state))
            return false;
    }
    return true;
}

bool save_check_depth(report *report, uint32_t depth) {
    return depth <= JSON_MAX_DEPTH ||
           report_fail(report, KIN_ERR_LIMIT,
                       "cannot save: a value or an edit is nested too deeply to be read back; "
                       "the limit for a file is %d levels",
                       JSON_MAX_DEPTH);
}

static bool write_document(const state *state, bool in_folder, summing_sink *sink, char *block) {
    json_writer json;
    json_start(&json, sum_and_write, sink, (json_style){.lines = 2});
    json_use_buffer(&json, block, SAVE_BLOCK);
    writing writing = {store_context(&state->store), &json, .slots = true, .exact = true};

    json_begin_object(&json);
    write_header(&json, state, in_folder);
    if (!write_definitions(&writing, state, in_folder ? SELECT_PLAYED : SELECT_ALL) ||
        !write_play(&writing, state, in_folder) || !report_ok(state->store.report) ||
        !save_check_depth(state->store.report, json.deepest))
        return false;
    json_key(&json, member_key(MEMBER_CHECKSUM));
    json_flush(&json);
    json_string(&json, checksum_so_far(sink->hasher).text);
    json_end_object(&json);
    return json_flush(&json);
}

static bool write_in_form(const state *state, bool in_folder, kin_write_fn *write, void *user) {
    char *block = heap_resize(state->store.heap, NULL, SAVE_BLOCK, 1);
    summing_sink sink = {hasher_new(state->store.heap), write, user, state->store.report, 0};
    bool ok = block && sink.hasher && write_document(state, in_folder, &sink, block);
    heap_free(state->store.heap, sink.hasher);
    heap_free(state->store.heap, block);
    return ok;
}

bool save_write(const state *state, kin_write_fn *write, void *user) {
    return write_in_form(state, false, write, user);
}

bool save_write_awake(const state *state, kin_write_fn *write, void *user) {
    return write_in_form(state, true, write, user);
}

bool save_write_part(const state *state, part_writer *write, const void *user, uint8_t lines,
                     part *made) {
    buffer text = {.heap = state->store.heap};
    json_writer json;
    json_start(&json, buffer_write, &text, (json_style){.lines = lines});
    writing writing = {store_context(&state->store), &json, .slots = true, .exact = true};
    bool ok = write(&writing, state, user) && json_flush(&json) && report_ok(state->store.report) &&
              save_check_depth(state->store.report, json.deepest) &&
              part_make(text.heap, text.bytes, text.size, made);
    buffer_free(&text);
    return ok;
}

static bool write_filed(writing *writing, const state *state, const void *user) {
    (void)user;
    json_begin_object(writing->json);
    bool ok = write_definitions(writing, state, SELECT_FILED);
    json_end_object(writing->json);
    return ok;
}

bool definitions_part_make(state *state) {
    return state->definitions.bytes ||
           save_write_part(state, write_filed, NULL, 2, &state->definitions);
}

bool definitions_have_hash(const state *state, uint64_t hash) {
    hasher *hasher = hasher_new(state->store.heap);
    json_writer json;
    char block[4096];
    json_start(&json, hasher_write, hasher, (json_style){.lines = 2});
    json_use_buffer(&json, block, sizeof block);
    writing writing = {store_context(&state->store), &json, .slots = true, .exact = true};
    bool same = hasher && write_filed(&writing, state, NULL) && json_flush(&json) &&
                hasher_value(hasher) == hash;
    heap_free(state->store.heap, hasher);
    return same;
}

bool schema_write(const state *state, kin_write_fn *write, void *user) {
    json_writer json;
    json_start(&json, write, user, (json_style){.lines = 2, .spaced = true});
    writing writing = {store_context(&state->store), .json = &json};
    json_begin_object(&json);
    if (!write_definitions(&writing, state, SELECT_IN_C)) return false;
    json_end_object(&json);
    return json_flush(&json);
}
