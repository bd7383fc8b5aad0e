#include "reading.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

/* Has every kind of token and of blank. */
static const char untidy[] =
    "{ // é\r\n \"k\\u0065y\" : [ -12.5e+3 , true,\xc2\xa0null, 1234567, /* * 世 **/ ] ,\r"
    " \"\\/\\u0022\\u000A\\u001F\x7f\xc2\x85\\ud83d\\ude00😀\\\\\":false,\xe2\x80\x8b\xef\xbb\xbf}";
static const char tidy[] =
    "{\"key\":[-12.5e+3,true,null,1234567],\"/\\\"\\n\\u001f\\u007f\\u0085😀😀\\\\\":false}";

static void assert_compact(const json_node *node, const char *wanted) {
    ck_assert_msg(node, "%s", errors());
    json_text text = json_text_of(&reading.reader.tree, node);
    ck_assert_uint_eq(text.size, strlen(wanted));
    ck_assert_mem_eq(text.bytes, wanted, text.size);
}

START_TEST(a_document_is_stepped_through) {
    json_reader *reader = read_text("{\"a\\t\\u0085é\": [1, \"x\"],\n \"\": {}}\n", STRICT);
    ck_assert(json_peek(reader) == JSON_OBJECT && json_enter(reader) && json_next(reader));
    ck_assert_str_eq(reader->key, "a\t\xc2\x85é");
    ck_assert(json_peek(reader) == JSON_ARRAY && json_enter(reader));
    ck_assert(json_next(reader) && json_peek(reader) == JSON_NUMBER && json_skip(reader));
    ck_assert(json_next(reader) && json_peek(reader) == JSON_STRING);
    ck_assert_str_eq(json_string_of(json_take(reader)), "x");
    ck_assert(!json_next(reader));

    ck_assert(json_next(reader));
    assert_compact(json_take(reader), "{}");
    ck_assert_str_eq(reader->key, "");
    ck_assert(reader->key_at.line == 2 && reader->key_at.column == 2);
    ck_assert(!json_next(reader));
    ck_assert(json_finish(reader));
}
END_TEST

START_TEST(an_empty_document_is_not_a_failure) {
    static const char *const texts[] = {"", " \r\n", "\xef\xbb\xbf", "// none", "/**/\x1a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        json_reader *reader = read_text(texts[i], FORGIVING);
        ck_assert_int_eq(json_peek(reader), JSON_NONE);
        ck_assert(json_finish(reader));
    }
}
END_TEST

START_TEST(after_a_failure_nothing_more_is_read_or_reported) {
    json_reader *reader = read_text("[?, 1]", STRICT);
    ck_assert(json_enter(reader) && json_next(reader));
    ck_assert_int_eq(json_peek(reader), JSON_NONE);
    ck_assert(reader->failed);
    ck_assert(!json_take(reader) && !json_skip(reader) && !json_enter(reader));
    ck_assert(!json_next(reader) && !json_finish(reader));
    ck_assert_uint_eq(reading.report.errors, 1);

    json_seek(reader, &reading.input, (json_location){4, 1, 5});
    assert_compact(json_take(reader), "1");
}
END_TEST

START_TEST(the_tap_gets_the_compact_form_however_the_text_is_read) {
    ck_assert(json_skip(read_text(untidy, FORGIVING)));
    assert_same_text(tapped(), tidy);

    assert_compact(json_take(read_text(untidy, FORGIVING)), tidy);
    assert_same_text(tapped(), tidy);

    json_reader *reader = read_text(untidy, FORGIVING);
    ck_assert(json_enter(reader) && json_next(reader));
    assert_same_text(tapped(), "{\"key\":");
    ck_assert(json_take(reader) && json_next(reader) && json_skip(reader) && !json_next(reader));
    assert_same_text(tapped(), tidy);
}
END_TEST

START_TEST(a_window_may_end_at_any_byte) {
    static char text[SCANNER_WINDOW + sizeof untidy + 8];
    for (size_t inside = 0; inside <= sizeof untidy + 2; inside++) {
        int size =
            snprintf(text, sizeof text, "%*s%s 1.x", (int)(SCANNER_WINDOW - inside), "", untidy);
        json_reader *reader = read_from_file(text, (size_t)size, FORGIVING);
        assert_compact(json_take(reader), tidy);
        assert_same_text(tapped(), tidy);
        ck_assert(!json_skip(reader));
        assert_contains(errors(), "t.json:3:52: error: wanted a number, found 1.x");
    }
}
END_TEST

