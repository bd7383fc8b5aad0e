/* What follows new data, and what stays. */
#include "upgrade/upgraded.h"

#define HEALTH(policy, more) \
    "'Health': {'policy': '" policy "', 'fields': {'hp': 'i32', 'max': 'i32'" more "}},"
#define BESTIARY(components, monster, more)                                                  \
    "{'components': {" components "}, 'prototypes': {'monster': {'abstract': true, " monster \
    "}, 'bat': {'parent': 'monster', 'Name': {'text': 'bat'}}, " more "}}"
#define WITH_HEALTH(policy, value) BESTIARY(HEALTH(policy, ""), "'Health': " value, "")
#define TENS "{'hp': 10, 'max': 10}"
#define THIRTIES "{'hp': 30, 'max': 30}"

static void open_bestiary(void) {
    open_with(WITH_HEALTH("inherit", TENS));
}

START_TEST(new_data_reaches_all_that_inherits_it) {
    kin_entity bat = spawn("bat");
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    assert_field(bat, "Health", "{'hp':30,'max':30}");
    ck_assert_str_eq(kin_warnings(world), "");
    ck_assert_str_eq(kin_changes(world), "");
}
END_TEST

START_TEST(a_wounded_monster_keeps_its_hp_and_gets_the_new_max) {
    kin_entity bat = spawn_with("bat", "Health.hp", "3");
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    assert_field(bat, "Health", "{'hp':3,'max':30}");
    upgrade(WITH_HEALTH("inherit", TENS));
    assert_field(bat, "Health", "{'hp':3,'max':10}");
}
END_TEST

START_TEST(a_set_component_stays_whole_even_after_a_later_edit) {
    kin_entity pinned = spawn_with("bat", "Health", TENS), hurt = spawn_with("bat", "Health", TENS);
    edit_entity(hurt, "Health.hp", "3");
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    assert_field(pinned, "Health", "{'hp':10,'max':10}");
    assert_field(hurt, "Health", "{'hp':3,'max':10}");
}
END_TEST

START_TEST(a_copy_made_by_policy_follows_too) {
    open_with(WITH_HEALTH("copy", TENS));
    kin_entity fresh = spawn("bat"), hurt = spawn_with("bat", "Health.hp", "3");
    upgrade(WITH_HEALTH("copy", THIRTIES));
    assert_field(fresh, "Health", "{'hp':30,'max':30}");
    assert_field(hurt, "Health", "{'hp':3,'max':30}");
}
END_TEST

START_TEST(a_new_field_gets_the_prototypes_value_or_else_the_default) {
    kin_entity copied = spawn_with("bat", "Health.hp", "3"),
               set = spawn_with("bat", "Health", TENS);
    kin_entity orphan = kin_create(world);
    edit_entity(orphan, "Health.hp", "1");
    upgrade(BESTIARY(HEALTH("inherit", ", 'regen': {'type': 'u8', 'default': 9}"),
                     "'Health': {'hp': 10, 'max': 10, 'regen': 2}", ""));
    assert_field(copied, "Health", "{'hp':3,'max':10,'regen':2}");
    assert_field(set, "Health", "{'hp':10,'max':10,'regen':2}");
    assert_field(orphan, "Health", "{'hp':1,'max':0,'regen':9}");
}
END_TEST

START_TEST(a_copy_stays_whole_when_its_prototype_loses_the_component) {
    kin_entity hurt = spawn_with("bat", "Health.hp", "3"), fresh = spawn("bat");
    upgrade(WITH_HEALTH("inherit", "null"));
    assert_field(hurt, "Health", "{'hp':3,'max':10}");
    assert_field(fresh, "Health", "");
}
END_TEST

START_TEST(a_removal_stays) {
    kin_entity bat = spawn_with("bat", "Health", "null");
    upgrade(WITH_HEALTH("copy", THIRTIES));
    assert_field(bat, "Health", "");
}
END_TEST

#define ATTACK(value)                                                                      \
    BESTIARY("'Attack': {'fields': {'dice': {'type': 'record', 'fields': {'count': 'u8', " \
             "'sides': 'u8'}}, 'resist': {'type': 'array', 'of': 'i8', 'size': 2},"        \
             "'tags': {'type': 'list', 'of': 'text'}}}",                                   \
             "'Attack': " value, "")

