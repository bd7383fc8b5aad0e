#include "schema/lab.h"
#include "upgrade/convert.h"

#include <stdio.h>
#include <string.h>

#define LIST_OF(element) "{'type': 'list', 'of': " element "}"
#define ARRAY_OF(element, size) "{'type': 'array', 'of': " element ", 'size': " #size "}"
#define RECORD(fields) "{'type': 'record', 'fields': {" fields "}}"
#define ENUM(values) "{'type': 'enum', 'values': [" values "]}"

#define becomes(json, result) ck_assert_str_eq(converted(json), result)
#define refuses(json, message)                     \
    do {                                           \
        assert_contains(converted(json), message); \
        ck_assert_uint_gt(lab.report.errors, 0);   \
    } while (0)

static planner plans;
static converter *const conv = &plans.converter;
static renames renamed;
static const conversion *plan;
static edit_list carried;

/* Orcs are cut, and ammo becomes arrows. */
static bool carry(void *user, const type *type, void *reference) {
    (void)user, (void)type;
    uint32_t old = load_u32(reference);
    store_u32(reference, !old || old == LAB_ORC ? 0 : LAB_ARROW);
    return true;
}

static const char *same_word(void *user, const conversion *step, const char *word) {
    (void)user, (void)step;
    return word;
}

static void forget_plans(void) {
    plans.converter.report = &lab.report;
    planner_free(&plans);
    plans = (planner){.converter = {&lab.report, lab.reading.context, lab.reading.context,
                                    .follow = carry, .rename = same_word},
                      .renames = &renamed};
    conv->to.schema = &lab.schemas[1];
}

static void setup(void) {
    lab_setup();
    forget_plans();
}

static const conversion *plan_component(void) {
    forget_plans();
    return conversion_plan(&plans, lab.schemas[0].components.at[1].type,
                           lab.schemas[1].components.at[2].type, "T");
}

static void teardown(void) {
    planner_free(&plans);
    renames_free(&lab.heap, &renamed);
    vec_free(&lab.heap, &carried);
    lab_teardown();
}

/* Plans a change to the type of T.v, with a "renames" section. */
static void change_with(const char *from, const char *to, const char *section) {
    char text[1024];
    snprintf(text, sizeof text, "{'Pad': {}, 'T': {'fields': {'v': %s}}}", to);
    lab_declare_field(from);
    lab_declare(&lab.schemas[1], text);
    reading new_data = lab.reading;
    new_data.context = conv->to;
    renames_free(&lab.heap, &renamed);
    renamed = (renames){0};
    renames_read(&new_data, &renamed, lab_parse(section));
    renames_link(&new_data, &renamed);
    plan = plan_component();
    ck_assert(plan && report_ok(&lab.report));
}

static void change(const char *from, const char *to) {
    change_with(from, to, "{}");
}

static bool convert_all(const void *old, void *value) {
    const type *to = lab.schemas[1].components.at[2].type;
    memcpy(value, to->initial, to->size);
    conv->subject = "@1";
    route_list routes = {0};
    bool ok = conversion_routes(lab.report.heap, (field_route){.plan = plan}, &routes);
    VEC_EACH (const field_route, route, &routes) ok &= convert_route(conv, route, old, NULL, value);
    vec_free(lab.report.heap, &routes);
    return ok;
}

static const char *converted_value(const void *old) {
    uint64_t value[16];
    bool ok = convert_all(old, value);
    ck_assert(ok == report_ok(&lab.report));
    const type *to = lab.schemas[1].components.at[2].type->fields[0].type;
    return ok ? lab_write(&conv->to, to, value) : lab_messages(SEVERITY_ERROR);
}

static const char *converted(const char *json) {
    lab_read(json);
    ck_assert(report_ok(&lab.report));
    return converted_value(lab.value);
}

