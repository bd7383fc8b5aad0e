/* Which pairs of packs overwrite each other, and which do not. */
#include "pack/mods.h"

#define MORE                                                                            \
    "{'components': {'Use': {'fields': {'resist': {'type': 'map', 'of': 'i32'},"        \
    "  'effect': {'type': 'variant', 'cases': {'heal': {'by': 'u8'}, 'sleep': {}}}}}}," \
    " 'tables': {'loot': {'entries': 'arrow'}},"                                        \
    " 'levels': {'den': {'map': ['.'], 'legend': {'.': null}}}}"

/* Two packs that neither follows the other, each with this one member in its patch of the bat. */
static kin_status load_pair(const char *first, const char *second) {
    char text[512];
    put("base/more.json", MORE);
    snprintf(text, sizeof text, MOD("a", "", BAT("%s")), first);
    put("a", text);
    snprintf(text, sizeof text, MOD("b", "", BAT("%s")), second);
    put("b", text);
    return load("base", "a", "b");
}

START_TEST(a_clash_names_both_files_and_the_winner) {
    assert_messages(load_pair("'Life': {'hp': 1}", "'Life': {'hp': 2}"), "",
                    "b:2:39: warning: bat: pack 'b' sets Life.hp here, and pack 'a' sets it "
                    "otherwise at a:2:39; 'b' wins, only by the order given; to settle that, add "
                    "'after': ['a'] to its manifest\n");
    assert_value("bat", "Life.hp", "2");
}
END_TEST

START_TEST(any_field_key_or_directive_can_clash) {
    static const char *const pairs[][3] = {
        {"'Bow': {'dice': {'count': 1}}", "'Bow': {'dice': {'count': 2}}", "Bow.dice.count"},
        {"'Use': {'resist': {'fire': 1}}", "'Use': {'resist': {'fire': 2}}", "Use.resist[fire]"},
        {"'Use': {'resist': {'fire': 1}}", "'Use': {'resist': {'fire': null}}", "Use.resist[fire]"},
        {"'Use': {'effect': {'by': 1}}", "'Use': {'effect': 'sleep'}", "Use.effect"},
        {"'Use': {'effect': {'type': 'heal', 'by': 1}}", "'Use': {'effect': {'by': 2}}", ".by"},
        {"'Tags': {'all': ['x']}", "'Tags': {'all': ['y']}", "Tags.all"},
        {"'Tags': {'all': ['x']}", "'Tags': null", "Tags.all"},
        {"'Flying': null", "'Flying': {}", "Flying"},
        {"'Life': {'hp': 1}", "'reset': 'Life'", "Life.hp"},
        {"'abstract': true", "'abstract': false", "abstract"},
        {"'parent': 'monster'", "'parent': 'ammo'", "parent"},
        {"'contains': []", "'contains': ['arrow']", "contains"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_warned(load_pair(pairs[i][0], pairs[i][1]), pairs[i][2]);
        ck_assert_msg(warning_count() == 1, "%s", kin_warnings(world));
    }
}
END_TEST

START_TEST(equal_values_other_fields_and_relative_edits_do_not) {
    static const char *const pairs[][2] = {
        {"'Life': {'hp': 1}", "'Life': {'hp': 1.0}"},
        {"'Life': {'hp': 1}", "'Life': {'max': 2}"},
        {"'Life': {'hp': 1}", "'Life': {'hp': {'add': 2}}"},
        {"'Life': {'hp': {'scale': 2}}", "'Life': {'hp': 3}"},
        {"'Life': {'hp': 0}", "'reset': 'Life'"},
        {"'Tags': {'all': {'append': 'x'}}", "'Tags': {'all': ['y']}"},
        {"'Tags': null", "'Tags': {'all': {'append': 'x'}}"},
        {"'Use': {'resist': {'fire': 1}}", "'Use': {'resist': {'cold': 2}}"},
        {"'Use': {'effect': {'type': 'heal', 'by': 1}}", "'Use': {'effect': {'by': 1}}"},
        {"'Flying': null", "'Flying': null"},
        {"'mixins': 'ammo'", "'mixins': []"},
        {"'contains': ['arrow']", "'contains': {'append': 'arrow'}"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) assert_quiet(load_pair(pairs[i][0], pairs[i][1]));
}
END_TEST

START_TEST(an_order_through_other_packs_settles_a_clash) {
    put("a", MOD("a", "", HP(1)));
    put("b", MOD("b", ", 'after': 'a'", ""));
    put("c", MOD("c", ", 'after': 'b'", HP(2)));
    assert_quiet(load("base", "c", "b", "a"));
    assert_warned(load("base", "a", "c"), "Life.hp");

    put("d/pack.json", MOD("d", "", ""));
    put("d/when.json", "{'when': 'b', 'prototypes': {" HP(3) "}}");
    assert_quiet(load("base", "d", "b", "a"));
    put("plain", PROTOS(HP(4)));
    assert_quiet(load("base", "a", "plain"));
}
END_TEST

START_TEST(a_pack_that_follows_both_has_the_last_word) {
    put("a", MOD("a", "", HP(1)));
    put("b", MOD("b", "", HP(2)));
    put("peace", MOD("peace", ", 'after': ['a', 'b']", HP(3)));
    assert_quiet(load("base", "a", "b", "peace"));
}
END_TEST

#define REPLACES_ALL(id)                                                                        \
    "{" MANIFEST(                                                                               \
        id,                                                                                     \
        ", 'requires': 'base'") ","                                                             \
                                " 'prototypes': {'bat': {'replace': true, 'Life': {'hp': 1}}}," \
                                " 'tables': {'loot': {'replace': true, 'entries': 'bat'}},"     \
                                " 'levels': {'den': {'replace': true, 'map': ['.'], 'legend': " \
                                "{'.': 'bat'}}}}"

START_TEST(two_replacements_clash_and_so_does_one_that_drops_a_patch) {
    put("base/more.json", MORE);
    put("a", REPLACES_ALL("a"));
    put("b", REPLACES_ALL("b"));
    put("c", MOD("c", "", BAT("'Life': {'max': 2}")));
    assert_quiet(load("base", "a"));
    assert_warned(load("base", "a", "b"), "pack 'b' replaces it here, and pack 'a' replaces it at");
    ck_assert_uint_eq(warning_count(), 3);
    assert_warned(load("base", "c", "a"), "pack 'a' replaces it here, and pack 'c' sets Life.max");
    assert_quiet(load("base", "a", "c"));
}
END_TEST

START_TEST(many_packs_that_set_one_field_get_a_warning_each) {
    enum { PACKS = 60 };
    static char names[PACKS][8];
    const char *paths[PACKS + 1] = {"base"};
    for (int i = 0; i < PACKS; i++) {
        char text[640];
        snprintf(names[i], sizeof names[i], "m%d", i);
        snprintf(text, sizeof text, MOD("%s", "", BAT("'Life': {'hp': %d}")), names[i], i);
        put(paths[i + 1] = names[i], text);
    }
    assert_ok(kin_load_packs(world, paths, COUNT_OF(paths)));
    ck_assert_uint_eq(occurrences(kin_warnings(world), "\"m59\" wins"), PACKS - 1);
}
END_TEST

SUITE("clashes", begin_mods, end_mods, a_clash_names_both_files_and_the_winner,
      any_field_key_or_directive_can_clash, equal_values_other_fields_and_relative_edits_do_not,
      an_order_through_other_packs_settles_a_clash, a_pack_that_follows_both_has_the_last_word,
      two_replacements_clash_and_so_does_one_that_drops_a_patch,
      many_packs_that_set_one_field_get_a_warning_each)