START_TEST(records_follow_field_by_field_but_arrays_and_lists_whole) {
    open_with(ATTACK("{'dice': {'count': 1, 'sides': 4}, 'resist': [1, 1], 'tags': ['a']}"));
    kin_entity dice = spawn_with("bat", "Attack.dice.count", "2");
    kin_entity rest = spawn_with("bat", "Attack.resist", "[1, 5]");
    edit_entity(rest, "Attack.tags", "{'append': ['b']}");
    upgrade(ATTACK("{'dice': {'count': 3, 'sides': 6}, 'resist': [2, 2], 'tags': ['z']}"));
    assert_field(dice, "Attack", "{'dice':{'count':2,'sides':6},'resist':[2,2],'tags':['z']}");
    assert_field(rest, "Attack", "{'dice':{'count':3,'sides':6},'resist':[1,5],'tags':['a','b']}");
}
END_TEST

START_TEST(edits_made_during_play_stay_on_top_and_are_worked_out_again) {
    kin_entity bat = spawn("bat");
    edit_proto("bat", "Health.max", "{'scale': 2}");
    assert_ok(kin_proto_rename(world, proto("bat"), "flitter"));
    kin_entity hurt = spawn_with("bat", "Health.hp", "3");
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    assert_field(bat, "Health", "{'hp':30,'max':60}");
    assert_field(hurt, "Health", "{'hp':3,'max':60}");
    ck_assert_str_eq(kin_name(world, bat), "flitter");
}
END_TEST

START_TEST(a_play_edit_that_no_longer_fits_becomes_the_value_at_the_edge) {
    edit_proto("bat", "Health.max", "{'scale': 2}");
    upgrade_warning(WITH_HEALTH("inherit", "{'max': 2000000000}"), "bat: Health.max");
    assert_field(spawn("bat"), "Health.max", "2147483647");
}
END_TEST

START_TEST(a_parent_changed_during_play_stays_and_any_other_follows_the_data) {
#define FAMILY(parent)                                                    \
    "{'prototypes': {'a': {}, 'b': {}, 'c': {}, 'x': {'parent': '" parent \
    "'}, 'y': {'parent': '" parent "'}}}"
    open_with(FAMILY("a"));
    assert_ok(kin_proto_set_parent(world, proto("x"), proto("b")));
    upgrade(FAMILY("c"));
    ck_assert(kin_proto_same(kin_proto_parent(world, proto("x")), proto("b")));
    ck_assert(kin_proto_same(kin_proto_parent(world, proto("y")), proto("c")));
    upgrade_warning("{'prototypes': {'x': {}, 'b': {'parent': 'x'}}}", "would now make a cycle");
    ck_assert(!kin_proto_parent(world, proto("x")).bits);
}
END_TEST

START_TEST(a_prototype_made_during_play_survives_in_silence_and_inherits_anew) {
    kin_proto king = kin_proto_new(world, "king", proto("bat"));
    edit_proto("king", "Health.hp", "99");
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    ck_assert_str_eq(kin_warnings(world), "");
    assert_field(kin_spawn(world, king), "Health", "{'hp':99,'max':30}");
}
END_TEST

START_TEST(data_that_defines_a_made_prototype_goes_beneath_its_edits) {
    kin_entity king = kin_spawn(world, kin_proto_new(world, "king", proto("bat")));
    edit_proto("king", "Health.hp", "99");
    upgrade(BESTIARY(HEALTH("inherit", ""), "", "'king': {'Health': {'max': 7}}"));
    assert_says(kin_warnings(world), "king was made during play");
    assert_field(king, "Health", "{'hp':99,'max':7}");
}
END_TEST

START_TEST(a_component_that_becomes_copied_is_copied_by_all_that_inherit_it) {
    kin_entity bat = spawn("bat");
    upgrade(WITH_HEALTH("copy", THIRTIES));
    edit_proto("bat", "Health.hp", "1");
    assert_field(bat, "Health.hp", "30");
}
END_TEST

START_TEST(a_component_that_becomes_instance_leaves_prototypes_but_not_its_owners) {
    edit_proto("bat", "Health.max", "12");
    kin_entity fresh = spawn("bat"), hurt = spawn_with("bat", "Health.hp", "3");
    spawn_with("bat", "Health", "null");
    upgrade(BESTIARY(HEALTH("instance", ""), "", ""));
    assert_says(kin_warnings(world), "bat: Health is dropped from its edits");
    assert_field(fresh, "Health", "");
    assert_field(hurt, "Health", "{'hp':3,'max':12}");
}
END_TEST

START_TEST(new_bounds_bind_play_edits_but_not_what_entities_own) {
#define CAPPED                                                                         \
    BESTIARY("'Health': {'fields': {'hp': {'type': 'i32', 'max': 20}, 'max': 'i32'}}", \
             "'Health': {}", "")
    kin_entity giant = spawn_with("bat", "Health.hp", "500");
    edit_proto("bat", "Health.hp", "21");
    upgrade_warning(CAPPED, "bat: Health.hp: wanted at most 20, found 21; Health.hp is now 20");
    assert_field(spawn("bat"), "Health.hp", "20");
    assert_field(giant, "Health.hp", "500");
}
END_TEST

