/* The members that come first in a save: for a load, and alone for a peek. */
#include "save/format.h"
#include "save/save.h"

#include <inttypes.h>
#include <string.h>

static bool read_format_version(reading *reading, const json_node *node, heading *heading) {
    int64_t format = 0;
    if (!reading_integer(reading, node, member_key(MEMBER_FORMAT), 1, INT64_MAX, &format))
        return false;
    if (format > SAVE_FORMAT)
        return report_error(reading->report, KIN_ERR_VERSION,
                            (position){.path = reading_at(reading, node).path},
                            "the save has format version %" PRId64 ", which is newer than the %d "
                            "that kindred " KIN_VERSION " reads",
                            format, SAVE_FORMAT);
    heading->format = (uint32_t)format;
    return true;
}

static bool read_saved_packs(reading *reading, const json_node *list, heading *heading) {
    static const char *const keys[] = {"id", "version"};
    READING_EACH (pack, list) {
        const json_node *found[COUNT_OF(keys)];
        if (!reading_keys(reading, pack, "a pack", keys, COUNT_OF(keys), found)) return false;
        if (!found[0] || !found[1])
            return reading_error(reading, reading_at(reading, pack),
                                 "a pack needs an \"id\" and a \"version\"");
        const char *id = reading_string(reading, found[0], keys[0]);
        const char *version = reading_string(reading, found[1], keys[1]);
        if (!id || !version || !heading_add_pack(reading->report->heap, heading, id, version))
            return false;
    }
    return report_ok(reading->report);
}

static bool read_summary(reading *reading, const json_node *node, heading *heading) {
    json_text text = json_text_of(&reading->json->tree, node);
    if (text.size > KIN_MAX_SUMMARY || json_depth(node) > KIN_MAX_JSON_DEPTH)
        return report_error(
            reading->report, KIN_ERR_LIMIT, reading_at(reading, node),
            "summary: wanted at most %d bytes and %d levels, found %zu and %" PRIu32,
            KIN_MAX_SUMMARY, KIN_MAX_JSON_DEPTH, text.size, json_depth(node));
    return heading_set_summary(reading->report->heap, heading, text.bytes, text.size);
}

bool heading_read_member(reading *reading, member member, heading *heading,
                         uint32_t *game_version) {
    const json_node *node = json_take_bulk(reading->json);
    if (!node) return false;
    if (member == MEMBER_KINDRED)
        return (json_string_of(node) && strcmp(json_string_of(node), "save") == 0) ||
               reading_unwanted(reading, node, member_key(member), "\"save\"");
    if (member == MEMBER_FORMAT) return read_format_version(reading, node, heading);
    if (member == MEMBER_PACKS) return read_saved_packs(reading, node, heading);
    if (member == MEMBER_SUMMARY) return read_summary(reading, node, heading);

    int64_t version = 0;
    if (!reading_integer(reading, node, member_key(member), 0, UINT32_MAX, &version)) return false;
    *game_version = (uint32_t)version;
    return true;
}

bool summary_parse(report *report, const char *text, heading *heading) {
    input input = input_from_memory("summary", text, strlen(text));
    json_reader json;
    json_open(&json, report, &input, (json_options){.status = KIN_ERR_VALUE});
    reading reading = {.report = report, .json = &json, .status = KIN_ERR_VALUE, .unplaced = true};
    const json_node *node = json_take_bulk(&json);
    bool ok = node && json_finish(&json) && read_summary(&reading, node, heading);
    json_close(&json);
    return ok;
}

/* ---- Peeking --------------------------------------------------------------------------------- */

/* The first member of the heading that is still to be read, or else the one after the heading. */
static member first_unread(const bool *seen, uint32_t format) {
    member member = MEMBER_KINDRED;
    while (member < MEMBER_SEED && (seen[member] || !member_is_in(member, format ? format : 1)))
        member++;
    return member;
}

/* An edited save may have other members first. */
static bool find_heading(reading *reading, const input *input, heading *heading,
                         uint32_t *game_version) {
    json_reader *json = reading->json;
    names keys = member_keys();
    bool seen[MEMBER_SEED] = {false};
    if (json_peek(json) == JSON_OBJECT && json_enter(json))
        while (json_next(json)) {
            uint32_t found = names_find(&keys, json->key);
            if (found >= MEMBER_SEED || seen[found]) {
                json_skip(json);
                continue;
            }
            if (!heading_read_member(reading, (member)found, heading, game_version)) return false;
            seen[found] = true;
            if (first_unread(seen, heading->format) == MEMBER_SEED) return true;
        }
    return !json->failed && member_missing(reading, input, first_unread(seen, heading->format));
}

static bool peek_text(report *report, const input *input, heading *heading,
                      uint32_t *game_version) {
    json_reader json;
    json_open(&json, report, input, (json_options){.forgiving = true, .status = KIN_ERR_DAMAGED});
    reading reading = {.report = report, .json = &json, .status = KIN_ERR_DAMAGED};
    bool ok = find_heading(&reading, input, heading, game_version);
    json_close(&json);
    return ok;
}

bool save_peek(report *report, const input *raw, heading *heading, uint32_t *game_version) {
    enum { USUAL_HEADING = 16 * 1024 };
    for (size_t enough = USUAL_HEADING;; enough = SIZE_MAX) {
        save_text text;
        bool decoded = save_decode(report, raw, enough, &text), partial = text.partial;
        bool ok = decoded && peek_text(report, &text.input, heading, game_version);
        if (decoded && !ok && !partial) save_blame_zeros(report, &text.input);
        buffer_free(&text.bytes);
        if (ok || !partial || report->heap->failed) return ok;
        report_clear(report);
        heading_free(report->heap, heading);
    }
}

bool save_peek_source(report *report, const kin_source *source, heading *heading,
                      uint32_t *game_version) {
    buffer space = {.heap = report->heap};
    const char *path = save_path_of(source, &space);
    if (!path) return false;
    input raw = input_from_memory(path, source->text, source->size);
    bool ok = (source->text || (folder_check_save(report, source->path, path) &&
                                input_open_regular(report, path, &raw))) &&
              save_peek(report, &raw, heading, game_version) && report_ok(report);
    input_close(&raw);
    buffer_free(&space);
    return ok;
}
