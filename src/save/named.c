/* The members that are about names. "labels" and "streams" are objects, in the order of the names.
 */
#include "pack/old_ids.h"
#include "save/members.h"
#include "json/number.h"

#include <string.h>

/* Writes the key and value for one of the names, or nothing. */
typedef void name_writer(writing *writing, const state *state, uint32_t index);

static bool write_members(writing *writing, const state *state, const names *set,
                          name_writer *write_member) {
    uint32_t *order = heap_new(writing->context.heap, set->count, sizeof *order);
    uint32_t count = order ? names_sort(set, order) : 0;
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < count; i++) write_member(writing, state, order[i]);
    json_end_object(writing->json);

    bool written = order != NULL;
    heap_free(writing->context.heap, order);
    return written;
}

/* Adds a name that is sound and new. */
typedef bool name_reader(reading *reading, state *state, const char *name, const json_node *value);

static bool check_key(reading *reading, const char *member, const names *set) {
    const json_reader *json = reading->json;
    size_t size = strlen(json->key);
    if (size == 0 || size > KIN_MAX_ID)
        return reading_error(reading, json->key_at, "%s: wanted a name of 1 to %d bytes, found %zu",
                             member, KIN_MAX_ID, size);
    return names_find(set, json->key) == NOT_FOUND ||
           reading_error(reading, json->key_at, "%s: \"%s\" is given twice", member, json->key);
}

static bool read_members(reading *reading, state *state, const char *member, const names *set,
                         name_reader *read_member) {
    if (!member_enter(reading, JSON_OBJECT, member)) return false;
    while (json_next(reading->json)) {
        if (!check_key(reading, member, set)) return false;
        const json_node *value = json_take(reading->json);
        if (!value || !read_member(reading, state, reading->json->key, value)) return false;
    }
    return !reading->json->failed;
}

static void write_label(writing *writing, const state *state, uint32_t index) {
    kin_entity entity = state->labels.entities.at[index];
    if (!store_exists(&state->store, entity)) return;
    json_key(writing->json, state->labels.names.at[index]);
    member_write_entity(writing, entity);
}

static bool read_label(reading *reading, state *state, const char *name, const json_node *value) {
    kin_entity entity = KIN_NO_ENTITY;
    if (!value_read(reading, value, entity_type(), "labels", &entity)) return false;
    if (!store_exists(&state->store, entity))
        return reading_unwanted(reading, value, "labels", "a live entity");
    uint32_t index = labels_entry(state->store.heap, &state->labels, name);
    if (index == NOT_FOUND) return false;
    state->labels.entities.at[index] = entity;
    return true;
}

bool labels_write(writing *writing, const state *state) {
    return write_members(writing, state, &state->labels.names, write_label);
}

bool labels_read(reading *reading, state *state) {
    return read_members(reading, state, "labels", &state->labels.names, read_label);
}

/* The one that the game has chosen for spawning is {"in_use": count}. */
static void write_stream(writing *writing, const state *state, uint32_t index) {
    uint64_t drawn = state->streams.streams.at[index].drawn;
    bool chosen = state->streams.chosen == index + 1;
    if (drawn == 0 && !chosen) return;
    json_key(writing->json, state->streams.names.at[index]);
    if (chosen) {
        json_begin_object(writing->json);
        json_key(writing->json, "in_use");
    }
    json_u64(writing->json, drawn);
    if (chosen) json_end_object(writing->json);
}

static bool read_stream(reading *reading, state *state, const char *name, const json_node *value) {
    const json_node *in_use = reading_exact(reading, value, "in_use", JSON_NONE);
    if (in_use && state->streams.chosen)
        return reading_error(reading, reading_at(reading, value), "streams: two are in use");
    if (in_use && !streams_choose(state->store.heap, &state->streams, state->seed, name))
        return false;
    if (in_use) value = in_use;
    const char *quoted = json_string_of(value);
    json_text text =
        quoted ? (json_text){quoted, strlen(quoted)} : json_text_of(&reading->json->tree, value);
    number drawn;
    if (!number_parse(text.bytes, text.size, &drawn) || !drawn.whole || drawn.huge ||
        drawn.negative)
        return reading_unwanted(reading, value, "streams", "a count of the numbers drawn");

    stream *entry = streams_entry(state->store.heap, &state->streams, state->seed, name);
    if (!entry) return false;
    entry->drawn = drawn.magnitude;
    return true;
}

bool streams_write(writing *writing, const state *state) {
    return write_members(writing, state, &state->streams.names, write_stream);
}

bool streams_read(reading *reading, state *state) {
    return read_members(reading, state, "streams", &state->streams.names, read_stream);
}

bool old_names_write(writing *writing, const state *state) {
    json_begin_array(writing->json);
    json_raw(writing->json, state->heading.renames.bytes, state->heading.renames.size);
    json_end_array(writing->json);
    return true;
}

bool old_names_read(reading *reading, state *state) {
    if (!member_enter(reading, JSON_ARRAY, "renames")) return false;
    while (json_next(reading->json)) {
        const json_node *section = json_take(reading->json);
        if (!section || !old_ids_remember(state, section)) return false;
    }
    return !reading->json->failed;
}
