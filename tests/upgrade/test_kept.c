/* A mod is removed: what the world still uses is kept, and the rest goes. */
#include "upgrade/upgraded.h"

#define BASE(hp, components, prototypes, more)                                  \
    "{'components': {'Health': {'fields': {'hp': 'i32', 'max': 'i32'}},"        \
    " 'Drops': {'fields': {'what': 'proto', 'count': 'i32'}}, " components "}," \
    " 'prototypes': {'monster': {'Health': {'hp': " #hp ", 'max': " #hp         \
    "}}, 'coin': {}, " prototypes "}, " more "}"
#define UNMODDED BASE(20, "", "", "")
#define MODDED                                                                                   \
    BASE(10, "'Frost': {'fields': {'chill': 'u8'}}, 'Unused': {}",                               \
         "'icy': {'abstract': true, 'Frost': {'chill': 2}}, 'icicle': {}, 'snow': {},"           \
         "'beast': {'parent': 'monster', 'abstract': true, 'kind': 'Cold'},"                     \
         "'yeti': {'parent': 'beast', 'mixins': ['icy'], 'Health': {'max': {'scale': 2}},"       \
         " 'contains': [{'table': 'hoard'}]}",                                                   \
         "'kinds': {'Cold': {'requires': ['Frost']}},"                                           \
         "'tables': {'hoard': {'entries': [{'table': 'gems'}]}, 'gems': {'entries': 'icicle'}}," \
         "'levels': {'cave': {'map': ['.'], 'legend': {'.': 'snow'}}}")

static void open_modded(void) {
    open_with(MODDED);
}

START_TEST(what_nothing_uses_is_dropped_and_reported) {
    spawn("monster");
    upgrade(UNMODDED);
    ck_assert_str_eq(kin_warnings(world), "");
    assert_is(kin_changes(world),
              "dropped prototype beast\ndropped prototype icicle\ndropped prototype icy\n"
              "dropped prototype snow\ndropped prototype yeti\n"
              "dropped component Frost\ndropped component Unused\ndropped kind Cold\n"
              "dropped table hoard\ndropped table gems\ndropped level cave\n");
}
END_TEST

START_TEST(a_kept_prototype_brings_all_it_needs_and_inherits_from_the_new_data) {
    kin_entity yeti = spawn_with("yeti", "Health.hp", "3");
    upgrade(UNMODDED);
    assert_field(yeti, "Health", "{'hp':3,'max':40}");
    assert_field(yeti, "Frost.chill", "2");
    assert_says(kin_warnings(world), "the new data has no prototype 'yeti', which is still in use");
    assert_says(kin_warnings(world), "the new data has no component 'Frost'");
    assert_says(kin_changes(world), "kept prototype icy\n");
    assert_says(kin_changes(world), "kept kind Cold\n");
    assert_says(kin_changes(world), "kept table gems\n");
    assert_says(kin_changes(world), "dropped prototype snow\n");
    ck_assert_str_eq(tree(spawn("yeti")), "yeti(icicle)");
    ck_assert_int_eq(kin_set_field(world, yeti, "Frost", "null"), KIN_ERR_KIND);
}
END_TEST

START_TEST(what_was_kept_goes_once_it_is_unused) {
    kin_entity yeti = spawn("yeti");
    upgrade(UNMODDED);
    assert_ok(kin_collect(world));
    assert_ok(kin_destroy(world, yeti));
    upgrade(UNMODDED);
    ck_assert_str_eq(kin_warnings(world), "");
    buffer save = saved();
    ck_assert(!strstr(save.bytes, "yeti") && !strstr(save.bytes, "Frost"));
    ck_assert(!strstr(save.bytes, "Cold") && !strstr(save.bytes, "hoard"));
    buffer_free(&save);
}
END_TEST

