/* "replace", and edits of kits and tables. */
#include "pack/mods.h"

#define ARMS                                                                                  \
    "{'prototypes': {'club': {}, 'musket': {}, 'horn': {},"                                   \
    "  'guard': {'contains': ['club', 'musket', {'table': 'arms', 'count': 0}, 'musket']},"   \
    "  'herald': {'parent': 'guard', 'contains': {'remove': 'musket', 'append': ['horn']}}}," \
    " 'tables': {'arms': {'entries': ['club', {'proto': 'musket', 'weight': 1000}]}}}"

#define assert_kit(id, wanted) assert_same_text(tree(spawn(id)), id wanted)

START_TEST(nothing_of_a_replaced_prototype_stays_and_descendants_follow) {
    put("base/young.json",
        PROTOS("'pup': {'parent': 'bat'}," BAT("'Odd': {}, 'contains': 'arrow'")));
    put("a/1.json", PROTOS(BAT("'Life': {'max': 3}")));
    put("a/2.json", PROTOS("'bat': {'replace': true, 'Life': {'hp': 7}}"));
    put("b", PROTOS(BAT("'Life': {'hp': {'add': 1}}")));
    assert_quiet(load("base", "a", "b"));
    assert_value("pup", "Life", "{'hp':8,'max':3}");
    assert_value("pup", "Odd", "");
    assert_value("pup", "Brain", "");
    assert_kit("pup", "");
}
END_TEST

START_TEST(a_replacement_defines_what_is_not_there_but_not_twice_in_a_pack) {
    put("a/1.json", PROTOS("'new': {'replace': true}"));
    assert_quiet(load("base", "a"));
    proto("new");
    put("a/2.json", PROTOS("'new': {'replace': true}"));
    assert_one_error(load("base", "a"), "'replace' is for an id from an earlier pack");
    assert_one_error(try_with(PROTOS(BAT("'replace': true"))), "'patch' or 'replace', found both");
    assert_one_error(try_with(PROTOS("'bat': {'replace': 7}")), "wanted true or false");
    assert_one_error(try_with(PROTOS("'bat': {'replace': false}")), "is a duplicate");
}
END_TEST

START_TEST(a_component_may_have_the_name_of_a_new_key) {
    assert_clean("{'components': {'replace': {}, 'when': {}, 'pack': {}, 'remove': {}},"
                 " 'prototypes': {'x': {'replace': {}, 'when': {}, 'pack': {},"
                 "                      'contains': {'proto': 'bat', 'remove': {}}},"
                 "                'y': {'parent': 'x', 'replace': null}}}");
    assert_value("x", "replace", "{}");
    assert_value("y", "replace", "");
    assert_kit("y", "(bat)");
    save_and_load();
}
END_TEST

START_TEST(a_table_is_edited_or_replaced) {
    const char *rolls = PROTOS("'rack': {'contains': {'table': 'arms', 'count': 3}}");
    assert_clean(ARMS, rolls,
                 "{'tables': {'arms': {'patch': true, 'entries': {'remove': ['musket']}}}}");
    assert_kit("rack", "(club club club)");
    assert_clean(ARMS, rolls, "{'tables': {'arms': {'replace': true, 'entries': 'horn'}}}");
    assert_kit("rack", "(horn horn horn)");
}
END_TEST

START_TEST(an_edit_of_a_kit_follows_the_kit_that_it_inherits) {
    assert_clean(ARMS);
    assert_kit("herald", "(club horn)");
    assert_clean(
        ARMS,
        PROTOS(
            "'guard': {'patch': true, 'contains': {'remove': ['club', 'arms'], 'append': 'bat'}}"));
    assert_kit("guard", "(musket musket bat)");
    assert_kit("herald", "(bat horn)");
    assert_clean(ARMS,
                 PROTOS("'herald': {'patch': true, 'contains': {'remove': ['club', 'horn']}}"));
    assert_kit("herald", "");
    assert_clean(ARMS, PROTOS("'herald': {'patch': true, 'contains': 'musket'}"));
    assert_kit("herald", "(musket)");
}
END_TEST

START_TEST(it_does_so_in_a_mixin_in_a_save_and_under_a_new_parent) {
    assert_clean(ARMS, PROTOS("'armed': {'abstract': true, 'contains': {'append': 'arrow'}},"
                              "'scout': {'parent': 'herald', 'mixins': 'armed'},"
                              "'thief': {'mixins': 'armed'}"));
    save_and_load();
    assert_kit("scout", "(club horn arrow)");
    assert_ok(kin_proto_set_parent(world, proto("herald"), proto("thief")));
    assert_kit("scout", "(arrow horn arrow)");
    save_and_load();
    assert_kit("herald", "(arrow horn)");
}
END_TEST

START_TEST(a_kept_prototype_edits_the_kit_of_the_new_data) {
    put("a", PROTOS("'club': {}, 'musket': {}, 'guard': {'contains': ['club', 'musket']}"));
    put("b",
        PROTOS("'monk': {'parent': 'guard', 'contains': {'remove': 'musket', 'append': 'bat'}}"));
    assert_quiet(load("base", "a", "b"));
    spawn("monk");
    put("a", "{'prototypes': {'club': {}, 'gun': {}, 'guard': {'contains': ['gun', 'arrow']}},"
             " 'renames': {'prototypes': {'musket': 'gun'}}}");
    assert_ok(upgrade("base", "a"));
    assert_kit("monk", "(arrow bat)");
}
END_TEST

START_TEST(removing_what_is_not_there_is_a_warning) {
    assert_warned(
        try_with(ARMS, PROTOS("'x': {'parent': 'herald', 'contains': {'remove': 'musket'}}")),
        "c.json:2:50: warning: x: there is no entry for 'musket' to remove\n");
    assert_warned(
        try_with(ARMS, "{'tables': {'arms': {'patch': true, 'entries': {'remove': 'muskit'}}}}"),
        "no entry for 'muskit' to remove; did you mean 'musket'?");
    assert_one_error(try_with(ARMS, PROTOS("'x': {'contains': {'remove': [7]}}")),
                     "wanted the id of");
}
END_TEST

START_TEST(an_edited_kit_is_checked_like_any_other) {
    assert_one_error(
        try_with(ARMS, PROTOS("'horn': {'patch': true, 'contains': {'append': 'herald'}}")),
        "could expand without end");
    assert_one_error(try_with(ARMS, PROTOS("'horn': {'patch': true, 'abstract': true}")),
                     "which is abstract");
    assert_clean(PROTOS(
        "'box': {'contains': 'tin'}, 'tin': {'parent': 'box', 'contains': {'remove': 'tin'}}"));
    assert_kit("box", "(tin)");
}
END_TEST

SUITE("replace", begin_mods, end_mods, nothing_of_a_replaced_prototype_stays_and_descendants_follow,
      a_replacement_defines_what_is_not_there_but_not_twice_in_a_pack,
      a_component_may_have_the_name_of_a_new_key, a_table_is_edited_or_replaced,
      an_edit_of_a_kit_follows_the_kit_that_it_inherits,
      it_does_so_in_a_mixin_in_a_save_and_under_a_new_parent,
      a_kept_prototype_edits_the_kit_of_the_new_data, removing_what_is_not_there_is_a_warning,
      an_edited_kit_is_checked_like_any_other)
