/* What a prototype's edits and directives make of it. */
#include "pack/packs.h"

START_TEST(naming_a_component_adds_it_with_its_defaults) {
    assert_clean(
        PROTOS("'x': {'Name': {}, 'Life': {}, 'Brain': {}, 'Tags': {}, 'Bow': {}, 'Odd': {}}"));
    assert_value("x", "Name", "{'text':'','plural':'','description':''}");
    assert_value("x", "Life", "{'hp':0,'max':10}");
    assert_value("x", "Brain", "{'mood':'asleep'}");
    assert_value("x", "Tags", "{'all':[]}");
    assert_value("x", "Bow",
                 "{'ammo':null,'long':false,'dice':{'count':0,'sides':0},'bonus':[0,0]}");
    assert_value("x", "Odd", "{'big':0,'who':null,'any':null}");
    assert_value("x", "Flying", "");
}
END_TEST

START_TEST(records_merge_and_sequences_are_replaced_whole) {
    assert_clean(PROTOS("'y': {'parent': 'x', 'Bow': {'dice': {'count': 3}, 'bonus': [4, 5]}, "
                        "'Tags': {'all': ['b']},"
                        "      'Odd': {'any': {'b': 2}}, 'Life': {}},"
                        "'x': {'parent': 'bat', 'Bow': {'long': true, 'dice': {'count': 1, "
                        "'sides': 6}, 'bonus': [1, 2]},"
                        "      'Odd': {'any': {'a': 1}}}"));
    assert_value("y", "Bow",
                 "{'ammo':null,'long':true,'dice':{'count':3,'sides':6},'bonus':[4,5]}");
    assert_value("y", "Tags.all", "['b']");
    assert_value("y", "Odd.any", "{'b':2}");
    assert_value("y", "Life.hp", "5");
}
END_TEST

START_TEST(a_removed_component_comes_back_with_its_defaults) {
    assert_clean(PROTOS("'x': {'parent': 'bat', 'Tags': null, 'Bow': null}, 'y': {'parent': 'x'},"
                        "'z': {'parent': 'y', 'Tags': {'all': {'append': 'new'}}}"));
    assert_value("y", "Tags", "");
    assert_value("z", "Tags.all", "['new']");
}
END_TEST

START_TEST(reset_starts_from_the_defaults_wherever_it_stands) {
    assert_clean(PROTOS(
        "'x': {'parent': 'bat', 'Life': {'hp': {'add': 1}}, 'reset': ['Life', 'Tags', 'Tags']},"
        "'y': {'reset': 'Life', 'Life': {'hp': {'add': 1}}, 'parent': 'bat'},"
        "'z': {'parent': 'x', 'Life': {'hp': {'add': 1}}}"));
    assert_value("x", "Life.hp", "1");
    assert_value("x", "Tags.all", "[]");
    assert_value("y", "Life.hp", "1");
    assert_value("z", "Life.hp", "2");
    assert_errors(PROTOS("'x': {'reset': 'Tags', 'Tags': null}"),
                  "b.json:2:16: error: x: Tags is both reset and removed\n");
}
END_TEST

START_TEST(a_number_is_scaled_then_added_to_then_rounded_once) {
    assert_clean(PROTOS("'up': {'parent': 'bat', 'Life': {'hp': {'scale': 0.5}}},"
                        "'down': {'parent': 'bat', 'Life': {'hp': {'scale': -0.5}}},"
                        "'both': {'parent': 'bat', 'Life': {'hp': {'add': 0.5, 'scale': 0.5}}},"
                        "'again': {'parent': 'up', 'Life': {'hp': {'scale': 2}}}"));
    assert_value("up", "Life.hp", "3");
    assert_value("down", "Life.hp", "-3");
    assert_value("both", "Life.hp", "3");
    assert_value("again", "Life.hp", "6");
}
END_TEST

