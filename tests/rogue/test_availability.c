#include "rogue/keep.h"

START_TEST(a_table_chooses_among_what_is_available) {
    for (int i = 0; i < 50; i++) roll("foes", 1);
    ck_assert(count_of("king") == 1 && count_of("rat") == 49);
    ck_assert_str_eq(tree(spawn("bag")), "bag(gem)");
    ck_assert_str_eq(id_of(spawn("ghost")), "ghost");
    assert_ok(kin_set_available(world, proto("ghost"), true));
    assert_ok(kin_set_available(world, proto("rat"), false));
    save_and_load();
    stock(KEEP_WITH("", KEEP_TABLES));
    for (int i = 0; i < 10; i++) ck_assert_str_eq(id_of(roll("foes", 1)), "ghost");
}
END_TEST

START_TEST(a_unique_is_spent_in_any_way) {
    kin_proto king = proto("king");
    kin_entity first = spawn("king");
    for (int way = 0; way < 3; way++) {
        ck_assert(!kin_available(world, king));
        assert_ok(kin_set_available(world, king, true));
        ck_assert(kin_available(world, king));
        if (way == 0) spawn("king");
        if (way == 1) ck_assert(kin_clone(world, first).bits);
        if (way == 2) assert_ok(kin_set_parent(world, spawn("rat"), king));
    }
    ck_assert(!kin_available(world, king));
}
END_TEST

START_TEST(new_data_makes_and_unmakes_uniques) {
    stock(KEEP_WITH("'elf': {}, 'imp': {'unique': true},", KEEP_TABLES));
    spawn("elf");
    spawn("imp");
    stock(KEEP_WITH("'elf': {'unique': true}, 'imp': {},", KEEP_TABLES));
    ck_assert(!kin_available(world, proto("elf")) && kin_available(world, proto("imp")));
}
END_TEST

START_TEST(a_unique_mixin_is_spent_in_any_way) {
    stock(KEEP_WITH("'holy': {'abstract': true},", KEEP_TABLES));
    kin_entity first = spawn("rat");
    assert_ok(kin_mix(world, first, proto("holy"), KIN_NO_ENTITY));
    stock(KEEP_WITH("'holy': {'abstract': true, 'unique': true},", KEEP_TABLES));
    kin_proto holy = proto("holy");
    for (int way = 0; way < 2; way++) {
        ck_assert(!kin_available(world, holy));
        assert_ok(kin_set_available(world, holy, true));
        ck_assert(kin_available(world, holy));
        if (way == 0) assert_ok(kin_mix(world, spawn("rat"), holy, KIN_NO_ENTITY));
        if (way == 1) ck_assert(kin_clone(world, first).bits);
    }
    ck_assert(!kin_available(world, holy));
}
END_TEST

static bool is_not(const kin_world *in, kin_proto candidate, void *id) {
    return strcmp(kin_proto_id(in, candidate), id) != 0;
}

START_TEST(a_pick_heeds_its_filter_and_spends_nothing) {
    kin_proto picked[2];
    ck_assert_uint_eq(kin_pick(world, "foes", 1, is_not, "king", picked, 2), 1);
    ck_assert(kin_proto_same(picked[0], proto("rat")));
    ck_assert_uint_eq(kin_pick(world, "camp", 3, NULL, NULL, picked, 2), 202);
    ck_assert(kin_proto_same(picked[1], proto("king")) && kin_available(world, picked[1]));
    ck_assert_uint_eq(kin_count(world), 0);
    assert_fails(kin_roll(world, "ground", 1, (kin_place){0}, NULL), KIN_ERR_ABSTRACT, "terrain");
}
END_TEST

START_TEST(a_curve_gives_fractions_and_nothing_outside) {
    for (int i = 0; i < 5000; i++) roll("curve", 4);
    ck_assert(count_of("rat") > 900 && count_of("rat") < 1100); /* 0.25 of 1.25 */
    for (int i = 0; i < 50; i++) ck_assert(!roll("curve", 0).bits && !roll("curve", 6).bits);
}
END_TEST

static unsigned powers_of(const char *id) {
    unsigned seen = 0;
    KIN_EACH_ENTITY (world, e)
        if (strcmp(id_of(e), id) == 0 && *field(e, "Stats.power"))
            seen |= 1U << (strtol(field(e, "Stats.power"), NULL, 10) + 2);
    return seen;
}

START_TEST(entries_add_to_kits_and_roll_numbers) {
    save_and_load();
    assert_ok(kin_collect(world));
    ck_assert_str_eq(tree(roll("camp", 3)), "bag(gem rat)");
    roll("camp", 4);
    ck_assert_uint_eq(powers_of("gem"), 0x0f); /* -2 to 1 */
    ck_assert_uint_eq(powers_of("rat"), 0xe0); /* 3 to 5 */
    double luck = strtod(field(kin_find(world, 10), "Stats.luck"), NULL);
    ck_assert(luck > 0.5 && luck < 0.75);
}
END_TEST

