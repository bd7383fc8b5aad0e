/* Renames, and all that they reach. */
#include "upgrade/upgraded.h"

#define PACK(components, prototypes, renames) \
    "{'components': {" components "}, 'prototypes': {" prototypes "}, 'renames': {" renames "}}"
#define HP "'Hp': {'fields': {'cur': 'i32', 'max': 'i32'}},"
#define HEALTH "'Health': {'fields': {'hp': 'i32', 'max': 'i32'}},"
#define TO_HEALTH "'components': {'Hp': 'Health'}, 'fields': {'Health.cur': 'hp'},"
#define LINKS                                                                       \
    "'Links': {'fields': {'one': 'proto', 'many': {'type': 'list', 'of': 'proto'}," \
    " 'deep': {'type': 'list', 'of': {'type': 'record', 'fields': {'what': 'proto'}}}}},"
#define LINKS_TO(id) "{'one': '" id "', 'many': ['rat', '" id "'], 'deep': [{'what': '" id "'}]}"

static void open_lair(void) {
    open_with(PACK(HP LINKS, "'orc': {'Hp': {'cur': 8, 'max': 8}}, 'rat': {}, 'imp': {}", ""));
}

START_TEST(a_prototype_a_component_and_a_field_are_renamed_at_once) {
    kin_entity orc = spawn_with("orc", "Hp.cur", "3"), bare = spawn_with("orc", "Hp", "null");
    upgrade(PACK(HEALTH LINKS, "'grunt': {'Health': {'hp': 9, 'max': 9}}, 'rat': {}, 'imp': {}",
                 TO_HEALTH "'prototypes': {'orc': 'grunt'}"));
    ck_assert_str_eq(id_of(orc), "grunt");
    assert_field(orc, "Health", "{'hp':3,'max':9}");
    assert_field(bare, "Health", "");
    ck_assert_str_eq(kin_warnings(world), "");
    assert_is(kin_changes(world), "renamed prototype orc to grunt\n"
                                  "renamed component Hp to Health\n"
                                  "renamed field Health.cur to hp\n");
}
END_TEST

START_TEST(renames_chain_from_any_version) {
#define THIRD                                                               \
    PACK("'Life': {'fields': {'now': 'i32', 'max': 'i32'}}", "'brute': {}", \
         "'prototypes': {'grunt': 'brute', 'orc': 'grunt'},"                \
         "'components': {'Hp': 'Health', 'Health': 'Life'},"                \
         "'fields': {'Life.cur': 'hp', 'Life.hp': 'now'}")
    for (int by_way_of_second = 0; by_way_of_second <= 1; by_way_of_second++) {
        open_lair();
        kin_entity orc = spawn_with("orc", "Hp.cur", "3");
        if (by_way_of_second)
            upgrade(PACK(HEALTH, "'grunt': {}", TO_HEALTH "'prototypes': {'orc': 'grunt'}"));
        upgrade(THIRD);
        ck_assert_str_eq(id_of(orc), "brute");
        assert_field(orc, "Life", "{'now':3,'max':8}");
    }
}
END_TEST

START_TEST(a_cycle_a_missing_target_and_a_name_still_defined_are_errors) {
    spawn("orc");
    assert_upgrade_refused(PACK("", "", "'prototypes': {'orc': 'a', 'a': 'orc'}"), "cycle");
    assert_upgrade_refused(PACK("", "", "'components': {'Hp': 'Hp'}"), "cycle");
    assert_upgrade_refused(PACK("", "'grunt': {}", "'prototypes': {'orc': 'grunts'}"),
                           "did you mean 'grunt'?");
    assert_upgrade_refused(PACK("", "", "'prototypes': {'imp': 'orc'}"), "unknown prototype 'orc'");
    assert_upgrade_refused(PACK(HEALTH, "", "'fields': {'Health.cur': 'now'}"), "unknown field");
    assert_upgrade_refused(PACK("", "'orc': {}", "'prototypes': {'orc': null}"), "still defined");
    assert_upgrade_refused(PACK(HP HEALTH, "", TO_HEALTH), "'Hp' is renamed, but is still defined");
    assert_upgrade_refused(PACK(HEALTH, "", "'fields': {'Health.max': 'hp'}"), "still defined");
}
END_TEST

