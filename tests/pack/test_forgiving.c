/* Files as editors and people really write them, and the places that messages give in them. */
#include "pack/packs.h"

#include "base/utf8.h"

#define FAULTY \
    "{\r\n\t\"prototypes\": {\r\n\t\t/* ö\r\n🦇 */ \"é🦇\\u00e9\": {\"Name\":\t7}}}"
#define FAULTY_AT "t.json:4:27: error: é🦇é: Name: wanted"

static kin_status try_bytes(const char *bytes, size_t size) {
    kin_source source = {"t.json", bytes, size};
    return kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1});
}

static void add_unit(buffer *out, uint32_t unit, bool big_endian) {
    const unsigned char bytes[] = {unit & 0xff, unit >> 8 & 0xff, unit & 0xff};
    buffer_add(out, bytes + big_endian, 2);
}

/* `spare` bytes are cut from the end. */
static kin_status try_utf16(const char *text, bool big_endian, size_t spare) {
    buffer wide = new_text();
    for (uint32_t code; *text;) {
        text += utf8_decode(text, strlen(text), &code);
        if (code > 0xffff) add_unit(&wide, 0xd800 + ((code - 0x10000) >> 10), big_endian);
        add_unit(&wide, code > 0xffff ? 0xdc00 + (code & 0x3ff) : code, big_endian);
    }
    kin_status status = try_bytes(wide.bytes, wide.size - spare);
    buffer_free(&wide);
    return status;
}

START_TEST(comments_and_trailing_commas_change_nothing) {
    assert_clean("// top\n{'$schema': 's', '//': 1, '//': 2, 'prototypes': /* a */ {'//x': 1, "
                 "'$y': {'Nope': 1},"
                 " 'x' /* b */ : {'// why': [], 'Name': {'$note': 1, 'text': 'a // b /* c */',},"
                 "  'Life': {'hp': {'//': 0, 'add': 2,},}, 'Tags': {'all': ['a', /* d */ ],},},},"
                 " 'components': {'//': 1, 'C': {'$': 1, 'fields': {'//': 1, 'n': {'type': 'i8', "
                 "'$c': 1}}}},"
                 " 'kinds': {'//': 1}, 'renames': {'//': 1, 'fields': {'//': 1}},} // end");
    assert_value("x", "Name.text", "'a // b /* c */'");
    assert_value("x", "Life.hp", "2");
    assert_value("x", "Tags.all", "['a']");
    ck_assert_uint_eq(kin_proto_find(world, "$y").bits, 0);
}
END_TEST

START_TEST(a_key_inside_a_json_value_is_no_comment) {
    assert_clean(PROTOS("'x': {'Odd': {'any': {'$ref': 1, /* gone */ '//': [2,],}}}"));
    assert_value("x", "Odd.any", "{'$ref':1,'//':[2]}");
}
END_TEST

START_TEST(a_file_may_be_empty) {
    assert_clean("", " \r\n\t", "// nothing yet");
    assert_clean("\xef\xbb\xbf", "{}", "{'prototypes': {}}");
    assert_ok(try_bytes("\xff\xfe", 2));
}
END_TEST

START_TEST(utf16_is_read_in_either_order_with_or_without_its_mark) {
    const char *marked =
        "\xef\xbb\xbf{\"prototypes\": {\"é\": {\"Name\": {\"text\": \"🦇\"}}}}\r\n";
    for (size_t form = 0; form < 4; form++) {
        open_default_world();
        assert_ok(try_utf16(marked + form / 2 * 3, form % 2, 0));
        assert_value("é", "Name.text", "'🦇'");
    }
    assert_one_error(try_utf16(marked, false, 1), "t.json:2:1: ");
}
END_TEST

START_TEST(columns_count_characters_in_any_encoding) {
    assert_one_error(try_bytes(FAULTY, strlen(FAULTY)), FAULTY_AT);
    assert_one_error(try_utf16(FAULTY, false, 0), FAULTY_AT);
    assert_one_error(try_utf16("\xef\xbb\xbf" FAULTY, true, 0), FAULTY_AT);
    assert_one_error(try_pack("\xef\xbb\xbf{'é': 1}"), "a.json:1:2: ");
    assert_one_error(try_pack("{\r'prototypes':\r\r\n 1}"), "a.json:4:2: ");
}
END_TEST