START_TEST(entities_outlive_a_prototype_that_becomes_abstract) {
    kin_entity bat = spawn("bat");
    upgrade_warning("{'prototypes': {'bat': {'abstract': true}}}",
                    "bat is now abstract, but @1 is one");
    ck_assert_str_eq(id_of(bat), "bat");
    ck_assert_int_eq(try_edited(",\"outlives\":true", ""), KIN_ERR_DAMAGED);
}
END_TEST

#define CREATURES(more)                                                               \
    "{'components': {'Health': {}}, 'kinds': {'Creature': {'requires': ['Health']}}," \
    " 'prototypes': {'monster': {'abstract': true, 'kind': 'Creature'}, " more "}}"
#define HEALTHY_BAT "'bat': {'parent': 'monster', 'Health': {}}"

START_TEST(what_would_break_a_kind_gives_way) {
    kin_entity bat = spawn_with("bat", "Health", "null");
    upgrade_warning(CREATURES(HEALTHY_BAT), "@1 (bat) is a Creature, which now requires Health");
    assert_field(bat, "Health", "{}");

    open_bestiary();
    edit_proto("bat", "Health", "null");
    upgrade_warning(CREATURES(HEALTHY_BAT), "bat: its removal of Health is undone");
    assert_field(spawn("bat"), "Health", "{}");

    open_bestiary();
    bat = spawn("bat");
    upgrade_warning(CREATURES(""), "bat is a Creature, which now requires Health");
    assert_field(bat, "Health", "{}");
}
END_TEST

START_TEST(places_labels_streams_and_the_next_handle_stay) {
    kin_entity level = kin_level_new(world, 3, 2, proto("monster"));
    kin_entity gone = spawn("bat"), bat = spawn("bat"), flea = spawn("bat");
    assert_ok(kin_move(world, bat, level, 2, 1));
    assert_ok(kin_put(world, flea, bat));
    assert_ok(kin_set_cell_bits(world, level, 1, 1, 5));
    assert_ok(kin_set_label(world, "boss", bat));
    assert_ok(kin_destroy(world, gone));
    kin_random(world, "dice", 0, 9);
    buffer before = saved();
    upgrade(WITH_HEALTH("inherit", THIRTIES));
    upgrade(WITH_HEALTH("inherit", TENS));
    assert_saves_as(&before);
    buffer_free(&before);

    kin_entity next = spawn("bat");
    ck_assert(kin_slot(next) == kin_slot(gone) && kin_uid(next) == 5 && !kin_alive(world, gone));
}
END_TEST

START_TEST(the_new_packs_must_be_valid_alone) {
    spawn("bat");
    assert_upgrade_refused("{'prototypes': {'pup': {'parent': 'bat'}}}", "a.json:1:35: error: pup");
    assert_upgrade_refused("{'prototypes': {'bat': {'Health': {}}}}", "Health");
    assert_upgrade_refused("{'prototypes': {'bat': ", "a.json:1:");
}
END_TEST

SUITE("new data", open_bestiary, close_world, new_data_reaches_all_that_inherits_it,
      a_wounded_monster_keeps_its_hp_and_gets_the_new_max,
      a_set_component_stays_whole_even_after_a_later_edit, a_copy_made_by_policy_follows_too,
      a_new_field_gets_the_prototypes_value_or_else_the_default,
      a_copy_stays_whole_when_its_prototype_loses_the_component, a_removal_stays,
      records_follow_field_by_field_but_arrays_and_lists_whole,
      edits_made_during_play_stay_on_top_and_are_worked_out_again,
      a_play_edit_that_no_longer_fits_becomes_the_value_at_the_edge,
      a_parent_changed_during_play_stays_and_any_other_follows_the_data,
      a_prototype_made_during_play_survives_in_silence_and_inherits_anew,
      data_that_defines_a_made_prototype_goes_beneath_its_edits,
      a_component_that_becomes_copied_is_copied_by_all_that_inherit_it,
      a_component_that_becomes_instance_leaves_prototypes_but_not_its_owners,
      new_bounds_bind_play_edits_but_not_what_entities_own,
      entities_outlive_a_prototype_that_becomes_abstract, what_would_break_a_kind_gives_way,
      places_labels_streams_and_the_next_handle_stay, the_new_packs_must_be_valid_alone)
