/* Mixins and patches, and the order in which all edits apply. */
#include "pack/packs.h"

#define TAG(tag) "'Tags': {'all': {'append': '" tag "'}}"
#define MIXIN(id, mixins) "'" id "': {'abstract': true, 'mixins': [" mixins "], " TAG(id) "},"
#define PATCH(id, edits) "'" id "': {'patch': true, " edits "},"

START_TEST(edits_apply_as_parent_mixins_own_patches_and_play) {
    assert_clean(PROTOS(PATCH("x", TAG("patch"))),
                 PROTOS("'x': {" TAG("own") ", 'mixins': ['n', 'm'], 'parent': 'bat'}," MIXIN(
                     "m", "") MIXIN("n", "")));
    assert_ok(kin_proto_set_field(world, proto("x"), "Tags.all", "{\"append\": \"play\"}"));
    assert_value("x", "Tags.all", "['animal','small','n','m','own','patch','play']");
}
END_TEST

START_TEST(each_mixin_applies_once_at_its_first_mention_depth_first) {
    assert_clean(PROTOS(MIXIN("a", "") MIXIN("b", "'a'") MIXIN("c", "'d', 'a'") MIXIN(
        "d", "") "'x': {'mixins': ['b', 'c', 'a', 'b']}, 'y': {'mixins': 'c'},"
                 "'z': {'parent': 'y', 'mixins': 'a'}"));
    assert_value("x", "Tags.all", "['a','b','d','c']");
    assert_value("y", "Tags.all", "['d','a','c']");
    assert_value("z", "Tags.all", "['d','a','c','a']");
}
END_TEST

START_TEST(a_mixin_brings_its_patches_removals_resets_and_kit) {
    assert_clean(
        PROTOS("'m': {'abstract': true, 'reset': 'Tags', 'Flying': null, 'contains': 'arrow'},"
               "'x': {'parent': 'bat', 'mixins': 'm'}"),
        PROTOS(PATCH("m", TAG("patch"))));
    assert_value("x", "Tags.all", "['patch']");
    assert_value("x", "Flying", "");
    ck_assert_str_eq(tree(spawn("x")), "x(arrow)");
}
END_TEST

START_TEST(a_mixin_changes_only_the_fields_that_it_names) {
    assert_clean(PROTOS("'m': {'Life': {'max': 7}}, 'x': {'parent': 'bat', 'mixins': 'm'}"));
    assert_value("x", "Life", "{'hp':5,'max':7}");
}
END_TEST

#define SHRUNK                                                                           \
    "'m': {'abstract': true, 'Life': {'max': {'add': -20}}, 'Tags': {'all': {'remove': " \
    "'small'}}},"

START_TEST(a_mixin_is_judged_where_it_is_mixed_in) {
    assert_clean(PROTOS(
        SHRUNK
        "'n': {'abstract': true, 'mixins': 'm'},"
        "'big': {'parent': 'bat', 'Life': {'max': 50}}, 'x': {'parent': 'big', 'mixins': 'n'}"));
    assert_value("x", "Life.max", "30");
    assert_one_error(try_with(PROTOS(SHRUNK "'x': {'parent': 'bat', 'mixins': 'm'}")),
                     "b.json:2:41: error: x, through m: Life.max: wanted");
}
END_TEST

START_TEST(a_failing_edit_shows_in_any_use_of_its_prototype) {
    static const char *const uses[] = {
        PROTOS("'x': {'parent': 'm'}"), PROTOS("'x': {'mixins': 'm'}"),
        PROTOS("'n': {'abstract': true, 'mixins': 'm'}, 'x': {'mixins': 'n'}"),
        PROTOS("'n': {'abstract': true, 'mixins': 'm'}, 'x': {'parent': 'n'}")};
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        assert_one_error(
            try_with(PROTOS("'m': {'abstract': true, 'Life': {'max': {'add': -20}}}"), uses[i]),
            "turns 10 into -10");
}
END_TEST

START_TEST(patches_go_in_pack_order_and_reach_descendants) {
    assert_clean(PROTOS(PATCH("monster", "'Life': {'hp': {'add': 1}}")),
                 PROTOS(PATCH("monster", "'Life': {'hp': {'scale': 2}}")),
                 PROTOS("'x': {'parent': 'bat', 'Life': {'hp': {'add': 100}}}"));
    assert_value("bat", "Life.hp", "12");
    assert_value("x", "Life.hp", "112");
}
END_TEST

START_TEST(a_patch_changes_directives_and_adds_mixins) {
    assert_clean(
        PROTOS(MIXIN("m", "") MIXIN("n", "") "'x': {'abstract': true, 'kind': 'Creature', "
                                             "'mixins': 'm', 'contains': 'bat', " TAG("own") "}"),
        PROTOS(PATCH("x", "'parent': 'bat', 'abstract': false, 'kind': 'Flier', 'Life': null,"
                          "'mixins': 'n', 'contains': 'arrow'") PATCH("arrow", "'parent': null")));
    assert_value("x", "Tags.all", "['animal','small','m','n','own']");
    ck_assert_str_eq(tree(spawn("x")), "x(arrow)");
    ck_assert_uint_eq(kin_proto_parent(world, proto("arrow")).bits, 0);
}
END_TEST

