/* Faulty kits, tables and maps: each fault gets one error, in its place. */
#include "rogue/stocked.h"

#define THINGS "'rock': {}, 'idea': {'abstract': true}, 'rat': {'kind': 'Creature', 'Health': {}},"
#define KIT(entries) "{" COMPONENTS "'prototypes': {" THINGS "'bag': {'contains':\n" entries "}}}"
#define TABLE(body) "{" COMPONENTS "'prototypes': {" THINGS "}, 'tables': {\n'loot': " body "}}"
#define LEVEL(body) "{" COMPONENTS "'prototypes': {" THINGS "}, 'levels': {\n'cave': " body "}}"

START_TEST(an_entry_names_one_thing_that_can_be_spawned) {
    assert_refused(KIT("['rokc']"), "a.json:2:2: error: bag: unknown prototype \"rokc\"; did you");
    assert_refused(KIT("['idea']"),
                   "a.json:2:2: error: bag: wanted a prototype that can be spawned");
    assert_refused(KIT("{'table': 'loot'}"), "unknown table \"loot\"");
    assert_refused(KIT("{'count': 2, '// note': 1}"), "found neither");
    assert_refused(KIT("{'porto': 'rock'}"), "did you mean \"proto\"");
    assert_refused(KIT("[7]"), "found 7");
    assert_refused(KIT("[['rock']]"), "a.json:2:2: error: bag: an entry");
    assert_refused(TABLE("{'entries': {'proto': 'rock', 'table': 'loot'}}"), "found both");
}
END_TEST

START_TEST(options_are_held_to_their_ranges) {
    assert_refused(KIT("{'proto': 'rock', 'count': -1}"), "a.json:2:28: error: bag: count");
    assert_refused(KIT("{'proto': 'rock', 'count': [3, 2]}"), "found [3, 2]");
    assert_refused(KIT("{'proto': 'rock', 'count': [1, 2, 3]}"), "found a list of 3");
    assert_refused(KIT("{'proto': 'rock', 'count': [1, 'many']}"), "many");
    assert_refused(KIT("{'proto': 'rock', 'count': 1000001}"), "1000000");
    assert_refused(KIT("{'proto': 'rock', 'chance': 50}"), "from 0 to 1, found 50");
    assert_refused(KIT("{'proto': 'rock', 'chance': 'NaN'}"), "chance");
    assert_refused(KIT("{'proto': 'rock', 'label': ''}"), "label");
    assert_refused(KIT("{'proto': 'rock', 'weight': 2}"), "only an entry of a table");
    assert_refused(KIT("{'proto': 'rock', 'depth': 2}"), "only an entry of a table");
    assert_refused(TABLE("{'entries': {'proto': 'rock', 'weight': 0.5}}"), "weight");
    assert_refused(TABLE("{'entries': {'proto': 'rock', 'depth': []}}"), "depth");
}
END_TEST

START_TEST(values_in_other_forms_are_read_as_meant) {
    stock(KIT("{'Proto': 'Rock ', 'count': ['2', 2.0], 'chance': '1', '$note': 'two'}"));
    ck_assert_str_eq(tree(spawn("bag")), "bag(rock rock)");
    assert_contains(kin_warnings(world), "\"Rock \"");
}
END_TEST

START_TEST(edits_are_judged_on_the_prototype) {
    assert_refused(KIT("{'proto': 'rat', 'Health': {'hp': {'add': 191}}}"), "bag: rat: Health.hp");
    assert_refused(KIT("{'proto': 'rock', 'Health': {'hp': {'add': -11}}}"), "a.json:2:");
    assert_refused(KIT("{'proto': 'rat', 'Health': null}"),
                   "rat is a Creature, which requires Health");
    assert_refused(TABLE("{'entries': {'proto': 'rat', 'Health': {'hp': 201}}}"), "loot: rat");
    assert_refused(LEVEL("{'map': 'r', 'legend': {'r': [null, {'proto': 'rat', 'Health': null}]}}"),
                   "cave: rat");
}
END_TEST

#define ROLLING(edits, entries)                                                              \
    "{" COMPONENTS "'prototypes': {" THINGS "'bag': {'contains':\n{'table': 'outer', " edits \
    "}}},"                                                                                   \
    " 'tables': {'outer': {'entries': ['rock', {'table': 'inner'}, {'table': 'inner'}]},"    \
    " 'inner': {'entries': " entries "}}}"

START_TEST(edits_on_a_table_are_judged_on_all_that_it_can_give) {
    assert_refused(ROLLING("'Health': null", "['rat', 'rat']"), "bag: rat is a Creature");
    assert_refused(ROLLING("'Health': null", "{'proto': 'rat', 'Health': {'hp': 1}}"), "a.json:2:");
    assert_refused(ROLLING("'Health': {'hp': 201}", "'rat'"), "bag: rock: Health.hp");
    stock(ROLLING("'Health': null", "['rock', {'proto': 'rat', 'weight': 0}]"));
    stock(ROLLING("'Health': {'hp': {'add': 1}}", "'rat'"));
}
END_TEST

