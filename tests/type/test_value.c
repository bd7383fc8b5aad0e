#include "schema/lab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VALUES (&lab.reading.context)
#define INTERNER (lab.reading.context.interner)

static kin_text text_of(const char *string) {
    return intern_text(INTERNER, string, strlen(string));
}

static const char *checked(const void *value) {
    return value_check(VALUES, lab_type(), value, "T.v", &lab.message) ? "sound" : lab.message.text;
}

static const char *bounded(const char *json) {
    lab_read(json);
    ck_assert(report_ok(&lab.report));
    return value_in_bounds(VALUES, lab_type(), lab.value, "T.v", &lab.message) ? "within"
                                                                               : lab.message.text;
}

static const char *written(const void *value) {
    return lab_write(VALUES, lab_type(), value);
}

static bool equal(const void *a, const void *b) {
    bool same = value_equal(INTERNER, lab_type(), a, b);
    ck_assert(same == (value_compare(INTERNER, lab_type(), b, a) == 0));
    return same;
}

START_TEST(wild_values_are_refused_and_written_as_nothing) {
    static const char *const cases[][3] = {
        {"'bool'", "T.v: wanted true or false", "null"},
        {"{'type': 'enum', 'values': ['a']}", "T.v: wanted an enum value below 1", "null"},
        {"'text'", "T.v: wanted text", "''"},
        {"'json'", "T.v: wanted text", "null"},
        {"'proto'", "T.v: wanted a prototype", "null"},
        {"{'type': 'list', 'of': 'text'}", "T.v: wanted a list", "[]"},
        {"{'type': 'array', 'of': 'text', 'size': 2}", "T.v[0]: wanted text", "['','']"},
        {"'entity'", "sound", "'@1099511627775'"}};
    const uint64_t wild = UINT64_MAX, zero = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab_declare_field(cases[i][0]);
        ck_assert_str_eq(checked(&zero), "sound");
        assert_contains(checked(&wild), cases[i][1]);
        ck_assert_str_eq(written(&wild), cases[i][2]);
        ck_assert(equal(&wild, &wild));
        value_mark(INTERNER, lab_type(), &wild);
    }
}
END_TEST

START_TEST(a_list_must_be_of_its_element_type_throughout) {
    lab_declare_field("{'type': 'list', 'of': 'proto'}");
    kin_list list = intern_list(INTERNER, "abc", 3, 1);
    assert_contains(checked(&list), "of 4 bytes each, found elements of 1");
    ck_assert_str_eq(written(&list), "[]");
    list = intern_list(INTERNER, (kin_proto[]){{LAB_ORC}, {99}}, 2, sizeof(kin_proto));
    assert_contains(checked(&list), "T.v[1]: wanted a prototype");
}
END_TEST

START_TEST(what_a_load_would_find_too_long_is_refused) {
    char *bytes = lab_repeat("", "a", KIN_MAX_TEXT + 1, "");
    kin_text text = text_of(bytes);
    kin_list list = intern_list(INTERNER, bytes, KIN_MAX_LIST + 1, 1);
    free(bytes);
    lab_declare_field("'text'");
    assert_contains(checked(&text), "at most 1048576 bytes");
    lab_declare_field("{'type': 'list', 'of': 'u8'}");
    assert_contains(checked(&list), "at most 1048576 elements");
}
END_TEST

START_TEST(the_games_json_is_validated_and_written_compactly) {
    lab_declare_field("'json'");
    kin_text text = text_of(" {\n\"a\" : [1, \"x y\"] } ");
    ck_assert_str_eq(checked(&text), "sound");
    ck_assert_str_eq(written(&text), "{'a':[1,'x y']}");

    static const char *const invalid[] = {" ", "word", "[1,]", "1 2", "1 // c", "{\"a\":1,\"a\":2}",
                                          "[1"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        text = text_of(invalid[i]);
        assert_contains(checked(&text), "T.v: ");
        ck_assert_str_eq(written(&text), "null");
    }
    ck_assert(report_ok(&lab.report));
}
END_TEST

START_TEST(json_is_never_written_as_null_for_lack_of_memory) {
    lab_declare_field("'json'");
    kin_text text = text_of("{\"a\": [1, 2]}");
    for (size_t n = 1;; n++) {
        lab_forget();
        counter_fail_at(&lab.memory, n);
        const char *json = written(&text);
        bool failed = counter_disarm(&lab.memory);
        ck_assert_str_eq(json, failed ? "(failed)" : "{'a':[1,2]}");
        ck_assert(lab.heap.failed == failed);
        if (!failed) break;
    }
}
END_TEST

