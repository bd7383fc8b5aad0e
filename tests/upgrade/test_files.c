/* Loading from files, and the way back from a save that is refused. */
#include "support/scratch.h"
#include "upgrade/upgraded.h"

#define BATS(hp)                                                                        \
    "{\"components\": {\"Health\": {\"fields\": {\"hp\": \"i32\", \"max\": \"i32\"}}}," \
    " \"prototypes\": {\"bat\": {\"Health\": {\"max\": " #hp "}}}}"

static const char *path, *backup;
static kin_entity bat;
static buffer present;

/* The backup has hp 1111, the save 7777, and the world 3. */
static void save_twice(void) {
    path = scratch_path("game.json");
    backup = scratch_path("game.json.bak");
    open_with(BATS(10));
    bat = spawn_with("bat", "Health.hp", "1111");
    assert_ok(kin_save(world, path));
    edit_entity(bat, "Health.hp", "7777");
    assert_ok(kin_save(world, path));
    edit_entity(bat, "Health.hp", "3");
    present = saved();
}

static void finish(void) {
    buffer_free(&present);
    close_world();
    scratch_remove();
}

/* Replaces the first `old` in a file. */
static void alter(const char *name, const char *old, const char *replacement) {
    const char *text = scratch_read(name, NULL), *at = strstr(text, old);
    ck_assert_ptr_nonnull(at);
    buffer altered = new_text();
    buffer_printf(&altered, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    scratch_write(name, altered.bytes);
    buffer_free(&altered);
}

static kin_status load_edited(void) {
    return kin_load_from(world, &(kin_load_desc){.save.path = path, .accept_edits = true});
}

static void assert_load_refused(kin_status status, const char *cause) {
    const char *pack = scratch_write("data.json", BATS(20));
    ck_assert_int_eq(kin_upgrade(world, path, &pack, 1), status);
    ck_assert_int_eq(kin_load(world, path), status);
    assert_says(kin_error(world), path);
    assert_says(kin_error(world), cause);
    assert_saves_as(&present);
}

START_TEST(an_upgrade_reads_the_save_and_the_packs_and_writes_nothing) {
    const char *before = scratch_read("game.json", NULL);
    const char *packs[] = {scratch_write("data.json", BATS(20)),
                           scratch_write("mod/tough.json",
                                         "{\"prototypes\": {\"bat\": {\"patch\": true,"
                                         " \"Health\": {\"max\": {\"add\": 1}}}}}")};
    assert_ok(kin_upgrade(world, path, packs, 2));
    assert_field(bat, "Health", "{'hp':7777,'max':21}");
    assert_ok(kin_load_pack(world, packs[0]));
    assert_field(bat, "Health", "{'hp':7777,'max':20}");
    assert_same_text(scratch_read("game.json", NULL), before);
}
END_TEST

START_TEST(a_missing_or_faulty_pack_leaves_the_save_unloaded) {
    const char *missing = scratch_path("missing"), *faulty = scratch_write("data.json", BATS(x));
    ck_assert_int_eq(kin_upgrade(world, path, &missing, 1), KIN_ERR_DATA);
    assert_says(kin_error(world), missing);
    ck_assert_int_eq(kin_load_pack(world, missing), KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(kin_upgrade(world, path, &faulty, 1), KIN_ERR_DATA);
    ck_assert_ptr_null(strstr(kin_error(world), "backup"));
    assert_saves_as(&present);
}
END_TEST

START_TEST(null_arguments_are_refused) {
    const char *none = NULL;
    ck_assert_int_eq(kin_load(world, NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_load_pack(world, NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_load_packs(world, NULL, 1), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_upgrade(world, NULL, &path, 1), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_upgrade(world, path, &none, 1), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_load_from(world, NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_load_from(world, &(kin_load_desc){0}), KIN_ERR_VALUE);
    assert_saves_as(&present);
}
END_TEST

START_TEST(an_altered_save_is_refused_and_points_to_its_backup) {
    alter("game.json", "7777", "7778");
    assert_load_refused(KIN_ERR_DAMAGED, "checksum");
    assert_says(kin_error(world), backup);
    assert_ok(kin_load(world, backup));
    assert_field(bat, "Health.hp", "1111");
}
END_TEST

START_TEST(a_cut_or_empty_save_is_refused_and_points_to_its_backup) {
    size_t size = 0;
    const char *whole = scratch_read("game.json", &size);
    const size_t sizes[] = {size - 4, size / 2, 1, 0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        scratch_write_bytes("game.json", whole, sizes[i]);
        assert_load_refused(KIN_ERR_DAMAGED, sizes[i] ? "cut short" : "empty");
        assert_says(kin_error(world), backup);
        ck_assert_int_eq(load_edited(), KIN_ERR_DAMAGED);
    }
}
END_TEST

START_TEST(a_missing_save_points_to_its_backup) {
    ck_assert_int_eq(remove(path), 0);
    assert_load_refused(KIN_ERR_NOT_FOUND, backup);
}
END_TEST

START_TEST(a_backup_that_is_damaged_too_goes_unmentioned) {
    alter("game.json", "7777", "7778");
    alter("game.json.bak", "1111", "1112");
    assert_load_refused(KIN_ERR_DAMAGED, "checksum");
    ck_assert_ptr_null(strstr(kin_error(world), backup));
}
END_TEST

START_TEST(a_newer_format_is_named_as_the_cause_whatever_else_it_holds) {
    alter("game.json", "\"format_version\":2", "\"format_version\":3,\"novelty\":[]");
    assert_load_refused(KIN_ERR_VERSION, "format version 3");
    ck_assert_int_eq(load_edited(), KIN_ERR_VERSION);
}
END_TEST

START_TEST(a_data_file_is_not_taken_for_a_save_nor_a_save_for_data) {
    ck_assert_int_eq(kin_load_pack(world, path), KIN_ERR_DATA);
    scratch_write("game.json", BATS(1));
    assert_load_refused(KIN_ERR_DAMAGED, "not a kindred save");
}
END_TEST

START_TEST(an_accepted_edit_loads_upgrades_and_spares_the_good_backup) {
    alter("game.json", "7777", "/* cheat */ 9999");
    kin_source pack = {"data.json", BATS(20), strlen(BATS(20))};
    kin_load_desc desc = {.save.path = path, .packs = &pack, .pack_count = 1, .accept_edits = true};
    assert_ok(kin_load_from(world, &desc));
    assert_field(bat, "Health", "{'hp':9999,'max':20}");
    assert_ok(kin_save(world, path));
    assert_ok(kin_load(world, path));
    assert_ok(kin_load(world, backup));
    assert_field(bat, "Health.hp", "1111");
}
END_TEST

START_TEST(an_accepted_edit_is_still_checked_in_full) {
    static const char *const edits[][3] = {
        {"7777", "1e10", "Health.hp"},
        {"\"prototype\":\"bat\"", "\"prototype\":\"cat\"", "did you mean 'bat'?"},
        {"\"uid\":1", "\"uid\":2", "uid"},
        {"\"copied\"", "\"copies\"", "copies"},
        {"\"bat\":{", "\"bat\":{\"parent\":\"bat\",", "cycle"},
    };
    const char *whole = scratch_read("game.json", NULL);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        scratch_write("game.json", whole);
        alter("game.json", edits[i][0], edits[i][1]);
        ck_assert_int_eq(load_edited(), KIN_ERR_DAMAGED);
        assert_says(kin_error(world), edits[i][2]);
        assert_saves_as(&present);
    }
}
END_TEST

SUITE("files", save_twice, finish, an_upgrade_reads_the_save_and_the_packs_and_writes_nothing,
      a_missing_or_faulty_pack_leaves_the_save_unloaded, null_arguments_are_refused,
      an_altered_save_is_refused_and_points_to_its_backup,
      a_cut_or_empty_save_is_refused_and_points_to_its_backup, a_missing_save_points_to_its_backup,
      a_backup_that_is_damaged_too_goes_unmentioned,
      a_newer_format_is_named_as_the_cause_whatever_else_it_holds,
      a_data_file_is_not_taken_for_a_save_nor_a_save_for_data,
      an_accepted_edit_loads_upgrades_and_spares_the_good_backup,
      an_accepted_edit_is_still_checked_in_full)
