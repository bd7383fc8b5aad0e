#include "save/resume.h"

/* The definition as a save would have it, until the next call. */
static json_text write_again(resumption *resumption, member member, uint32_t number) {
    const state *state = resumption->state;
    buffer *text = &resumption->written;
    text->heap = state->store.heap;
    buffer_cut(text, 0);
    json_writer json;
    json_start(&json, buffer_write, text, (json_style){0});
    writing writing = {store_context(&state->store), &json, .slots = true, .exact = true};
    saved_section_of(state, member).write(&writing, state, number);
    return json_flush(&json) ? (json_text){text->bytes, text->size} : (json_text){"", 0};
}

static bool note_played(resumption *resumption, reading *reading, played_proto played) {
    store *store = &resumption->state->store;
    const json_reader *json = reading->json;
    if (played.number == NOT_FOUND) {
        if (!reading_check_id(reading, json->key_at, json->key, "prototype")) return false;
        played.number = proto_add(store, NOT_FOUND, json->key);
    }
    return played.number && vec_push(store->heap, &resumption->played, played);
}

static bool compare_definition(resumption *resumption, reading *reading, member member) {
    json_reader *json = reading->json;
    uint32_t number = names_find(saved_section_of(resumption->state, member).ids, json->key);
    json_location location = json_here(json);
    json_text saved = json_take_text(json);
    if (json->failed) return false;
    if (number != NOT_FOUND) {
        json_text ours = write_again(resumption, member, number);
        resumption->matched++;
        if (ours.size == saved.size && memcmp(ours.bytes, saved.bytes, saved.size) == 0)
            return true;
    }
    return member == MEMBER_PROTOTYPES &&
           note_played(resumption, reading,
                       (played_proto){number, location, hash_bytes(saved.bytes, saved.size, 0)});
}

bool resumption_compare(resumption *resumption, reading *reading, member member) {
    json_reader *json = reading->json;
    if (json_peek(json) != JSON_OBJECT || !json_enter(json)) return false;
    while (json_next(json))
        if (!compare_definition(resumption, reading, member)) return false;
    return !json->failed;
}

bool resumption_is_whole(const resumption *resumption) {
    const state *state = resumption->state;
    size_t count = 0;
    for (member member = MEMBER_TYPES; member <= MEMBER_LAYERS; member++)
        if (member != MEMBER_PROTOTYPES) count += saved_section_of(state, member).ids->count;
    VEC_EACH (const proto, proto, &state->store.protos) count += proto->truth != NULL;
    return resumption->matched + 2 == count; /* neither Name nor prototype 0 is written */
}

bool resumption_has_part(resumption *resumption, folder_parts *folder, uint64_t hash) {
    return definitions_have_hash(resumption->state, hash) &&
           folder_read_part(folder, hash, &resumption->state->definitions, NULL);
}

/* One of the packs' takes only what play adds. If it is then written as it was saved, the rest is
 * the same. One that they lack must have been made during play, or an upgrade has to keep it. */
bool resumption_read_played(resumption *resumption, reading *reading, const input *input) {
    state *state = resumption->state;
    VEC_EACH (const played_proto, played, &resumption->played) {
        json_seek(reading->json, input, played->location);
        const json_node *node = json_take(reading->json);
        const proto *proto = &state->store.protos.at[played->number];
        if (!node) return false;
        (proto->truth ? played_prototype_read : saved_prototype_read)(reading, state,
                                                                      played->number, node, false);
        if (!report_ok(reading->report) || !(proto->truth || proto->made)) return false;
        json_text ours = write_again(resumption, MEMBER_PROTOTYPES, played->number);
        if (hash_bytes(ours.bytes, ours.size, 0) != played->hash) return false;
    }
    return true;
}

void resumption_free(resumption *resumption) {
    vec_free(resumption->state->store.heap, &resumption->played);
    heap_free(resumption->state->store.heap, resumption->written.bytes);
}
