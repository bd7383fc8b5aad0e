#include "save/record_writer.h"

#include <inttypes.h>
#include <string.h>

/* These decide where records break, and so the bytes of a save. A reader takes any breaks. */
enum { FULL_WEIGHT = 65536, ITEM_WEIGHT = 32 };

record_writer record_writer_begin(writing *writing, const char *owner_key, kin_entity owner) {
    json_begin_object(writing->json);
    json_key(writing->json, owner_key);
    member_write_entity(writing, owner);
    return (record_writer){.writing = writing, .owner_key = owner_key, .owner = owner};
}

void record_writer_item(record_writer *record_writer, const char *list, size_t size) {
    json_writer *json = record_writer->writing->json;
    if (record_writer->weight >= FULL_WEIGHT) {
        record_writer_end(record_writer);
        *record_writer = record_writer_begin(record_writer->writing, record_writer->owner_key,
                                             record_writer->owner);
    }
    if (!record_writer->list || strcmp(record_writer->list, list) != 0) {
        if (record_writer->list) json_end_array(json);
        json_key(json, list);
        json_begin_array(json);
        record_writer->list = list;
    }
    record_writer->weight += ITEM_WEIGHT + size;
}

void record_writer_end(record_writer *record_writer) {
    if (record_writer->list) json_end_array(record_writer->writing->json);
    json_end_object(record_writer->writing->json);
}

bool member_check_list(reading *reading, const json_node *member) {
    return !member || json_type_of(member) == JSON_ARRAY ||
           reading_unwanted(reading, member, json_key_of(member), "a list");
}

bool member_read_occupant(reading *reading, state *state, const json_node *node, const char *what,
                          kin_place place) {
    kin_entity entity = member_read_entity(reading, state, node, what);
    if (!entity.bits) return false;
    if (place_container(place_of(state, entity)).bits ||
        (state->blocks.waking && kin_same(entity, state->blocks.waking->root)))
        return reading_error(reading, reading_at(reading, node), "%s: @%" PRIu64 " is placed twice",
                             what, kin_uid(entity));
    if (place_within(state, place_container(place), entity))
        return reading_error(reading, reading_at(reading, node),
                             "%s: @%" PRIu64 " would lie inside itself", what, kin_uid(entity));
    return place_attach(state, entity, place);
}