START_TEST(entries_mix_in_what_they_roll_and_a_unique_ego_once) {
    stock(KEEP_WITH("'plus': {'abstract': true, 'Stats': {'power': {'add': 1}}},"
                    "'holy': {'abstract': true, 'unique': true, 'Stats': {'power': {'add': 10}}},",
                    "'tables': {'egos': {'mixins': true, 'entries': 'holy'},"
                    " 'loot': {'entries': {'proto': 'gem', 'Stats': {'power': {'roll': [4, 4]}},"
                    "  'mixins': [{'proto': 'plus', 'count': 2}, {'table': 'egos'}]}}}"));
    save_and_load();
    ck_assert_str_eq(field(roll("loot", 1), "Stats.power"), "16");
    ck_assert_str_eq(field(roll("loot", 1), "Stats.power"), "6");
}
END_TEST

START_TEST(a_chosen_stream_is_saved_and_starts_again) {
    kin_proto picked[2][40];
    assert_ok(kin_use_stream(world, "floor 3"));
    save_and_load();
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 40; i++) kin_pick(world, "ground", 1, NULL, NULL, &picked[round][i], 1);
        assert_ok(kin_forget_stream(world, "floor 3"));
        for (int i = 0; i < 200; i++) {
            kin_random(world, "other", 1, 6);
            assert_ok(kin_forget_stream(world, "other"));
        }
    }
    ck_assert_mem_eq(picked[0], picked[1], sizeof *picked);
}
END_TEST

#define KIT(entry) KEEP_WITH("'box': {'contains': [" entry "]},", KEEP_TABLES)

START_TEST(faulty_entries_do_not_load) {
    assert_refused(KIT("{'proto': 'rat', 'contains': ['box']}"), "without end");
    assert_refused(
        KIT("{'proto': 'rat', 'count': 2000, 'mixins': [{'proto': 'moss', 'count': 999}]}"),
        "limit");
    assert_refused(KIT("{'proto': 'rat', 'mixins': [{'proto': 'moss', 'label': 'x'}]}"),
                   "spawns nothing");
    assert_refused(KIT("{'proto': 'rat', 'Stats': {'power': {'roll': '9d6'}}}"), "at most 50");
    assert_refused(KIT("{'proto': 'rat', 'Stats': {'power': {'roll': '90d6'}}}"), "90 to 540");
    assert_refused(KIT("{'table': 'ground'}"), "gives terrain");
    assert_refused(KIT("{'map': 'den'}"), "only an entry of a legend");
    assert_refused(KIT("{'nothing': true, 'label': 'x'}"), "cannot have");
    assert_refused(KEEP_WITH("'x': {'Stats': {'power': {'roll': 3}}},", KEEP_TABLES),
                   "spawn entry");
    assert_refused(KEEP_WITH("", "'tables': {'t': {'mixins': true, 'entries': {'table': 't'}}}"),
                   "without end");
    assert_refused(
        KEEP_WITH("", "'tables': {'t': {'entries': {'proto': 'rat', 'weight': [[2, 1], [2, 3]]}}}"),
        "rise");
}
END_TEST

START_TEST(components_keep_the_names_of_new_keys) {
    open_world(0);
    stock("{'components': {'unique': {}, 'available': {}, 'nothing': {}, 'map': {}},"
          " 'prototypes': {'rat': {'unique': {}, 'available': null},"
          "  'box': {'contains': {'proto': 'rat', 'nothing': {}, 'map': {}}}}}");
    ck_assert_str_eq(kin_warnings(world), "");
    save_and_load();
    spawn("box");
    ck_assert_str_eq(field(kin_find(world, 2), "nothing"), "{}");
    ck_assert_str_eq(field(kin_find(world, 2), "unique"), "{}");
    ck_assert(kin_available(world, proto("rat")));
    open_world(0);
    stock("{'components': {'unique': {}}, 'prototypes': {'rat': {'UNIQUE': {}}}}");
    ck_assert_str_eq(field(spawn("rat"), "unique"), "{}");
}
END_TEST

SUITE("availability", open_keep, close_world, a_table_chooses_among_what_is_available,
      a_unique_is_spent_in_any_way, a_unique_mixin_is_spent_in_any_way,
      new_data_makes_and_unmakes_uniques, a_pick_heeds_its_filter_and_spends_nothing,
      a_curve_gives_fractions_and_nothing_outside, entries_add_to_kits_and_roll_numbers,
      a_chosen_stream_is_saved_and_starts_again,
      entries_mix_in_what_they_roll_and_a_unique_ego_once, faulty_entries_do_not_load,
      components_keep_the_names_of_new_keys)