START_TEST(a_rename_reaches_values_play_edits_and_terrain) {
    kin_entity rat = spawn_with("rat", "Links", LINKS_TO("orc"));
    edit_proto("imp", "Links", LINKS_TO("orc"));
    edit_proto("orc", "Hp.cur", "{'add': 1}");
    kin_entity level = kin_level_new(world, 2, 2, proto("orc"));
    upgrade(PACK(HEALTH LINKS, "'grunt': {'Health': {'hp': 20}}, 'rat': {}, 'imp': {}",
                 TO_HEALTH "'prototypes': {'orc': 'grunt'}"));
    const char *wanted = "{'one':'grunt','many':['rat','grunt'],'deep':[{'what':'grunt'}]}";
    assert_field(rat, "Links", wanted);
    assert_field(spawn("imp"), "Links", wanted);
    assert_field(spawn("grunt"), "Health.hp", "21");
    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 1, 1)), "grunt");
}
END_TEST

START_TEST(a_rename_reaches_kept_prototypes_with_their_kits_and_tables) {
    open_with("{'components': {" HP "}, 'prototypes': {'orc': {}, 'tough': {},"
              " 'chief': {'parent': 'orc', 'mixins': ['tough'], 'Hp': {'cur': {'add': 5}},"
              "  'contains': [{'proto': 'orc', 'Hp': {'cur': 2}}, {'table': 'guards'}]}},"
              " 'tables': {'guards': {'entries': [{'proto': 'orc', 'Hp': {'cur': 1}}]}}}");
    spawn("chief");
    upgrade(PACK(HEALTH, "'grunt': {'Health': {'hp': 10}}, 'hardy': {'Health': {'max': 4}}",
                 TO_HEALTH "'prototypes': {'orc': 'grunt', 'tough': 'hardy'}"));
    kin_entity chief = spawn("chief");
    assert_field(chief, "Health", "{'hp':15,'max':4}");
    ck_assert_str_eq(tree(chief), "chief(grunt grunt)");
    const char *wanted = "2";
    KIN_EACH_IN (world, guard, chief) {
        assert_field(guard, "Health.hp", wanted);
        wanted = "1";
    }
}
END_TEST

START_TEST(fields_inside_records_and_lists_are_renamed) {
#define BAG(items, count)                                                                          \
    "'Bag': {'fields': {'" items "': {'type': 'list', 'of': {'type': 'record', 'fields': {'" count \
    "': 'u8'}}}}}"
    open_with(PACK(BAG("things", "n"), "'bag': {}", ""));
    kin_entity bag = spawn_with("bag", "Bag.things", "[{'n': 1}, {'n': 2}]");
    upgrade(PACK(BAG("items", "count"), "'bag': {}",
                 "'fields': {'Bag.things': 'items', 'Bag.items.n': 'count'}"));
    assert_field(bag, "Bag", "{'items':[{'count':1},{'count':2}]}");
}
END_TEST

START_TEST(null_destroys_a_prototypes_entities_and_clears_each_mention_of_it) {
    kin_entity level = kin_level_new(world, 2, 1, proto("orc"));
    kin_entity orc = kin_spawn_at(world, proto("orc"), (kin_place){.level = level});
    kin_entity pet = kin_spawn_at(world, proto("rat"), (kin_place){.holder = orc});
    kin_entity imp = spawn_with("imp", "Links", LINKS_TO("orc"));
    kin_spawn_at(world, proto("orc"), (kin_place){.holder = imp});
    kin_spawn_at(world, proto("rat"), (kin_place){.holder = imp});
    assert_ok(kin_set_label(world, "boss", orc));
    upgrade(PACK(HP LINKS, "'rat': {}, 'imp': {}", "'prototypes': {'orc': 'old', 'old': null}"));

    ck_assert(!kin_alive(world, orc) && !kin_alive(world, pet) && !has_proto("orc"));
    ck_assert(!kin_labelled(world, "boss").bits && !kin_terrain(world, level, 0, 0).bits);
    ck_assert_str_eq(tree(imp), "imp(rat)");
    assert_field(imp, "Links", "{'one':null,'many':['rat',null],'deep':[{'what':null}]}");
    assert_says(kin_warnings(world), "orc is cut, so its cells now have no terrain");
    assert_says(kin_changes(world), "destroyed 3 entities");
    assert_says(kin_changes(world), "dropped prototype orc\n");
}
END_TEST