START_TEST(tokens_may_be_longer_than_the_window) {
    enum { LONG = 3 * SCANNER_WINDOW };
    static char text[2 * LONG + 16];
    int size = snprintf(text, sizeof text, "{\"%0*d\":1%0*d}", LONG, 0, LONG, 0);
    json_reader *reader = read_from_file(text, (size_t)size, STRICT);
    ck_assert(json_enter(reader) && json_next(reader));
    ck_assert_uint_eq(strlen(reader->key), LONG);
    const json_node *node = json_take(reader);
    ck_assert_int_eq(json_type_of(node), JSON_NUMBER);
    ck_assert_uint_eq(json_text_of(&reader->tree, node).size, LONG + 1);
    ck_assert(!json_next(reader));
    assert_same_text(tapped(), text);

    ck_assert(json_skip(read_from_file(text, (size_t)size, STRICT)));
    ck_assert_uint_eq(reading.memory.allocations, 1); /* the window */
}
END_TEST

START_TEST(places_are_revisited_in_any_order) {
    enum { RECORDS = 3000 };
    static char text[RECORDS * 16];
    static json_location places[RECORDS];
    size_t size = 0;
    for (int i = 0; i < RECORDS; i++)
        size += (size_t)snprintf(text + size, 16, "%c [%d]\n", i ? ',' : '[', i);
    text[size++] = ']';
    json_reader *reader = read_from_file(text, size, STRICT);
    ck_assert(json_enter(reader));
    for (int i = 0; json_next(reader); i++) {
        places[i] = json_here(reader);
        ck_assert(json_skip(reader));
    }

    uint64_t seed = 1;
    input in_memory = input_from_memory("other.json", text, size);
    for (int i = 0; i < 500; i++) {
        uint32_t index = (uint32_t)(next_random(&seed) % RECORDS);
        const input *source = i % 5 ? &reading.input : &in_memory;
        json_seek(reader, source, places[index]);
        const json_node *record = json_take(reader);
        char wanted[16];
        (void)snprintf(wanted, sizeof wanted, "[%u]", (unsigned)index);
        assert_compact(record, wanted);
        position at = json_position(&reader->tree, record->child);
        ck_assert(at.path == source->path && at.line == index + 1 && at.column == 4);
    }
}
END_TEST

START_TEST(a_seek_inside_the_window_does_not_read_again) {
    json_reader *reader = read_from_file("[1]", 3, STRICT);
    json_location start = json_here(reader);
    ck_assert(json_skip(reader) && json_finish(reader));
    scratch_write("t.json", "[2]");
    json_seek(reader, &reading.input, start);
    assert_compact(json_take(reader), "[1]");
}
END_TEST

START_TEST(a_failed_read_is_not_taken_for_a_short_file) {
    json_reader *reader = read_text("", STRICT);
    input unreadable = {.path = "gone.json"};
    memset(&unreadable.file, 0xfe, sizeof unreadable.file); /* open on no system */
    json_seek(reader, &unreadable, (json_location){0, 1, 1});
    ck_assert(!json_skip(reader) && !reader->cut_short);
    ck_assert_int_eq(reading.report.status, KIN_ERR_IO);
    ck_assert_uint_eq(reading.report.errors, 1);
    assert_contains(errors(), "gone.json: error: cannot read");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    size_t nth = 1;
    for (;; nth++) {
        json_reader *reader = read_text(untidy, FORGIVING);
        counter_fail_at(&reading.memory, nth);
        json_enter(reader);
        while (json_next(reader)) json_take(reader);
        bool ok = json_finish(reader);
        ck_assert(ok != counter_disarm(&reading.memory));
        if (ok) break;
        ck_assert(reading.heap.failed && !reader->cut_short);
        ck_assert_uint_eq(reading.report.errors, 0);
    }
    ck_assert_uint_gt(nth, 4);
}
END_TEST

/* cJSON must accept all that the scanner does, or a syntax error would pass for lack of memory. */
START_TEST(damaged_text_is_read_or_refused_with_one_error) {
    static const char bytes[] = "{}[]\",:\\/*u0d8-.e \n\xc2\x85\xff";
    uint64_t seed = 2;
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        char text[sizeof untidy];
        memcpy(text, untidy, sizeof text);
        for (int edits = 0; edits <= i % 3; edits++) {
            size_t at = next_random(&seed) % (sizeof text - 1);
            text[at] = bytes[next_random(&seed) % sizeof bytes];
        }
        bool skipped = json_skip(read_bytes(text, sizeof text - 1, FORGIVING));
        bool taken = json_take(read_bytes(text, sizeof text - 1, FORGIVING)) != NULL;
        if (skipped != taken || reading.heap.failed || reading.report.errors != !taken)
            ck_abort_msg("round %d: %s", i, text);
        accepted += taken;
    }
    ck_assert_int_gt(accepted, 500);
}
END_TEST

SUITE("json reader", NULL, end_reading, a_document_is_stepped_through,
      an_empty_document_is_not_a_failure, after_a_failure_nothing_more_is_read_or_reported,
      the_tap_gets_the_compact_form_however_the_text_is_read, a_window_may_end_at_any_byte,
      tokens_may_be_longer_than_the_window, places_are_revisited_in_any_order,
      a_seek_inside_the_window_does_not_read_again, a_failed_read_is_not_taken_for_a_short_file,
      any_allocation_may_fail, damaged_text_is_read_or_refused_with_one_error)
