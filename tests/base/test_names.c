#include "base/arena.h"
#include "base/fixture.h"
#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

static names set;
static arena strings;

static void teardown(void) {
    names_free(&test_heap, &set);
    arena_free(&test_heap, &strings);
    fixture_teardown();
}

static void add(const char *name) {
    const char *copy = arena_string(&test_heap, &strings, name);
    if (!copy || !names_add(&test_heap, &set, copy)) ck_abort_msg("cannot add %s", name);
}

/* Enough names that the set has a table. */
static void add_filler(void) {
    for (int i = 0; i < 20; i++) add((const char[]){'#', (char)('a' + i), '\0'});
}

static void random_name(char name[10], const char *alphabet, uint32_t longest) {
    uint32_t length = random_below(longest + 1);
    for (uint32_t i = 0; i < length; i++)
        name[i] = alphabet[random_below((uint32_t)strlen(alphabet))];
    name[length] = '\0';
}

START_TEST(the_table_agrees_with_a_plain_search_through_adds_pops_and_failures) {
    for (int step = 0; step < 6000; step++) {
        char name[10];
        random_name(name, "aAbBc ", 5);
        names list = {.at = set.at, .count = set.count};
        ck_assert_uint_eq(names_find(&set, name), names_find(&list, name));
        ck_assert_uint_eq(names_find_loosely(&set, name), names_find_loosely(&list, name));

        if (set.count && random_below(5) == 0) {
            names_remove(&set, set.count - 1);
        } else if (names_find(&set, name) == NOT_FOUND) {
            const char *copy = arena_string(&test_heap, &strings, name);
            fail_allocation(1 + random_below(3));
            bool added = names_add(&test_heap, &set, copy);
            ck_assert(added != counter_disarm(&memory));
            ck_assert_uint_eq(names_find(&set, name), added ? list.count : NOT_FOUND);
        }
    }
    ck_assert_uint_gt(set.count, 100);
}
END_TEST

START_TEST(skipped_numbers_are_unused_until_given) {
    ck_assert(names_put(&test_heap, &set, 3, "orc"));
    ck_assert_uint_eq(names_find_loosely(&set, "ORC"), 3);
    ck_assert(names_put(&test_heap, &set, 500, "bat") && names_put(&test_heap, &set, 1, "imp"));
    ck_assert(set.count == 501 && !set.at[0] && !set.at[499]);
    ck_assert_uint_eq(names_find(&set, "imp"), 1);
    ck_assert_pstr_eq(names_suggest(&set, "ocr", NULL), "orc");

    uint32_t order[501];
    ck_assert_uint_eq(names_sort(&set, order), 3);
    ck_assert(order[0] == 500 && order[1] == 1 && order[2] == 3);
}
END_TEST

START_TEST(case_and_surrounding_spaces_are_forgiven) {
    static const char *const pairs[][2] = {{"Health", " hEALTH\t"},  {"épée_ÿþ", "ÉPÉE_ŸÞ"},
                                           {"ŁÓDŹ_ŒŠĞ", "łódź_œšğ"}, {"δράκος", "ΔΡΆΚΟΣ"},
                                           {"Ёжик_ґї", "ёЖИК_ҐЇ"},   {"bad\xff", "BAD\xff"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) add(pairs[i][0]);
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < COUNT_OF(pairs); i++) {
            ck_assert_uint_eq(names_find(&set, pairs[i][1]), NOT_FOUND);
            ck_assert_uint_eq(names_find_loosely(&set, pairs[i][1]), i);
        }
        ck_assert_uint_eq(names_find_loosely(&set, "He alth"), NOT_FOUND);
        ck_assert_uint_eq(names_find_loosely(&set, "bad\xfe"), NOT_FOUND);
        if (round == 0) add_filler();
    }
    ck_assert(!spelling_alike("×", "÷") && !spelling_alike("é", "e"));
}
END_TEST

START_TEST(a_long_name_is_found_but_never_suggested) {
    char name[1000] = "";
    add_filler();
    add(memset(name, 'x', sizeof name - 1));
    ck_assert_uint_eq(names_find_loosely(&set, memset(name, 'X', sizeof name - 1)), 20);
    name[998] = 'y';
    ck_assert_uint_eq(names_find_loosely(&set, name), NOT_FOUND);
    ck_assert_ptr_null(names_suggest(&set, name, NULL));
}
END_TEST

