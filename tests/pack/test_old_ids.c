/* Packs that use an id which is retired, or define it anew. */
#include "pack/mods.h"

#define RETIRED                                                                               \
    "{'renames': {'prototypes': {'fledermaus': 'flitter', 'flitter': 'bat', 'shot': 'ammo', " \
    "'dodo': null}}}"

START_TEST(an_old_id_is_followed_wherever_it_stands) {
    static const char *const uses[] = {
        PROTOS("'x': {'parent': 'fledermaus'}"),
        PROTOS("'x': {'mixins': 'shot'}"),
        PROTOS("'flitter': {'patch': true}"),
        PROTOS("'flitter': {'patch': 'if_present'}"),
        PROTOS("'flitter': {'replace': true}"),
        PROTOS("'x': {'contains': 'flitter'}"),
        PROTOS("'x': {'contains': 'bat'}, 'y': {'parent': 'x', 'contains': {'remove': 'flitter'}}"),
        "{'components': {'C': {'fields': {'f': 'proto'}}}, 'prototypes': {'x': {'C': {'f': "
        "'flitter'}}}}",
        "{'tables': {'t': {'entries': {'proto': 'flitter'}}}}",
        "{'levels': {'l': {'map': ['.'], 'legend': {'.': 'flitter'}}}}",
        "{'levels': {'l': {'map': ['.'], 'legend': {'.': [null, 'flitter']}}}}",
        "{'appearances': {'p': {'of': 'shot', 'looks': [{'Name': {'text': 'stick'}}]}}}",
        "{'components': {'C': {'fields': {'f': {'type': 'proto', 'of': 'shot'}}}}}",
        "{'components': {'C': {'fields': {'f': {'type': 'proto', 'default': 'flitter'}}}}}",
        "{'components': {'C': {'fields': {'f': {'type': 'set', 'of': 'proto'}}}},"
        " 'prototypes': {'x': {'C': {'f': ['flitter']}}}}",
        "{'components': {'C': {'fields': {'f': {'type': 'map', 'key': 'proto', 'of': 'u8'}}}},"
        " 'prototypes': {'x': {'C': {'f': {'flitter': 1}}}}}",
        "{'components': {'C': {'fields': {'f': {'type': 'map', 'key': 'proto', 'of': 'u8'}}}},"
        " 'prototypes': {'x': {'reset': 'C.f[flitter]'}}}"};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        assert_warned(try_with(RETIRED, uses[i]), strstr(uses[i], "shot") ? "'ammo'" : "'bat'");
        ck_assert_msg(warning_count() == 1, "%s", kin_warnings(world));
    }
}
END_TEST

START_TEST(a_patch_or_a_replacement_reaches_the_new_id) {
    assert_ok(try_with(RETIRED, PROTOS("'flitter': {'patch': 'if_present', 'Life': {'hp': 77}}")));
    assert_value("bat", "Life.hp", "77");
    assert_ok(try_with(RETIRED, PROTOS("'flitter': {'replace': true, 'Odd': {}}")));
    assert_value("bat", "Life", "");
    ck_assert(!kin_proto_find(world, "flitter").bits);
}
END_TEST

START_TEST(an_id_that_is_cut_leads_nowhere) {
    assert_one_error(try_with(RETIRED, PROTOS("'x': {'parent': 'dodo'}")), "'dodo' is gone");
    assert_clean(RETIRED, PROTOS("'dodo': {'patch': 'if_present'}"));
}
END_TEST

START_TEST(only_a_later_pack_may_define_an_old_id_anew) {
    assert_clean(RETIRED,
                 PROTOS("'flitter': {}, 'dodo': {'replace': true}, 'x': {'parent': 'flitter'}"));
    assert_value("x", "Life", "");
    assert_one_error(try_with(PROTOS("'dodo': {}"), RETIRED), "is still defined");
    put("base/a.json", RETIRED);
    put("base/z.json", PROTOS("'dodo': {}"));
    assert_one_error(load("base"), "is still defined");
}
END_TEST

START_TEST(the_old_name_of_a_component_or_a_field_is_for_saves_alone) {
    const char *renames =
        "{'renames': {'components': {'Hp': 'Life'}, 'fields': {'Life.now': 'hp'}}}";
    assert_one_error(try_with(renames, PROTOS("'x': {'Hp': {}}")),
                     "x: unknown component or directive 'Hp'");
    assert_one_error(try_with(renames, PROTOS("'x': {'Life': {'now': 1}}")),
                     "x: Life has no field 'now'");
}
END_TEST

START_TEST(a_rename_through_that_id_still_reaches_its_end) {
    assert_warned(try_with(RETIRED, PROTOS("'flitter': {}, 'x': {'parent': 'fledermaus'}")),
                  "as 'bat'");
}
END_TEST

START_TEST(what_was_defined_anew_is_kept_and_not_renamed) {
    put("base/old.json", RETIRED);
    put("a", PROTOS("'flitter': {}, 'dodo': {}"));
    assert_quiet(load("base", "a"));
    spawn("flitter");
    spawn("dodo");
    for (int round = 0; round < 2; round++) {
        assert_warned(upgrade("base"), "no prototype 'flitter'");
        ck_assert(count_of("flitter") == 1 && count_of("dodo") == 1);
    }
    assert_quiet(upgrade("base", "a"));
    ck_assert(count_of("flitter") == 1 && count_of("dodo") == 1);
}
END_TEST

SUITE("old ids", begin_mods, end_mods, an_old_id_is_followed_wherever_it_stands,
      a_patch_or_a_replacement_reaches_the_new_id, an_id_that_is_cut_leads_nowhere,
      only_a_later_pack_may_define_an_old_id_anew, a_rename_through_that_id_still_reaches_its_end,
      what_was_defined_anew_is_kept_and_not_renamed,
      the_old_name_of_a_component_or_a_field_is_for_saves_alone)
