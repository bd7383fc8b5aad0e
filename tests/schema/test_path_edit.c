#include "schema/lab.h"
#include "schema/path.h"

#include <stdlib.h>

#define parses(path, value, result) ck_assert_str_eq(parsed(path, value), result)
#define refuses(path, value, message)                  \
    do {                                               \
        assert_contains(parsed(path, value), message); \
        ck_assert_uint_gt(lab.report.errors, 0);       \
    } while (0)

static path_cursor found;

static void setup(void) {
    lab_setup();
    lab_declare(&lab.schemas[0],
                "{'Health': {'fields': {'hp': 'i32', 'max': 'i32'}}, 'T': {'fields': {"
                "'mood': {'type': 'enum', 'values': ['hunting', '1', 'null']}, 'proto': 'proto',"
                "'who': 'entity', 'real': 'f64', 'on': 'bool', 'any': 'json',"
                "'tags': {'type': 'list', 'of': 'text'},"
                "'dice': {'type': 'record', 'fields': {'count': 'u8', 'sides': 'u8'}}}}}");
    lab.reading.json = NULL;
}

static bool parse(const char *path, const char *value) {
    lab.reading.status = KIN_ERR_NOT_FOUND;
    if (!path_begin(&lab.reading.context, &lab.reading, path, &found)) return false;
    lab.reading.status = KIN_ERR_VALUE;
    return path_read_edit(&lab.reading, found, value, &lab.edits);
}

static const char *parsed(const char *path, const char *value) {
    lab_forget();
    lab.edits.count = 0;
    bool ok = parse(path, value);
    ck_assert(ok == report_ok(&lab.report) && ok == (lab.edits.count > 0));
    return ok ? lab_write_edits(&lab.reading.context, &lab.edits, false)
              : lab_messages(SEVERITY_ERROR);
}

START_TEST(a_value_is_json_as_in_a_data_file) {
    parses("Health.max", "3", "{'Health':{'max':3}}");
    ck_assert(found.component == 1 && *found.rest && lab.edits.at[1].key == 1);
    parses("Health.hp", "{\"add\": -2}", "{'Health':{'hp':{'add':-2}}}");
    parses("Health", "{\"max\": 5,}", "{'Health':{'max':5}}");
    ck_assert(!*found.rest);
    parses("Health", "null", "{'Health':null}");
    parses("T.dice", "{\"sides\": 6}", "{'T':{'dice':{'sides':6}}}");
    parses("T.dice.sides", "6", "{'T':{'dice':{'sides':6}}}");
    parses("T.tags", "{\"append\": \"a\"}", "{'T':{'tags':{'append':['a']}}}");
    parses("T.proto", "null", "{'T':{'proto':null}}");
    parses("T.on", "true", "{'T':{'on':true}}");
    parses("T.any", "[1, 2]", "{'T':{'any':[1,2]}}");
}
END_TEST

START_TEST(words_need_no_quotes) {
    parses("T.mood", "hunting", "{'T':{'mood':'hunting'}}");
    parses("T.mood", "1", "{'T':{'mood':'1'}}");
    parses("T.mood", "null", "{'T':{'mood':'null'}}");
    parses("T.proto", "42", "{'T':{'proto':'42'}}");
    parses("T.who", "@17", "{'T':{'who':'@17'}}");
    parses("T.real", "NaN", "{'T':{'real':'NaN'}}");
    parses("T.tags", "angry", "{'T':{'tags':['angry']}}");
    parses("T.tags", "12", "{'T':{'tags':['12']}}");
    parses("T.any", "word", "{'T':{'any':'word'}}");
}
END_TEST

START_TEST(a_text_field_takes_all_but_a_json_string_as_it_stands) {
    parses("Name.text", "123", "{'Name':{'text':'123','plural':''}}");
    parses("Name.plural", "\"a\\u0062\"", "{'Name':{'plural':'ab'}}");
    parses("Name.plural", "null", "{'Name':{'plural':'null'}}");
    parses("Name.plural", "[1, 2]", "{'Name':{'plural':'[1, 2]'}}");
    parses("Name.plural", "{cursed", "{'Name':{'plural':'{cursed'}}");
    parses("Name.plural", " \"a\" b\n", "{'Name':{'plural':' \\'a\\' b\\n'}}");
    parses("Name.plural", "", "{'Name':{'plural':''}}");
}
END_TEST

START_TEST(a_bad_value_is_refused_with_no_position) {
    parses(
        "Health.hp", "lots",
        "error: Health.hp: wanted an integer from -2147483648 to 2147483647 (i32), found 'lots'\n");
    refuses("T.tags", "[\"a\", b]", "error: T.tags: not valid JSON: ");
    refuses("T.any", " {\"a\": ", "error: T.any: not valid JSON: ");
    refuses("T.tags", "null", "an empty list is []");
    refuses("Health", "3", "wanted an object such as {'hp': ...}");
    refuses("Health", "{\"hp\": 1, \"mxa\": 2}", "did you mean 'max'?");
    refuses("Name.text", NULL, "found NULL");
    refuses("Name.text", "\xff", "not valid UTF-8");
}
END_TEST

START_TEST(a_path_is_forgiven_as_in_data_or_else_not_found) {
    parses("t.DICE. sides", "6", "{'T':{'dice':{'sides':6}}}");
    ck_assert_uint_eq(lab.report.warnings, 3);
    char *endless = lab_repeat("Health.", "x", 5000, "");
    const char *const cases[][2] = {
        {"Helth.hp", "did you mean 'Health'?"},
        {"Health.mxa", "Health has no field 'mxa'; did you mean 'max'?"},
        {"Health.hp.x", "Health.hp has no field 'x'"},
        {"Health.", "Health has no field ''"},
        {"", "unknown component"},
        {endless, "Health has no field"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        refuses(cases[i][0], "1", cases[i][1]);
        ck_assert_int_eq(lab.report.status, KIN_ERR_NOT_FOUND);
    }
    free(endless);
}
END_TEST

START_TEST(any_failed_allocation_leaves_no_edit) {
    static const char *const cases[][2] = {{"Name.text", "plain words"},
                                           {"Name.text", "\"quoted\""},
                                           {"T", "{\"any\": [1], \"tags\": {\"append\": \"a\"}}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t n = 1;; n++) {
            lab_forget();
            interner_sweep(lab.reading.context.interner);
            vec_free(&lab.heap, &lab.edits);
            counter_fail_at(&lab.memory, n);
            bool ok = parse(cases[i][0], cases[i][1]);
            ck_assert(ok != counter_disarm(&lab.memory));
            if (ok) break;
            ck_assert(lab.heap.failed && lab.report.errors == 0 && lab.edits.count == 0);
        }
    }
}
END_TEST

SUITE("path_edit", setup, lab_teardown, a_value_is_json_as_in_a_data_file, words_need_no_quotes,
      a_text_field_takes_all_but_a_json_string_as_it_stands,
      a_bad_value_is_refused_with_no_position, a_path_is_forgiven_as_in_data_or_else_not_found,
      any_failed_allocation_leaves_no_edit)