START_TEST(a_list_loses_every_equal_element_before_it_gains_any) {
    assert_clean(
        PROTOS("'x': {'Tags': {'all': ['a', 'b', 'a']}},"
               "'y': {'parent': 'x', 'Tags': {'all': {'append': ['a'], 'remove': ['a']}}}"));
    assert_value("y", "Tags.all", "['b','a']");
}
END_TEST

START_TEST(removing_what_is_not_there_warns_once) {
    assert_warnings(
        PROTOS("'x': {'parent': 'bat', 'Tags': {'all': {'remove': ['big', 'small']}}},"
               "'y': {'parent': 'x'}"),
        "b.json:2:40: warning: x: Tags.all: cannot remove 'big', which is not in the list\n");
    assert_value("y", "Tags.all", "['animal']");
}
END_TEST

START_TEST(bounds_bind_only_what_can_be_spawned_and_types_bind_all) {
    assert_clean(PROTOS("'x': {'abstract': true, 'Life': {'max': 0}},"
                        "'y': {'parent': 'x', 'Life': {'max': {'add': 1}}}"));
    assert_errors(PROTOS("'x': {'abstract': true, 'Life': {'max': 0}}, 'y': {'parent': 'x'}, 'z': "
                         "{'parent': 'x'}"),
                  "b.json:2:41: error: y, through x: Life.max: wanted at least 1, found 0\n");
    assert_one_error(
        try_with(
            PROTOS("'x': {'abstract': true, 'parent': 'bat', 'Life': {'max': {'scale': 30}}}")),
        "x: Life.max: wanted an integer from 0 to 255 (u8), but the edit turns 10 into 300");
}
END_TEST

START_TEST(a_bound_is_blamed_on_the_last_edit_to_shape_the_value) {
    assert_one_error(
        try_pack("{'components': {'C': {'fields': {'n': {'type': 'i8', 'min': 1}}}},"
                 " 'prototypes': {'a': {'C': {'n': 1}}, 'b': {'parent': 'a', 'C': null},"
                 "  'c': {'parent': 'b', 'abstract': true, 'C': {}},\n'd': {'parent': 'c'}}}"),
        "a.json:2:1: error: d: C.n: wanted at least 1, found 0");
    assert_errors(PROTOS("'x': {'abstract': true, 'Life': {'max': 0}},\n'y': {'parent': 'x', "
                         "'Life': {'hp': 1}}"),
                  "b.json:2:41: error: y, through x: Life.max: wanted at least 1, found 0\n");
}
END_TEST

START_TEST(abstract_is_not_inherited) {
    assert_clean(PROTOS("'x': {'parent': 'bat', 'abstract': true}, 'y': {'parent': 'x'}"));
    ck_assert(!kin_proto_spawnable(world, proto("x")));
    ck_assert(kin_proto_spawnable(world, proto("y")));
}
END_TEST

START_TEST(a_new_name_does_not_keep_the_old_plural) {
    assert_clean(PROTOS("'x': {'parent': 'bat', 'Name': {'text': 'x'}},"
                        "'y': {'parent': 'bat', 'Name': {'description': 'y'}}"));
    assert_value("x", "Name.plural", "''");
    assert_value("y", "Name.plural", "'bats'");
}
END_TEST

START_TEST(a_kind_binds_spawnable_descendants_and_the_nearest_wins) {
    assert_clean(
        PROTOS("'x': {'parent': 'bat', 'kind': 'Flier', 'Life': null}, 'y': {'parent': 'x'},"
               "'idea': {'parent': 'bat', 'abstract': true, 'Life': null}"));
    assert_errors(PROTOS("'x': {'kind': 'Creature', 'Life': {}}"),
                  "b.json:2:1: error: x is a Creature, which requires Brain, but it has none\n");
    assert_errors(
        PROTOS("'undead': {'abstract': true, 'Life': null},\n"
               "'ghost': {'parent': 'bat', 'mixins': 'undead'}, 'wraith': {'parent': 'ghost'}"),
        "b.json:3:1: error: ghost is a Creature, which requires Life; 'undead' removes it at "
        "b.json:2:30\n");
}
END_TEST

