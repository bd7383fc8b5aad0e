/* A prototype in a save: its directives as in a data file, and its edits as lists of batches, those
 * from files apart from those made during play. */
#include "pack/splices.h"
#include "save/format.h"

enum {
    KEY_EDITS = SHARED_DIRECTIVES,
    KEY_PLAY,
    KEY_MADE,
    KEY_REPARENTED,
    KEY_ANEW,
    KEY_SUPPLY,
    SAVED_PROTO_KEYS
};

static const char *const supply_words[] = {"as_in_data", "allowed", "banned", "spent"};

static void write_batches(writing *writing, const char *key, const edit_list *edits) {
    if (edits->count == 0) return;
    json_key(writing->json, key);
    json_begin_array(writing->json);
    for (uint32_t done = 0, length = 0; done < edits->count; done += length) {
        length = groups_batch_length(edits->at + done, edits->count - done);
        json_begin_object(writing->json);
        groups_write(writing, edits->at + done, length, true);
        json_end_object(writing->json);
    }
    json_end_array(writing->json);
}

static void write_flag(json_writer *json, const char *key, bool on) {
    if (!on) return;
    json_key(json, key);
    json_bool(json, true);
}

static void write_prototype(writing *writing, const state *state, uint32_t number, bool with_play) {
    const store *store = &state->store;
    const proto *proto = &store->protos.at[number];
    json_writer *json = writing->json;
    json_begin_object(json);
    if (proto->parent) {
        json_key(json, "parent");
        json_string(json, proto_id(store, proto->parent));
    }
    if (proto->mixins.count) {
        json_key(json, "mixins");
        json_begin_array(json);
        VEC_EACH (const uint32_t, mixin, &proto->mixins) json_string(json, proto_id(store, *mixin));
        json_end_array(json);
    }
    write_flag(json, "abstract", proto->abstract);
    if (proto->kind) {
        json_key(json, "kind");
        json_string(json, store->schema.kinds.at[proto->kind - 1].name);
    }
    if (proto->kit) {
        json_key(json, "contains");
        contains_write(writing, state, proto);
    }
    if (proto->order) {
        json_key(json, "order");
        json_i64(json, proto->order);
    }
    write_flag(json, "secret", proto->secret);
    if (proto->unavailable) {
        json_key(json, "available");
        json_bool(json, false);
    }
    write_flag(json, "unique", proto->unique);
    write_batches(writing, "edits", &proto->edits);
    if (with_play) write_batches(writing, "play", &proto->play);
    write_flag(json, "made", proto->made);
    write_flag(json, "reparented", proto->reparented);
    write_flag(json, "anew", proto->anew);
    if (with_play && proto->supply) {
        json_key(json, "supply");
        json_string(json, supply_words[proto->supply]);
    }
    json_end_object(json);
}

void saved_prototype_write(writing *writing, const state *state, uint32_t number) {
    write_prototype(writing, state, number, true);
}

void filed_prototype_write(writing *writing, const state *state, uint32_t number) {
    write_prototype(writing, state, number, false);
}

static void read_batches(reading *reading, const json_node *batches, edit_list *edits) {
    if (!batches) return;
    READING_EACH (batch, batches) batch_read(reading, batch, edits);
}

static void read_supply(reading *reading, const json_node *node, proto *proto) {
    const names words = {.at = (const char **)supply_words, .count = COUNT_OF(supply_words)};
    uint32_t supply = reading_reference(reading, node, &words, "supply");
    if (supply != NOT_FOUND) proto->supply = (uint8_t)supply;
}

void played_prototype_read(reading *reading, state *state, uint32_t number, const json_node *node,
                           bool patch) {
    (void)patch;
    proto *proto = &state->store.protos.at[number];
    if (json_type_of(node) != JSON_OBJECT) return;
    JSON_EACH (item, node) {
        if (strcmp(json_key_of(item), "play") == 0) read_batches(reading, item, &proto->play);
        if (strcmp(json_key_of(item), "supply") == 0) read_supply(reading, item, proto);
    }
}

void saved_prototype_read(reading *reading, state *state, uint32_t number, const json_node *node,
                          bool patch) {
    (void)patch; /* "patch" is not among the keys */
    static const char *const keys[] = {SHARED_DIRECTIVE_KEYS, "edits", "play",  "made",
                                       "reparented",          "anew",  "supply"};
    const json_node *found[SAVED_PROTO_KEYS];
    if (!reading_keys(reading, node, "a prototype", keys, SAVED_PROTO_KEYS, found)) return;

    proto *proto = &state->store.protos.at[number];
    for (int i = 0; i < SHARED_DIRECTIVES; i++)
        if (found[i]) directive_read(reading, state, number, (directive)i, found[i]);
    read_batches(reading, found[KEY_EDITS], &proto->edits);
    read_batches(reading, found[KEY_PLAY], &proto->play);
    if (found[KEY_MADE]) reading_bool(reading, found[KEY_MADE], "made", &proto->made);
    if (found[KEY_REPARENTED])
        reading_bool(reading, found[KEY_REPARENTED], "reparented", &proto->reparented);
    if (found[KEY_ANEW]) reading_bool(reading, found[KEY_ANEW], "anew", &proto->anew);
    if (found[KEY_SUPPLY]) read_supply(reading, found[KEY_SUPPLY], proto);
}
