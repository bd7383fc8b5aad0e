/* Fields whose types change. */
#include "upgrade/upgraded.h"

/* Lasts until the next call. */
static const char *pack_of(const char *type, const char *value) {
    static char pack[1024];
    snprintf(pack, sizeof pack,
             "{'components': {'Box': {'fields': {'x': %s, 'other': 'i32'}}},"
             " 'prototypes': {'box': {'Box': {%s}}}}",
             type, value);
    return pack;
}

#define ENUM(values) "{'type': 'enum', 'values': [" values "]}"
#define LIST(of) "{'type': 'list', 'of': " of "}"
#define ARRAY(of, size) "{'type': 'array', 'of': " of ", 'size': " #size "}"
#define RECORD(fields) "{'type': 'record', 'fields': {" fields "}}"

typedef struct retyping {
    const char *from, *value, *to, *outcome;
} retyping;

/* Puts the value in a set component, in a copied one, or in an edit made during play. */
static kin_entity hold(const retyping *row, int way) {
    open_with(pack_of(row->from, ""));
    kin_entity box = spawn("box");
    if (way == 0) edit_entity(box, "Box", "{}");
    if (way == 2)
        edit_proto("box", "Box.x", row->value);
    else
        edit_entity(box, "Box.x", row->value);
    return box;
}

START_TEST(a_value_converts_if_nothing_is_lost) {
    static const retyping rows[] = {
        {"'i32'", "255", "'u8'", "255"},
        {"'i64'", "-128", "'i8'", "-128"},
        {"'u64'", "'9223372036854775807'", "'i64'", "'9223372036854775807'"},
        {"'i32'", "-16777216", "'f32'", "-16777216"},
        {"'i64'", "'-9223372036854775808'", "'f64'", "-9.223372036854776e+18"},
        {"'f64'", "-3", "'i16'", "-3"},
        {"'f64'", "1e19", "'u64'", "'10000000000000000000'"},
        {"'f64'", "0.5", "'f32'", "0.5"},
        {"'f32'", "0.1", "'f64'", "0.10000000149011612"},
        {"'f64'", "'NaN'", "'f32'", "'NaN'"},
        {"'f64'", "'-Infinity'", "'f32'", "'-Infinity'"},
        {"'bool'", "true", "'u8'", "1"},
        {"'u8'", "1", "'bool'", "true"},
        {ENUM("'a', 'b', 'c'"), "b", ENUM("'z', 'c', 'y', 'b'"), "'b'"},
        {ENUM("'a', 'b'"), "b", "'text'", "'b'"},
        {"'text'", "b", ENUM("'a', 'b'"), "'b'"},
        {"'text'", "b", LIST("'text'"), "['b']"},
        {"'proto'", "box", LIST("'proto'"), "['box']"},
        {LIST("'u8'"), "[1, 2]", LIST("'f64'"), "[1,2]"},
        {LIST("'u8'"), "[1, 2]", ARRAY("'i64'", 2), "[1,2]"},
        {ARRAY("'u8'", 2), "[1, 2]", LIST("'u8'"), "[1,2]"},
        {ARRAY("'u8'", 2), "[1, 2]", ARRAY("'i32'", 4), "[1,2,0,0]"},
        {ARRAY("'u8'", 3), "[1, 2, 0]", ARRAY("'u8'", 2), "[1,2]"},
        {RECORD("'a': 'u8', 'b': 'text'"), "{'a': 1, 'b': 'x'}", RECORD("'b': 'text', 'a': 'f32'"),
         "{'b':'x','a':1}"},
        {LIST(RECORD("'a': 'u8', 'b': 'u8'")), "[{'a': 1, 'b': 2}]",
         LIST(RECORD("'c': {'type': 'u8', 'default': 7}, 'a': 'i64'")), "[{'c':7,'a':1}]"},
        {LIST(LIST(ENUM("'a', 'b'"))), "[['b'], []]", LIST(LIST(ENUM("'b'"))), "[['b'],[]]"},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(rows); i++) {
        kin_entity box = hold(&rows[i / 3], (int)(i % 3));
        upgrade(pack_of(rows[i / 3].to, ""));
        assert_field(box, "Box.x", rows[i / 3].outcome);
    }
}
END_TEST

