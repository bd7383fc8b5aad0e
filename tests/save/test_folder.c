#include "base/faults.c" /* NOLINT(bugprone-suspicious-include): it stands in for os_*.c */

#include "save/twins.h"

#include <glob.h>

static counter memory;
static kin_world *world;
static kin_entity den;
static char slot[512];
static int slots;

static void next_slot(void) {
    snprintf(slot, sizeof slot, "%s/slot%d", scratch_folder(), slots++);
}

static void setup(void) {
    world = sample_game(&memory);
    den = kin_labelled(world, "den");
    assert_ok(world, kin_sleep(world, den));
    next_slot();
}

static void teardown(void) {
    kin_world_free(world);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static glob_t files_like(const char *pattern) {
    char path[600];
    glob_t found = {0};
    snprintf(path, sizeof path, "%s/%s", slot, pattern);
    glob(path, 0, NULL, &found);
    return found;
}

static size_t count_files(const char *pattern) {
    glob_t found = files_like(pattern);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void write_in_slot(const char *name, const char *text) {
    char path[600];
    snprintf(path, sizeof path, "%s/%s", strrchr(slot, '/') + 1, name);
    scratch_write(path, text);
}

static char *text_in_slot(void) {
    kin_world *loaded = sample_world(&memory);
    assert_ok(loaded, kin_load(loaded, slot));
    char *text = text_of_world(loaded);
    kin_world_free(loaded);
    return text;
}

static void assert_slot_has_the_world(void) {
    char *text = text_in_slot();
    assert_world_is(world, text);
    free(text);
}

static void change_the_den(void) {
    assert_ok(world, kin_wake(world, den));
    kin_spawn_at(world, kin_proto_find(world, "coin"), (kin_place){.level = den});
    assert_ok(world, kin_sleep(world, den));
}

static bool save(void) {
    return kin_save_folder(world, slot) == KIN_OK;
}

START_TEST(a_folder_holds_the_same_world_as_a_file) {

    ck_assert(save());
    assert_ok(world, kin_proto_set_parent(world, kin_proto_find(world, "coin"),
                                          kin_proto_find(world, "rock")));
    assert_ok(world, kin_proto_revert(world, kin_proto_find(world, "bat"), Health));
    assert_ok(world, kin_proto_revert(world, kin_proto_find(world, "bat"), Name));
    kin_set_summary(world, "7");
    ck_assert(save());
    assert_slot_has_the_world();
    kin_save_info info;
    assert_ok(world, kin_peek(world, &(kin_source){.path = slot}, &info));
    ck_assert_str_eq(info.summary, "7");
}
END_TEST

START_TEST(an_autosave_writes_one_file_and_replaces_a_part_that_is_gone) {
    ck_assert(save());
    assert_ok(world, kin_load(world, slot));
    kin_proto_rename(world, kin_proto_find(world, "coin"), "penny");
    faults_arm((fault_plan){0});
    ck_assert(kin_save_with(world, &(kin_save_desc){.path = slot,
                                                    .folder = true,
                                                    .backups = KIN_NO_BACKUPS}) == KIN_OK);
    const char *first = strstr(faults_log(), "rename");
    ck_assert(first && !strstr(first + 1, "rename"));
    faults_disarm();

    glob_t parts = files_like("*.kin");
    ck_assert_uint_eq(parts.gl_pathc, 3);
    remove(parts.gl_pathv[0]);
    globfree(&parts);
    ck_assert(save());
    assert_slot_has_the_world();
}
END_TEST

START_TEST(an_import_does_not_make_the_next_autosave_write_every_part) {
    assert_ok(world, kin_export(world, den, scratch_path("bones.json")));
    ck_assert(save());
    ck_assert(kin_import(world, scratch_path("bones.json"), (kin_place){0}).bits);
    faults_arm((fault_plan){0});
    assert_ok(world,
              kin_save_with(world, &(kin_save_desc){
                                       .path = slot, .folder = true, .backups = KIN_NO_BACKUPS}));
    size_t renames = 0;
    for (const char *at = faults_log(); (at = strstr(at, "rename")); at++) renames++;
    faults_disarm();
    ck_assert_uint_le(renames, 2); /* save.json, and the definitions if they have grown */
    assert_slot_has_the_world();
}
END_TEST

START_TEST(a_copy_does_not_write_the_parts_that_an_earlier_copy_has) {
    kin_save_desc desc = {.path = slot, .folder = true, .backups = KIN_NO_BACKUPS};
    kin_world *first = kin_world_copy(world), *second = kin_world_copy(world);
    assert_ok(first, kin_save_with(first, &desc));
    faults_arm((fault_plan){0});
    assert_ok(second, kin_save_with(second, &desc));
    const char *renamed = strstr(faults_log(), "rename");
    ck_assert(renamed && !strstr(renamed + 1, "rename"));
    faults_disarm();
    kin_world_free(first);
    kin_world_free(second);
    assert_slot_has_the_world();
}
END_TEST

START_TEST(only_its_own_parts_that_no_save_names_are_deleted) {
    ck_assert(save());
    write_in_slot("notes.txt", "mine");
    write_in_slot("0123456789abcdef.kin", "mine too");
    for (int i = 0; i < 4; i++) {
        change_the_den();
        ck_assert(save());
    }
    ck_assert_uint_eq(count_files("*.kin"), 1 + 2 * 2 + 1);
    ck_assert_uint_eq(count_files("notes.txt") + count_files("0123*"), 2);
    assert_slot_has_the_world();
}
END_TEST

START_TEST(a_missing_cut_or_altered_part_is_refused_by_name) {
    ck_assert(save());
    glob_t old = files_like("*.kin");
    change_the_den();
    ck_assert(save());
    glob_t all = files_like("*.kin");
    int refused = 0;
    for (size_t i = 0; i < all.gl_pathc; i++) {
        bool is_old = false;
        for (size_t j = 0; j < old.gl_pathc; j++)
            is_old |= strcmp(all.gl_pathv[i], old.gl_pathv[j]) == 0;
        const char *name = all.gl_pathv[i] + strlen(scratch_folder()) + 1;
        size_t size;
        char *bytes = scratch_read(name, &size);
        for (int harm = 0; !is_old && harm < 3; harm++, refused++) {
            if (harm == 2) bytes[size / 2] = (char)~bytes[size / 2];
            scratch_write_bytes(name, bytes, harm == 1 ? size / 2 : size);
            if (harm == 0) remove(all.gl_pathv[i]);
            if (harm == 2) bytes[size / 2] = (char)~bytes[size / 2];
            ck_assert_int_eq(kin_load(world, slot), KIN_ERR_DAMAGED);
            assert_contains(kin_error(world), strrchr(name, '/'));
            assert_contains(kin_error(world), "save.json.bak");
        }
        scratch_write_bytes(name, bytes, size);
    }
    ck_assert_int_eq(refused, 2 * 3);
    globfree(&old);
    globfree(&all);
}
END_TEST

START_TEST(an_unreadable_save_is_kept_with_its_parts) {
    ck_assert(save());
    write_in_slot("save.json", "{\"kindred\": \"sa");
    for (int i = 0; i < 3; i++) {
        change_the_den();
        ck_assert(save());
    }
    ck_assert_uint_eq(count_files("save.json.unreadable-*"), 2);
    ck_assert_uint_eq(count_files("*.kin"), 1 + 4 * 2);
}
END_TEST

START_TEST(no_name_in_a_save_reaches_outside_its_folder) {
    ck_assert(save());
    char name[600];
    snprintf(name, sizeof name, "%s/save.json", strrchr(slot, '/') + 1);
    char *text = scratch_read(name, NULL), *part = strstr(text, ".kin") - 16;
    ck_assert_int_eq(
        kin_load_from(world, &(kin_load_desc){.save = {.text = text, .size = strlen(text)}}),
        KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "must be loaded by its path");
    part[0] = part[1] = '.';
    part[2] = '/';
    scratch_write(name, text);
    ck_assert_int_eq(
        kin_load_from(world, &(kin_load_desc){.save.path = slot, .accept_edits = true}),
        KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "16 hex digits");
}
END_TEST

/* Leaves a folder with a save and a backup, and a world that has moved on. Returns that save. */
static char *begin_autosave(void) {
    next_slot();
    for (int i = 0; i < 2; i++) {
        ck_assert(save());
        if (i == 0) change_the_den();
    }
    char *old = text_of_world(world);
    change_the_den();
    return old;
}

static void assert_old_or_new_and_then_tidy(char *old, bool succeeded) {
    char *found = text_in_slot();
    if (succeeded || strcmp(found, old) != 0) assert_world_is(world, found);
    ck_assert(save() && save());
    assert_slot_has_the_world();
    ck_assert_uint_eq(count_files("*.kin"), 3);
    ck_assert_uint_eq(count_files("*~new*"), 0);
    free(found);
    free(old);
}

START_TEST(a_failed_system_call_leaves_the_old_save_or_the_new) {
    for (int step = 1;; step++) {
        char *old = begin_autosave();
        faults_arm((fault_plan){FAULT_ONCE, step, .no_links = false});
        bool ok = save(), struck = faults_disarm() != NULL;
        ck_assert(ok || kin_error_status(world) == KIN_ERR_IO);
        if (struck && count_files("*.unreadable-*")) {
            free(old); /* a read failed, so the old save was kept aside, and its parts with it */
            assert_slot_has_the_world();
            continue;
        }
        assert_old_or_new_and_then_tidy(old, ok);
        if (struck) continue;
        ck_assert(ok && step > 30);
        break;
    }
}
END_TEST

START_TEST(a_crash_leaves_the_old_save_or_the_new) {
    bool stopped = true;
    for (int step = 1; stopped; step++) {
        char *old = begin_autosave();
        stopped = faults_stop_child((fault_plan){.step = step}, save);
        ck_assert(stopped || step > 30);
        assert_old_or_new_and_then_tidy(old, !stopped);
    }
}
END_TEST

START_TEST(a_failed_allocation_leaves_the_old_save_or_the_new) {
    bool struck = true;
    for (size_t n = 1; struck; n++) {
        char *old = begin_autosave();
        counter_fail_at(&memory, n);
        bool ok = save();
        struck = counter_disarm(&memory);
        ck_assert(ok || kin_error_status(world) == KIN_ERR_MEMORY);
        assert_old_or_new_and_then_tidy(old, ok);
    }
    char *before = text_of_world(world);
    struck = true;
    for (size_t n = 1; struck; n++) {
        counter_fail_at(&memory, n);
        kin_status status = kin_load(world, slot);
        struck = counter_disarm(&memory);
        ck_assert_int_eq(status, struck ? KIN_ERR_MEMORY : KIN_OK);
        assert_world_is(world, before);
    }
    free(before);
}
END_TEST

SUITE("folder", setup, teardown, a_folder_holds_the_same_world_as_a_file,
      an_autosave_writes_one_file_and_replaces_a_part_that_is_gone,
      an_import_does_not_make_the_next_autosave_write_every_part,
      a_copy_does_not_write_the_parts_that_an_earlier_copy_has,
      only_its_own_parts_that_no_save_names_are_deleted,
      a_missing_cut_or_altered_part_is_refused_by_name, an_unreadable_save_is_kept_with_its_parts,
      no_name_in_a_save_reaches_outside_its_folder,
      a_failed_system_call_leaves_the_old_save_or_the_new, a_crash_leaves_the_old_save_or_the_new,
      a_failed_allocation_leaves_the_old_save_or_the_new)
