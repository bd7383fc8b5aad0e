/* mix, unmix and reveal, and what show and diff say of mixins. */
#include "cli/running.h"

static void arm(void) {
    running_setup();
    write_json(
        "armoury.json",
        "{'components': {'Stats': {'fields': {'power': 'i32'}}, 'Burns': {}}, 'prototypes': {"
        " 'sword': {'Name': {'text': 'sword'}, 'Stats': {'power': 8}},"
        " 'flaming': {'abstract': true, 'Burns': {}},"
        " 'dull': {'abstract': true, 'order': 1, 'Stats': null},"
        " 'plus': {'abstract': true, 'secret': true, 'Name': {'text': {'wrap': '+{n} {}'}},"
        "  'Stats': {'power': {'add': 1}}}}}");
    SUCCEEDS("new", "armoury.json", "-o", "armed.json");
    SUCCEEDS("spawn", "armed.json", "sword", "--count", "2");
    SUCCEEDS("mix", "armed.json", "@1", "plus");
    SUCCEEDS("mix", "armed.json", "@1", "plus");
    SUCCEEDS("mix", "armed.json", "@1", "flaming", "--source", "@2");
}

START_TEST(show_says_which_mixin_made_each_value) {
    SUCCEEDS("reveal", "armed.json", "@1");
    SUCCEEDS("set", "armed.json", "@1", "Stats.power=11");
    const char *shown = SUCCEEDS("show", "armed.json", "@1");
    assert_contains(shown, "+2 sword");
    assert_contains(shown, "flaming from @2, plus x2; revealed");
    assert_contains(shown, "8 with mixin plus, and a last edit");
    assert_contains(shown, "Burns: added by mixin flaming");
    assert_contains(SUCCEEDS("show", "armed.json", "@1", "--json"),
                    "\"mixins\": [\n    \"flaming\",\n    \"plus\",\n    \"plus\"\n  ]");
    SUCCEEDS("mix", "armed.json", "@1", "dull");
    assert_contains(SUCCEEDS("show", "armed.json", "@1"), "Stats: removed by mixin dull");
}
END_TEST

START_TEST(diff_lists_mixins_and_bare_values) {
    assert_contains(REFUSED("unmix", "armed.json", "@1", "flaming"), "did you mean @2?");
    SUCCEEDS("unmix", "armed.json", "@1", "flaming", "--source", "@2", "-o", "cool.json");
    assert_contains(DIFFERS("armed.json", "cool.json"), "flaming from @2, plus x2");

    SUCCEEDS("set", "armed.json", "@2", "Stats.power=3", "-o", "weak.json");
    SUCCEEDS("mix", "weak.json", "@2", "dull");
    SUCCEEDS("mix", "armed.json", "@2", "dull");
    assert_contains(DIFFERS("armed.json", "weak.json"), "bare Stats");
}
END_TEST

START_TEST(show_and_diff_tell_of_touched_fields) {
    SUCCEEDS("set", "armed.json", "@2", "Stats.power=9");
    write_json("keener.json", "{'prototypes': {'sword': {'patch': true, 'Stats': {'power': 9}}}}");
    SUCCEEDS("upgrade", "armed.json", "armoury.json", "keener.json", "-o", "keen.json");
    assert_contains(SUCCEEDS("show", "keen.json", "@2"), "Stats: owned (copied); touched: power");
    assert_contains(DIFFERS("armed.json", "keen.json"), "Stats touched: (none) -> power");
    assert_contains(SUCCEEDS("show", "keen.json", "--json"),
                    "\"touched\": {\"Stats\": [\"power\"]}");
}
END_TEST

START_TEST(a_mixins_order_secrecy_and_source_are_shown) {
    write_json("plain.json", "{'prototypes': {'ring': {}, 'luck': {'abstract': true}}}");
    write_json("hidden.json",
               "{'prototypes': {'luck': {'patch': true, 'order': -2, 'secret': true}}}");
    assert_contains(SUCCEEDS("explain", "plain.json", "hidden.json", "--id", "luck"),
                    "  order      -2\n  secret     yes\n");
    SUCCEEDS("new", "plain.json", "--each", "-o", "old");
    SUCCEEDS("upgrade", "old", "plain.json", "hidden.json", "-o", "new");
    ck_assert_str_eq(DIFFERS("old", "new"),
                     "prototype luck order: 0 -> -2\nprototype luck secret: false -> true\n");
    assert_contains(SUCCEEDS("show", "new", "luck", "--json"),
                    "\"secret\": true,\n  \"order\": -2");

    SUCCEEDS("spawn", "new", "ring");
    SUCCEEDS("mix", "new", "@1", "luck", "--source", "@2");
    SUCCEEDS("reveal", "new", "@1");
    assert_contains(SUCCEEDS("show", "new", "--json"),
                    "[\"luck\"], \"sources\": [2], \"revealed\": true");
}
END_TEST

START_TEST(a_mixin_is_named_only_by_the_keys_that_it_changes) {
    write_json("wards.json",
               "{'components': {'Resist': {'fields': {'to': {'type': 'map', 'of': 'i32'}}}},"
               " 'prototypes': {'cloak': {'Resist': {'to': {'cold': 1, 'fire': 2}}},"
               "  'warded': {'abstract': true, 'Resist': {'to': {'fire': {'add': 3}}}}}}");
    SUCCEEDS("new", "wards.json", "--each", "-o", "warded.json");
    SUCCEEDS("mix", "warded.json", "@1", "warded");
    const char *shown = SUCCEEDS("show", "warded.json", "@1");
    assert_contains(shown, "from cloak");
    assert_contains(shown, "2 with mixin warded");
}
END_TEST

SUITE("mixins", arm, running_teardown, a_mixins_order_secrecy_and_source_are_shown,
      a_mixin_is_named_only_by_the_keys_that_it_changes, show_and_diff_tell_of_touched_fields,
      show_says_which_mixin_made_each_value, diff_lists_mixins_and_bare_values)
