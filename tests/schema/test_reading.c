#include "schema/desk.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static const char *key_list[] = {"parent", "kind"};
static const char *more_list[] = {"Health", "Parent", "Brain"};
static const names keys = {.at = key_list, .count = 2}, more = {.at = more_list, .count = 3};

/* The names that the members resolve to, each followed by a space. */
static const char *visit(const char *object) {
    static char visited[100];
    size_t size = 0;
    visited[0] = '\0';
    for (members m = members_of(&desk.reading, desk_parse(object), "orc", &keys, &more);
         members_next(&m);)
        size += (size_t)snprintf(visited + size, sizeof visited - size, "%s ",
                                 (m.from_more ? &more : &keys)->at[m.number]);
    return visited;
}

START_TEST(members_come_in_any_order_without_comments) {
    ck_assert_str_eq(visit("{'Brain':1,'//':1,'kind':1,'$x':1,'//':2,'Health':1,'parent':1}"),
                     "Brain kind Health parent ");
    assert_same_text(desk_messages(), "");
}
END_TEST

START_TEST(an_exact_key_wins_over_a_near_one_in_either_set) {
    ck_assert_str_eq(visit("{'Parent':1,'parent':1}"), "Parent parent ");
    assert_same_text(desk_messages(), "");
    ck_assert_str_eq(visit("{'PARENT':1}"), "");
    assert_contains(desk_messages(), "error: orc has no key 'PARENT'");
}
END_TEST

START_TEST(near_keys_warn_and_others_are_reported_and_skipped) {
    ck_assert_str_eq(visit("{' health':1,'Health':2,'Brian':3,'kind':4}"), "Health kind ");
    assert_same_text(desk_messages(),
                     "t.json:1:14: error: orc: duplicate key 'Health'\n"
                     "t.json:1:25: error: orc has no key 'Brian'; did you mean 'Brain'?\n"
                     "t.json:1:2: warning: orc: taking key ' health' as 'Health'\n");
}
END_TEST

START_TEST(duplicates_are_found_among_the_most_keys_there_can_be) {
    static char texts[KIN_MAX_FIELDS][16];
    const char *list[KIN_MAX_FIELDS];
    for (int i = 0; i < KIN_MAX_FIELDS; i++) {
        snprintf(texts[i], sizeof texts[i], "k%d", i);
        list[i] = texts[i];
    }
    const names many = {.at = list, .count = KIN_MAX_FIELDS};
    const json_node *node = desk_parse("{'k1023':1,'k62':1,'k61':1,'k1023':1}");
    int count = 0;
    for (members m = members_of(&desk.reading, node, "x", &keys, &many); members_next(&m);) count++;
    ck_assert_int_eq(count, 3);
    assert_same_text(desk_messages(), "t.json:1:28: error: x: duplicate key 'k1023'\n");
}
END_TEST

START_TEST(what_is_no_object_has_no_members) {
    const json_node *found[2];
    ck_assert(!reading_keys(&desk.reading, desk_parse("[1]"), "orc", key_list, 2, found));
    ck_assert(!found[0] && !found[1]);
    assert_same_text(
        desk_messages(),
        "t.json:1:1: error: orc: wanted an object such as {'parent': ...}, found a list\n");
}
END_TEST

static bool integer(const char *text, int64_t *value) {
    return reading_integer(&desk.reading, desk_parse(text), "n", INT64_MIN, INT64_MAX, value);
}

START_TEST(integers_are_read_exactly_however_they_are_spelt) {
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"10.0", 10},
                {"1e1", 10},
                {"' 10 '", 10},
                {"-0", 0},
                {"9007199254740993", 9007199254740993},
                {"9223372036854775807", INT64_MAX},
                {"-9223372036854775808", INT64_MIN}};
    static const char *const bad[] = {
        "1.5", "9223372036854775808", "-9223372036854775809", "1e30", "'ten'", "''", "true",
        "null"};
    int64_t value;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        ck_assert_msg(integer(good[i].text, &value) && value == good[i].value, "%s", good[i].text);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!integer(bad[i], &value), "%s", bad[i]);
    ck_assert_uint_eq(desk.report.errors, COUNT_OF(bad));
}
END_TEST

