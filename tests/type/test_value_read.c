#include "schema/lab.h"

#include <stdlib.h>

#define reads(json, written) ck_assert_str_eq(lab_read(json), written)
#define keeps(json) reads(json, json)
#define refuses(json, message)                    \
    do {                                          \
        assert_contains(lab_read(json), message); \
        ck_assert_uint_gt(lab.report.errors, 0);  \
    } while (0)

#define BAG                                                                                   \
    "{'type': 'list', 'of': {'type': 'record', 'fields': {'id': 'text', 'n': {'type': 'u8', " \
    "'default': 1}}}}"

START_TEST(every_integer_type_holds_just_its_range) {
    static const char *const cases[][5] = {
        {"'i8'", "-129", "-128", "127", "128"},
        {"'i16'", "-32769", "-32768", "32767", "32768"},
        {"'i32'", "-2147483649", "-2147483648", "2147483647", "2147483648"},
        {"'i64'", "-9223372036854775809", "'-9223372036854775808'", "'9223372036854775807'",
         "9223372036854775808"},
        {"'u8'", "-1", "0", "255", "256"},
        {"'u16'", "-1", "0", "65535", "65536"},
        {"'u32'", "-1", "0", "4294967295", "4294967296"},
        {"'u64'", "-1", "0", "'18446744073709551615'", "18446744073709551616"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab_declare_field(cases[i][0]);
        refuses(cases[i][1], cases[i][1]);
        keeps(cases[i][2]);
        keeps(cases[i][3]);
        refuses(cases[i][4], cases[i][4]);
    }
    reads("9007199254740993", "'9007199254740993'");
}
END_TEST

START_TEST(an_integer_may_be_spelt_any_exact_way) {
    lab_declare_field("'u8'");
    reads("10.0", "10");
    reads("1e1", "10");
    reads("'10'", "10");
    reads("-0", "0");
    reads("1.50", "in:1:1: error: T.v: wanted an integer from 0 to 255 (u8), found 1.50\n");
    refuses("1.00000000000000000001", "wanted an integer");
    refuses("true", "found true");
    refuses("''", "wanted an integer");
    refuses("{'add': 1}", "found an object");
}
END_TEST

START_TEST(floats_come_back_exactly_and_never_overflow) {
    lab_declare_field("'f64'");
    keeps("0.1");
    keeps("-0.0");
    keeps("5e-324");
    keeps("'NaN'");
    keeps("'-Infinity'");
    reads("'2.5'", "2.5");
    refuses("1e999", "(f64), found 1e999");
    refuses("'fast'", "wanted a number");
    lab_declare_field("'f32'");
    keeps("0.1");
    keeps("3.4028235e+38");
    keeps("'Infinity'");
    refuses("1e39", "(f32), found 1e39");
}
END_TEST

START_TEST(bools_and_text_take_only_their_own) {
    lab_declare_field("'bool'");
    keeps("true");
    reads("'false'", "false");
    refuses("1", "T.v: wanted true or false");
    lab_declare_field("'text'");
    keeps("'caf\xc3\xa9\\n'");
    keeps("''");
    refuses("12", "T.v: wanted text");
    refuses("null", "found null");
}
END_TEST

START_TEST(names_are_forgiven_their_case_and_get_suggestions) {
    lab_declare_field("{'type': 'enum', 'values': ['asleep', 'hunting']}");
    reads("' Hunting'", "'hunting'");
    ck_assert_uint_eq(lab.report.warnings, 1);
    refuses("'huntign'", "did you mean 'hunting'?");
    refuses("1", "such as 'asleep', found 1");
    lab_declare_field("'proto'");
    keeps("'orc'");
    keeps("null");
    reads("'ORC'", "'orc'");
    refuses("'arow'", "did you mean 'arrow'?");
    refuses("42", "found 42");
}
END_TEST

START_TEST(an_entity_with_its_slot_comes_back_bit_for_bit) {
    lab_declare_field("'entity'");
    keeps("'@17'");
    lab.slots = true;
    reads("'@17'", "'@17:3'");
    keeps("'@1099511627775:16777215'");
    keeps("'@0:5'");
    keeps("null");
    reads("'@0:0'", "null");
    refuses("'@18'", "there is no entity @18");
    static const char *const malformed[] = {
        "17", "'17'", "'@'", "'@17:'", "'@-1'", "'@17x'", "'@1:16777216'", "'@1099511627776:0'"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) refuses(malformed[i], "wanted an entity");
    lab.reading.find_entity = NULL;
    refuses("'@17'", "there is no entity @17");
}
END_TEST

START_TEST(json_is_kept_in_compact_form) {
    lab_declare_field("'json'");
    reads("{ '// a': [1.50, 1e999], '$b': '\\u0041' }", "{'// a':[1.50,1e999],'$b':'A'}");
    keeps("null");
    ck_assert_uint_eq(lab.value[0], 0);
    refuses("[{'a': 1, 'a': 2}]", "in:1:11: error: T.v: duplicate key 'a'");

    for (size_t depth = KIN_MAX_JSON_DEPTH; depth <= KIN_MAX_JSON_DEPTH + 1; depth++) {
        char *opening = lab_repeat("", "[", depth, "1"),
             *nested = lab_repeat(opening, "]", depth, "");
        assert_contains(lab_read(nested), depth == KIN_MAX_JSON_DEPTH ? nested : "at most 32 deep");
        free(opening);
        free(nested);
    }
}
END_TEST

START_TEST(one_value_stands_for_a_list_of_one) {
    lab_declare_field("{'type': 'list', 'of': 'text'}");
    reads("'a'", "['a']");
    keeps("[]");
    refuses("null", "found null; an empty list is []");
    refuses("{'append': 'a'}", "wanted a list");
    lab_declare_field(BAG);
    reads("{'id': 'a'}", "[{'id':'a','n':1}]");
    refuses("{}", "wanted a list");
    lab_declare_field("{'type': 'list', 'of': 'json'}");
    reads("{'append': 1, 'b': 2}", "[{'append':1,'b':2}]");
    keeps("[null,{},{'append':1}]");
    lab_declare_field("{'type': 'list', 'of': {'type': 'array', 'of': 'u8', 'size': 2}}");
    reads("[1, 2]", "[[1,2]]");
    keeps("[[1,2],[3,4]]");
}
END_TEST

START_TEST(an_array_needs_exactly_its_size) {
    lab_declare_field("{'type': 'array', 'of': 'u8', 'size': 2}");
    keeps("[1,2]");
    refuses("[1]", "wanted an array of size 2, found one of size 1");
    refuses("[1,2,3]", "found one of size 3");
    refuses("1", "wanted an array of size 2, found 1");
    lab_declare_field("{'type': 'array', 'of': 'u8', 'size': 1}");
    reads("7", "[7]");
}
END_TEST

START_TEST(every_error_in_a_value_is_reported_once_with_its_path) {
    lab_declare_field(BAG);
    reads("[{'n': 2, '//': 0, 'ID': 'a'}]", "[{'id':'a','n':2}]");
    ck_assert_uint_eq(lab.report.warnings, 1);
    reads("[{},\n{'n': 256, 'idd': 1, 'n': 1, 'id': 2},\n3]",
          "in:2:7: error: T.v[1].n: wanted an integer from 0 to 255 (u8), found 256\n"
          "in:2:12: error: T.v[1] has no field 'idd'; did you mean 'id'?\n"
          "in:2:22: error: T.v[1]: duplicate field 'n'\n"
          "in:2:36: error: T.v[1].id: wanted text in quotes, found 2\n"
          "in:3:1: error: T.v[2]: wanted an object such as {'id': ...}, found 3\n");
}
END_TEST

START_TEST(limits_bind_text_json_and_lists) {
    char *longest = lab_repeat("'", "a", KIN_MAX_TEXT, "'");
    char *too_long = lab_repeat("'", "a", KIN_MAX_TEXT + 1, "'");
    lab_declare_field("'text'");
    assert_same_text(lab_read(longest), longest);
    refuses(too_long, "1048577");
    lab_declare_field("'json'");
    refuses(longest, "at most 1048576 bytes");
    lab_declare_field("{'type': 'list', 'of': {'type': 'array', 'of': 'u64', 'size': 8192}}");
    free(longest);
    free(too_long);
    too_long = lab_repeat("[", "[],", KIN_MAX_LIST_SIZE / 65536, "[]]");
    refuses(too_long, "wanted at most 1024 elements, found 1025");
    free(too_long);
}
END_TEST

START_TEST(a_small_known_value_is_read_without_allocating) {
    lab_declare_field(BAG);
    lab_read("[{'id': 'a', 'n': 2}, {'id': 'b'}]");
    size_t allocations = lab.memory.allocations;
    reads("[{'n': 2, 'id': 'a'}, {'id': 'b'}]", "[{'id':'a','n':2},{'id':'b','n':1}]");
    ck_assert_uint_eq(lab.memory.allocations, allocations);
}
END_TEST

START_TEST(any_failed_allocation_fails_the_read) {
    lab_declare_field(
        "{'type': 'list', 'of': {'type': 'record', 'fields': {'t': 'text', 'j': 'json'}}}");
    char *json = lab_repeat("[", "{'t': 'a', 'j': {'x': 1, 'y': 2}},", 40, "{'t': 'b'}]");
    const json_node *node = lab_parse(json);
    free(json);
    for (size_t n = 1;; n++) {
        interner_sweep(lab.reading.context.interner);
        lab_forget();
        counter_fail_at(&lab.memory, n);
        bool ok = value_read(&lab.reading, node, lab_type(), "T.v", lab.value);
        ck_assert(ok != counter_disarm(&lab.memory));
        ck_assert_uint_eq(lab.report.errors, 0);
        if (ok) break;
    }
    ck_assert_uint_eq(value_children(lab.reading.context.interner, lab_type(), lab.value).rows, 41);
}
END_TEST

SUITE("value_read", lab_setup, lab_teardown, every_integer_type_holds_just_its_range,
      an_integer_may_be_spelt_any_exact_way, floats_come_back_exactly_and_never_overflow,
      bools_and_text_take_only_their_own, names_are_forgiven_their_case_and_get_suggestions,
      an_entity_with_its_slot_comes_back_bit_for_bit, json_is_kept_in_compact_form,
      one_value_stands_for_a_list_of_one, an_array_needs_exactly_its_size,
      every_error_in_a_value_is_reported_once_with_its_path, limits_bind_text_json_and_lists,
      a_small_known_value_is_read_without_allocating, any_failed_allocation_fails_the_read)