START_TEST(a_table_with_entries_needs_a_weight) {
    assert_refused(TABLE("{'entries': [{'proto': 'rock', 'weight': 0}]}"),
                   "a.json:2:1: error: loot: the table has nothing to roll");
    assert_refused(TABLE("{'entries': {'proto': 'rock', 'weight': 0}}"), "found only weights of 0");
    assert_refused(TABLE("{'entires': ['rock']}"), "did you mean \"entries\"");
    assert_refused(TABLE("3"), "found 3");
    const char *packs[] = {TABLE("{}"), "{'tables': {'loot': {'patch': true, 'entries': 'rock'}}}"};
    assert_ok(try_packs(packs, 2));
}
END_TEST

START_TEST(a_cycle_is_named_once_with_its_members) {
    assert_refused(KIT("{'proto': 'bag', 'chance': 0.1}"),
                   "a.json:2:1: error: bag: this entry could "
                   "expand without end, in the cycle bag -> bag");
    assert_refused(
        "{'prototypes': {'doll': {'contains': {'table': 'toys'}}, 'small': {'parent': 'doll'},"
        "  'shop': {'contains': ['doll', 'small']}},"
        " 'tables': {'toys': {'entries': 'small'}}}",
        "table toys -> small -> table toys");
}
END_TEST

START_TEST(a_long_cycle_is_cut_short) {
    buffer pack = new_text();
    buffer_add_string(&pack, "{'tables': {");
    for (int i = 0; i < 10000; i++)
        buffer_printf(&pack, "'t%d': {'entries': {'table': 't%d'}},", i, (i + 1) % 10000);
    buffer_add_string(&pack, "}}");
    assert_refused(pack.bytes, " more) -> table t");
    buffer_free(&pack);
}
END_TEST

#define SACKS(bags, more)                                                                    \
    "{'prototypes': {'rock': {}, 'bag': {'contains': {'proto': 'rock', 'count': [0, 999]}}," \
    " 'cart': {'contains': 'sack'},"                                                         \
    " 'sack': {'contains':\n{'proto': 'bag', 'count': " bags "}}}," more "}"

START_TEST(an_expansion_past_the_limit_is_refused_at_its_entry) {
    stock(SACKS("999", ""));
    stock(KIT("{'proto': 'rock', 'count': 1000000}"));
    assert_refused(SACKS("1001", ""),
                   "a.json:2:1: error: sack: with this entry the kit could expand "
                   "to 1001000 entities and rolls; the limit is 1000000");
    assert_refused(KIT("[{'proto': 'rock', 'count': 1000000},\n'rock', 'rock']"), "a.json:3:1:");
    assert_refused(
        SACKS("999", "'tables': {'t': {'entries': ['sack', {'proto': 'sack', 'count': 2}]}}"),
        "t: with this entry the table");
    assert_refused(SACKS("999", "'levels': {'m': {'map': 'ss', 'legend': {'s': [null, 'sack']}}}"),
                   "m: with this entry the map");
}
END_TEST

START_TEST(a_map_is_a_rectangle) {
    assert_refused(
        LEVEL("{'legend': {'é': 'rock'}, 'map': ['éé',\n'ééé', 'éé']}"),
        "a.json:3:1: error: cave: map: wanted a row of 2 characters, like the others, found 3");
    assert_refused(LEVEL("{'legend': {'.': 'rock'}, 'map': [\n'...', '..', '..']}"),
                   "a.json:3:1: error: cave: map: wanted a row of 2 characters, like the others");
    assert_refused(LEVEL("{'legend': {'.': 'rock'}, 'map': ['...',\n'..']}"),
                   "a.json:3:1: error: cave: map: wanted a row of 3 characters, like the first");
    assert_refused(LEVEL("{'legend': {}, 'map': []}"), "wanted 1 to 4096 rows, found 0");
    assert_refused(LEVEL("{'legend': {}, 'map': ['']}"), "wanted a row of 1 to 4096 characters");
    assert_refused(LEVEL("{'legend': {'.': 'rock'}, 'map': ['.', 5]}"), "found 5");
    assert_refused(LEVEL("{'legend': {}}"), "needs a \"map\"");
    assert_refused(LEVEL("{'map': 'abc'}"), "needs a \"legend\"");
}
END_TEST