START_TEST(a_message_has_the_subject_what_was_wanted_and_what_was_found) {
    int64_t value = 3;
    desk.reading.subject = "loot";
    ck_assert(!reading_integer(&desk.reading, desk_parse(" 7"), "weight", 1, 5, &value));
    ck_assert_int_eq(value, 3);
    ck_assert_int_eq(desk.report.status, KIN_ERR_DATA);
    assert_same_text(desk_messages(),
                     "t.json:1:2: error: loot: weight: wanted an integer from 1 to 5, found 7\n");
    desk.reading.unplaced = true;
    ck_assert_ptr_null(reading_string(&desk.reading, desk_parse("{}"), "label"));
    assert_same_text(desk_messages(),
                     "error: loot: label: wanted text in quotes, found an object\n");
}
END_TEST

START_TEST(a_long_value_is_quoted_in_part_and_cut_between_characters) {
    reading_unwanted(&desk.reading, desk_parse("'éééééééééééééééééééééééééééééééééééééééé'"), "x",
                     "y");
    assert_contains(desk_messages(), "éé...\n");
}
END_TEST

START_TEST(reals_are_finite) {
    double value;
    ck_assert(reading_real(&desk.reading, desk_parse("'.5'"), "x", &value));
    ck_assert_double_eq(value, 0.5);
    ck_assert(!reading_real(&desk.reading, desk_parse("1e999"), "x", &value));
    ck_assert(!reading_real(&desk.reading, desk_parse("'NaN'"), "x", &value));
}
END_TEST

START_TEST(bools_may_be_quoted_in_any_letter_case) {
    bool value = false;
    ck_assert(reading_bool(&desk.reading, desk_parse("'TRUE '"), "x", &value) && value);
    ck_assert(reading_bool(&desk.reading, desk_parse("'False'"), "x", &value) && !value);
    ck_assert(!reading_bool(&desk.reading, desk_parse("'truer'"), "x", &value));
    ck_assert(!reading_bool(&desk.reading, desk_parse("'tru'"), "x", &value));
    ck_assert(!reading_bool(&desk.reading, desk_parse("1"), "x", &value));
}
END_TEST

static int count_items(const char *text) {
    const json_node *list = desk_parse(text)->child;
    int count = 0;
    READING_EACH (item, list) count++;
    return count;
}

START_TEST(one_value_stands_for_a_list_and_null_for_none) {
    ck_assert_int_eq(count_items("{'a':[1,[2,3]],'b':0}"), 2);
    ck_assert_int_eq(count_items("{'a':{'x':1,'y':2},'b':0}"), 1);
    ck_assert_int_eq(count_items("{'a':null,'b':0}"), 0);
}
END_TEST

START_TEST(references_forgive_case_and_suggest_spellings) {
    ck_assert_uint_eq(reading_reference(&desk.reading, desk_parse("'BRAIN'"), &more, "part"), 2);
    ck_assert_uint_eq(reading_reference(&desk.reading, desk_parse("'Helth'"), &more, "part"),
                      NOT_FOUND);
    assert_same_text(desk_messages(),
                     "t.json:1:1: error: unknown part 'Helth'; did you mean 'Health'?\n"
                     "t.json:1:1: warning: taking part 'BRAIN' as 'Brain'\n");
}
END_TEST

START_TEST(ids_are_checked) {
    char longest[KIN_MAX_ID + 2] = {0};
    memset(longest, 'x', KIN_MAX_ID);
    ck_assert(reading_check_id(&desk.reading, NOWHERE, longest, "id"));
    ck_assert(reading_check_id(&desk.reading, NOWHERE, "/a.b @$é", "id"));
    longest[KIN_MAX_ID] = 'x';
    const char *const bad[] = {"", "@1", "$a", "//a", "\xff", longest};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert(!reading_check_id(&desk.reading, NOWHERE, bad[i], "id"));
    ck_assert_uint_eq(desk.report.errors, COUNT_OF(bad));
}
END_TEST

SUITE("reading", desk_setup, desk_teardown, members_come_in_any_order_without_comments,
      an_exact_key_wins_over_a_near_one_in_either_set,
      near_keys_warn_and_others_are_reported_and_skipped,
      duplicates_are_found_among_the_most_keys_there_can_be, what_is_no_object_has_no_members,
      integers_are_read_exactly_however_they_are_spelt,
      a_message_has_the_subject_what_was_wanted_and_what_was_found,
      a_long_value_is_quoted_in_part_and_cut_between_characters, reals_are_finite,
      bools_may_be_quoted_in_any_letter_case, one_value_stands_for_a_list_and_null_for_none,
      references_forgive_case_and_suggest_spellings, ids_are_checked)