static const char *converted_edit(const char *json) {
    char text[1024];
    snprintf(text, sizeof text, "{'T': {'v': %s}}", json);
    lab_read_edits(text);
    ck_assert(report_ok(&lab.report));
    carried.count = 0;
    conv->subject = "orc";
    if (!convert_group(conv, plan, lab.edits.at, 2, &carried)) return lab_messages(SEVERITY_ERROR);
    ck_assert_ptr_null(vec_last(&carried)->at.path);
    return lab_write_edits(&conv->to, &carried, false);
}

START_TEST(a_number_converts_only_if_nothing_is_lost) {
    change("'f64'", "'f32'");
    becomes("0.5", "0.5");
    becomes("'NaN'", "'NaN'");
    becomes("'-Infinity'", "'-Infinity'");
    becomes("0.1", "error: @1: T.v: cannot convert 0.1 from f64 to f32: it would be rounded. To "
                   "keep it, give the field a type that holds it. To take the inherited value, "
                   "give the game a migration step, or load with accept_loss (--accept-loss)\n");
    ck_assert_int_eq(lab.report.status, KIN_ERR_DATA);
    refuses("1e39", "does not fit");
    change("'f64'", "'i32'");
    assert_contains(lab_messages(SEVERITY_NOTE), "changed field T.v from f64 to i32");
    becomes("-3.0", "-3");
    refuses("3.5", "does not fit");
    refuses("'NaN'", "does not fit");
    change("'u64'", "'f64'");
    becomes("9223372036854775808", "9.223372036854776e+18");
    refuses("9007199254740993", "rounded");
    refuses("18446744073709551615", "rounded");
    change("'i32'", "'u8'");
    becomes("255", "255");
    refuses("-1", "cannot convert -1");
    change("'bool'", "'i8'");
    becomes("true", "1");
    change("'i8'", "'bool'");
    becomes("1", "true");
    refuses("2", "does not fit");
    change("'i8'", "'text'");
    refuses("2", "nothing in common");
}
END_TEST

START_TEST(an_enum_value_that_is_gone_refuses_only_where_it_is_met) {
    change(ENUM("'a', 'b', 'c'"), ENUM("'c', 'a'"));
    becomes("'a'", "'a'");
    becomes("'c'", "'c'");
    refuses("'b'", "'b' is not one of the new values");
    uint64_t value[1];
    ck_assert(!convert_all(lab.value, value));
    ck_assert_uint_eq(lab.report.errors, 1);
    change(ENUM("'a', 'b'"), "'text'");
    becomes("'b'", "'b'");
    change("'text'", ENUM("'a', 'b'"));
    becomes("'b'", "'b'");
    refuses("'B'", "'B' is not one");
}
END_TEST

START_TEST(arrays_and_lists_convert_element_by_element) {
    change("'u8'", LIST_OF("'f32'"));
    becomes("3", "[3]");
    change(ARRAY_OF("'u8'", 2), LIST_OF("'i64'"));
    becomes("[1, 2]", "[1,2]");
    change(LIST_OF("'i64'"), ARRAY_OF("'u8'", 2));
    becomes("[1, 2]", "[1,2]");
    refuses("[1]", "the sizes differ");
    refuses("[1, 300]", "cannot convert 300");
    change(ARRAY_OF("'u8'", 2), ARRAY_OF("{'type': 'u8', 'default': 9}", 3));
    becomes("[1, 2]", "[1,2,9]");
    change(ARRAY_OF("'u8'", 3), ARRAY_OF("'u8'", 2));
    becomes("[1, 2, 0]", "[1,2]");
    refuses("[1, 2, 3]", "the sizes differ");
    change(LIST_OF("'proto'"), LIST_OF("'proto'"));
    becomes("['ammo', 'orc', null]", "['arrow',null,null]");
}
END_TEST

