/* Saves and packs among what is peculiar to Windows: its paths, and files that are in use. */
#include "base/win32.h"
#include "save/played.h"
#include "windows/runner.h"

#include <locale.h>

enum { PATH_SIZE = 1024, MOMENT_MS = 300, WRITERS = 3, ROUNDS = 20 };

static char home[PATH_SIZE];

/* A process with a role works in the folder of the test that started it. */
static void setup(void) {
    if (getenv("KINDRED_ROLE")) return;
    play_sample();
    ck_assert(getcwd(home, sizeof home) && chdir(scratch_folder()) == 0);
}

static void teardown(void) {
    if (getenv("KINDRED_ROLE")) return;
    ck_assert_int_eq(chdir(home), 0);
    end_sample();
}

static bool exists(const wchar_t *path) {
    return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

static void assert_holds_the_world(const char *path) {
    char *wanted = saved_text();
    assert_ok(kin_load(world, path));
    ck_assert_str_eq(kin_warnings(world), "");
    assert_saves_as(wanted);
    free(wanted);
}

/* Changes the world first, so that no older save can pass for this one. */
static void save_and_check(const char *path, bool folder) {
    kin_create(world);
    assert_ok(kin_save_with(world, &(kin_save_desc){.path = path, .folder = folder}));
    assert_holds_the_world(path);
}

/* ---- Paths ----------------------------------------------------------------------------------- */

START_TEST(a_path_is_utf8_whatever_the_code_page) {
    ck_assert_uint_ne(GetACP(), CP_UTF8);
    ck_assert(CreateDirectoryW(L"Zoë 竜", NULL));
    for (int round = 0; round < 2; round++) save_and_check("Zoë 竜/🐉.json", false);
    ck_assert(DeleteFileW(L"Zoë 竜\\🐉.json") && DeleteFileW(L"Zoë 竜\\🐉.json.bak"));

    scratch_write("bad.json", "{");
    ck_assert(MoveFileW(L"bad.json", L"Zoë 竜\\ж.json"));
    ck_assert_int_eq(kin_load_pack(world, "Zoë 竜"), KIN_ERR_DATA);
    assert_contains(kin_error(world), "Zoë 竜/ж.json:1:");
    ck_assert(DeleteFileW(L"Zoë 竜\\ж.json") && RemoveDirectoryW(L"Zoë 竜"));

    ck_assert_int_eq(kin_save(world, "latin \xe9.json"), KIN_ERR_IO);
    ck_assert_uint_eq(scratch_count(), 0);
}
END_TEST

START_TEST(a_path_may_have_backslashes_and_a_drive) {
    char here[PATH_SIZE], path[2 * PATH_SIZE];
    ck_assert(getcwd(here, sizeof here) && here[1] == ':' && CreateDirectoryW(L"sub", NULL));
    assert_ok(kin_sleep(world, labelled("den")));
    for (int folder = 0; folder < 2; folder++) {
        const char *name = folder ? "slot" : "game.json";
        snprintf(path, sizeof path, "%s\\sub\\%s", here, name);
        save_and_check(path, folder);
        snprintf(path, sizeof path, "\\\\?\\%s\\sub\\%s", here, name);
        save_and_check(path, folder);
        snprintf(path, sizeof path, "%c:%s", here[0], name);
        save_and_check(path, folder);
    }
    ck_assert(exists(L"sub\\game.json.bak") && exists(L"sub\\slot\\save.json.bak"));
    ck_assert(exists(L"game.json") && exists(L"slot\\save.json"));
    assert_holds_the_world("slot\\");
    assert_holds_the_world("sub\\..\\slot\\save.json");
}
END_TEST

START_TEST(a_bare_drive_is_its_working_folder) {
    char drive[PATH_SIZE];
    ck_assert(getcwd(drive, sizeof drive));
    drive[2] = '\0';
    scratch_write("rat.json", "{\"prototypes\": {\"rat\": {}}}");
    kin_world *other = kin_world_new(NULL);
    ck_assert_int_eq(kin_load_pack(other, drive), KIN_OK);
    ck_assert(kin_proto_find(other, "rat").bits);
    kin_world_free(other);
    save_and_check(drive, true);
    ck_assert(exists(L"save.json"));
}
END_TEST

START_TEST(a_path_may_be_longer_than_260_characters) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%0200d", 1);
    save_and_check(path, true);
    snprintf(path, sizeof path, "%0200d/%0200d", 1, 2);
    for (int round = 0; round < 2; round++) save_and_check(path, true);
}
END_TEST