START_TEST(what_only_destroyed_entities_used_is_not_kept) {
    kin_entity orc = spawn_with("orc", "Links.one", "imp");
    assert_ok(kin_put(world, kin_level_new(world, 1, 1, proto("rat")), orc));
    upgrade(PACK("", "", "'prototypes': {'orc': null}"));
    ck_assert(!has_proto("imp") && !has_proto("rat"));
    ck_assert_str_eq(kin_warnings(world), "");
}
END_TEST

START_TEST(a_cut_prototype_stays_as_an_ancestor_of_what_lives_on) {
    kin_entity chief = kin_spawn(world, kin_proto_new(world, "chief", proto("orc")));
    kin_entity orc = spawn("orc");
    upgrade(PACK(HP, "", "'prototypes': {'orc': null}"));
    ck_assert(!kin_alive(world, orc) && !kin_proto_spawnable(world, proto("orc")));
    assert_field(chief, "Hp.max", "8");
}
END_TEST

START_TEST(null_drops_a_component_or_a_field_with_no_warning) {
    kin_entity orc = spawn_with("orc", "Links.one", "imp");
    edit_entity(orc, "Hp", "{'cur': 1, 'max': 2}");
    edit_proto("rat", "Links.one", "imp");
    upgrade(PACK("'Hp': {'fields': {'max': 'i32'}}", "'orc': {}",
                 "'components': {'Links': null}, 'fields': {'Hp.cur': null}"));
    assert_field(orc, "Links", "");
    assert_field(orc, "Hp", "{'max':2}");
    ck_assert_str_eq(kin_warnings(world), "");
    assert_is(kin_changes(world), "dropped field Hp.cur\ndropped prototype imp\n"
                                  "dropped prototype rat\ndropped component Links\n");
}
END_TEST

START_TEST(merged_prototypes_share_their_entities_and_one_set_of_play_edits) {
    kin_entity orc = spawn_with("orc", "Links.one", "imp"), imp = spawn("imp");
    assert_ok(kin_proto_rename(world, proto("orc"), "uruk"));
    assert_ok(kin_proto_rename(world, proto("rat"), "vermin"));
    upgrade(PACK(LINKS, "'rat': {}", "'prototypes': {'orc': 'rat', 'imp': 'rat'}"));
    ck_assert_uint_eq(count_of("rat"), 2);
    ck_assert_str_eq(kin_name(world, imp), "vermin");
    assert_field(orc, "Links.one", "'rat'");
    assert_says(kin_warnings(world), "orc is merged into rat, and the edits made to it");
}
END_TEST

#define TWINS "'A': {'fields': {'n': 'u8'}}, 'B': {'fields': {'n': 'u8'}},"

START_TEST(of_merged_components_the_one_that_keeps_its_name_wins) {
    open_with(PACK(TWINS, "'x': {}", ""));
    kin_entity both = spawn_with("x", "A.n", "1"), one = spawn_with("x", "A.n", "3");
    edit_entity(both, "B.n", "2");
    upgrade(PACK("'B': {'fields': {'n': 'u8'}}", "'x': {}", "'components': {'A': 'B'}"));
    assert_field(both, "B.n", "2");
    assert_field(one, "B.n", "3");
    assert_says(kin_warnings(world), "A is dropped from entities that have their own B");
}
END_TEST