START_TEST(records_in_lists_match_by_name_and_take_new_defaults) {
    change_with(
        LIST_OF(RECORD("'id': 'text', 'n': 'u8', 'old': 'u8', 'cut': 'u8'")),
        LIST_OF(RECORD("'count': 'i32', 'fresh': {'type': 'u8', 'default': 7}, 'id': 'text'")),
        "{'fields': {'T.v.n': 'count', 'T.v.cut': null}}");
    assert_same_text(lab_messages(SEVERITY_NOTE),
                     "renamed field T.v.n to count\nchanged field T.v.count from u8 to i32\n"
                     "dropped field T.v.old\ndropped field T.v.cut\n");
    ck_assert_uint_eq(lab.report.warnings, 1);
    assert_contains(lab_messages(SEVERITY_WARNING), "T.v.old");
    becomes("[{'id': 'a', 'n': 2}]", "[{'count':2,'fresh':7,'id':'a'}]");
}
END_TEST

START_TEST(a_renamed_field_wins_over_an_old_one_of_its_new_name) {
    change_with(RECORD("'hp': 'u8', 'cur': 'u8'"), RECORD("'hp': 'u8'"),
                "{'fields': {'T.v.cur': 'hp'}}");
    ck_assert(plan->within[0]->numbers[0] == NOT_FOUND && plan->within[0]->numbers[1] == 0 &&
              !plan->verbatim);
    assert_contains(lab_messages(SEVERITY_WARNING), "T.v.hp is dropped");
    becomes("{'hp': 1, 'cur': 2}", "{'hp':2}");
    ck_assert_str_eq(converted_edit("{'hp': 1}"), "{'T':{}}");
    ck_assert_str_eq(converted_edit("{'cur': 2}"), "{'T':{'v':{'hp':2}}}");
}
END_TEST

START_TEST(a_record_and_a_plain_field_do_not_convert) {
    change(RECORD("'a': 'u8', 'b': 'u8'"), "'u64'");
    refuses("{'a': 4}", "cannot convert T.v.a = 4 from record to u64");
    assert_contains(converted_edit("{'b': {'add': 1}}"), "cannot convert an edit");
    change("'u8'", RECORD("'a': 'u8'"));
    refuses("4", "from u8 to record");
    change("'u8'", RECORD(""));
    ck_assert(plan->numbers[0] == NOT_FOUND && lab.report.warnings == 1);
}
END_TEST

START_TEST(only_the_same_bytes_with_the_same_meaning_are_verbatim) {
#define MIXED RECORD("'e': " ENUM("'a', 'b'") ", 'l': " LIST_OF("'text'") ", 'w': 'entity'")
    change(MIXED, MIXED);
    ck_assert(plan->verbatim);
    ck_assert_str_eq(lab_messages(SEVERITY_NOTE), "");
    change("'proto'", "'proto'");
    ck_assert(!plan->verbatim);
    change(RECORD("'a': 'u8', 'b': 'u8'"), RECORD("'b': 'u8', 'a': 'u8'"));
    ck_assert(!plan->verbatim);
    becomes("{'a': 1, 'b': 2}", "{'b':2,'a':1}");
}
END_TEST

