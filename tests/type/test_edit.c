#include "schema/lab.h"

#include <stdlib.h>

#define VALUES (&lab.reading.context)
#define TEXTS "{'type': 'list', 'of': 'text'}"

#define turns(start, change, result) ck_assert_str_eq(edited(start, change), result)
#define fails(start, change, message) assert_contains(edited(start, change), message)

static enum outcome { EDIT_DONE, EDIT_WARNED, EDIT_FAILED } outcome;

static void hear(void *user, severity severity, const edit *edit, const char *text) {
    (void)user, (void)edit;
    if (severity == SEVERITY_WARNING) outcome = EDIT_WARNED;
    snprintf(lab.message.text, sizeof lab.message.text, "%s", text);
}

/* Applies an edit of T.v, and leaves any complaint in `lab.message`. */
static enum outcome apply(const edit *change, void *value) {
    outcome = EDIT_DONE;
    return edit_apply(&(editor){VALUES, .complain = hear}, change, lab_type(), TRAIL_START("T.v"),
                      value)
               ? outcome
               : EDIT_FAILED;
}

static const char *written_edits(void) {
    return lab.report.errors ? lab_messages(SEVERITY_ERROR)
                             : lab_write_edits(VALUES, &lab.edits, true);
}

static const char *rewritten(const char *components) {
    lab_read_edits(components);
    return written_edits();
}

/* Applies a change to T.v, after a trip through JSON, which must not alter it. */
static const char *edited(const char *start, const char *change) {
    lab_read(start);
    ck_assert(report_ok(&lab.report));
    char *json = lab_repeat("{'T': {'v': ", change, 1, "}}");
    lab_read_edits(json);
    free(json);
    if (lab.report.errors) return written_edits();

    edit first = lab.edits.at[1];
    json = lab_repeat(written_edits(), "", 0, "");
    assert_same_text(rewritten(json), json);
    free(json);
    ck_assert_uint_eq(lab.edits.at[1].operand.small, first.operand.small);

    uint64_t before = lab.value[0];
    outcome = apply(&lab.edits.at[1], lab.value);
    if (outcome != EDIT_FAILED) return lab_write(VALUES, lab_type(), lab.value);
    ck_assert_uint_eq(lab.value[0], before);
    return lab.message.text;
}

static void declare_game(void) {
    lab_declare(
        &lab.schemas[0],
        "{'Attack': {'fields': {'bonus': 'i32', 'dice': {'type': 'record', 'fields': "
        "{'count': 'u8', 'sides': 'u8'}}, 'verbs': {'type': 'array', 'of': 'text', 'size': 3},"
        "'tags': " TEXTS "}}, 'Flying': {}}");
}

START_TEST(an_integer_is_scaled_first_and_rounded_once_away_from_zero) {
    lab_declare_field("'i32'");
    turns("10", "{'add': 1, 'scale': 2.5}", "26");
    turns("5", "{'scale': 0.5}", "3");
    turns("-5", "{'scale': 0.5}", "-3");
    turns("1", "{'scale': 0.4, 'add': 0.4}", "1");
    turns("0", "{'add': 0.49999999999999994}", "0");
    turns("7", "{'scale': 1}", "7");
    turns("7", "{'add': '-9'}", "-2");
}
END_TEST

START_TEST(whole_additions_are_exact_over_64_bits) {
    lab_declare_field("'i64'");
    turns("9007199254740993", "{'add': 2}", "'9007199254740995'");
    turns("9007199254740993", "{'scale': 1, 'add': 0}", "'9007199254740993'");
    turns("9007199254740993", "{'add': 2.00000000000000000001}", "'9007199254740995'");
    turns("9223372036854775807", "{'add': -18446744073709551615}", "'-9223372036854775808'");
    fails("9223372036854775807", "{'add': 1}", "into 9223372036854775808");
    lab_declare_field("'u64'");
    turns("0", "{'add': 18446744073709551615}", "'18446744073709551615'");
    fails("2", "{'add': 18446744073709551615}", "(u64)");
    fails("0", "{'add': 18446744073709551616}", "(u64)");
}
END_TEST

START_TEST(a_result_must_fit_its_type) {
    lab_declare_field("'u8'");
    turns("200", "{'scale': 2}",
          "T.v: wanted an integer from 0 to 255 (u8), but the edit turns 200 into 400");
    fails("0", "{'add': -1}", "into -1");
    fails("2", "{'scale': 1e308}", "into Infinity");
    turns("0", "{'add': -0.4}", "0");
    lab_declare_field("'f32'");
    fails("1e38", "{'scale': 10}", "(f32)");
    turns("'Infinity'", "{'add': 1}", "'Infinity'");
    lab_declare_field("'f64'");
    fails("1e308", "{'scale': 10}", "(f64)");
}
END_TEST

START_TEST(floats_are_adjusted_without_fusing_or_losing_a_sign) {
    lab_declare_field("'f64'");
    turns("0.1", "{'scale': 10, 'add': -1}", "0");
    turns("-0.0", "{'scale': 2}", "-0.0");
    turns("-0.0", "{'add': 0}", "0");
}
END_TEST