START_TEST(a_device_is_no_place_for_a_save) {
    ck_assert_int_eq(kin_save(world, "NUL"), KIN_ERR_IO);
    ck_assert_int_eq(kin_save(world, "what?.json"), KIN_ERR_IO);
    ck_assert_int_eq(kin_load(world, "what?.json"), KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(kin_save(world, "gone\\game.json"), KIN_ERR_IO);
    ck_assert_uint_eq(scratch_count(), 0);
}
END_TEST

START_TEST(a_file_has_the_bytes_that_a_callback_is_given) {
    save_and_check("game.json", false);
    assert_saves_as(scratch_read("game.json", NULL));
}
END_TEST

START_TEST(a_read_only_save_is_replaced_and_stays_read_only) {
    save_and_check("game.json", false);
    ck_assert(SetFileAttributesW(L"game.json", FILE_ATTRIBUTE_READONLY));
    for (int round = 0; round < 3; round++) save_and_check("game.json", false);
    ck_assert(GetFileAttributesW(L"game.json") & FILE_ATTRIBUTE_READONLY);
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

START_TEST(a_decimal_comma_changes_nothing) {
    char *wanted = saved_text();
    ck_assert(setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',');
    ck_assert_int_eq(chdir(home), 0);
    kin_world_free(world);
    play_sample();
    assert_saves_as(wanted);
    save_and_load();
    free(wanted);
}
END_TEST

/* ---- Files in use ---------------------------------------------------------------------------- */

static HANDLE open_sharing(const char *path, DWORD sharing) {
    return CreateFileA(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

static HANDLE holding_signal(void) {
    char name[PATH_SIZE];
    ck_assert(getcwd(name, sizeof name));
    return CreateEventA(NULL, FALSE, FALSE, strrchr(name, '\\') + 1);
}

/* The role is a digit, which says what the holder shares, and then a path. */
static void hold_for_a_moment(const char *role) {
    ck_assert(open_sharing(role + 1, (DWORD)(role[0] - '0')) != INVALID_HANDLE_VALUE);
    ck_assert(SetEvent(holding_signal()));
    Sleep(MOMENT_MS);
    _exit(EXIT_SUCCESS);
}

START_TEST(a_save_outlasts_another_process_holding_its_files) {
    static const char *const roles[] = {"0game.json",          "1game.json",      "7game.json",
                                        "1game.json.bak",      "0slot/save.json", "1slot/save.json",
                                        "0slot/save.json~lock"};
    if (getenv("KINDRED_ROLE")) hold_for_a_moment(getenv("KINDRED_ROLE"));
    HANDLE holding = holding_signal();
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        bool folder = roles[i][1] == 's';
        const char *path = folder ? "slot" : "game.json";
        for (int round = 0; round < 2; round++) save_and_check(path, folder);
        void *holder = runner_start("a_save_outlasts_another_process_holding_its_files", roles[i]);
        ck_assert_uint_eq(WaitForSingleObject(holding, 60 * 1000), WAIT_OBJECT_0);
        save_and_check(path, folder);
        ck_assert_int_eq(runner_wait(holder), 0);
    }
    ck_assert_uint_eq(scratch_count(), 3);
}
END_TEST

START_TEST(a_file_that_stays_in_use_fails_the_save_and_is_kept) {
    save_and_check("game.json", false);
    const char *before = scratch_read("game.json", NULL);
    HANDLE holder = open_sharing("game.json", FILE_SHARE_READ);
    kin_create(world);
    ck_assert_int_eq(kin_save(world, "game.json"), KIN_ERR_IO);
    assert_contains(kin_error(world), "game.json: error: cannot ");
    ck_assert(CloseHandle(holder));
    assert_same_text(scratch_read("game.json", NULL), before);
    save_and_check("game.json", false);
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

START_TEST(a_spare_part_that_stays_in_use_is_left_for_the_next_save) {
    const kin_save_desc desc = {.path = "slot", .folder = true, .backups = KIN_NO_BACKUPS};
    assert_ok(kin_sleep(world, labelled("den")));
    assert_ok(kin_save_with(world, &desc));
    const char *index = strstr(scratch_read("slot/save.json", NULL), "\"sleeping\"");
    char part[PATH_SIZE] = "slot/";
    ck_assert(index && sscanf(index, "\"sleeping\": \"%99[^\"]", part + strlen(part)) == 1);
    HANDLE holder = open_sharing(part, FILE_SHARE_READ);
    assert_ok(kin_wake(world, labelled("den")));
    assert_ok(kin_save_with(world, &desc));
    ck_assert(CloseHandle(holder) && access(part, F_OK) == 0);
    assert_holds_the_world("slot");
    assert_ok(kin_save_with(world, &desc));
    ck_assert_int_ne(access(part, F_OK), 0);
}
END_TEST

/* Each writer is also a reader, who must never meet a save that is missing or mixed. */
START_TEST(processes_take_turns) {
    if (getenv("KINDRED_ROLE")) {
        world = new_world();
        for (int round = 0; round < ROUNDS; round++) {
            assert_ok(kin_load(world, "game.json"));
            kin_create(world);
            assert_ok(kin_save(world, "game.json"));
            ck_assert_str_eq(kin_warnings(world), "");
        }
        return;
    }
    save_and_check("game.json", false);
    size_t first = kin_count(world);
    void *writers[WRITERS];
    for (int i = 0; i < WRITERS; i++) writers[i] = runner_start("processes_take_turns", "writer");
    for (int i = 0; i < WRITERS; i++) ck_assert_int_eq(runner_wait(writers[i]), 0);
    assert_ok(kin_load(world, "game.json"));
    ck_assert_uint_gt(kin_count(world), first);
    ck_assert_uint_eq(scratch_count(), 2);
}
END_TEST

SUITE("windows", setup, teardown, a_path_is_utf8_whatever_the_code_page,
      a_path_may_have_backslashes_and_a_drive, a_bare_drive_is_its_working_folder,
      a_path_may_be_longer_than_260_characters, a_device_is_no_place_for_a_save,
      a_file_has_the_bytes_that_a_callback_is_given,
      a_read_only_save_is_replaced_and_stays_read_only, a_decimal_comma_changes_nothing,
      a_save_outlasts_another_process_holding_its_files,
      a_file_that_stays_in_use_fails_the_save_and_is_kept,
      a_spare_part_that_stays_in_use_is_left_for_the_next_save, processes_take_turns)