START_TEST(what_the_game_left_wild_is_refused) {
    static const char *const cases[][2] = {{LIST_OF("'u8'"), LIST_OF("'u16'")},
                                           {ENUM("'a'"), "'text'"},
                                           {"'text'", ENUM("'a'")},
                                           {"'bool'", "'u8'"},
                                           {"'proto'", "'proto'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        change(cases[i][0], cases[i][1]);
        assert_contains(converted_value(&(uint64_t){UINT64_MAX}), "the game wrote a bad");
    }
}
END_TEST

START_TEST(a_relative_edit_stays_relative_or_is_refused) {
    change("'u8'", "'f64'");
    ck_assert_str_eq(converted_edit("{'scale': 1.5}"), "{'T':{'v':{'scale':1.5}}}");
    change("'u8'", LIST_OF("'u8'"));
    ck_assert_str_eq(converted_edit("3"), "{'T':{'v':[3]}}");
    assert_contains(converted_edit("{'add': 1}"), "orc: T.v: cannot convert an edit");
    change(LIST_OF("'u8'"), ARRAY_OF("'u64'", 2));
    ck_assert_str_eq(converted_edit("[1, 2]"), "{'T':{'v':[1,2]}}");
    assert_contains(converted_edit("{'append': [1, 2]}"), "need a list");
    change(LIST_OF(RECORD("'a': 'u8'")), LIST_OF(RECORD("'a': 'u8', 'append': 'u8'")));
    assert_contains(converted_edit("{'append': {'a': 1}}"), "now names a field");
}
END_TEST

START_TEST(a_splice_stops_removing_what_no_longer_exists) {
    change(LIST_OF(ENUM("'a', 'b', 'c'")), LIST_OF(ENUM("'c', 'a'")));
    ck_assert_str_eq(converted_edit("{'remove': ['b', 'a'], 'append': 'c'}"),
                     "{'T':{'v':{'remove':['a'],'append':['c']}}}");
    assert_contains(converted_edit("{'append': 'b'}"), "'b' is not one");
    change(LIST_OF(RECORD("'p': 'proto'")), LIST_OF(RECORD("'p': 'proto'")));
    ck_assert_str_eq(converted_edit("{'remove': [{'p': 'orc'}, {'p': 'ammo'}]}"),
                     "{'T':{'v':{'remove':[{'p':'arrow'}]}}}");
}
END_TEST

START_TEST(a_kept_component_outlives_its_old_schema) {
    lab_declare_field(LIST_OF(RECORD("'e': " ENUM(
        "'a', 'b'") ", 'p': {'type': 'proto', 'of': 'ammo'},"
                    "'n': {'type': 'u8', 'default': 2, 'min': 1, 'max': 3, 'doc': 'n'}")));
    for (size_t n = 1;; n++) {
        lab_declare(&lab.schemas[1], "{}");
        forget_plans();
        counter_fail_at(&lab.memory, n);
        const type *kept =
            convert_keep_type(&plans, lab.schemas[0].components.at[1].type, &lab.schemas[1]);
        uint32_t number = kept ? schema_add_component(&lab.schemas[1], &lab.report, "T", kept,
                                                      POLICY_INHERIT, NOWHERE)
                               : NOT_FOUND;
        bool failed = counter_disarm(&lab.memory);
        ck_assert_uint_eq(number, failed ? NOT_FOUND : 1);
        if (!failed) break;
    }
    schema_free(&lab.schemas[0]);
    lab.schemas[0] = lab.schemas[1];
    lab.schemas[1] = (schema){0};
    ck_assert_str_eq(lab_read("{'e': 'b', 'p': 'orc'}"), "[{'e':'b','p':'orc','n':2}]");
    ck_assert(!value_in_bounds(&conv->from, lab_type(), lab.value, "T.v", &lab.message));
    assert_contains(lab.message.text, "a descendant of \"ammo\"");
}
END_TEST

START_TEST(any_failed_allocation_fails_the_conversion) {
    change(LIST_OF(ENUM("'a', 'b'")), LIST_OF(LIST_OF("'text'")));
    lab_read("['a', 'b']");
    for (size_t n = 1;; n++) {
        lab_forget();
        value_mark(conv->to.interner, lab_type(), lab.value);
        interner_sweep(conv->to.interner);
        counter_fail_at(&lab.memory, n);
        uint64_t value[1];
        plan = plan_component();
        bool ok = plan && convert_all(lab.value, value) && !lab.heap.failed;
        ck_assert(ok != counter_disarm(&lab.memory) && lab.report.errors == 0);
        if (ok) break;
    }
    becomes("['a', 'b']", "[['a'],['b']]");
}
END_TEST

SUITE("convert", setup, teardown, a_number_converts_only_if_nothing_is_lost,
      an_enum_value_that_is_gone_refuses_only_where_it_is_met,
      arrays_and_lists_convert_element_by_element,
      records_in_lists_match_by_name_and_take_new_defaults,
      a_renamed_field_wins_over_an_old_one_of_its_new_name,
      a_record_and_a_plain_field_do_not_convert,
      only_the_same_bytes_with_the_same_meaning_are_verbatim, what_the_game_left_wild_is_refused,
      a_relative_edit_stays_relative_or_is_refused, a_splice_stops_removing_what_no_longer_exists,
      a_kept_component_outlives_its_old_schema, any_failed_allocation_fails_the_conversion)
