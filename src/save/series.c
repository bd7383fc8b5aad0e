#include "save/series.h"

#include <inttypes.h>
#include <string.h>

/* These decide where records break, and so the bytes of a save. A reader takes any breaks. */
enum { FULL_WEIGHT = 65536, ITEM_WEIGHT = 32 };

series series_begin(writing *writing, const char *owner_key, kin_entity owner) {
    json_begin_object(writing->json);
    json_key(writing->json, owner_key);
    part_write_entity(writing, owner);
    return (series){.writing = writing, .owner_key = owner_key, .owner = owner};
}

void series_item(series *series, const char *list, size_t size) {
    json_writer *json = series->writing->json;
    if (series->weight >= FULL_WEIGHT) {
        series_end(series);
        *series = series_begin(series->writing, series->owner_key, series->owner);
    }
    if (!series->list || strcmp(series->list, list) != 0) {
        if (series->list) json_end_array(json);
        json_key(json, list);
        json_begin_array(json);
        series->list = list;
    }
    series->weight += ITEM_WEIGHT + size;
}

void series_end(series *series) {
    if (series->list) json_end_array(series->writing->json);
    json_end_object(series->writing->json);
}

bool series_check_list(reading *reading, const json_node *member) {
    return !member || json_type_of(member) == JSON_ARRAY ||
           reading_unwanted(reading, member, json_key_of(member), "a list");
}

bool series_place(reading *reading, state *state, const json_node *node, const char *what,
                  kin_place place) {
    kin_entity entity = part_read_entity(reading, state, node, what);
    if (!entity.bits) return false;
    if (place_container(place_of(state, entity)).bits)
        return reading_error(reading, reading_at(reading, node), "%s: @%" PRIu64 " is placed twice",
                             what, kin_uid(entity));
    if (place_within(state, place_container(place), entity))
        return reading_error(reading, reading_at(reading, node),
                             "%s: @%" PRIu64 " would lie inside itself", what, kin_uid(entity));
    return place_attach(state, entity, place);
}
