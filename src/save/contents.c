/* The "contents" member: what each holder holds, in order. */
#include "save/record_writer.h"

#include <inttypes.h>

enum { HOLDER, HOLDS, CONTENTS_KEYS };
static const char *const contents_keys[CONTENTS_KEYS] = {"holder", "holds"};

static bool holds_any(const state *state, uint32_t slot) {
    const place_link *link = places_find(&state->places, slot);
    return link && link->first;
}

bool holder_write(writing *writing, const state *state, uint32_t slot) {
    if (!holds_any(state, slot)) return true;
    kin_entity holder = store_entity_at(&state->store, slot);
    record_writer records = record_writer_begin(writing, contents_keys[HOLDER], holder);
    kin_scan_ scan = kin_scan_holder_(holder);
    for (kin_entity item; (item = place_scan(state, &scan)).bits;) {
        record_writer_item(&records, contents_keys[HOLDS], 0);
        member_write_entity(writing, item);
    }
    record_writer_end(&records);
    return true;
}

bool contents_write(writing *writing, const state *state) {
    return member_write_places(writing, state, holder_write);
}

/* `latest` is the holder of the record before, whose list this one may continue. */
static bool read_contents_record(reading *reading, state *state, const json_node *record,
                                 kin_entity *latest) {
    const json_node *found[CONTENTS_KEYS];
    if (!reading_keys(reading, record, "contents", contents_keys, CONTENTS_KEYS, found) ||
        !report_ok(reading->report))
        return false;
    if (!found[HOLDER] || !found[HOLDS])
        return reading_error(reading, reading_at(reading, record),
                             "contents: a record needs \"holder\" and \"holds\"");

    kin_entity holder = member_read_entity(reading, state, found[HOLDER], contents_keys[HOLDER]);
    if (!holder.bits || !member_check_list(reading, found[HOLDS])) return false;
    if (!kin_same(holder, *latest) && holds_any(state, kin_slot(holder)))
        return reading_error(reading, reading_at(reading, found[HOLDER]),
                             "contents: holder @%" PRIu64 " is given twice", kin_uid(holder));
    *latest = holder;

    JSON_EACH (item, found[HOLDS])
        if (!member_read_occupant(reading, state, item, contents_keys[HOLDS],
                                  (kin_place){.holder = holder}))
            return false;
    return true;
}

bool contents_read(reading *reading, state *state) {
    if (!member_enter(reading, JSON_ARRAY, "contents")) return false;
    kin_entity latest = KIN_NO_ENTITY;
    while (json_next(reading->json)) {
        const json_node *record = json_take_bulk(reading->json);
        if (!record || !read_contents_record(reading, state, record, &latest)) return false;
    }
    return !reading->json->failed;
}