START_TEST(names_that_differ_only_in_case_stay_distinct_and_do_not_crowd_the_table) {
    enum { LETTERS = 16 };
    for (uint32_t bits = 0; bits < 1U << LETTERS; bits++) {
        char name[LETTERS + 1] = "";
        for (int i = 0; i < LETTERS; i++) name[i] = bits >> i & 1 ? 'a' : 'A';
        add(name);
    }
    uint32_t found = 0;
    for (uint32_t i = 0; i < set.count; i++) found += names_find(&set, set.at[i]) == i;
    ck_assert_uint_eq(found, set.count);
    ck_assert_uint_le(set.table_used, set.count + 2);
    ck_assert_uint_eq(names_find_loosely(&set, " aaaaaaaaaaaaaaaa"), NOT_FOUND);
}
END_TEST

START_TEST(a_slip_gets_a_suggestion_and_another_word_gets_none) {
    const char *list[] = {"min",     "max",    "hp",    "x",   "big_cat",
                          "big_bat", "Health", "зелье", "orc", "potion_healing"};
    names known = {.at = list, .count = COUNT_OF(list)};
    static const char *const cases[][2] = {{"mxa", "max"},
                                           {"big_bta", "big_bat"},
                                           {"helth", "Health"},
                                           {"ph", "hp"},
                                           {"X", "x"},
                                           {"зелеь", "зелье"},
                                           {"mix", "max"},
                                           {"big_rat", "big_bat"},
                                           {"potoin_heeling", "potion_healing"},
                                           {"y", NULL},
                                           {"mana", NULL},
                                           {"potion_poison", NULL},
                                           {"ogre", NULL},
                                           {"", NULL},
                                           {"orc", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_pstr_eq(names_suggest(&known, cases[i][0], NULL), cases[i][1]);
}
END_TEST

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* The textbook's whole table. */
static uint32_t damerau(const char *a, const char *b) {
    uint32_t table[10][10] = {{0}};
    for (uint32_t i = 0; i <= strlen(a); i++) {
        for (uint32_t j = 0; j <= strlen(b); j++) {
            uint32_t best = i + j;
            if (i && j) {
                best = smaller(table[i - 1][j], table[i][j - 1]) + 1;
                best = smaller(best, table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[strlen(a)][strlen(b)];
}

START_TEST(slips_are_damerau_distances) {
    for (int trial = 0; trial < 10000; trial++) {
        char parts[2][10];
        spelling spelt[2];
        for (int i = 0; i < 2; i++) {
            char name[32];
            random_name(parts[i], "abc", 7);
            snprintf(name, sizeof name, "%s0123456789", parts[i]);
            spelling_of(name, &spelt[i]);
        }
        uint32_t most = random_below(SPELLING_MAX_SLIPS + 1);
        uint32_t distance = damerau(parts[0], parts[1]);
        ck_assert_uint_eq(spelling_slips(&spelt[0], &spelt[1], most),
                          distance > most ? SPELLING_FAR : distance);
    }
}
END_TEST

START_TEST(sorting_gives_strcmp_order_without_allocating) {
    uint32_t order[200];
    ck_assert_uint_eq(names_sort(&set, order), 0);
    while (set.count < COUNT_OF(order)) {
        char name[10];
        random_name(name, "abZ\xc3", 6);
        if (names_find(&set, name) == NOT_FOUND) add(name);
        size_t before = memory.allocations;
        ck_assert_uint_eq(names_sort(&set, order), set.count);
        ck_assert_uint_eq(memory.allocations, before);
        for (uint32_t i = 1; i < set.count; i++)
            ck_assert_str_lt(set.at[order[i - 1]], set.at[order[i]]);
    }
}
END_TEST

SUITE("names", fixture_setup, teardown,
      the_table_agrees_with_a_plain_search_through_adds_pops_and_failures,
      skipped_numbers_are_unused_until_given, case_and_surrounding_spaces_are_forgiven,
      a_long_name_is_found_but_never_suggested,
      names_that_differ_only_in_case_stay_distinct_and_do_not_crowd_the_table,
      a_slip_gets_a_suggestion_and_another_word_gets_none, slips_are_damerau_distances,
      sorting_gives_strcmp_order_without_allocating)