START_TEST(a_map_is_held_to_the_largest_level) {
    for (int tall = 0; tall < 2; tall++) {
        buffer pack = new_text();
        buffer_add_string(&pack, "{'levels': {'cave': {'legend': {'.': null}, 'map': ['.");
        for (int i = 1; i < KIN_MAX_LEVEL_SIDE; i++) buffer_add_string(&pack, tall ? "','." : ".");
        size_t size = pack.size;
        buffer_add_string(&pack, "']}}}");
        stock(pack.bytes);
        save_and_load();
        buffer_cut(&pack, size);
        buffer_add_string(&pack, tall ? "','.']}}}" : ".']}}}");
        assert_refused(pack.bytes, "found 4097");
        buffer_free(&pack);
    }
}
END_TEST

START_TEST(a_legend_explains_each_character_exactly_once) {
    assert_refused(LEVEL("{'legend': {'r': 'rock'}, 'map': ['rr',\n'rR', 'RR']}"),
                   "a.json:3:1: error: cave: the legend has no \"R\", which is character 2");
    assert_refused(LEVEL("{'map': '.', 'legend': {'.': 'rock', '.': 'rock'}}"), "duplicate key");
    assert_refused(LEVEL("{'map': '.', 'legend': {'.': 'rock', 'ab': 'rock'}}"), "one character");
    assert_refused(LEVEL("{'map': '.', 'legend': {'.': 'rokc'}}"), "did you mean \"rock\"");
    assert_refused(LEVEL("{'map': '.', 'legend': {'.': {'proto': 'rock'}}}"), "the terrain first");
    assert_refused(LEVEL("{'map': '.', 'legend': {'.': ['idea', 'idea']}}"), "abstract");
    assert_refused(LEVEL("{'map': '.', 'legend': []}"), "legend: wanted an object");
}
END_TEST

START_TEST(the_rows_of_a_map_cannot_be_patched) {
    const char *packs[] = {LEVEL("{'map': '.', 'legend': {'.': 'rock'}}"),
                           "{'levels': {'cave': {'patch': true, 'map': '..'}}}"};
    ck_assert_int_eq(try_packs(packs, 2), KIN_ERR_DATA);
    assert_contains(kin_error(world), "cave: a patch can edit a level's \"legend\", but cannot");
}
END_TEST

START_TEST(one_run_reports_faults_of_every_sort) {
    ck_assert_int_eq(
        try_pack("{'prototypes': {'idea': {'abstract': true}, 'bag': {'contains': ['bag', 'idea', "
                 "'x']}},"
                 " 'tables': {'loot': 3}, 'levels': {'cave': {'map': ['a', 'bb'], 'legend': {}}}}"),
        KIN_ERR_DATA);
    ck_assert_msg(error_count() == 7, "%s", kin_error(world));
}
END_TEST

START_TEST(a_mixin_that_is_sure_to_break_a_kind_is_refused) {
#define HAUNTED(entry)                                                                         \
    "{" COMPONENTS "'prototypes': {" THINGS "'ghost': {'abstract': true, 'Health': null},"     \
    "'flesh': {'abstract': true, 'order': 1, 'Health': {}}, 'bag': {'contains':\n" entry "}}," \
    "'tables': {'forms': {'mixins': true, 'entries': ['idea', {'table': 'dead'}]},"            \
    "'dead': {'mixins': true, 'entries': 'ghost'}, 'any': {'entries': ['rock', 'rat']},"       \
    "'saved': {'entries': {'proto': 'rat', 'mixins': 'flesh'}}}}"
    assert_refused(HAUNTED("{'proto': 'rat', 'mixins': ['idea', 'ghost']}"),
                   "a.json:2:37: error: bag: rat is a Creature, which requires Health; \"ghost\"");
    assert_refused(HAUNTED("{'table': 'any', 'mixins': {'table': 'forms'}}"), "rat is a Creature");
    stock(HAUNTED("[{'proto': 'rock', 'mixins': 'ghost'}, {'table': 'saved', 'mixins': 'ghost'},"
                  " {'proto': 'rat', 'mixins': ['flesh', 'ghost']}]"));
    ck_assert_str_eq(tree(spawn("bag")), "bag(rock rat rat)");
}
END_TEST

SUITE("entry errors", open_default_world, close_world, an_entry_names_one_thing_that_can_be_spawned,
      options_are_held_to_their_ranges, values_in_other_forms_are_read_as_meant,
      edits_are_judged_on_the_prototype, edits_on_a_table_are_judged_on_all_that_it_can_give,
      a_table_with_entries_needs_a_weight, a_cycle_is_named_once_with_its_members,
      a_long_cycle_is_cut_short, an_expansion_past_the_limit_is_refused_at_its_entry,
      a_map_is_a_rectangle, a_map_is_held_to_the_largest_level,
      a_legend_explains_each_character_exactly_once, the_rows_of_a_map_cannot_be_patched,
      one_run_reports_faults_of_every_sort, a_mixin_that_is_sure_to_break_a_kind_is_refused)