START_TEST(values_in_another_spelling_are_read_as_meant) {
    assert_clean(
        PROTOS("'m': {'abstract': 'true', 'Life': {'hp': {'add': '2'}, 'max': 10.0}},"
               "'x': {'mixins': 'm', 'Tags': {'all': 'one'}, 'Odd': {'big': 1e3},"
               "      'Bow': {'long': 'true', 'bonus': ['1.5', 2], 'dice': {'sides': '6'}}}"));
    assert_value("x", "Life", "{'hp':2,'max':10}");
    assert_value("x", "Tags.all", "['one']");
    assert_value("x", "Odd.big", "1000");
    assert_value("x", "Bow",
                 "{'ammo':null,'long':true,'dice':{'count':0,'sides':6},'bonus':[1.5,2]}");
}
END_TEST

START_TEST(every_sort_of_name_is_forgiven_its_case_and_spaces_with_a_warning) {
    assert_ok(try_with(
        "{'Prototypes': {'x': {'Parent': ' BAT', 'kind': 'flier', 'mixins': 'Ammo', 'reset': "
        "'tags',"
        " 'life ': {'HP': {'Add': 1}}, 'Brain': {'mood': 'Hunting'}, 'Bow': {'ammo': 'Arrow'},"
        " 'Tags': {'all': {'APPEND': 'a'}}}, 'Monster': {'Patch': 'If_Present', 'Life': {'max': "
        "3}}},"
        " 'components': {'C': {'Policy': 'Copy', 'fields': {'n': 'I8'}}}}"));
    ck_assert_uint_eq(occurrences(kin_warnings(world), " warning: "), 18);
    assert_contains(requoted(kin_warnings(world)),
                    "b.json:1:33: warning: x: taking parent ' BAT' as 'bat'\n");
    assert_value("x", "Life", "{'hp':6,'max':3}");
    assert_value("x", "Brain.mood", "'hunting'");
    assert_value("x", "Bow.ammo", "'arrow'");
    assert_value("x", "Tags.all", "['a']");
}
END_TEST

START_TEST(a_name_near_two_is_taken_as_neither) {
    assert_one_error(try_with(PROTOS("'Bat': {}, 'x': {'parent': 'BAT'}")),
                     "unknown parent 'BAT'; did you mean");
    assert_one_error(try_with(PROTOS("'Bat': {}, 'BAT': {'patch': true}")),
                     "unknown prototype 'BAT'");
}
END_TEST

START_TEST(a_key_that_is_not_reserved_is_forgiven_as_a_component_with_a_warning) {
    assert_warnings("{'components': {'Secret': {}, 'Map': {}}, 'prototypes': {\n"
                    "'x': {'secret': {}},\n"
                    "'y': {'contains': {'proto': 'x', 'map': {}}}}}",
                    "b.json:2:7: warning: x: taking component or directive 'secret' as 'Secret'\n"
                    "b.json:3:34: warning: y: an entry: taking key 'map' as 'Map'\n");
    assert_value("x", "Secret", "{}");
}
END_TEST

START_TEST(a_directive_and_a_component_of_one_name_are_told_apart_wherever_they_stand) {
    assert_clean("{'components': {'Hat': {}, 'available': {}}, 'prototypes': {"
                 " 'x': {'Hat': {}, 'available': false}, 'y': {'Hat': {}, 'available': {}}}}");
    ck_assert(!kin_available(world, proto("x")) && kin_available(world, proto("y")));
    assert_value("x", "available", "");
    assert_value("y", "available", "{}");
}
END_TEST

START_TEST(a_strict_load_refuses_what_warns) {
    const char *text = "{\"Prototypes\": {\"x\": {}}}";
    kin_source source = {"t.json", text, strlen(text)};
    kin_load_desc desc = {.packs = &source, .pack_count = 1, .strict = true};
    ck_assert_int_eq(kin_load_from(world, &desc), KIN_ERR_DATA);
    assert_contains(kin_warnings(world), "t.json:1:2: warning: ");
    ck_assert_uint_eq(kin_proto_find(world, "x").bits, 0);
}
END_TEST

SUITE("forgiving", open_default_world, close_world, comments_and_trailing_commas_change_nothing,
      a_key_inside_a_json_value_is_no_comment, a_file_may_be_empty,
      utf16_is_read_in_either_order_with_or_without_its_mark,
      columns_count_characters_in_any_encoding, values_in_another_spelling_are_read_as_meant,
      every_sort_of_name_is_forgiven_its_case_and_spaces_with_a_warning,
      a_name_near_two_is_taken_as_neither,
      a_key_that_is_not_reserved_is_forgiven_as_a_component_with_a_warning,
      a_directive_and_a_component_of_one_name_are_told_apart_wherever_they_stand,
      a_strict_load_refuses_what_warns)
