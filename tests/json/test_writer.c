#include "base/utf8.h"
#include "reading.h"
#include "support/suite.h"
#include "support/text.h"
#include "json/writer.h"

#include <math.h>
#include <string.h>

static heap memory;
static buffer output;
static json_writer writer;

static void start(json_style style) {
    buffer_cut(&output, 0);
    json_start(&writer, buffer_write, &output, style);
}

static void setup(void) {
    memory = heap_from((kin_allocator){0});
    output = (buffer){.heap = &memory};
    start((json_style){0});
}

static void teardown(void) {
    buffer_free(&output);
    end_reading();
}

static const char *written(void) {
    ck_assert(json_flush(&writer));
    return buffer_string(&output);
}

static void write_sample(void) {
    json_begin_object(&writer);
    json_key(&writer, "a");
    json_begin_array(&writer);
    json_null(&writer);
    json_begin_object(&writer);
    json_key(&writer, "b");
    json_bool(&writer, true);
    json_key(&writer, "c\n");
    json_raw(&writer, "[1,2]", 5);
    json_end_object(&writer);
    json_i64(&writer, -7);
    json_end_array(&writer);
    json_key(&writer, "d");
    json_begin_array(&writer);
    json_end_array(&writer);
    json_end_object(&writer);
}

static const char *sample_in(json_style style) {
    start(style);
    write_sample();
    return written();
}

START_TEST(a_style_changes_only_white_space) {
    assert_same_text(sample_in((json_style){0}),
                     "{\"a\":[null,{\"b\":true,\"c\\n\":[1,2]},-7],\"d\":[]}");
    assert_same_text(sample_in((json_style){.spaced = true}),
                     "{\"a\": [null, {\"b\": true, \"c\\n\": [1,2]}, -7], \"d\": []}");
    assert_same_text(sample_in((json_style){.lines = 2}),
                     "{\n\"a\":[\nnull,\n{\"b\":true,\"c\\n\":[1,2]},\n-7\n],\n\"d\":[]\n}\n");
    assert_same_text(sample_in((json_style){.lines = 2, .spaced = true}),
                     "{\n  \"a\": [\n    null,\n    {\"b\": true, \"c\\n\": [1,2]},\n    -7\n  ],\n"
                     "  \"d\": []\n}\n");
}
END_TEST

START_TEST(flushing_early_or_twice_adds_nothing) {
    start((json_style){.lines = 1});
    assert_same_text(written(), "");
    json_begin_array(&writer);
    json_bool(&writer, false);
    assert_same_text(written(), "[\nfalse");
    json_end_array(&writer);
    assert_same_text(written(), "[\nfalse\n]\n");
    assert_same_text(written(), "[\nfalse\n]\n");
}
END_TEST

START_TEST(numbers_that_json_cannot_carry_become_strings) {
    json_begin_array(&writer);
    json_u64(&writer, 9007199254740992);
    json_u64(&writer, 9007199254740993);
    json_i64(&writer, -9007199254740992);
    json_i64(&writer, INT64_MIN);
    json_f64(&writer, (double)NAN);
    json_f32(&writer, -INFINITY);
    json_f64(&writer, -0.0);
    json_f32(&writer, 0.1F);
    json_end_array(&writer);
    assert_same_text(written(), "[9007199254740992,\"9007199254740993\",-9007199254740992,"
                                "\"-9223372036854775808\",\"NaN\",\"-Infinity\",-0.0,0.1]");
}
END_TEST

START_TEST(control_characters_are_escaped_and_nothing_else) {
    json_string(&writer, "\"\\/\b\f\n\r\t\x1b\x7f\xc2\x9b\xc2\xa0Ā😀");
    assert_same_text(written(), "\"\\\"\\\\/\\b\\f\\n\\r\\t\\u001b\\u007f\\u009b\xc2\xa0Ā😀\"");
}
END_TEST

START_TEST(the_reader_spells_every_character_as_the_writer_does) {
    buffer text = {.heap = &memory};
    buffer escaped = {.heap = &memory};
    bool ok = buffer_add_string(&escaped, "\"");
    for (uint32_t character = 1; character < 0xd800; character++) {
        char bytes[4];
        ok = ok && buffer_add(&text, bytes, utf8_encode(character, bytes)) &&
             buffer_printf(&escaped, "\\u%04X", (unsigned)character);
    }
    ck_assert(ok && buffer_add_string(&escaped, "\""));
    json_string(&writer, text.bytes);

    const char *const spellings[] = {written(), escaped.bytes};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_same_text(json_string_of(json_take(read_text(spellings[i], STRICT))), text.bytes);
        assert_same_text(tapped(), written());
    }
    buffer_free(&escaped);
    buffer_free(&text);
}
END_TEST

static void write_after(const char *padding, size_t size, json_style style) {
    start(style);
    json_begin_array(&writer);
    json_raw(&writer, padding, size);
    json_string(&writer, "just thirty-two plain characters");
    json_string(&writer, "\x01\x02\xc2\x85 and then more than thirty-two plain characters");
    json_f64(&writer, -2.2250738585072014e-308);
    write_sample();
    json_end_array(&writer);
}

START_TEST(the_buffer_may_fill_at_any_byte) {
    static char padding[2 * JSON_WRITER_BUFFER + 8];
    memset(padding, '1', sizeof padding);
    const json_style styles[] = {{0}, {.lines = 9, .spaced = true}};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        buffer rest = {.heap = &memory};
        write_after(padding, 1, styles[i]);
        ck_assert(buffer_add_string(&rest, strchr(written(), ',')));
        for (size_t size = sizeof padding - 400; size <= sizeof padding; size++) {
            write_after(padding, size, styles[i]);
            const char *first = strchr(written(), '1');
            ck_assert_uint_eq(strspn(first, "1"), size);
            assert_same_text(first + size, rest.bytes);
        }
        buffer_free(&rest);
    }
}
END_TEST

static bool refuse(void *calls, const char *bytes, size_t size) {
    (void)bytes;
    (void)size;
    ++*(int *)calls;
    return false;
}

START_TEST(a_callback_that_failed_is_not_called_again) {
    static int calls;
    json_start(&writer, refuse, &calls, (json_style){0});
    json_begin_array(&writer);
    for (int i = 0; i < JSON_WRITER_BUFFER; i++) json_string(&writer, "filler");
    json_end_array(&writer);
    ck_assert(!json_flush(&writer));
    ck_assert_int_eq(calls, 1);
}
END_TEST

SUITE("json writer", setup, teardown, a_style_changes_only_white_space,
      flushing_early_or_twice_adds_nothing, numbers_that_json_cannot_carry_become_strings,
      control_characters_are_escaped_and_nothing_else,
      the_reader_spells_every_character_as_the_writer_does, the_buffer_may_fill_at_any_byte,
      a_callback_that_failed_is_not_called_again)
