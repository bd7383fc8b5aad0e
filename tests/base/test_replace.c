#include "base/faults.h"
#include "base/fixture.h"
#include "base/hash.h"
#include "base/versions.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

static bool save(const char *name, char version) {
    report_clear(&test_report);
    return save_version(&test_report, scratch_path(name), version);
}

static mode_t mode_of(const char *name) {
    struct stat status;
    ck_assert_int_eq(lstat(scratch_path(name), &status), 0);
    return status.st_mode;
}

static void make_link(const char *name, const char *target) {
    ck_assert_int_eq(symlink(target, scratch_path(name)), 0);
}

static void assert_refused(bool ok, const char *message) {
    ck_assert(!ok && test_report.errors == 1 && test_report.status == KIN_ERR_IO);
    assert_contains(rendered(SEVERITY_ERROR), message);
}

START_TEST(the_previous_file_becomes_the_backup) {
    ck_assert(save("save", 'a'));
    assert_versions("a-");
    ck_assert(save("save", 'b') && save("save", 'c'));
    assert_versions("cb");
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

START_TEST(a_damaged_file_never_replaces_a_good_backup) {
    static const char *const cases[][2] = {{"?a", "ca"}, {"-a", "ca"}, {"?-", "c-"}, {"b?", "cb"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_remove();
        plant_version("save", cases[i][0][0]);
        plant_version("save.bak", cases[i][0][1]);
        ck_assert(save("save", 'c'));
        assert_versions(cases[i][1]);
        ck_assert_uint_eq(kept_count(), strchr(cases[i][0], DAMAGED) != NULL);
    }
}
END_TEST

static void assert_kept(const char *content) {
    char name[64];
    snprintf(name, sizeof name, "save" UNREADABLE_SUFFIX "%016" PRIx64, hash_string(content, 0));
    ck_assert_pstr_eq(scratch_read(name, NULL), content);
}

START_TEST(each_unreadable_file_is_kept_aside_once_and_for_good) {
    for (int round = 0; round < 4; round++) {
        scratch_write("save", "first");
        scratch_write("save.bak", "second");
        faults_arm((fault_plan){.no_links = round % 2});
        ck_assert(save("save", 'a'));
        assert_contains(rendered(SEVERITY_WARNING), "save" UNREADABLE_SUFFIX);
        ck_assert(save("save", 'b') && save("save", 'c') && !test_report.warnings);
        faults_disarm();
        assert_versions("cb");
        assert_kept("first");
        assert_kept("second");
        ck_assert_uint_eq(scratch_count(), 4);
    }
}
END_TEST

START_TEST(as_many_backups_are_kept_as_are_asked_for) {
    const char *path = scratch_path("save");
    ck_assert(save_with_backups(&test_report, path, 'a', 0));
    ck_assert(save_with_backups(&test_report, path, 'b', 0));
    assert_versions("b-");
    for (const char *version = "cdefg"; *version; version++)
        ck_assert(save_with_backups(&test_report, path, *version, 3));
    assert_versions("gf");
    ck_assert(version_at(scratch_path("save.bak2")) == 'e');
    ck_assert(version_at(scratch_path("save.bak3")) == 'd' && scratch_count() == 4);

    ck_assert_int_eq(unlink(scratch_path("save.bak2")), 0);
    ck_assert(save_with_backups(&test_report, path, 'h', 3));
    ck_assert(version_at(scratch_path("save.bak2")) == 'f');
    ck_assert(version_at(scratch_path("save.bak3")) == 'd');
}
END_TEST

START_TEST(an_access_list_is_kept) {
#ifdef __linux__
    /* A version, then tag, rights and id: the owner and user 7 may write, and the group nothing. */
    static const char name[] = "system.posix_acl_access";
    static const char list[44] = "\2\0\0\0\1\0\6\0\377\377\377\377\2\0\6\0\7\0\0\0"
                                 "\4\0\0\0\377\377\377\377\20\0\6\0\377\377\377\377"
                                 "\40\0\0\0\377\377\377\377";
    plant_version("save", 'a');
    if (setxattr(scratch_path("save"), name, list, sizeof list, 0) != 0) {
        ck_assert_int_eq(errno, ENOTSUP);
        return;
    }
    faults_arm((fault_plan){.no_links = true});
    ck_assert(save("save", 'b'));
    faults_disarm();
    for (int backup = 0; backup < 2; backup++) {
        char found[64];
        const char *path = scratch_path(backup ? "save.bak" : "save");
        ck_assert_int_eq(getxattr(path, name, found, sizeof found), sizeof list);
        ck_assert_mem_eq(found, list, sizeof list);
    }
#endif
}
END_TEST

START_TEST(permissions_are_kept_whatever_the_umask) {
    mode_t mask = umask(027);
    ck_assert(save("save", 'a'));
    ck_assert_uint_eq(mode_of("save") & 0777, 0640);
    static const mode_t modes[] = {0600, 0666, 0444};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        ck_assert_int_eq(chmod(scratch_path("save"), modes[i]), 0);
        faults_arm((fault_plan){.no_links = i % 2});
        ck_assert(save("save", 'b'));
        faults_disarm();
        ck_assert_uint_eq(mode_of("save") & 0777, modes[i]);
        ck_assert_uint_eq(mode_of("save.bak") & 0777, modes[i]);
    }
    umask(mask);
}
END_TEST

START_TEST(a_link_is_followed_and_stays_a_link) {
    scratch_write("cloud/other", "");
    make_link("save", "cloud/hop");
    make_link("cloud/hop", scratch_path("cloud/hop2"));
    make_link("cloud/hop2", "real");
    ck_assert(save("save", 'a') && save("save", 'b'));
    ck_assert(S_ISLNK(mode_of("save")) && S_ISREG(mode_of("save.bak")));
    assert_versions("ba");
    ck_assert_str_eq(versions_of("cloud/real"), "b-");
}
END_TEST

START_TEST(only_a_regular_file_is_replaced) {
    scratch_write("folder/file", "");
    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    make_link("loop", "loop");
    assert_refused(save("folder", 'a'), "folder: error: cannot write: it is a folder");
    assert_refused(save("pipe", 'a'), "pipe: error: cannot write: it is not a regular file");
    assert_refused(save("loop", 'a'), "loop: error: cannot write");
    assert_refused(save("gone/save", 'a'), "gone/save: error: cannot write: No such file");
    assert_refused(save("folder/file/", 'a'), "file/: error: cannot write");
    report_clear(&test_report);
    assert_refused(save_version(&test_report, "", 'a'), "path is empty");
    ck_assert_uint_eq(scratch_count(), 3);
}
END_TEST

START_TEST(nothing_is_written_through_a_link_at_a_temporary_name) {
    plant_version("save", 'a');
    const char *other = scratch_write("other", "precious");
    make_link("save~new", "other");
    assert_refused(save("save", 'b'), "save~new is in the way");
    assert_versions("a-");

    ck_assert_int_eq(unlink(scratch_path("save~new")), 0);
    ck_assert_int_eq(link(other, scratch_path("save~new")), 0);
    make_link("save~old", "other");
    make_link("save.bak", "other");
    faults_arm((fault_plan){.no_links = true});
    ck_assert(save("save", 'b'));
    faults_disarm();
    assert_versions("ba");
    ck_assert_str_eq(scratch_read("other", NULL), "precious");
    ck_assert_uint_eq(scratch_count(), 3);
}
END_TEST

START_TEST(a_backup_that_cannot_be_made_stops_the_save) {
    plant_version("save", 'a');
    scratch_write("save.bak/file", "");
    assert_refused(save("save", 'b'), "cannot make a backup");
    assert_versions("a?");
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

START_TEST(a_bare_name_as_long_as_a_backup_allows_can_be_saved) {
    char name[252] = "";
    memset(name, 'n', sizeof name - 1);
    char start[4096];
    ck_assert(getcwd(start, sizeof start) && chdir(scratch_folder()) == 0);
    plant_version(name, DAMAGED);
    faults_arm((fault_plan){.no_locks = true});
    ck_assert(save_version(&test_report, name, 'a') && kept_count() == 1);
    faults_disarm();
    ck_assert(save_version(&test_report, name, 'b'));
    ck_assert_int_eq(chdir(start), 0);
    ck_assert_str_eq(versions_of(name), "ba");
}
END_TEST

static bool give_up(void *user, kin_write_fn *write, void *sink) {
    return write(sink, "half", 4) && report_fail(user, KIN_ERR_VALUE, "a bad value");
}

START_TEST(a_producer_that_gives_up_changes_nothing) {
    plant_version("save", 'a');
    replace_desc desc = {.path = scratch_path("save"), .produce = give_up, .user = &test_report};
    ck_assert(!replace_file(&test_report, &desc));
    ck_assert_str_eq(rendered(SEVERITY_ERROR), "error: a bad value\n");
    assert_versions("a-");
    ck_assert_uint_eq(scratch_count(), 1);
}
END_TEST

typedef struct writer {
    const char *path, *backup;
    char version;
    bool ok;
} writer;

enum { WRITERS = 4, ROUNDS = 15 };

/* Each writer is also a reader, who must never see a file that is missing or mixed. */
static void *save_often(void *argument) {
    writer *self = argument;
    heap own = heap_from((kin_allocator){0});
    report log = {.heap = &own};
    for (int round = 0; round < ROUNDS && self->ok; round++)
        self->ok = save_version(&log, self->path, self->version) && version_at(self->path) >= 'a' &&
                   version_at(self->backup) >= 'a';
    report_clear(&log);
    return NULL;
}

static writer writer_of(int version) {
    return (writer){scratch_path("save"), scratch_path("save.bak"), (char)('b' + version), true};
}

static void save_in_processes(bool no_locks) {
    plant_version("save", 'a');
    for (int i = 0; i < WRITERS; i++) {
        writer child = writer_of(i);
        if (fork() != 0) continue;
        faults_arm((fault_plan){.no_locks = no_locks});
        save_often(&child);
        _exit(!child.ok);
    }
    for (int i = 0; i < WRITERS; i++) {
        int status;
        ck_assert(wait(&status) > 0 && status == 0);
    }
    ck_assert_uint_eq(scratch_count(), 2);
}

START_TEST(processes_take_turns) {
    save_in_processes(false);
}
END_TEST

START_TEST(without_locks_every_writer_still_leaves_a_whole_file) {
    save_in_processes(true);
}
END_TEST

START_TEST(without_locks_only_stale_temporary_files_are_cleared) {
    static const char *const old[] = {"save~new0123456789abcdef", "save~old0123456789abcdef",
                                      "save~newer", "other~new0123456789abcdef"};
    for (size_t i = 0; i < COUNT_OF(old); i++)
        ck_assert_int_eq(utime(scratch_write(old[i], ""), &(struct utimbuf){1, 1}), 0);
    scratch_write("save~newfedcba9876543210", "still being written");
    faults_arm((fault_plan){.no_locks = true});
    ck_assert(save("save", 'a'));
    faults_disarm();
    ck_assert(!scratch_read(old[0], NULL) && !scratch_read(old[1], NULL));
    ck_assert_uint_eq(scratch_count(), 4);
}
END_TEST

START_TEST(threads_take_turns) {
    plant_version("save", 'a');
    writer writers[WRITERS];
    pthread_t threads[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = writer_of(i);
        ck_assert_int_eq(pthread_create(&threads[i], NULL, save_often, &writers[i]), 0);
    }
    for (int i = 0; i < WRITERS; i++)
        ck_assert(pthread_join(threads[i], NULL) == 0 && writers[i].ok);
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

SUITE("replace", fixture_setup, fixture_teardown, the_previous_file_becomes_the_backup,
      a_damaged_file_never_replaces_a_good_backup, permissions_are_kept_whatever_the_umask,
      a_link_is_followed_and_stays_a_link, only_a_regular_file_is_replaced,
      nothing_is_written_through_a_link_at_a_temporary_name,
      a_backup_that_cannot_be_made_stops_the_save,
      a_bare_name_as_long_as_a_backup_allows_can_be_saved, a_producer_that_gives_up_changes_nothing,
      each_unreadable_file_is_kept_aside_once_and_for_good,
      as_many_backups_are_kept_as_are_asked_for, an_access_list_is_kept,
      without_locks_every_writer_still_leaves_a_whole_file,
      without_locks_only_stale_temporary_files_are_cleared, processes_take_turns,
      threads_take_turns)
