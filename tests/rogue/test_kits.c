#include "rogue/stocked.h"

static const char pack[] =
    "{" COMPONENTS "'prototypes': {"
    " 'rock': {}, 'club': {'Health': {'hp': 20}, 'Glyph': {'color': 'brown'}},"
    " 'bag': {'contains': [{'proto': 'rock', 'count': 2}]},"
    " 'ogre': {'contains': ['club', 'bag']},"
    " 'young_ogre': {'parent': 'ogre'},"
    " 'slinger': {'parent': 'ogre', 'contains': 'rock'},"
    " 'poor_ogre': {'parent': 'ogre', 'contains': []},"
    " 'robbed_ogre': {'parent': 'ogre', 'contains': null},"
    " 'chief': {'contains': [{'proto': 'club', 'label': 'sceptre', 'Health': {'hp': {'add': 5}},"
    "                         'Glyph': null, 'Worn': {}}]},"
    " 'heap': {'contains': [{'proto': 'rock', 'count': [2, 4], 'chance': 0.25},"
    "                       {'proto': 'club', 'count': 0}, {'proto': 'bag', 'chance': 0}]}}}";

static void setup(void) {
    open_world(1);
    stock(pack);
}

START_TEST(a_kit_is_spawned_in_order_with_the_kits_in_it) {
    ck_assert_str_eq(tree(spawn("ogre")), "ogre(club bag(rock rock))");
    ck_assert_uint_eq(kin_count(world), 5);
}
END_TEST

START_TEST(a_kit_is_inherited_and_replaced_whole) {
    for (int loads = 0; loads < 2; loads++) {
        ck_assert_str_eq(tree(spawn("young_ogre")), "young_ogre(club bag(rock rock))");
        ck_assert_str_eq(tree(spawn("slinger")), "slinger(rock)");
        ck_assert_str_eq(tree(spawn("poor_ogre")), "poor_ogre");
        ck_assert_str_eq(tree(spawn("robbed_ogre")), "robbed_ogre");
        save_and_load();
    }
}
END_TEST

START_TEST(an_entry_edits_its_entity_and_labels_the_newest) {
    spawn("chief");
    save_and_load();
    assert_ok(kin_collect(world));
    kin_entity chief = spawn("chief"), club = kin_labelled(world, "sceptre");
    ck_assert(kin_same(kin_where(world, club).holder, chief));
    ck_assert_str_eq(field(club, "Health.hp"), "25");
    ck_assert_str_eq(field(club, "Glyph"), "");
    ck_assert_str_eq(field(club, "Worn"), "{}");
    ck_assert_str_eq(field(spawn("club"), "Health.hp"), "20");
}
END_TEST

START_TEST(chance_decides_once_and_count_covers_its_range) {
    size_t sizes[5] = {0};
    for (int i = 0; i < 6000; i++) {
        kin_entity pile = spawn("heap");
        ck_assert_uint_eq(kin_count(world), 1 + count_of("rock"));
        ck_assert_uint_le(count_of("rock"), 4);
        sizes[count_of("rock")]++;
        assert_ok(kin_destroy(world, pile));
    }
    ck_assert_uint_eq(sizes[1], 0);
    for (int size = 2; size <= 4; size++) ck_assert(sizes[size] > 420 && sizes[size] < 580);
}
END_TEST

START_TEST(kits_nest_ten_thousand_deep) {
    buffer deep = new_text();
    buffer_add_string(&deep, "{'prototypes': {'d10000': {}");
    for (int i = 0; i < 10000; i++) buffer_printf(&deep, ",'d%d': {'contains': 'd%d'}", i, i + 1);
    buffer_add_string(&deep, "}}");
    stock(deep.bytes);
    buffer_free(&deep);
    spawn("d0");
    ck_assert_uint_eq(kin_count(world), 10001);
}
END_TEST

START_TEST(a_new_parent_cannot_make_a_kit_endless) {
    buffer before = saved();
    ck_assert_int_eq(kin_proto_set_parent(world, proto("rock"), proto("ogre")), KIN_ERR_CYCLE);
    assert_contains(kin_error(world), "rock");
    assert_contains(kin_error(world), "bag");
    assert_saves_as(&before);
    buffer_free(&before);
    ck_assert_str_eq(tree(spawn("bag")), "bag(rock rock)");
}
END_TEST

START_TEST(a_new_parent_cannot_take_a_kit_past_the_limit) {
    stock("{'prototypes': {'grain': {}, 'cup': {},"
          " 'sack': {'contains': {'proto': 'grain', 'count': 1000}},"
          " 'barn': {'contains': {'proto': 'cup', 'count': 1000}}}}");
    ck_assert_int_eq(kin_proto_set_parent(world, proto("cup"), proto("sack")), KIN_ERR_LIMIT);
    assert_contains(kin_error(world), "barn");
}
END_TEST

START_TEST(an_edit_that_play_has_spoilt_refuses_the_spawn_but_not_the_save) {
    assert_ok(kin_proto_set_field(world, proto("club"), "Health.hp", "199"));
    save_and_load();
    buffer before = saved();
    ck_assert(!kin_spawn(world, proto("chief")).bits);
    assert_contains(kin_error(world), "Health.hp");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_kept_prototype_keeps_its_kit_and_the_tables_it_needs) {
    stock("{'prototypes': {'gem': {}, 'coin': {}, 'key': {}, 'lid': {},"
          "  'chest': {'contains': ['key', 'coin', {'proto': 'lid', 'chance': 0},"
          "                         {'table': 'loot', 'count': 2}, {'table': 'keys'}]}},"
          " 'tables': {'loot': {'entries': {'table': 'gems'}}, 'gems': {'entries': 'gem'},"
          "  'keys': {'entries': 'key'}, 'unused': {'entries': 'coin'}}}");
    spawn("chest");
    for (int reloads = 0; reloads < 2; reloads++) {
        stock(
            "{'prototypes': {'lid': {'abstract': true}, 'jewel': {}},"
            " 'tables': {'gems': {'entries': 'jewel'}}, 'renames': {'prototypes': {'key': null}}}");
        assert_contains(kin_changes(world), "kept table loot");
        if (!reloads) assert_contains(kin_warnings(world), "chest: the entry for key is dropped");
        if (!reloads) assert_contains(kin_warnings(world), "chest: the entry for lid is dropped");
        save_and_load();
        ck_assert_str_eq(tree(spawn("chest")), "chest(coin jewel jewel)");
        ck_assert(!kin_has_table(world, "unused"));
    }
}
END_TEST

SUITE("kits", setup, close_world, a_kit_is_spawned_in_order_with_the_kits_in_it,
      a_kit_is_inherited_and_replaced_whole, an_entry_edits_its_entity_and_labels_the_newest,
      chance_decides_once_and_count_covers_its_range, kits_nest_ten_thousand_deep,
      a_new_parent_cannot_make_a_kit_endless, a_new_parent_cannot_take_a_kit_past_the_limit,
      an_edit_that_play_has_spoilt_refuses_the_spawn_but_not_the_save,
      a_kept_prototype_keeps_its_kit_and_the_tables_it_needs)
