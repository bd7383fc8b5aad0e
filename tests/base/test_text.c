#include "base/fixture.h"
#include "base/utf8.h"

#include <string.h>

START_TEST(a_buffer_always_ends_in_a_nul) {
    buffer text = {.heap = &test_heap};
    ck_assert_str_eq(buffer_string(&text), "");
    ck_assert(buffer_add(&text, NULL, 0));
    for (size_t size = 2; size < 300; size += 2) {
        ck_assert(buffer_write(&text, "xy", 1) && buffer_printf(&text, "%d", 7));
        ck_assert_uint_eq(strlen(buffer_string(&text)), size);
    }
    buffer_cut(&text, 3);
    ck_assert(buffer_printf(&text, " %s %.1f", "at", 2.5));
    ck_assert_str_eq(buffer_string(&text), "x7x at 2.5");
    buffer_free(&text);
}
END_TEST

START_TEST(a_failed_addition_leaves_the_buffer_as_it_was) {
    char escapes[200] = "";
    memset(escapes, '\x1b', sizeof escapes - 1);
    for (size_t n = 1; n < 5; n++) {
        buffer text = {.heap = &test_heap};
        ck_assert(buffer_add_string(&text, "kept"));
        fail_allocation(1);
        ck_assert(!buffer_add_string(&text, escapes));
        fail_allocation(1);
        ck_assert(!buffer_printf(&text, "%s", escapes));
        fail_allocation(n);
        ck_assert(!buffer_add_escaped(&text, escapes));
        ck_assert_str_eq(buffer_string(&text), "kept");
        buffer_free(&text);
    }
}
END_TEST

START_TEST(escaped_text_cannot_drive_a_terminal) {
    static const char *const cases[][2] = {
        {"é \"龍\" 🐉 C:\\x", "é \"龍\" 🐉 C:\\x"},
        {"a\n\r\tb", "a\\n\\r\\tb"},
        {"\x1b[2J\x7f", "\\u001b[2J\\u007f"},
        {"\xc2\x9b", "\\u009b"},
        {"\xe2\x80\xaez\xe2\x80\xac", "\\u202ez\\u202c"},
        {"\xe2\x81\xa6z\xe2\x81\xa9", "\\u2066z\\u2069"},
        {"\x9bz\xe2\x80", "\\x9bz\\xe2\\x80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer text = {.heap = &test_heap};
        ck_assert(buffer_add_escaped(&text, cases[i][0]));
        ck_assert_str_eq(buffer_string(&text), cases[i][1]);
        buffer_free(&text);
    }
}
END_TEST

START_TEST(every_character_comes_back_from_utf8) {
    uint32_t returned = 0;
    for (uint32_t character = 0; character <= 0x110000; character++) {
        char text[4];
        size_t length = utf8_encode(character, text);
        uint32_t found;
        returned += utf8_decode(text, length, &found) == length && found == character &&
                    utf8_decode(text, length - 1, &found) == 0;
    }
    ck_assert_uint_eq(returned, 0x110000 - 2048); /* all but the surrogates */
}
END_TEST

START_TEST(malformed_utf8_is_refused) {
    static const char *const cases[] = {
        "\x80",         "\xc0\x80", "\xc1\xbf",         "\xe0\x9f\xbf",     "\xf0\x8f\xbf\xbf",
        "\xed\xa0\x80", "\xc3(",    "\xf4\x90\x80\x80", "\xf8\x88\x80\x80", "ok\xe2\x82"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(!utf8_valid(cases[i], strlen(cases[i])), "case %zu", i);
    ck_assert(utf8_valid("aé€🐉", strlen("aé€🐉")));
}
END_TEST

static buffer wide(const uint32_t *units, size_t width, bool big_endian) {
    buffer text = {.heap = &test_heap};
    for (; *units; units++) {
        for (size_t i = 0; i < width; i++) {
            unsigned char byte = (unsigned char)(*units >> 8 * (big_endian ? width - 1 - i : i));
            ck_assert(buffer_add(&text, &byte, 1));
        }
    }
    return text;
}

static void assert_converts(buffer text, const char *wanted) {
    ck_assert(utf8_from_wide(&text));
    ck_assert_uint_eq(text.size, strlen(wanted));
    ck_assert_str_eq(buffer_string(&text), wanted);
    buffer_free(&text);
}

START_TEST(wide_text_is_read_in_either_byte_order_with_or_without_a_mark) {
    static const uint32_t utf16[] = {0xfeff, '[', '"', 0xe9, 0xd83d, 0xdc09, '"', ']', 0};
    static const uint32_t utf32[] = {0xfeff, '[', '"', 0xe9, 0x1f409, '"', ']', 0};
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        for (int unmarked = 0; unmarked < 2; unmarked++) {
            assert_converts(wide(utf16 + unmarked, 2, big_endian), "[\"é🐉\"]");
            assert_converts(wide(utf32 + unmarked, 4, big_endian), "[\"é🐉\"]");
        }
        assert_converts(wide((const uint32_t[]){0xfeff, 0}, 2, big_endian), "");
    }
}
END_TEST

START_TEST(broken_wide_text_becomes_an_invalid_byte_in_its_place) {
    assert_converts(wide((const uint32_t[]){0xfeff, 0xd83d, 'x', 0xdc09, 0}, 2, false),
                    "\xffx\xff");
    assert_converts(wide((const uint32_t[]){0xfeff, 0x110000, 'x', 0}, 4, true), "\xffx");
    buffer odd = wide((const uint32_t[]){'{', '}', '\n', 0}, 2, false);
    buffer_cut(&odd, 5);
    assert_converts(odd, "{}\xff");
}
END_TEST

START_TEST(narrow_text_is_left_alone) {
    static const char *const cases[] = {"", "1", "{}", "\xef\xbb\xbf{}", "\xff{}"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer text = {.heap = &test_heap};
        ck_assert(buffer_add_string(&text, cases[i]));
        assert_converts(text, cases[i]);
    }
    buffer stray_nul = {.heap = &test_heap};
    ck_assert(buffer_add(&stray_nul, "{\0\"a\"", 5) && utf8_from_wide(&stray_nul));
    ck_assert_mem_eq(stray_nul.bytes, "{\0\"a\"", 6);
    buffer_free(&stray_nul);
}
END_TEST

START_TEST(a_failed_conversion_keeps_the_text) {
    buffer text = wide((const uint32_t[]){'{', '}', 0}, 2, false);
    fail_allocation(1);
    ck_assert(!utf8_from_wide(&text));
    assert_converts(text, "{}");
}
END_TEST

SUITE("text", fixture_setup, fixture_teardown, a_buffer_always_ends_in_a_nul,
      a_failed_addition_leaves_the_buffer_as_it_was, escaped_text_cannot_drive_a_terminal,
      every_character_comes_back_from_utf8, malformed_utf8_is_refused,
      wide_text_is_read_in_either_byte_order_with_or_without_a_mark,
      broken_wide_text_becomes_an_invalid_byte_in_its_place, narrow_text_is_left_alone,
      a_failed_conversion_keeps_the_text)
