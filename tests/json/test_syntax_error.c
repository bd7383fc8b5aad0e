#include "reading.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

typedef struct example {
    const char *text, *place, *message;
} example;

static void assert_refused(const example *example, enum mode mode) {
    char start[64];
    (void)snprintf(start, sizeof start, "t.json:%s: error: wanted ", example->place);
    for (int taking = 0; taking < 2; taking++) {
        json_reader *reader = read_text(example->text, mode);
        bool ok = (taking ? json_take(reader) != NULL : json_skip(reader)) && json_finish(reader);
        ck_assert_msg(!ok && reader->failed, "accepted %s", example->text);
        assert_contains(errors(), start);
        assert_contains(errors(), example->message);
        ck_assert_uint_eq(reading.report.errors, 1);
        ck_assert_int_eq(reading.report.status, KIN_ERR_DATA);
        ck_assert(!reading.heap.failed);
    }
}

static void assert_all_refused(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_refused(&examples[i], STRICT);
        assert_refused(&examples[i], FORGIVING);
    }
}

START_TEST(wrong_punctuation_is_explained) {
    static const example examples[] = {
        {"{“a”: 1}", "1:2", "found \"“\" (U+201C); use straight double quotes"},
        {"{\"a\": ‘b’}", "1:7", "not curly ones"},
        {"{'a': 1}", "1:2", "not single ones"},
        {"(\xb5/\xfd", "1:1", "is compressed"},
        {"\x1f\x8b", "1:1", "is compressed"},
        {"PK\3\4", "1:1", "is compressed"},
        {"{hp: 1}", "1:2", "a key in double quotes, found hp"},
        {"{\"a\": 1\n \"b\": 2}", "2:2", "found the string \"b\"; is a comma missing"},
        {"[1 2]", "1:4", "\",\" or \"]\", found 2; is a comma missing"},
        {"{\"a\" = 1}", "1:6", "\":\" after the key, found \"=\""},
        {"{\"a\": }", "1:7", "a value, found \"}\""},
        {"[1,,2]", "1:4", "a value, found \",\""},
        {"[,]", "1:2", "a value, found \",\""},
        {"{,}", "1:2", "a key in double quotes"},
        {"{\n\"a\": [1\n}", "3:1", "the array that opens on line 2 is not closed"},
        {"{\"a\": {}\n", "2:1", "the end of the file; the object that opens on line 1"},
        {"{} {}", "1:4", "the end of the file, found \"{\"; a file holds one value"},
        {"{}}", "1:3", "one closing bracket too many"},
        {"\xff\xfe{", "1:1", "UTF-16"},
        {"[1\x1b]", "1:3", "the control character U+001B"},
        {"", "1:1", "a value, found the end of the file"},
    };
    assert_all_refused(examples, COUNT_OF(examples));
}
END_TEST

START_TEST(wrong_words_and_numbers_are_explained) {
    static const example examples[] = {
        {"[True]", "1:2", "found True; write true"},
        {"[fALSE]", "1:2", "found fALSE; write false"},
        {"[None]", "1:2", "found None; write null"},
        {"[NaN]", "1:2", "in quotes"},
        {"[-Infinity]", "1:2", "found -Infinity; write \"NaN\""},
        {"[nullable]", "1:2", "found nullable; text needs double quotes"},
        {"[2d6]", "1:2", "found 2d6; text needs double quotes"},
        {"[01]", "1:2", "found 01; leave out the leading zero"},
        {"[-01]", "1:2", "leading zero"},
        {"[+1]", "1:2", "plus sign"},
        {"[2.]", "1:2", "found 2.; a decimal point needs a digit on each side"},
        {"[-.5]", "1:2", "a digit on each side"},
        {"[.5]", "1:2", "a digit on each side"},
        {"[1.2.3]", "1:2", "found 1.2.3"},
        {"[1e]", "1:2", "a number, found 1e"},
        {"[-]", "1:2", "a number, found -"},
        {"[0xff]", "1:2", "in decimal"},
        {"{\"speed\": 1,5}", "1:13", "as in 1.5"},
        {"[abcdefghijklmnopqrstuvwxyzabcdefghijkl]", "1:2", "xyzabcdef...;"},
    };
    assert_all_refused(examples, COUNT_OF(examples));
}
END_TEST

