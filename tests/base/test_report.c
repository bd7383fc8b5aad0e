#include "base/fixture.h"

#include <string.h>

static void error_about(const char *subject, const char *format, ...) PRINTF_LIKE(2);
static void error_about(const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add(&test_report, SEVERITY_ERROR, KIN_ERR_DATA, NOWHERE, subject, format, arguments);
    va_end(arguments);
}

static void error_at(const char *path, uint32_t line, uint32_t column, const char *message) {
    report_error(&test_report, KIN_ERR_DATA, (position){path, line, column}, "%s", message);
}

START_TEST(errors_come_in_the_order_of_their_places) {
    ck_assert(!report_fail(&test_report, KIN_ERR_IO, "nowhere %d", 1));
    error_at("b.json", 10, 1, "ten");
    error_at("b.json", 9, 12, "second");
    error_at("a.json", 50, 5, "other file");
    error_about("bat", "nowhere %d", 2);
    error_at("b.json", 9, 12, "after second");
    error_at("b.json", 9, 3, "first");
    error_at("b.json", 0, 0, "whole");
    assert_same_text(rendered(SEVERITY_ERROR), "a.json:50:5: error: other file\n"
                                               "b.json: error: whole\n"
                                               "b.json:9:3: error: first\n"
                                               "b.json:9:12: error: second\n"
                                               "b.json:9:12: error: after second\n"
                                               "b.json:10:1: error: ten\n"
                                               "error: nowhere 1\n"
                                               "error: bat: nowhere 2\n");
    ck_assert_int_eq(test_report.status, KIN_ERR_IO);
    ck_assert_uint_eq(test_report.errors, 8);
}
END_TEST

START_TEST(warnings_and_notes_are_not_failures) {
    report_warning(&test_report, (position){"a.json", 1, 2}, "odd");
    report_note(&test_report, "kept %s", "orc");
    ck_assert(report_ok(&test_report) && test_report.warnings == 1);
    ck_assert_str_eq(rendered(SEVERITY_ERROR), "");
    ck_assert_str_eq(rendered(SEVERITY_WARNING), "a.json:1:2: warning: odd\n");
    ck_assert_str_eq(rendered(SEVERITY_NOTE), "kept orc\n");
}
END_TEST

START_TEST(a_message_is_one_line_whatever_the_user_wrote) {
    char path[] = "a\n.json";
    error_at(path, 1, 1, "\x1b[2J\n%s");
    path[0] = 'b'; /* the report has its own copy */
    ck_assert_str_eq(rendered(SEVERITY_ERROR), "a\\n.json:1:1: error: \\u001b[2J\\n%s\n");
}
END_TEST

START_TEST(a_long_message_is_cut_between_characters) {
    buffer text = {.heap = &test_heap};
    for (int i = 0; i < 3000; i++) buffer_add_string(&text, "🐉");
    for (int shift = 0; shift < 4; shift++) {
        report_clear(&test_report);
        error_about(text.bytes, "%*s%s", shift, "", text.bytes);
        const char *line = rendered(SEVERITY_ERROR);
        ck_assert(strlen(line) < 6000 && !strchr(line, '\\'));
        assert_contains(line, "🐉...: ");
        assert_contains(line, "🐉...\n");
    }
    buffer_free(&text);
}
END_TEST

START_TEST(an_error_counts_even_when_memory_runs_out) {
    const char *message = "a message that is too long for the first buffer";
    for (size_t n = 1;; n++) {
        fail_allocation(n);
        error_at("a.json", 1, 1, message);
        buffer out = {.heap = &test_heap};
        bool whole = report_render(&test_report, SEVERITY_ERROR, &out) && !test_heap.failed;
        ck_assert(test_report.errors == 1 && test_report.status == KIN_ERR_DATA);
        ck_assert(whole ? strstr(out.bytes, message) != NULL : out.size == 0);
        buffer_free(&out);
        if (!counter_disarm(&memory)) break;
    }
    ck_assert(!test_heap.failed);
}
END_TEST

START_TEST(a_fault_is_first_only_once_until_the_report_is_cleared) {
    ck_assert(report_first(&test_report, 0) && report_first(&test_report, 7));
    ck_assert(!report_first(&test_report, 0) && !report_first(&test_report, 7));
    report_clear(&test_report);
    ck_assert(report_first(&test_report, 7));
}
END_TEST

START_TEST(a_hint_offers_the_closer_name_for_the_first_hundred_errors) {
    names one = {.at = (const char *[]){"Parents"}, .count = 1};
    names other = {.at = (const char *[]){"parent"}, .count = 1};
    const char *wanted = "; did you mean \"parent\"?";
    hint found = report_hint(&test_report, "dragon", &one, NULL);
    ck_assert_str_eq(found.text, "");
    found = report_hint(&test_report, "parnet", &one, &other);
    ck_assert_str_eq(found.text, wanted);
    for (int i = 1; i <= 101; i++) {
        found = report_hint(&test_report, "parnet", &other, &one);
        ck_assert_str_eq(found.text, i <= 100 ? wanted : "");
        error_about(NULL, "wrong");
    }
}
END_TEST

START_TEST(a_hundred_thousand_errors_take_few_allocations_and_little_memory) {
    enum { ERRORS = 100000 };
    char path[201] = "";
    memset(path, 'p', 200);
    for (uint32_t line = ERRORS; line > 0; line--) error_at(path, line, 1, "wrong");
    ck_assert_uint_lt(memory.allocations, 100);
    ck_assert_uint_lt(memory.live_bytes, 100 * ERRORS);

    const char *text = rendered(SEVERITY_ERROR);
    ck_assert_mem_eq(text + 200, ":1:1: error: wrong\n", 19);
    ck_assert_str_eq(text + strlen(text) - 24, ":100000:1: error: wrong\n");
}
END_TEST

SUITE("report", fixture_setup, fixture_teardown, errors_come_in_the_order_of_their_places,
      warnings_and_notes_are_not_failures, a_message_is_one_line_whatever_the_user_wrote,
      a_long_message_is_cut_between_characters, an_error_counts_even_when_memory_runs_out,
      a_fault_is_first_only_once_until_the_report_is_cleared,
      a_hint_offers_the_closer_name_for_the_first_hundred_errors,
      a_hundred_thousand_errors_take_few_allocations_and_little_memory)
