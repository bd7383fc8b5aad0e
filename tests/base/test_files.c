#include "base/faults.h"
#include "base/files.h"
#include "base/fixture.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static arena strings;
static path_vec paths;
static hashmap seen;
static buffer content = {.heap = &test_heap};

static void forget(void) {
    arena_free(&test_heap, &strings);
    vec_free(&test_heap, &paths);
    hashmap_free(&test_heap, &seen);
    buffer_free(&content);
}

static void teardown(void) {
    forget();
    fixture_teardown();
}

static bool list(const char *pack) {
    return files_list(&test_report, scratch_path(pack), &strings, &paths, &seen);
}

/* `wanted` has a space after each path, which is relative to the scratch folder. */
static void assert_listed(const char *wanted) {
    buffer found = {.heap = &test_heap};
    VEC_EACH (const char *, path, &paths)
        buffer_printf(&found, "%s ", *path + strlen(scratch_folder()) + 1);
    assert_same_text(buffer_string(&found), wanted);
    buffer_free(&found);
}

static void make_link(const char *name, const char *target) {
    ck_assert_int_eq(symlink(target, scratch_path(name)), 0);
}

START_TEST(a_folder_gives_its_json_files_in_order) {
    static const char *const files[] = {
        "p/b.json",  "p/a/z.JSON", "p/a.Json",       "p/x.json/in.json", "p/c.json.bak",
        "p/.h.json", "p/json",     "p/.git/in.json", "p/notes.txt",      "p/d.json~"};
    for (size_t i = 0; i < COUNT_OF(files); i++) scratch_write(files[i], "{}");
    ck_assert(list("p//"));
    assert_listed("p/a.Json p/a/z.JSON p/b.json p/x.json/in.json ");
    ck_assert_uint_eq(test_report.warnings, 0);
}
END_TEST

START_TEST(a_file_is_a_pack_whatever_its_name_and_is_listed_once) {
    scratch_write(".hidden.txt", "{}");
    scratch_write("p/a.json", "{}");
    make_link("alias", "p/a.json");
    ck_assert(list(".hidden.txt") && list("p") && list("alias"));
    assert_listed(".hidden.txt p/a.json ");
    assert_contains(rendered(SEVERITY_WARNING),
                    "alias: warning: this file is given more than once");
}
END_TEST

START_TEST(links_are_followed_but_not_in_circles) {
    scratch_write("p/sub/a.json", "{}");
    scratch_write("elsewhere/b.json", "{}");
    make_link("p/sub/up", "..");
    make_link("p/mod", "../elsewhere");
    make_link("p/dangling", "gone");
    make_link("p/self", "self");
    ck_assert(list("p"));
    assert_listed("p/mod/b.json p/sub/a.json ");
    ck_assert_uint_eq(test_report.warnings, 0);
}
END_TEST

START_TEST(a_data_file_that_cannot_be_read_is_never_skipped_in_silence) {
    scratch_write("p/z.json", "{}");
    make_link("p/dangling.json", "gone");
    ck_assert_int_eq(mkfifo(scratch_path("p/pipe.json"), 0600), 0);
    ck_assert(!list("p"));
    assert_listed("p/z.json ");
    assert_contains(rendered(SEVERITY_ERROR), "p/dangling.json: error: cannot read: ");
    assert_contains(rendered(SEVERITY_WARNING), "p/pipe.json: warning: skipped");
}
END_TEST

static void assert_failed(bool ok, kin_status status, const char *message) {
    ck_assert(!ok && test_report.errors == 1 && content.size == 0);
    ck_assert_int_eq(test_report.status, status);
    assert_contains(rendered(SEVERITY_ERROR), message);
    report_clear(&test_report);
}

