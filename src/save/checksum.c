/* Telling a whole save from a damaged one, without loading it. */
#include "save/format.h"

#include <string.h>

void checksum_add(void *hasher, const char *bytes, size_t size) {
    hasher_add(hasher, bytes, size);
}

checksum_text checksum_so_far(hasher *hasher) {
    uint64_t hash = hasher_value(hasher);
    checksum_text digits = {0};
    for (int i = 0; i < 16; i++) digits.text[i] = "0123456789abcdef"[hash >> (60 - 4 * i) & 15];
    return digits;
}

static bool damaged(report *report, const input *input, const char *cause) {
    return report_error(report, KIN_ERR_DAMAGED, (position){.path = input->path}, "%s", cause);
}

bool checksum_read(json_reader *json, report *report, const input *input, hasher *hasher) {
    json_sync(json);
    checksum_text found = checksum_so_far(hasher);
    const json_node *node = json_take(json);
    if (!node) return false;
    const char *stored = json_string_of(node);
    if (!stored || strcmp(stored, found.text) != 0)
        return damaged(
            report, input,
            "the checksum does not match: the save is damaged or edited, or a program such "
            "as jq has respelt its numbers; to take it as it is, use --accept-edits (in C, "
            "accept_edits)");
    if (json_next(json))
        return damaged(report, input, "something follows the checksum: the save has been edited");
    return json_finish(json);
}

/* `*marked` gets whether the text says that it is a save. */
static bool scan_to_checksum(json_reader *json, report *report, const input *input, bool *marked) {
    json_type type = json_peek(json);
    if (json->failed) return false;
    if (type == JSON_NONE) return damaged(report, input, EMPTY_SAVE);

    if (type == JSON_OBJECT && json_enter(json))
        while (json_next(json)) {
            if (strcmp(json->key, member_key(MEMBER_CHECKSUM)) == 0) return true;
            *marked |= strcmp(json->key, member_key(MEMBER_KINDRED)) == 0;
            json_skip(json);
        }
    if (json->failed) return false;
    return damaged(report, input,
                   *marked ? "there is no checksum: the save is damaged or edited" : NOT_A_SAVE);
}

bool checksum_verify(report *report, const input *input) {
    hasher *hasher = hasher_new(report->heap);
    if (!hasher) return false;
    json_reader json;
    json_open(&json, report, input,
              (json_options){.status = KIN_ERR_DAMAGED, .tap = checksum_add, .user = hasher});
    bool marked = false;
    bool ok = scan_to_checksum(&json, report, input, &marked) &&
              checksum_read(&json, report, input, hasher);
    if (json.failed && report->status == KIN_ERR_DAMAGED)
        damaged(report, input,
                json.cut_short ? "the save is cut short: it is truncated before its checksum ends"
                : marked       ? "the save is damaged: it is not valid JSON up to its checksum"
                               : NOT_A_SAVE ", or else its start is damaged");
    json_close(&json);
    heap_free(report->heap, hasher);
    return ok;
}
