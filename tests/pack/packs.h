/* A bestiary to write prototypes against, and assertions on what a load makes of them. Packs,
 * values and messages here all have ' for ". */
#ifndef TESTS_PACK_PACKS_H
#define TESTS_PACK_PACKS_H

#include "rogue/stocked.h"

#define BESTIARY                                                                                \
    "{'components': {"                                                                          \
    "  'Life': {'fields': {'hp': 'i32', 'max': {'type': 'u8', 'default': 10, 'min': 1}}},"      \
    "  'Brain': {'policy': 'copy', 'fields': {'mood': {'type': 'enum', 'values': ['asleep', "   \
    "'hunting']}}},"                                                                            \
    "  'Tags': {'fields': {'all': {'type': 'list', 'of': 'text'}}},"                            \
    "  'Bow': {'fields': {'ammo': {'type': 'proto', 'of': 'ammo'}, 'long': 'bool',"             \
    "    'dice': {'type': 'record', 'fields': {'count': 'u8', 'sides': 'u8'}},"                 \
    "    'bonus': {'type': 'array', 'of': 'f32', 'size': 2}}},"                                 \
    "  'Odd': {'fields': {'big': 'u64', 'who': 'entity', 'any': 'json'}},"                      \
    "  'Flying': {}, 'Worn': {'policy': 'instance'}},"                                          \
    " 'kinds': {'Creature': {'requires': ['Life', 'Brain']}, 'Flier': {'requires': 'Flying'}}," \
    " 'prototypes': {'ammo': {'abstract': true}, 'arrow': {'parent': 'ammo'},"                  \
    "  'monster': {'abstract': true, 'kind': 'Creature', 'Life': {'hp': 5}, 'Brain': {}},"      \
    "  'bat': {'parent': 'monster', 'Name': {'text': 'bat', 'plural': 'bats'}, 'Flying': {},"   \
    "    'Tags': {'all': ['animal', 'small']}}}}"

/* A file in which the prototypes start on line 2, column 1. */
#define PROTOS(prototypes) "{'prototypes': {\n" prototypes "}}"

/* Loads the bestiary as a.json, and then one to three more files from b.json on. */
#define try_with(...) try_with_bestiary((const char *[4]){NULL, __VA_ARGS__})

static inline kin_status try_with_bestiary(const char *files[4]) {
    size_t count = 1;
    while (count < 4 && files[count]) count++;
    files[0] = BESTIARY;
    return try_packs(files, count);
}

/* Lasts until the next call. */
static inline const char *requoted(const char *text) {
    static char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '"'));) *quote = '\'';
    return copy;
}

/* A prototype's value as JSON, or "" if it has none. */
static inline const char *value_of(const char *id, const char *path) {
    char json[512];
    return kin_proto_get_field(world, proto(id), path, json, sizeof json) ? requoted(json) : "";
}

static inline size_t occurrences(const char *text, const char *part) {
    size_t count = 0, size = strlen(part);
    for (; *text; text++) count += *text == *part && strncmp(text, part, size) == 0;
    return count;
}

#define assert_value(id, path, wanted) assert_same_text(value_of(id, path), wanted)

/* The load fails with just these errors, or succeeds if there are none; and likewise it warns. */
#define assert_messages(status, errors, warnings)                                    \
    (assert_same_text(requoted((status) == KIN_OK ? "" : kin_error(world)), errors), \
     assert_same_text(requoted(kin_warnings(world)), warnings))

#define assert_clean(...) assert_messages(try_with(__VA_ARGS__), "", "")
#define assert_errors(file, errors) assert_messages(try_with(file), errors, "")
#define assert_warnings(file, warnings) assert_messages(try_with(file), "", warnings)

/* The load fails with one error, which has `part` in it, and no warning. */
#define assert_one_error(status, part)                                            \
    (assert_contains(requoted((status) == KIN_OK ? "" : kin_error(world)), part), \
     assert_same_text(strchr(kin_error(world), '\n'), "\n"),                      \
     assert_same_text(kin_warnings(world), ""))

#endif