START_TEST(a_malformed_relative_edit_is_an_error) {
    lab_declare_field("'i32'");
    fails("0", "{}", "an object with 'scale' or 'add', found {}");
    fails("0", "{'scal': 2}", "did you mean 'scale'?");
    ck_assert_uint_eq(lab.report.errors, 1);
    fails("0", "{'add': 'NaN'}", "T.v.add: wanted a finite number");
    fails("0", "{'scale': 1e999}", "T.v.scale: wanted a finite number");
    lab_declare_field(TEXTS);
    fails("[]", "{}", "an object with 'remove' or 'append', found {}");
    fails("[]", "{'append': ['a', 1]}", "T.v.append[1]: wanted text");
    fails("[]", "{'remove': null}", "found null");
}
END_TEST

START_TEST(a_splice_removes_every_equal_element_and_then_appends) {
    lab_declare_field(TEXTS);
    turns("['a','b','a','c']", "{'append': ['a','d'], 'remove': ['a','a']}", "['b','c','a','d']");
    ck_assert_int_eq(outcome, EDIT_DONE);
    turns("['a']", "{'remove': 'a'}", "[]");
    turns("[]", "{'remove': []}", "[]");
    turns("['a','b']", "{'remove': ['x','a','y','x']}", "['b']");
    ck_assert_int_eq(outcome, EDIT_WARNED);
    ck_assert_str_eq(lab.message.text,
                     "T.v: cannot remove \"x\", \"y\", which are not in the list");
}
END_TEST

START_TEST(an_object_is_an_element_unless_it_can_only_be_a_splice) {
    lab_declare_field("{'type': 'list', 'of': {'type': 'record', 'fields': {'append': 'u8'}}}");
    turns("[{'append': 1}]", "{'append': 2}", "[{'append':2}]");
    turns("[{'append': 1}]", "{'remove': {'append': 1}}", "[]");
    turns("[{'append': 1}]", "{'remove': []}", "[{'append':1}]");
    lab_declare_field("{'type': 'list', 'of': 'json'}");
    turns("[1]", "{'append': {'a': 2}}", "[1,{'a':2}]");
    turns("[1]", "{'append': 1, 'a': 2}", "[{'append':1,'a':2}]");
}
END_TEST

START_TEST(long_lists_are_spliced_up_to_the_limit) {
    enum { COUNT = KIN_MAX_LIST / 4 };
    uint32_t *numbers = calloc(KIN_MAX_LIST, sizeof *numbers);
    ck_assert_ptr_nonnull(numbers);
    for (uint32_t i = 0; i < KIN_MAX_LIST; i++) numbers[i] = i;
    kin_list list = intern_list(VALUES->interner, numbers, COUNT, sizeof *numbers);
    kin_list most = intern_list(VALUES->interner, numbers + 1, COUNT + 999, sizeof *numbers);
    kin_list full = intern_list(VALUES->interner, numbers, KIN_MAX_LIST, sizeof *numbers);
    free(numbers);

    lab_declare_field("{'type': 'list', 'of': 'u32'}");
    edit change = {.operand.splice.remove = most, .op = EDIT_SPLICE};
    ck_assert_int_eq(apply(&change, &list), EDIT_WARNED);
    assert_contains(lab.message.text, " more, which are not in the list");
    change = (edit){.operand.splice.append = full, .op = EDIT_SPLICE};
    ck_assert_int_eq(apply(&change, &list), EDIT_FAILED);
    assert_contains(lab.message.text, "at most 1048576 elements, but the edit makes 1048577");
    ck_assert_str_eq(lab_write(VALUES, lab_type(), &list), "[0]");

    list.bits = UINT32_MAX;
    ck_assert_int_eq(apply(&change, &list), EDIT_FAILED);
    assert_contains(lab.message.text, "stale or forged");
}
END_TEST

START_TEST(a_splice_without_memory_changes_nothing) {
    lab_declare_field("{'type': 'list', 'of': 'u64'}");
    char *json = lab_repeat("{'T': {'v': {'append': 3, 'remove': [", "1,", 50, "1]}}}");
    char *start = lab_repeat("[", "1,2,", 50, "1]");
    lab_read(start);
    lab_read_edits(json);
    free(json);
    free(start);
    uint64_t before = lab.value[0];
    for (size_t n = 1;; n++) {
        lab_forget();
        counter_fail_at(&lab.memory, n);
        outcome = apply(&lab.edits.at[1], lab.value);
        if (!counter_disarm(&lab.memory)) break;
        ck_assert(outcome == EDIT_FAILED && lab.value[0] == before);
    }
    ck_assert_uint_eq(value_children(VALUES->interner, lab_type(), lab.value).rows, 51);
}
END_TEST