START_TEST(strings_that_cjson_would_mangle_are_refused) {
    static const example examples[] = {
        {"\"C:\\users\"", "1:4", "four hex digits after \\u, found \\us; write a backslash twice"},
        {"\"C:\\games\"", "1:4", "found \\g; write a backslash twice"},
        {"\"a\\u0000b\"", "1:3", "NUL"},
        {"\"\\ud83d\"", "1:2", "the lone surrogate \\ud83d"},
        {"\"\\ud83d\\u0041\"", "1:2", "lone surrogate"},
        {"\"\\ude00\\ude00\"", "1:2", "lone surrogate"},
        {"\"a\tb\"", "1:3", "found a tab; write it as \\t"},
        {"[\"a\n\"]", "1:4", "found the end of the line"},
        {"\"\x01\"", "1:2", "U+0001"},
        {"[\"abc", "1:2", "a quote to close this string"},
        {"\"caf\xe9 \"", "1:5", "invalid UTF-8 (byte 0xE9); save the file as UTF-8"},
        {"\"\xc0\xaf\"", "1:2", "UTF-8"},
        {"\"\xed\xa0\x80\"", "1:2", "UTF-8"},
        {"\"\xf4\x90\x80\x80\"", "1:2", "UTF-8"},
    };
    assert_all_refused(examples, COUNT_OF(examples));
}
END_TEST

START_TEST(columns_count_characters_and_every_line_ending_counts_once) {
    static const example examples[] = {
        {"[\"é世😀\", x]", "1:9", "found x"},
        {"[\"\\u00e9\xc2\x85\", x]", "1:13", "found x"},
        {"[\"é\",\n\r\n\r\t x]", "4:3", "found x"},
        {"\xef\xbb\xbfx", "1:1", "found x"},
    };
    assert_all_refused(examples, COUNT_OF(examples));
    assert_refused(&(example){"/* é\r\n é */\xc2\xa0x", "2:7", "found x"}, FORGIVING);
    assert_refused(&(example){"// é\rx", "2:1", "found x"}, FORGIVING);
}
END_TEST

START_TEST(forgiveness_has_limits) {
    static const example examples[] = {
        {"{ # hp\n}", "1:3", "a comment starts with // or /*"},
        {"[1 / 2]", "1:4", "a comment starts with"},
        {"[1, /* one\n2]", "1:5", "*/ to close this comment"},
        {"{} /*/", "1:4", "*/ to close this comment"},
        {"[1/*c*/2]", "1:8", "is a comma missing"},
        {"// caf\xe9\n{}", "1:7", "UTF-8"},
        {"[\x1a]", "1:2", "U+001A"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) assert_refused(&examples[i], FORGIVING);
}
END_TEST

START_TEST(strict_mode_forgives_nothing) {
    static const example examples[] = {
        {"[1,]", "1:4", "trailing commas are not allowed"},
        {"{\"a\":1, }", "1:9", "trailing commas are not allowed"},
        {"[1] // one", "1:5", "comments are not allowed"},
        {"[\xc2\xa0]", "1:2", "U+00A0"},
        {"[]\x1a", "1:3", "U+001A"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) assert_refused(&examples[i], STRICT);
}
END_TEST

START_TEST(a_nul_byte_does_not_end_the_document) {
    json_reader *reader = read_bytes("[1]\0x", 5, FORGIVING);
    ck_assert(json_skip(reader) && !json_finish(reader));
    assert_contains(errors(), "U+0000");
    ck_assert_ptr_null(json_take(read_bytes("\"a\0b\"", 5, FORGIVING)));
    assert_contains(errors(), "U+0000");
}
END_TEST

START_TEST(nesting_is_capped) {
    char text[2 * JSON_MAX_DEPTH + 1] = {0};
    memset(text, '[', JSON_MAX_DEPTH);
    memset(text + JSON_MAX_DEPTH, ']', JSON_MAX_DEPTH);
    const json_node *deepest = json_take(read_text(text, STRICT));
    ck_assert_uint_eq(json_depth(deepest), JSON_MAX_DEPTH);

    text[JSON_MAX_DEPTH] = '[';
    assert_refused(&(example){text, "1:65", "at most 64 levels deep"}, STRICT);
}
END_TEST

START_TEST(every_cut_is_known_for_one) {
    const char *text =
        "{\"k\\n\": [-1.5e+3, 0, true, null, \"é😀\\ud83d\\ude00\\u00e9\"], \"b\": {}}";
    for (size_t size = 0; size < strlen(text); size++) {
        json_reader *reader = read_bytes(text, size, STRICT);
        ck_assert_ptr_null(json_take(reader));
        ck_assert_msg(reader->cut_short, "at %zu: %s", size, errors());
    }
    static const char *const whole[] = {"[1,x", "[1]]", "\"\\x", "\"\xff", "[tx", "[]\xc3"};
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        json_reader *reader = read_text(whole[i], STRICT);
        ck_assert(!(json_skip(reader) && json_finish(reader)));
        ck_assert_msg(!reader->cut_short, "%s", errors());
    }
}
END_TEST

SUITE("json syntax errors", NULL, end_reading, wrong_punctuation_is_explained,
      wrong_words_and_numbers_are_explained, strings_that_cjson_would_mangle_are_refused,
      columns_count_characters_and_every_line_ending_counts_once, forgiveness_has_limits,
      strict_mode_forgives_nothing, a_nul_byte_does_not_end_the_document, nesting_is_capped,
      every_cut_is_known_for_one)