START_TEST(no_prototype_has_an_instance_component) {
    assert_one_error(try_with(PROTOS("'x': {'Worn': {}}")),
                     "b.json:2:7: error: x: Worn has the policy");
    assert_one_error(try_with(PROTOS("'x': {'reset': 'Worn'}")), "Worn has the policy");
}
END_TEST

START_TEST(a_reference_may_point_ahead_and_must_descend) {
    assert_clean(PROTOS(
        "'x': {'Bow': {'ammo': 'dart'}, 'Odd': {'who': '@17'}}, 'dart': {'parent': 'arrow'}"));
    assert_value("x", "Bow.ammo", "'dart'");
    assert_value("x", "Odd.who", "'@17'");
    assert_errors(PROTOS("'x': {'Bow': {'ammo': 'ammo'}}"),
                  "b.json:2:23: error: x: Bow.ammo: wanted a descendant of 'ammo', found 'ammo'\n");
}
END_TEST

START_TEST(a_huge_integer_is_read_exactly_or_refused) {
    assert_clean(PROTOS(
        "'x': {'Odd': {'big': 18446744073709551615}}, 'y': {'Odd': {'big': '9007199254740993'}}"));
    assert_value("x", "Odd.big", "'18446744073709551615'");
    assert_value("y", "Odd.big", "'9007199254740993'");
    assert_one_error(try_with(PROTOS("'x': {'Odd': {'big': 18446744073709551616}}")),
                     "found 18446744073709551616");
}
END_TEST

START_TEST(an_id_is_any_text_that_is_no_comment_or_entity) {
    assert_clean(PROTOS("'é/ x.@$': {}, '17': {'parent': 'é/ x.@$'}, 'parent': {}, 'Bat': {}"));
    ck_assert(kin_proto_is(world, proto("17"), proto("é/ x.@$")));
    assert_value("Bat", "Flying", "");
    assert_one_error(try_with(PROTOS("'': {}")), "cannot be empty");
    assert_one_error(try_with(PROTOS("'@x': {}, 'y': {'parent': '@x'}")), "cannot begin with @");
}
END_TEST

START_TEST(a_cycle_is_one_error_that_names_its_members) {
    assert_errors(PROTOS("'hen': {'parent': 'egg', 'kind': 'Creature'}, 'egg': {'parent': 'hen'}, "
                         "'chick': {'parent': 'hen'}"),
                  "b.json:2:1: error: hen inherits from itself, in a cycle: hen -> egg -> hen\n");
    assert_one_error(try_with(PROTOS("'x': {'parent': 'x'}")), "x -> x");
    assert_one_error(try_with(PROTOS("'x': {'mixins': 'y'}, 'y': {'mixins': ['ammo', 'x']}")),
                     "x -> y -> x");
}
END_TEST

SUITE("prototypes", open_default_world, close_world, naming_a_component_adds_it_with_its_defaults,
      records_merge_and_sequences_are_replaced_whole,
      a_removed_component_comes_back_with_its_defaults,
      reset_starts_from_the_defaults_wherever_it_stands,
      a_number_is_scaled_then_added_to_then_rounded_once,
      a_list_loses_every_equal_element_before_it_gains_any, removing_what_is_not_there_warns_once,
      bounds_bind_only_what_can_be_spawned_and_types_bind_all,
      a_bound_is_blamed_on_the_last_edit_to_shape_the_value, abstract_is_not_inherited,
      a_new_name_does_not_keep_the_old_plural,
      a_kind_binds_spawnable_descendants_and_the_nearest_wins,
      no_prototype_has_an_instance_component, a_reference_may_point_ahead_and_must_descend,
      a_huge_integer_is_read_exactly_or_refused, an_id_is_any_text_that_is_no_comment_or_entity,
      a_cycle_is_one_error_that_names_its_members)
