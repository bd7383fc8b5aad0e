/* Telling a whole save from a damaged one, without loading it. */
#include "base/utf8.h"
#include "save/format.h"
#include "save/save.h"

#include <string.h>

names member_keys(void) {
    static const char *const keys[MEMBER_COUNT] = {
        "kindred",  "format_version", "game_version", "seed",   "next_uid",    "components",
        "kinds",    "prototypes",     "tables",       "maps",   "appearances", "looks",
        "entities", "levels",         "contents",     "labels", "streams",     "checksum"};
    return (names){.at = (const char **)keys, .count = MEMBER_COUNT};
}

const char *member_key(member member) {
    return member_keys().at[member];
}

void checksum_start(checksum *checksum) {
    XXH3_INITSTATE(&checksum->state);
    XXH3_64bits_reset(&checksum->state);
}

void checksum_add(void *checksum, const char *bytes, size_t size) {
    XXH3_64bits_update(&((struct checksum *)checksum)->state, bytes, size);
}

checksum_text checksum_so_far(const checksum *checksum) {
    uint64_t hash = XXH3_64bits_digest(&checksum->state);
    checksum_text digits = {0};
    for (int i = 0; i < 16; i++) digits.text[i] = "0123456789abcdef"[hash >> (60 - 4 * i) & 15];
    return digits;
}

static bool damaged(report *report, const input *input, const char *cause) {
    return report_error(report, KIN_ERR_DAMAGED, (position){.path = input->path}, "%s", cause);
}

bool checksum_read(json_reader *json, report *report, const input *input,
                   const checksum *checksum) {
    json_sync(json);
    checksum_text found = checksum_so_far(checksum);
    const json_node *node = json_take(json);
    if (!node) return false;
    const char *stored = json_string_of(node);
    if (!stored || strcmp(stored, found.text) != 0)
        return damaged(report, input, "the checksum does not match: the save is damaged or edited");
    if (json_next(json))
        return damaged(report, input, "something follows the checksum: the save has been edited");
    return json_finish(json);
}

static bool scan_to_checksum(json_reader *json, report *report, const input *input) {
    json_type type = json_peek(json);
    if (json->failed) return false;
    if (type == JSON_NONE) return damaged(report, input, EMPTY_SAVE);

    bool marked = false;
    if (type == JSON_OBJECT && json_enter(json))
        while (json_next(json)) {
            if (strcmp(json->key, member_key(MEMBER_CHECKSUM)) == 0) return true;
            marked |= strcmp(json->key, member_key(MEMBER_KINDRED)) == 0;
            json_skip(json);
        }
    if (json->failed) return false;
    return damaged(report, input,
                   marked ? "there is no checksum: the save is damaged or edited" : NOT_A_SAVE);
}

bool checksum_verify(report *report, const input *input) {
    checksum checksum;
    checksum_start(&checksum);
    json_reader json;
    json_open(&json, report, input,
              (json_options){.status = KIN_ERR_DAMAGED, .tap = checksum_add, .user = &checksum});
    bool ok =
        scan_to_checksum(&json, report, input) && checksum_read(&json, report, input, &checksum);
    if (json.failed && report->status == KIN_ERR_DAMAGED)
        damaged(report, input,
                json.cut_short ? "the save is cut short: it is truncated before its checksum ends"
                               : "the save is damaged: it is not valid JSON up to its checksum");
    json_close(&json);
    return ok;
}

/* UTF-16 and UTF-32 have a byte-order mark or a NUL in their first two bytes. */
static bool is_wide(const char start[2]) {
    return !start[0] || !start[1] || (unsigned char)start[0] >= 0xfe;
}

bool save_open(report *report, const kin_source *source, input *input, buffer *converted) {
    const char *path = source->path ? source->path : "save";
    if (source->text)
        *input = input_from_memory(path, source->text, source->size);
    else if (!input_open(report, path, input))
        return false;
    char start[2] = {'{', '{'};
    bool read = input_start(report, input, start, sizeof start);
    if (read && !is_wide(start)) return true;

    read = read && (input->text ? buffer_add(converted, input->text, input->size)
                                : files_read(report, path, converted));
    input_close(input);
    if (!read || !utf8_from_wide(converted)) return false;
    *input = input_from_memory(path, converted->bytes, converted->size);
    return true;
}

bool save_is_intact(heap *heap, const char *path) {
    report unheard = {.heap = heap};
    buffer converted = {.heap = heap};
    input input;
    bool intact = save_open(&unheard, &(kin_source){.path = path}, &input, &converted);
    if (intact) {
        intact = checksum_verify(&unheard, &input);
        input_close(&input);
    }
    buffer_free(&converted);
    report_clear(&unheard);
    return intact;
}
