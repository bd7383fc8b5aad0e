/* Dice, amounts with units, and the ids of tables and levels. */
#include "type/typed.h"

#define DICE "'dice'"
#define MASS "'Mass'"

START_TEST(dice_are_printed_one_way) {
    static const char *const cases[][2] = {{"'2d6+1'", "'2d6+1'"},
                                           {"'d8'", "'1d8'"},
                                           {"7", "'7'"},
                                           {"'-3'", "'-3'"},
                                           {"'3D4 - 2'", "'3d4-2'"},
                                           {"'2d6+0'", "'2d6'"},
                                           {"'0d6+2'", "'2'"},
                                           {"'1000d1000000'", "'1000d1000000'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) reads(DICE, cases[i][0], cases[i][1]);
    reads(DICE, "{'add': 0}", "'0'");
    turns(DICE, "'2d6+1'", "{'add': -3}", "'2d6-2'");
}
END_TEST

START_TEST(what_is_not_dice_is_refused) {
    static const char *const wrong[] = {
        "''",     "'d'",       "'2d'",     "'2d0'",           "'-2d6'",
        "'2d6+'", "'2d6+1d4'", "'1001d6'", "'2d99999999999'", "1.5",
        "1e10",   "true",      "null",     "[1, 6]"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        says(DICE, NULL, wrong[i], "a.json:4:1: error: b: T.v: wanted dice such as");
    says(DICE, NULL, "{'scale': 2}", "{'add': n}");
    says(DICE, NULL, "{'add': 0.5}", "a whole number");
    says(DICE, "1000000000", "{'add': 1}", "takes the bonus past");
}
END_TEST

START_TEST(amounts_with_units_are_summed_exactly) {
    static const char *const cases[][2] = {{"'1 kg 200 g'", "1200"},
                                           {"'250g'", "250"},
                                           {"'-1.5 kg'", "-1500"},
                                           {"'1.1 kg'", "1100"},
                                           {"'1kg-1g'", "999"},
                                           {"'0.5 g 0.5 g'", "1"},
                                           {"12", "12"},
                                           {"'12'", "12"},
                                           {"'0 kg'", "0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) reads(MASS, cases[i][0], cases[i][1]);
    turns(MASS, "1", "{'scale': 2, 'add': '1 kg'}", "1002");
    reads("{'type': 'Mass', 'default': '2 kg', 'max': '3 kg'}", "{'add': '1kg'}", "3000");
    reads("{'type': 'f64', 'units': {'m': 1, 'mm': 0.001, 'm/s': 2}}", "'1 m 5 mm 1 m/s'", "3.005");
    reads("{'type': 'u64', 'units': {'G': 1e9}}", "'18000000000 G'", "'18000000000000000000'");
    reads("{'type': 'f32', 'units': {'s': 0.016666666666666666}}", "'6000 s'", "100");
}
END_TEST

START_TEST(a_wrong_amount_is_refused) {
    says(MASS, NULL, "'0.5 g'", "a.json:4:1: error: b: T.v: wanted");
    says(MASS, NULL, "{'add': '0.5 g'}", "a whole number");
    says(MASS, NULL, "'1 kgs'", "unknown unit 'kgs'; did you mean 'kg'?");
    says(MASS, NULL, "'1 kg 200'", "amounts with units such as '2 g'");
    says(MASS, NULL, "'kg'", "amounts with units");
    says(MASS, NULL, "'3000000 kg'", "(i32)");
    says(MASS, NULL, "'99999999999999999999 g'", "at most 18 digits");
    says(MASS, NULL, "{'scale': '2 g'}", "wanted a finite number");
    says("{'type': 'Mass', 'max': '3 kg'}", NULL, "'4 kg'", "wanted at most 3000, found 4000");
    says("{'type': 'u8', 'units': {'g': 0}}", NULL, "1", "a number above 0");
    says("{'type': 'u8', 'units': {'1g': 1}}", NULL, "1", "does not begin like a number");
    says("{'type': 'text', 'units': {'g': 1}}", NULL, "''", "'units' does not suit the type text");
}
END_TEST

START_TEST(the_id_of_a_table_or_a_level_is_checked_at_load) {
    reads("'table'", "'loot'", "'loot'");
    turns("'level'", "'cave'", "null", "null");
    reads("{'type': 'list', 'of': {'type': 'level', 'default': 'cave'}}", "['cave', null]",
          "['cave',null]");
    says("'table'", NULL, "'lot'",
         "a.json:4:1: error: b: unknown T.v table 'lot'; did you mean 'loot'?");
    says("'level'", NULL, "'loot'", "unknown T.v level 'loot'");
    says("'level'", NULL, "3", "wanted a level");
    says("{'type': 'table', 'default': 'lot'}", NULL, "null", "did you mean 'loot'?");
    stock_typed("'table'", "'a': {'T': {}}");
    assert_fails(set_proto("a", "T.v", "lot"), KIN_ERR_VALUE, "did you mean \"loot\"?");
    assert_ok(set_proto("a", "T.v", "loot"));
}
END_TEST

SUITE("words", NULL, close_world, dice_are_printed_one_way, what_is_not_dice_is_refused,
      amounts_with_units_are_summed_exactly, a_wrong_amount_is_refused,
      the_id_of_a_table_or_a_level_is_checked_at_load)
