#include "rogue/stocked.h"

static const char pack[] =
    "{" COMPONENTS "'prototypes': {'rat': {}, 'orc': {}, 'troll': {}, 'ghost': {}, 'box': {},"
    "  'rider': {'Health': {}, 'contains': {'table': 'foes'}}},"
    "'tables': {"
    " 'foes': {'entries': [{'proto': 'rat', 'weight': 6, 'depth': [1, 3]},"
    "                      {'proto': 'ghost', 'weight': 0},"
    "                      {'proto': 'orc', 'weight': 3, 'depth': [3, 5]},"
    "                      {'proto': 'troll', 'depth': 9}]},"
    " 'pack': {'entries': [{'table': 'foes', 'count': 3}]},"
    " 'riders': {'entries': [{'proto': 'rider', 'Health': {'hp': {'add': 5}}}]},"
    " 'relay': {'entries': [{'table': 'riders'}]},"
    " 'elite': {'entries': [{'table': 'relay', 'count': 2, 'label': 'boss',"
    "                        'Health': {'hp': {'scale': 2}}}]},"
    " 'giants': {'entries': [{'table': 'riders', 'Health': {'hp': {'scale': 14}}}]}}}";

static const kin_place nowhere;

static void setup(void) {
    open_world(1);
    stock(pack);
}

static kin_entity roll(const char *table, int32_t depth) {
    kin_entity first;
    assert_ok(kin_roll(world, table, depth, nowhere, &first));
    return first;
}

static void assert_about(size_t found, size_t wanted) {
    ck_assert_msg(found + 150 > wanted && found < wanted + 150, "%zu is not near %zu", found,
                  wanted);
}

START_TEST(with_no_depth_every_entry_follows_its_weight) {
    for (int i = 0; i < 10000; i++) roll("foes", KIN_ANY_DEPTH);
    assert_about(count_of("rat"), 6000);
    assert_about(count_of("orc"), 3000);
    assert_about(count_of("troll"), 1000);
    ck_assert_uint_eq(count_of("ghost"), 0);
}
END_TEST

START_TEST(a_depth_leaves_the_entries_that_suit_it) {
    for (int i = 0; i < 9000; i++) roll("foes", 3);
    assert_about(count_of("rat"), 6000);
    ck_assert_uint_eq(count_of("rat") + count_of("orc"), 9000);
    ck_assert_str_eq(id_of(roll("foes", 1)), "rat");
    ck_assert_str_eq(id_of(roll("foes", 5)), "orc");
    ck_assert_str_eq(id_of(roll("foes", 9)), "troll");
}
END_TEST

START_TEST(with_no_eligible_entry_nothing_spawns) {
    ck_assert(!roll("foes", 7).bits);
    ck_assert(!roll("pack", -1).bits);
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

START_TEST(depth_passes_into_nested_tables_and_kits) {
    kin_entity box = spawn("box"), first;
    assert_ok(kin_roll(world, "pack", 9, (kin_place){.holder = box}, &first));
    assert_ok(kin_roll(world, "riders", 4, (kin_place){.holder = box}, NULL));
    ck_assert_str_eq(tree(box), "box(troll troll troll rider(orc))");
    ck_assert_uint_eq(kin_uid(first), kin_uid(box) + 1);
}
END_TEST

START_TEST(edits_on_a_table_reach_its_outcomes_last_and_not_their_kits) {
    kin_entity first = roll("elite", 1), boss = kin_labelled(world, "boss");
    ck_assert_str_eq(tree(boss), "rider(rat)");
    ck_assert_uint_gt(kin_uid(boss), kin_uid(first));
    KIN_EACH_ENTITY (world, e)
        ck_assert_str_eq(field(e, "Health.hp"), strcmp(id_of(e), "rider") == 0 ? "30" : "");
}
END_TEST

START_TEST(a_refused_roll_changes_nothing) {
    kin_entity dead = spawn("box"), first = dead;
    assert_ok(kin_destroy(world, dead));
    buffer before = saved();
    ck_assert_int_eq(kin_roll(world, "giants", 1, nowhere, &first), KIN_ERR_VALUE);
    ck_assert(!first.bits);
    ck_assert_int_eq(kin_roll(world, "foes", 1, (kin_place){.holder = dead}, NULL), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_roll(world, NULL, 1, nowhere, NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_roll(world, "feos", 1, nowhere, NULL), KIN_ERR_NOT_FOUND);
    assert_contains(kin_error(world), "did you mean \"foes\"");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_loaded_world_rolls_as_the_original_would) {
    roll("pack", KIN_ANY_DEPTH);
    buffer start = saved();
    for (int depth = 0; depth < 200; depth++) roll(depth % 2 ? "pack" : "elite", depth % 10);
    buffer end = saved();
    open_world(99);
    assert_ok(try_save(&start));
    for (int depth = 0; depth < 200; depth++) roll(depth % 2 ? "pack" : "elite", depth % 10);
    assert_saves_as(&end);
    buffer_free(&start);
    buffer_free(&end);
}
END_TEST

START_TEST(a_patch_appends_entries_from_any_pack) {
    const char *packs[] = {
        "{'tables': {'foes': {'patch': true, 'entries': {'proto': 'ghost', 'depth': 7}}}}", pack};
    assert_ok(try_packs(packs, 2));
    save_and_load();
    ck_assert_str_eq(id_of(roll("foes", 7)), "ghost");
    ck_assert_str_eq(id_of(roll("foes", 9)), "troll");
}
END_TEST

START_TEST(tables_nest_ten_thousand_deep) {
    buffer deep = new_text();
    buffer_add_string(&deep, "{'prototypes': {'rat': {}}, 'tables': {'t10000': {'entries': 'rat'}");
    for (int i = 0; i < 10000; i++)
        buffer_printf(&deep, ",'t%d': {'entries': {'table': 't%d'}}", i, i + 1);
    buffer_add_string(&deep, "}}");
    stock(deep.bytes);
    buffer_free(&deep);
    ck_assert_str_eq(id_of(roll("t0", 1)), "rat");
}
END_TEST

SUITE("tables", setup, close_world, with_no_depth_every_entry_follows_its_weight,
      a_depth_leaves_the_entries_that_suit_it, with_no_eligible_entry_nothing_spawns,
      depth_passes_into_nested_tables_and_kits,
      edits_on_a_table_reach_its_outcomes_last_and_not_their_kits, a_refused_roll_changes_nothing,
      a_loaded_world_rolls_as_the_original_would, a_patch_appends_entries_from_any_pack,
      tables_nest_ten_thousand_deep)
