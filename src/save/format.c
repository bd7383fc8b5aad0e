#include "save/format.h"

names member_keys(void) {
#define MEMBER_KEY(name, key, ...) key,
    static const char *const keys[MEMBER_COUNT] = {SAVE_MEMBERS(MEMBER_KEY)};
    return (names){.at = (const char **)keys, .count = MEMBER_COUNT};
}

const char *member_key(member member) {
    return member_keys().at[member];
}

bool member_is_in(member member, uint32_t format) {
#define MEMBER_SINCE(name, key, since, ...) since,
    static const uint8_t since[MEMBER_COUNT] = {SAVE_MEMBERS(MEMBER_SINCE)};
    return since[member] <= format;
}

bool member_missing(reading *reading, const input *input, member member) {
    position whole = {.path = input->path};
    return member == MEMBER_KINDRED
               ? reading_error(reading, whole, NOT_A_SAVE)
               : reading_error(reading, whole, "the save has no \"%s\"", member_key(member));
}
