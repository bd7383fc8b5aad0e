/* Which files make up a pack, and in what order. */
#include "pack/packs.h"
#include "support/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

#define try_paths(...)                                        \
    kin_load_packs(world, (const char *const[]){__VA_ARGS__}, \
                   COUNT_OF(((const char *const[]){__VA_ARGS__})))

static void write_prototype(const char *name, const char *id, const char *members) {
    char text[256];
    snprintf(text, sizeof text, "{\"prototypes\": {\"%s\": {%s}}}", id, members);
    scratch_write(name, text);
}

/* A patch that appends the file's own name to the tags of the bat. */
static void write_patch(const char *name) {
    char members[128];
    snprintf(members, sizeof members, "\"patch\": true, \"Tags\": {\"all\": {\"append\": \"%s\"}}",
             name);
    write_prototype(name, "bat", members);
}

static size_t prototype_count(void) {
    size_t count = 0;
    KIN_EACH_PROTO (world, p) count++;
    return count;
}

START_TEST(a_folder_gives_every_json_file_that_is_not_hidden) {
    write_prototype("my mod/a.json", "a", "");
    write_prototype("my mod/deep/er.json/B.JSON", "b", "\"parent\": \"c\"");
    write_prototype("my mod/é.Json", "c", "");
    static const char *const others[] = {"my mod/.a.json", "my mod/.git/a.json",
                                         "my mod/a.json~", "my mod/a.json.bak",
                                         "my mod/json",    "my mod/notes.txt"};
    for (size_t i = 0; i < COUNT_OF(others); i++) scratch_write(others[i], "not JSON");
    assert_messages(try_paths(scratch_path("my mod/")), "", "");
    ck_assert_uint_eq(prototype_count(), 3);
}
END_TEST

START_TEST(a_path_that_is_given_is_read_whatever_its_name) {
    write_prototype(".mods/a.json", "a", "");
    write_prototype(".b.txt", "b", "");
    assert_messages(try_paths(scratch_path(".mods"), scratch_path(".b.txt")), "", "");
    ck_assert_uint_eq(prototype_count(), 2);
}
END_TEST

START_TEST(patches_go_by_pack_and_then_by_path) {
    static const char *const names[] = {"z/b.json", "z/a/z.json", "a/a.json", "z/D.json",
                                        "z/c/a.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) write_patch(names[i]);
    scratch_write("a/z.json", "{\"prototypes\": {\"bat\": {}}, \"components\": {\"Tags\":"
                              " {\"fields\": {\"all\": {\"type\": \"list\", \"of\": \"text\"}}}}}");
    assert_messages(try_paths(scratch_path("z"), scratch_path("a")), "", "");
    assert_value("bat", "Tags.all", "['z/D.json','z/a/z.json','z/b.json','z/c/a.json','a/a.json']");
}
END_TEST

START_TEST(links_are_followed_but_not_in_circles) {
    write_prototype("pack/sub/a.json", "a", "");
    write_prototype("outside/b.json", "b", "");
    ck_assert_int_eq(symlink("..", scratch_path("pack/sub/up")), 0);
    ck_assert_int_eq(symlink("self", scratch_path("pack/self")), 0);
    ck_assert_int_eq(symlink("../outside", scratch_path("pack/more")), 0);
    assert_messages(try_paths(scratch_path("pack")), "", "");
    ck_assert_uint_eq(prototype_count(), 2);
    ck_assert_int_eq(symlink("gone", scratch_path("pack/lost.json")), 0);
    assert_one_error(try_paths(scratch_path("pack")), "pack/lost.json: error: cannot read");
}
END_TEST

START_TEST(a_pipe_in_a_folder_is_skipped_with_a_warning) {
    write_prototype("pack/a.json", "a", "");
    ck_assert_int_eq(mkfifo(scratch_path("pack/pipe.json"), 0600), 0);
    assert_ok(try_paths(scratch_path("pack")));
    assert_contains(kin_warnings(world), "pack/pipe.json: warning: skipped");
    ck_assert_uint_eq(prototype_count(), 1);
}
END_TEST

START_TEST(a_file_given_twice_is_read_once_with_a_warning) {
    write_prototype("pack/a.json", "a", "");
    assert_ok(try_paths(scratch_path("pack"), scratch_path("pack/./a.json"), scratch_path("pack")));
    ck_assert_uint_eq(occurrences(kin_warnings(world), "\n"), 2);
    ck_assert_uint_eq(occurrences(kin_warnings(world), "given more than once"), 2);
}
END_TEST

START_TEST(a_folder_with_no_data_warns) {
    scratch_write("pack/a.json.txt", "{}");
    assert_ok(try_paths(scratch_path("pack")));
    assert_contains(kin_warnings(world), "pack: warning: found no *.json files");
}
END_TEST

START_TEST(a_missing_pack_is_named_and_what_needs_it_is_not_blamed) {
    write_prototype("mod.json", "x", "\"parent\": \"bat\", \"Flying\": {}");
    assert_one_error(try_paths(scratch_path("base"), scratch_path("mod.json")),
                     "base: error: cannot read");
    write_prototype("mod.json", "x", "\"Name\": 1");
    ck_assert_int_ne(try_paths(scratch_path("base"), scratch_path("mod.json")), KIN_OK);
    assert_contains(kin_error(world), "mod.json:1:31: error: x: Name");
}
END_TEST

START_TEST(a_file_past_the_limit_is_refused_unread) {
    const char *path = scratch_write("huge.json", "");
    ck_assert_int_eq(truncate(path, KIN_MAX_FILE_SIZE + 1L), 0);
    assert_one_error(try_paths(path), "larger than the limit of 256 MiB");
    kin_source source = {"t.json", "", KIN_MAX_FILE_SIZE + 1UL};
    assert_one_error(kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1}),
                     "larger than the limit of 256 MiB");
    ck_assert_uint_lt(memory.peak_bytes, 1 << 20);
}
END_TEST

SUITE("folders", open_default_world, close_world, a_folder_gives_every_json_file_that_is_not_hidden,
      a_path_that_is_given_is_read_whatever_its_name, patches_go_by_pack_and_then_by_path,
      links_are_followed_but_not_in_circles, a_pipe_in_a_folder_is_skipped_with_a_warning,
      a_file_given_twice_is_read_once_with_a_warning, a_folder_with_no_data_warns,
      a_missing_pack_is_named_and_what_needs_it_is_not_blamed,
      a_file_past_the_limit_is_refused_unread)