START_TEST(components_merge_in_looks_and_in_kept_kits) {
    open_with(
        "{'components': {" TWINS "}, 'prototypes': {'potion': {}, 'fire': {'parent': 'potion'},"
        " 'box': {'contains': [{'proto': 'potion', 'B': {'n': 4}, 'A': {'n': 3}}]}},"
        " 'appearances': {'p': {'of': 'potion', 'looks': [{'B': {'n': 2}, 'A': {'n': 1}}]}}}");
    kin_entity fire = spawn("fire");
    spawn("box");
    upgrade(PACK("'C': {'fields': {'n': 'u8'}}", "", "'components': {'A': 'C', 'B': 'C'}"));
    assert_field(fire, "C.n", "1");
    assert_says(kin_warnings(world), "fire: B is dropped from a look");
    assert_says(kin_warnings(world), "box: B is dropped from a spawn entry");
}
END_TEST

START_TEST(a_component_renamed_to_name_comes_under_its_rules) {
    open_with("{'components': {'Title': {'fields': {'text': 'text'}}},"
              " 'prototypes': {'potion': {}, 'fire': {'parent': 'potion'}, 'orc': {}},"
              " 'appearances': {'p': {'of': 'potion', 'looks': [{'Title': {'text': 'red'}}]}}}");
    edit_proto("orc", "Title.text", "uruk");
    upgrade(PACK("",
                 "'orc': {'Name': {'text': 'orc', 'plural': 'orcs'}},"
                 "'fire': {'Name': {'text': 'fire', 'description': 'Burns.'}}",
                 "'components': {'Title': 'Name'}"));
    assert_field(spawn("orc"), "Name", "{'text':'uruk','plural':'','description':''}");
    assert_field(spawn("fire"), "Name", "{'text':'red','plural':'','description':''}");
}
END_TEST

START_TEST(a_field_renamed_onto_another_takes_its_place) {
    kin_entity orc = spawn_with("orc", "Hp", "{'cur': 1, 'max': 2}");
    upgrade(PACK("'Hp': {'fields': {'max': 'i32'}}", "'orc': {}", "'fields': {'Hp.cur': 'max'}"));
    assert_field(orc, "Hp", "{'max':1}");
    assert_says(kin_warnings(world), "field Hp.max is dropped");
}
END_TEST

#define MOODS "'types': {'Mood': {'type': 'enum', 'values': ['calm', 'afraid']}},"
#define MIND(type)                                                                                \
    "'components': {'Mind': {'fields': {'now': '" type "', 'past': {'type': 'list', 'of': '" type \
    "'}}}}, 'prototypes': {'x': {'Mind': {'now': 'calm'}}}"

START_TEST(renamed_values_reach_text_that_becomes_an_enum) {
    open_with("{" MIND("text") "}");
    kin_entity x =
        spawn_with("x", "Mind", "{'now': 'scared', 'past': ['bored', 'scared', 'calm']}");
    edit_proto("x", "Mind.past", "{'append': ['scared', 'bored']}");
    upgrade("{" MOODS MIND(
        "Mood") ", 'renames': {'values': {'Mood.scared': 'afraid', 'Mind.past.bored': null}}}");
    assert_field(x, "Mind", "{'now':'afraid','past':['afraid','calm']}");
    assert_field(spawn("x"), "Mind.past", "['afraid']");
}
END_TEST

SUITE("renames", open_lair, close_world, renamed_values_reach_text_that_becomes_an_enum,
      a_prototype_a_component_and_a_field_are_renamed_at_once, renames_chain_from_any_version,
      a_cycle_a_missing_target_and_a_name_still_defined_are_errors,
      a_rename_reaches_values_play_edits_and_terrain,
      a_rename_reaches_kept_prototypes_with_their_kits_and_tables,
      fields_inside_records_and_lists_are_renamed,
      null_destroys_a_prototypes_entities_and_clears_each_mention_of_it,
      what_only_destroyed_entities_used_is_not_kept,
      a_cut_prototype_stays_as_an_ancestor_of_what_lives_on,
      null_drops_a_component_or_a_field_with_no_warning,
      merged_prototypes_share_their_entities_and_one_set_of_play_edits,
      of_merged_components_the_one_that_keeps_its_name_wins,
      components_merge_in_looks_and_in_kept_kits, a_component_renamed_to_name_comes_under_its_rules,
      a_field_renamed_onto_another_takes_its_place)