START_TEST(a_mod_that_comes_back_finds_the_world_as_it_left_it) {
    spawn_with("yeti", "Frost.chill", "9");
    edit_proto("icicle", "Frost.chill", "1");
    buffer before = saved();
    upgrade(UNMODDED);
    upgrade(MODDED);
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(terrain_a_value_a_play_edit_and_a_made_child_each_keep_a_prototype) {
    kin_level_from(world, "cave", 1);
    spawn_with("monster", "Drops.what", "icicle");
    edit_proto("coin", "Drops.what", "icy");
    upgrade(UNMODDED);
    ck_assert(has_proto("snow") && has_proto("icicle") && has_proto("icy") && !has_proto("beast"));

    open_modded();
    assert_ok(kin_proto_rename(world, proto("snow"), "slush"));
    kin_proto_new(world, "shard", proto("icicle"));
    upgrade(UNMODDED);
    ck_assert(has_proto("snow") && has_proto("icicle") && !has_proto("icy"));
}
END_TEST

START_TEST(a_component_is_kept_for_its_owners_and_not_for_a_removal) {
    kin_entity owner = spawn_with("coin", "Frost.chill", "7");
    spawn_with("coin", "Unused", "null");
    upgrade(UNMODDED);
    assert_field(owner, "Frost", "{'chill':7}");
    assert_says(kin_changes(world), "kept component Frost\n");
    assert_says(kin_changes(world), "dropped component Unused\n");
}
END_TEST

START_TEST(a_value_that_follows_the_new_data_keeps_nothing) {
    open_with(BASE(
        1, "", "'fur': {}, 'beast': {'Drops': {'what': 'fur'}}, 'yeti': {'parent': 'beast'}", ""));
    kin_entity yeti = spawn_with("yeti", "Drops.count", "2");
    upgrade(BASE(1, "", "'beast': {'Drops': {'what': 'coin'}}", ""));
    assert_field(yeti, "Drops", "{'what':'coin','count':2}");
    ck_assert(!has_proto("fur"));
}
END_TEST

#define QUIVERS(shot)                                                                            \
    BASE(1,                                                                                      \
         "'Quiver': {'fields': {'shot': {'type': 'proto', 'of': 'ammo', 'default': '" shot "'}," \
         " 'spare': {'type': 'list', 'of': 'proto', 'default': ['dart']}}}",                     \
         "'ammo': {}, 'arrow': {'parent': 'ammo'}, 'dart': {}, 'archer': {'Quiver': {}}", "")

START_TEST(a_kept_component_keeps_the_prototypes_that_its_defaults_name) {
    open_with(QUIVERS("arrow"));
    kin_entity archer = spawn("archer");
    upgrade(UNMODDED);
    assert_field(archer, "Quiver", "{'shot':'arrow','spare':['dart']}");
}
END_TEST

START_TEST(renames_reach_the_defaults_and_bounds_of_a_kept_component) {
    open_with(QUIVERS("arrow"));
    kin_entity archer = spawn("archer");
    upgrade(
        BASE(1, "", "'missile': {}, 'bolt': {'parent': 'missile'}",
             "'renames': {'prototypes': {'ammo': 'missile', 'arrow': 'bolt', 'dart': 'coin'}}"));
    assert_field(archer, "Quiver", "{'shot':'bolt','spare':['coin']}");
    ck_assert_int_eq(kin_set_field(world, archer, "Quiver.shot", "coin"), KIN_ERR_VALUE);

    upgrade(BASE(1, "", "'bolt': {}", "'renames': {'prototypes': {'missile': null}}"));
    edit_entity(archer, "Quiver.shot", "coin");
}
END_TEST

START_TEST(a_kept_table_loses_the_entries_that_cannot_spawn) {
    spawn("yeti");
    upgrade(BASE(1, "", "", "'renames': {'prototypes': {'icicle': null}}"));
    assert_says(kin_warnings(world), "gems: the entry for icicle is dropped, since it is cut");
    ck_assert_str_eq(tree(spawn("yeti")), "yeti");
}
END_TEST

START_TEST(a_kept_kit_uses_the_new_table_of_its_name) {
    spawn("yeti");
    upgrade(BASE(1, "", "", "'tables': {'hoard': {'entries': 'coin'}}"));
    ck_assert_str_eq(tree(spawn("yeti")), "yeti(coin)");
    ck_assert(!kin_has_table(world, "gems"));
}
END_TEST

START_TEST(a_parent_whose_kit_would_now_expand_without_end_is_undone) {
    open_with("{'prototypes': {'box': {'contains': 'toy'}, 'toy': {}, 'gift': {}}}");
    assert_ok(kin_proto_set_parent(world, proto("gift"), proto("box")));
    upgrade_warning("{'prototypes': {'toy': {'parent': 'gift'}, 'gift': {}}}",
                    "gift: the parent chosen during play, box, would now make a cycle");
    ck_assert_str_eq(tree(spawn("toy")), "toy");
    ck_assert(!has_proto("box"));
}
END_TEST

START_TEST(a_strict_load_refuses_to_keep_anything) {
    spawn("snow");
    buffer before = saved();
    kin_source empty = {"empty.json", "{}", 2};
    kin_load_desc desc = {.packs = &empty, .pack_count = 1, .strict = true};
    ck_assert_int_eq(kin_load_from(world, &desc), KIN_ERR_DATA);
    assert_says(kin_warnings(world), "snow");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

#define POTIONS(more, pools)                                                            \
    "{'prototypes': {'potion': {'abstract': true}, 'acid': {'parent': 'potion'}, " more \
    "}, 'appearances': {" pools "}}"
#define FIRE "'fire': {'parent': 'potion', 'Name': {'text': 'fire'}},"
#define POOL                                                                                      \
    "'p': {'of': 'potion', 'looks': [{'Name': {'text': 'a'}}, {'Name': {'text': 'b'}}, {'Name': " \
    "{'text': 'c'}}]}"

START_TEST(a_look_is_not_dealt_again_while_only_a_value_keeps_its_wearer) {
#define RECIPES(prototypes)                                                               \
    BASE(1, "", "'potion': {'abstract': true}, 'acid': {'parent': 'potion'}," prototypes, \
         "'appearances': {" POOL "}")
    for (uint64_t seed = 0; seed < 12; seed++) {
        open_program((kin_world_desc){.seed = seed});
        stock(RECIPES(FIRE));
        spawn_with("coin", "Drops.what", "fire");
        upgrade(RECIPES("'ice': {'parent': 'potion'}"));
        ck_assert_str_ne(kin_look_name(world, proto("ice")), kin_look_name(world, proto("fire")));
        ck_assert(kin_unknown(world, proto("ice")) && kin_unknown(world, proto("fire")));
    }
}
END_TEST

START_TEST(a_rename_made_during_play_still_shows_when_a_pool_arrives) {
    open_with(POTIONS(FIRE, ""));
    assert_ok(kin_proto_rename(world, proto("fire"), "hot stuff"));
    upgrade(POTIONS(FIRE, POOL));
    ck_assert_str_eq(kin_proto_name(world, proto("fire")), "hot stuff");
    ck_assert(kin_unknown(world, proto("acid")) && !kin_unknown(world, proto("fire")));

    assert_ok(kin_forget(world, proto("fire")));
    upgrade(POTIONS(FIRE "'ice': {'parent': 'potion'}", POOL));
    ck_assert(kin_unknown(world, proto("fire")));
}
END_TEST

SUITE("kept", open_modded, close_world, what_nothing_uses_is_dropped_and_reported,
      a_kept_prototype_brings_all_it_needs_and_inherits_from_the_new_data,
      what_was_kept_goes_once_it_is_unused, a_mod_that_comes_back_finds_the_world_as_it_left_it,
      terrain_a_value_a_play_edit_and_a_made_child_each_keep_a_prototype,
      a_component_is_kept_for_its_owners_and_not_for_a_removal,
      a_value_that_follows_the_new_data_keeps_nothing,
      a_kept_component_keeps_the_prototypes_that_its_defaults_name,
      renames_reach_the_defaults_and_bounds_of_a_kept_component,
      a_kept_table_loses_the_entries_that_cannot_spawn, a_kept_kit_uses_the_new_table_of_its_name,
      a_parent_whose_kit_would_now_expand_without_end_is_undone,
      a_strict_load_refuses_to_keep_anything,
      a_look_is_not_dealt_again_while_only_a_value_keeps_its_wearer,
      a_rename_made_during_play_still_shows_when_a_pool_arrives)
