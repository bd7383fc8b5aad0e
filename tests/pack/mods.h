/* Loading packs of several files, from a scratch folder. Texts here have ' for ". */
#ifndef TESTS_PACK_MODS_H
#define TESTS_PACK_MODS_H

#include "pack/packs.h"
#include "support/scratch.h"

#include <unistd.h>

#define MANIFEST(id, rest) "'pack': {'id': '" id "'" rest "}"

/* A pack of one file that requires the base, and has prototypes from line 2, column 1. */
#define MOD(id, rest, prototypes) \
    "{" MANIFEST(id, ", 'requires': 'base'" rest) ", 'prototypes': {\n" prototypes "}}"

#define BAT(edits) "'bat': {'patch': true, " edits "}"
#define HP(value) BAT("'Life': {'hp': " #value "}")

static char first_folder[4096];

static inline void put(const char *path, const char *text) {
    buffer json = new_text();
    ck_assert(buffer_add_string(&json, text));
    for (char *quote = json.bytes; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_write(path, json.bytes);
    buffer_free(&json);
}

/* Writes the pack "base", and works in its folder, so that messages have short paths. */
static inline void begin_mods(void) {
    open_default_world();
    put("base/bestiary.json", BESTIARY);
    put("base/pack.json", "{" MANIFEST("base", ", 'version': '1.9'") "}");
    ck_assert(getcwd(first_folder, sizeof first_folder) && chdir(scratch_path("")) == 0);
}

static inline void end_mods(void) {
    ck_assert(chdir(first_folder) == 0);
    close_world();
    scratch_remove();
}

#define PATHS(...) (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))
#define load(...) kin_load_packs(world, PATHS(__VA_ARGS__))
#define upgrade(...) (assert_ok(kin_save(world, "game.sav")), upgrade_saved(PATHS(__VA_ARGS__)))

static inline kin_status upgrade_saved(const char *const *paths, size_t count) {
    open_default_world();
    return kin_upgrade(world, "game.sav", paths, count);
}

#define assert_quiet(status) assert_messages(status, "", "")
#define assert_warned(status, part) \
    (assert_ok(status), assert_contains(requoted(kin_warnings(world)), part))

static inline size_t warning_count(void) {
    return occurrences(kin_warnings(world), "\n");
}

#endif
