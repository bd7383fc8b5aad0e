#include "save/members.h"

bool member_enter(reading *reading, json_type type, const char *what) {
    json_reader *json = reading->json;
    if (json_peek(json) == type) return json_enter(json);
    if (json->failed) return false;
    json_location here = json_here(json);
    return reading_error(reading, (position){json->key_at.path, here.line, here.column},
                         "%s: wanted %s", what, type == JSON_ARRAY ? "a list" : "an object");
}

kin_entity member_read_entity(reading *reading, const state *state, const json_node *node,
                              const char *what) {
    kin_entity entity = KIN_NO_ENTITY;
    if (!value_read_at(reading, node, entity_type(), TRAIL_START(what), &entity))
        return KIN_NO_ENTITY;
    const block *waking = state->blocks.waking;
    if (store_alive(&state->store, entity) &&
        (!waking || kin_same(entity, waking->root) || block_has_slot(waking, kin_slot(entity))))
        return entity;
    reading_unwanted(reading, node, what, waking ? "an entity of this block" : "a live entity");
    return KIN_NO_ENTITY;
}

void member_write_entity(writing *writing, kin_entity entity) {
    value_write(writing, entity_type(), &entity);
}

bool member_write_places(writing *writing, const state *state, place_writer *write) {
    json_begin_array(writing->json);
    if (places_limit(&state->places))
        STORE_EACH (slot, &state->store)
            if (places_involve(&state->places, slot) && !write(writing, state, slot)) return false;
    json_end_array(writing->json);
    return true;
}

bool member_read_part(const reading *outer, state *state, uint64_t hash, const buffer *text,
                      part_reader *read, void *user) {
    part_name name = part_name_of(hash);
    input input = input_from_memory(name.text, text->bytes, text->size);
    json_reader json;
    json_open(&json, outer->report, &input, (json_options){.status = KIN_ERR_DAMAGED});
    reading reading = *outer;
    reading.json = &json;
    bool ok = read(&reading, state, &input, user) && report_ok(outer->report);
    json_close(&json);
    return ok;
}