START_TEST(changes_are_written_in_the_order_of_the_fields) {
    declare_game();
    ck_assert_str_eq(
        rewritten("{'Flying': null, 'Attack': {'verbs': ['a','b','c'],\n"
                  "'dice': {'sides': {'add': 2}}, 'bonus': 1}}"),
        "{'Flying':null,'Attack':{'bonus':1,'dice':{'sides':{'add':2}},'verbs':['a','b','c']}}");
    ck_assert_uint_eq(lab.edits.at[1].at.line, 1);
    ck_assert_uint_eq(lab.edits.at[3].at.line, 2);

    lab_read_edits("{'Flying': {}, 'Attack': {'dice': {}}}");
    lab.edits.at[1].resets = true;
    ck_assert_str_eq(written_edits(), "{'reset':['Attack'],'Flying':{},'Attack':{}}");
    ck_assert_str_eq(lab_write_edits(VALUES, &lab.edits, false), "{'Flying':{},'Attack':{}}");
}
END_TEST

START_TEST(a_layer_ends_before_a_repeated_component) {
    declare_game();
    lab_read_edits("{'Attack': {'bonus': 1}, 'Flying': {}, 'Attack': null}");
    ck_assert_uint_eq(groups_batch_length(lab.edits.at, lab.edits.count), 3);
    ck_assert_uint_eq(groups_batch_length(lab.edits.at + 2, 2), 2);
}
END_TEST

START_TEST(a_component_given_as_true_is_told_how_to_be_added) {
    declare_game();
    assert_contains(rewritten("{'Flying': true}"),
                    "Flying: wanted {} to add the component or null to remove it, found true");
    ck_assert(lab.edits.count == 1 && lab.edits.at[0].op == EDIT_MERGE);
    assert_contains(rewritten("{'Attack': 3}"), "Attack: wanted an object such as {'bonus': ...}");
    assert_contains(rewritten("{'Attack': {'dice': null}}"), "Attack.dice: wanted an object");
}
END_TEST

START_TEST(a_new_name_clears_the_plural_unless_it_gives_one) {
    declare_game();
    ck_assert_str_eq(rewritten("{'Name': {'text': 'a'}}"), "{'Name':{'text':'a','plural':''}}");
    ck_assert_str_eq(rewritten("{'Name': {'plural': 'b', 'text': 'a'}}"),
                     "{'Name':{'text':'a','plural':'b'}}");
    ck_assert_str_eq(rewritten("{'Name': {'description': 'c'}}"), "{'Name':{'description':'c'}}");

    kin_text a = intern_text(VALUES->interner, "a", 1), b = intern_text(VALUES->interner, "b", 1);
    lab.edits.count = 0;
    ck_assert(group_between(VALUES, 0, (kin_text[]){a, a, a}, (kin_text[]){b, a, a}, &lab.edits));
    ck_assert_str_eq(written_edits(), "{'Name':{'text':'b','plural':''}}");
}
END_TEST

START_TEST(only_leaves_that_differ_become_edits) {
    declare_game();
    const type *attack = lab.schemas[0].components.at[1].type;
    const json_node *node = lab_parse("{'dice': {'sides': 6}, 'verbs': ['a', '', '']}");
    ck_assert(value_read(&lab.reading, node, attack, "Attack", lab.value));
    ck_assert(group_between(VALUES, 1, attack->initial, lab.value, &lab.edits));
    ck_assert_str_eq(written_edits(), "{'Attack':{'dice':{'sides':6},'verbs':['a','','']}}");

    uint64_t rebuilt[4] = {0};
    ck_assert(group_apply(&(editor){.context = VALUES}, lab.edits.at, rebuilt));
    ck_assert(value_equal(VALUES->interner, attack, rebuilt, lab.value));
}
END_TEST

START_TEST(marked_edits_outlast_a_sweep) {
    static const char json[] = "{'Name':{'description':'d'},'Attack':{'bonus':{'scale':2},"
                               "'verbs':['a','b','c'],'tags':{'remove':['x'],'append':['y']}}}";
    declare_game();
    lab_read_edits(json);
    groups_mark(VALUES->interner, VALUES->schema, &lab.edits);
    interner_sweep(VALUES->interner);
    ck_assert_str_eq(written_edits(), json);
}
END_TEST

SUITE("edit", lab_setup, lab_teardown, an_integer_is_scaled_first_and_rounded_once_away_from_zero,
      whole_additions_are_exact_over_64_bits, a_result_must_fit_its_type,
      floats_are_adjusted_without_fusing_or_losing_a_sign, a_malformed_relative_edit_is_an_error,
      a_splice_removes_every_equal_element_and_then_appends,
      an_object_is_an_element_unless_it_can_only_be_a_splice,
      long_lists_are_spliced_up_to_the_limit, a_splice_without_memory_changes_nothing,
      changes_are_written_in_the_order_of_the_fields, a_layer_ends_before_a_repeated_component,
      a_component_given_as_true_is_told_how_to_be_added,
      a_new_name_clears_the_plural_unless_it_gives_one, only_leaves_that_differ_become_edits,
      marked_edits_outlast_a_sweep)