START_TEST(a_value_that_would_lose_anything_refuses_the_upgrade) {
    static const retyping rows[] = {
        {"'i32'", "256", "'u8'", "Box.x: cannot convert 256 from i32 to u8: it does not fit"},
        {"'i32'", "-1", "'u64'", "-1"},
        {"'u64'", "'9223372036854775808'", "'i64'", "9223372036854775808"},
        {"'i32'", "16777217", "'f32'", "it would be rounded"},
        {"'i64'", "'9007199254740993'", "'f64'", "it would be rounded"},
        {"'u64'", "'18446744073709551615'", "'f64'", "it would be rounded"},
        {"'f32'", "1.5", "'i32'", "1.5"},
        {"'f64'", "0.1", "'f32'", "it would be rounded"},
        {"'f64'", "1e-60", "'f32'", "1e-60"},
        {"'f64'", "1e300", "'f32'", "it does not fit"},
        {"'f64'", "'NaN'", "'i64'", "NaN"},
        {"'f32'", "'Infinity'", "'u64'", "Infinity"},
        {"'u8'", "2", "'bool'", "it does not fit"},
        {"'i32'", "5", "'text'", "the types have nothing in common"},
        {"'text'", "box", "'proto'", "from text to proto"},
        {ENUM("'a', 'b'"), "b", ENUM("'a', 'c'"), "'b' is not one of the new values"},
        {LIST("'text'"), "['a', 'q']", LIST(ENUM("'a'")), "'q' is not one of the new values"},
        {LIST("'u8'"), "[1]", "'u8'", "from list of u8 to u8"},
        {LIST("'u8'"), "[1]", ARRAY("'u8'", 2), "the sizes differ"},
        {ARRAY("'u8'", 3), "[1, 2, 3]", ARRAY("'u8'", 2), "the sizes differ"},
        {RECORD("'a': 'u8'"), "{'a': 1}", "'u8'", "Box.x.a = 1"},
        {"'u8'", "1", RECORD("'a': 'u8'"), "from u8 to record"},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(rows); i++) {
        hold(&rows[i / 3], (int)(i % 3));
        assert_upgrade_refused(pack_of(rows[i / 3].to, ""), rows[i / 3].outcome);
        assert_says(kin_error(world), i % 3 == 2 ? "box: Box.x" : "@1: Box.x");
    }
}
END_TEST

START_TEST(a_value_that_follows_the_new_data_need_not_convert) {
    open_with(pack_of(ENUM("'a', 'b'"), "'x': 'b'"));
    kin_entity fresh = spawn("box"), copied = spawn_with("box", "Box.other", "1");
    upgrade(pack_of("'f32'", "'x': 2.5"));
    assert_field(fresh, "Box.x", "2.5");
    assert_field(copied, "Box", "{'x':2.5,'other':1}");
    assert_is(kin_changes(world), "changed field Box.x from enum to f32\n");
}
END_TEST

START_TEST(what_an_array_gains_is_the_prototypes) {
    open_with(pack_of(ARRAY(RECORD("'a': 'u8'"), 1), ""));
    kin_entity box = spawn_with("box", "Box", "{'x': [{'a': 5}]}");
    upgrade(pack_of(ARRAY(RECORD("'a': 'u8', 'b': 'u8'"), 2),
                    "'x': [{'a': 1, 'b': 2}, {'a': 3, 'b': 4}]"));
    assert_field(box, "Box.x", "[{'a':5,'b':2},{'a':3,'b':4}]");
}
END_TEST

START_TEST(relative_edits_convert_or_refuse) {
    open_with(pack_of("'i32'", "'x': 3"));
    edit_proto("box", "Box.x", "{'scale': 1.5}");
    upgrade(pack_of("'f32'", "'x': 3"));
    assert_field(spawn("box"), "Box.x", "4.5");
    assert_upgrade_refused(pack_of("'text'", ""), "'scale' and 'add' need a number");

    open_with(pack_of(LIST(ENUM("'a', 'b', 'c'")), "'x': ['a', 'b']"));
    edit_proto("box", "Box.x", "{'remove': ['a', 'b'], 'append': ['c']}");
    upgrade(pack_of(LIST(ENUM("'c', 'd', 'b'")), "'x': ['b', 'd']"));
    assert_field(spawn("box"), "Box.x", "['d','c']");
    assert_upgrade_refused(pack_of("'text'", ""), "'remove' and 'append' need a list");
}
END_TEST

START_TEST(a_dropped_field_is_reported) {
    open_with(pack_of(RECORD("'a': 'u8', 'b': 'u8'"), ""));
    kin_entity box = spawn_with("box", "Box.x", "{'a': 1, 'b': 2}");
    edit_proto("box", "Box.x.a", "9");
    upgrade(pack_of(RECORD("'b': 'u8'"), ""));
    assert_field(box, "Box.x", "{'b':2}");
    assert_says(kin_warnings(world), "field Box.x.a is dropped");
    assert_is(kin_changes(world), "dropped field Box.x.a\n");
}
END_TEST

START_TEST(one_run_reports_each_field_that_cannot_convert_once) {
    open_with(pack_of("'i32'", ""));
    for (int i = 0; i < 5; i++) spawn_with("box", "Box.x", "300");
    spawn_with("box", "Box.other", "400");
    assert_upgrade_refused("{'components': {'Box': {'fields': {'x': 'u8', 'other': 'u8'}}}, "
                           "'prototypes': {'box': {}}}",
                           "@6: Box.other: cannot convert 400");
    ck_assert_uint_eq(error_count(), 2);
}
END_TEST

SUITE("types", NULL, close_world, a_value_converts_if_nothing_is_lost,
      a_value_that_would_lose_anything_refuses_the_upgrade,
      a_value_that_follows_the_new_data_need_not_convert, what_an_array_gains_is_the_prototypes,
      relative_edits_convert_or_refuse, a_dropped_field_is_reported,
      one_run_reports_each_field_that_cannot_convert_once)