START_TEST(bounds_reach_into_lists_and_records) {
    lab_declare_field(
        "{'type': 'list', 'of': {'type': 'record', 'fields': {"
        "'n': {'type': 'i8', 'min': -1, 'max': 5}, 'p': {'type': 'proto', 'of': 'ammo'}}}}");
    ck_assert_str_eq(bounded("[{'n': -1, 'p': 'arrow'}, {'n': 5}]"), "within");
    ck_assert_str_eq(bounded("[{}, {'n': -2}]"), "T.v[1].n: wanted at least -1, found -2");
    ck_assert_str_eq(bounded("{'n': 6}"), "T.v[0].n: wanted at most 5, found 6");
    ck_assert_str_eq(bounded("{'p': 'orc'}"),
                     "T.v[0].p: wanted a descendant of \"ammo\", found \"orc\"");
}
END_TEST

START_TEST(bounds_are_exact_and_nan_keeps_to_none) {
    lab_declare_field("{'type': 'u64', 'max': '18446744073709551614'}");
    ck_assert_str_eq(bounded("18446744073709551614"), "within");
    assert_contains(bounded("18446744073709551615"), "wanted at most");
    lab_declare_field("{'type': 'f32', 'max': 0.1}");
    ck_assert_str_eq(bounded("0.1"), "within");
    assert_contains(bounded("'NaN'"), "wanted at most 0.1");
}
END_TEST

START_TEST(values_are_equal_if_they_would_be_saved_alike) {
    lab_declare_field("'f64'");
    ck_assert(equal(&(double){NAN}, &(double){-NAN}));
    ck_assert(!equal(&(double){0.0}, &(double){-0.0}));

    lab_declare_field("'json'");
    kin_text spaced = text_of("[ \"\\\" \", 1 ]"), compact = text_of("[\"\\\" \",1]");
    kin_text other = text_of("[\"\\\"\",1]"), null = text_of("null");
    ck_assert(equal(&spaced, &compact) && !equal(&compact, &other));
    ck_assert(equal(&null, &(kin_text){0}));

    lab_declare_field(
        "{'type': 'list', 'of': {'type': 'record', 'fields': {'a': 'u8', 'b': 'u16'}}}");
    kin_list clean = intern_list(INTERNER, "a\0bb", 1, 4),
             padded = intern_list(INTERNER, "a?bb", 1, 4);
    kin_list changed = intern_list(INTERNER, "a\0bc", 1, 4),
             longer = intern_list(INTERNER, "a\0bba\0bb", 2, 4);
    ck_assert(equal(&clean, &padded) && !equal(&clean, &changed) && !equal(&clean, &longer));
}
END_TEST

START_TEST(marked_values_and_defaults_outlast_a_sweep) {
    lab_declare_field("{'type': 'list', 'of': {'type': 'record', 'fields': {"
                      "'j': 'json', 'l': {'type': 'list', 'of': 'text', 'default': ['d']}}}}");
    lab_read("[{'j': [1], 'l': ['x']}]");
    kin_text loose = text_of("loose");
    value_mark(INTERNER, lab_type(), lab.value);
    schema_mark(INTERNER, &lab.schemas[0]);
    interner_sweep(INTERNER);
    ck_assert_str_eq(interned_string(INTERNER, loose), "");
    ck_assert_str_eq(written(lab.value), "[{'j':[1],'l':['x']}]");
    ck_assert_str_eq(lab_read("[{}]"), "[{'j':null,'l':['d']}]");
}
END_TEST

START_TEST(a_long_excerpt_is_cut_between_characters) {
    lab_declare_field("'text'");
    char *bytes = lab_repeat("", "\xc3\xa9", 20000, "");
    kin_text text = text_of(bytes);
    free(bytes);
    excerpt cut = value_excerpt(VALUES, lab_type(), &text);
    ck_assert_uint_eq(strlen(cut.text), cut.size);
    ck_assert_str_eq(cut.text + cut.size - 5, "\xc3\xa9...");
}
END_TEST

SUITE("value", lab_setup, lab_teardown, wild_values_are_refused_and_written_as_nothing,
      a_list_must_be_of_its_element_type_throughout, what_a_load_would_find_too_long_is_refused,
      the_games_json_is_validated_and_written_compactly,
      json_is_never_written_as_null_for_lack_of_memory, bounds_reach_into_lists_and_records,
      bounds_are_exact_and_nan_keeps_to_none, values_are_equal_if_they_would_be_saved_alike,
      marked_values_and_defaults_outlast_a_sweep, a_long_excerpt_is_cut_between_characters)