START_TEST(a_patch_can_reset_what_the_definition_set) {
    assert_clean(PROTOS(PATCH("bat", "'reset': 'Tags', " TAG("patch"))));
    assert_value("bat", "Tags.all", "['patch']");
}
END_TEST

START_TEST(only_the_patched_result_is_judged) {
    assert_clean(PROTOS("'x': {'kind': 'Flier', 'Life': {'max': 0}}"),
                 PROTOS(PATCH("x", "'Flying': {}, 'Life': {'max': 1}")));
    assert_one_error(try_with(PROTOS(PATCH("monster", "'Brain': null"))),
                     "'monster' removes it at b.json:2:28");
    assert_one_error(try_with(PROTOS(PATCH("monster", "'parent': 'bat'"))), "in a cycle");
}
END_TEST

START_TEST(a_patch_needs_its_target_unless_it_says_otherwise) {
    assert_errors(
        PROTOS(PATCH("bta", "")),
        "b.json:2:1: error: cannot patch: unknown prototype 'bta'; did you mean 'bat'?\n");
    assert_clean(PROTOS("'yeti': {'patch': 'if_present', 'Fur': {}}, 'bat': {'Flying': null, "
                        "'patch': 'if_present'}"),
                 "{'tables': {'t': {'patch': 'if_present'}}, 'appearances': {'p': {'patch': "
                 "'if_present'}}}");
    assert_value("bat", "Flying", "");
    ck_assert_uint_eq(kin_proto_find(world, "yeti").bits, 0);
    assert_clean(PROTOS("'x': {'patch': false}, 'bat': {'patch': 'true'}"));
    assert_one_error(try_with(PROTOS("'x': {'patch': 'maybe'}, 'y': {'parent': 'x'}")),
                     "x: patch: wanted true, false or 'if_present', found 'maybe'");
}
END_TEST

START_TEST(a_null_that_removes_nothing_says_so) {
    assert_warnings(PROTOS(PATCH("bat", "'mixins': null")),
                    "b.json:2:34: warning: bat: mixins: null removes nothing, since a patch can "
                    "only add mixins\n");
    assert_warnings(PROTOS("'x': {'kind': null, 'parent': 'bat'}"),
                    "b.json:2:15: warning: x: kind: null removes nothing, since the parent's kind "
                    "is always inherited\n");
    assert_clean(PROTOS(
        "'x': {'kind': null, 'parent': null, 'mixins': null, 'reset': null, 'contains': null}"));
}
END_TEST

START_TEST(an_id_defined_twice_names_both_places) {
    assert_messages(
        try_with(PROTOS("'x': {}"), PROTOS("  'x': {}")),
        "c.json:2:3: error: prototype 'x' is a duplicate: it is already defined at b.json:2:1; "
        "to change that one, add 'patch': true\n",
        "");
    assert_one_error(try_with(PROTOS("'x': {}, 'x': {}")), "already defined at b.json:2:1");
    assert_one_error(try_with(PROTOS(PATCH("bat", "") PATCH("bat", ""))),
                     "already patched at b.json:2:1");
    assert_one_error(try_with("{'components': {'Flying': {}}}"), "already defined at a.json:1:");
    assert_one_error(try_with("{'kinds': {'Flier': {}}}"), "already defined at a.json:1:");
    assert_clean("{'prototypes': {'Flying': {}}, 'tables': {'Flying': {'entries': 'Flying'}}}");
}
END_TEST

START_TEST(the_order_of_definitions_does_not_show_in_a_save) {
    const char *parts[] = {BESTIARY, PROTOS("'x': {'parent': 'y', 'Bow': {'ammo': 'arrow'}}"),
                           PROTOS("'y': {'parent': 'bat'}," PATCH("x", TAG("patch")))};
    assert_ok(try_packs(parts, 3));
    buffer first = saved();
    open_default_world();
    assert_ok(try_packs((const char *[]){parts[2], parts[1], parts[0]}, 3));
    assert_saves_as(&first);
    buffer_free(&first);
}
END_TEST

SUITE("edit order", open_default_world, close_world,
      edits_apply_as_parent_mixins_own_patches_and_play,
      each_mixin_applies_once_at_its_first_mention_depth_first,
      a_mixin_brings_its_patches_removals_resets_and_kit,
      a_mixin_changes_only_the_fields_that_it_names, a_mixin_is_judged_where_it_is_mixed_in,
      a_failing_edit_shows_in_any_use_of_its_prototype,
      patches_go_in_pack_order_and_reach_descendants, a_patch_changes_directives_and_adds_mixins,
      a_patch_can_reset_what_the_definition_set, only_the_patched_result_is_judged,
      a_patch_needs_its_target_unless_it_says_otherwise, a_null_that_removes_nothing_says_so,
      an_id_defined_twice_names_both_places, the_order_of_definitions_does_not_show_in_a_save)