START_TEST(each_refusal_has_its_status_and_names_the_path) {
    assert_failed(list("gone"), KIN_ERR_NOT_FOUND, "gone: error: cannot read: No such file");
    assert_failed(files_read(&test_report, "", &content), KIN_ERR_NOT_FOUND, "path is empty");
    assert_failed(files_read(&test_report, scratch_folder(), &content), KIN_ERR_IO, "a folder");

    input missing;
    assert_failed(input_open(&test_report, scratch_path("gone"), &missing), KIN_ERR_NOT_FOUND,
                  "gone: error");
    input_close(&missing);
    input_close(&(input){0});

    const char *huge = scratch_write("huge.json", "");
    ck_assert_int_eq(truncate(huge, KIN_MAX_FILE_SIZE + 1), 0);
    assert_failed(files_read(&test_report, huge, &content), KIN_ERR_LIMIT, "limit of 256 MiB");
    ck_assert_uint_lt(memory.peak_bytes, 10000);
}
END_TEST

START_TEST(a_file_is_read_whole_despite_signals_and_short_reads) {
    static const char text[] = "some\0text that takes many short reads";
    const char *path = scratch_write_bytes("a", text, sizeof text - 1);
    input file;
    char part[64];
    size_t got = 0;
    faults_arm((fault_plan){.kind = FAULT_SIGNALS});
    bool ok = files_read(&test_report, path, &content) && input_open(&test_report, path, &file) &&
              os_read_at(file.file, 5, part, sizeof part, &got);
    faults_disarm();
    ck_assert(ok && !file.text && content.size == sizeof text - 1 && got == content.size - 5);
    ck_assert_mem_eq(content.bytes, text, sizeof text);
    ck_assert_mem_eq(part, text + 5, got);
    input_close(&file);
}
END_TEST

START_TEST(a_pipe_can_be_a_pack_or_an_input) {
    enum { SIZE = 200000 };
    static char text[SIZE + 1];
    memset(text, 'x', SIZE);
    const char *path = scratch_path("pipe");
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    ck_assert(list("pipe"));
    assert_listed("pipe ");

    pid_t writer = fork();
    ck_assert_int_ge(writer, 0);
    if (writer == 0) _exit(!os_write((os_file){open(path, O_WRONLY)}, text, SIZE));
    input piped;
    ck_assert(input_open(&test_report, path, &piped));
    ck_assert_uint_eq(piped.size, SIZE);
    assert_same_text(piped.text, text);
    input_close(&piped);
    waitpid(writer, NULL, 0);
}
END_TEST

static bool list_and_read(void) {
    forget();
    return list("p") && files_read(&test_report, paths.at[0], &content);
}

START_TEST(a_failed_step_is_reported_and_never_shortens_the_result) {
    scratch_write("p/a.json", "{}");
    scratch_write("p/sub/b.json", "{}");
    for (int step = 1;; step++) {
        report_clear(&test_report);
        faults_arm((fault_plan){.kind = FAULT_ONCE, .step = step});
        bool ok = list_and_read();
        if (!faults_disarm()) break;
        ck_assert_int_eq(test_report.status, ok ? KIN_OK : KIN_ERR_IO);
        if (ok) ck_assert_msg(paths.count == 2 && content.size == 2, "step %d", step);
    }
    for (size_t n = 1;; n++) {
        fail_allocation(n);
        bool ok = list_and_read();
        ck_assert(ok != counter_disarm(&memory));
        if (ok) break;
    }
    assert_listed("p/a.json p/sub/b.json ");
}
END_TEST

SUITE("files", fixture_setup, teardown, a_folder_gives_its_json_files_in_order,
      a_file_is_a_pack_whatever_its_name_and_is_listed_once, links_are_followed_but_not_in_circles,
      a_data_file_that_cannot_be_read_is_never_skipped_in_silence,
      each_refusal_has_its_status_and_names_the_path,
      a_file_is_read_whole_despite_signals_and_short_reads, a_pipe_can_be_a_pack_or_an_input,
      a_failed_step_is_reported_and_never_shortens_the_result)
