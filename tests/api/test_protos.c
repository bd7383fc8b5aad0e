/* Making and editing prototypes during play, and changing a parent. */
#include "store/cave.h"

START_TEST(an_edit_shows_at_once_except_where_it_is_overridden) {
    kin_entity goblin = spawn("goblin"), bat = spawn("bat"), hurt = spawn("goblin");
    MUT(hurt, Health)->hp = 1;
    assert_ok(kin_proto_set(world, proto("monster"), Health, {.hp = 20, .max = 30}));
    ck_assert_str_eq(field(goblin, "Health"), "{\"hp\":20,\"max\":30}");
    ck_assert_str_eq(field(bat, "Health"), "{\"hp\":3,\"max\":30}");
    ck_assert_str_eq(field(hurt, "Health"), "{\"hp\":1,\"max\":10}");
}
END_TEST

START_TEST(adding_removing_and_reverting_reach_live_entities) {
    kin_entity chief = spawn("chief"), strong = spawn("chief");
    MUT(strong, Stats)->power = 50;
    assert_ok(kin_proto_set(world, proto("monster"), Flying, {0}));
    assert_ok(kin_proto_remove(world, proto("chief"), Stats));
    save_and_load();
    ck_assert(kin_get(world, chief, Flying) && !kin_get(world, chief, Stats));
    ck_assert_int_eq(GET(strong, Stats)->power, 50);
    assert_ok(kin_proto_revert(world, proto("monster"), Flying));
    assert_ok(kin_proto_revert(world, proto("chief"), Stats));
    ck_assert(!kin_get(world, chief, Flying) && GET(chief, Stats)->power == 5);
}
END_TEST

START_TEST(relative_edits_are_worked_out_again) {
    kin_entity chief = spawn("chief");
    assert_ok(kin_proto_set_field(world, proto("chief"), "Health.max", "{\"add\": 1}"));
    ck_assert_int_eq(GET(chief, Health)->max, 26);
    save_and_load();
    assert_ok(kin_proto_set_field(world, proto("monster"), "Health.max", "5"));
    ck_assert_int_eq(GET(chief, Health)->max, 14);
    assert_ok(kin_proto_set_field(world, proto("giant"), "Health.max", "{\"scale\": 2}"));
    ck_assert_int_eq(GET(chief, Health)->max, 27);
}
END_TEST

/* Each layer appends a digit. */
#define DIGIT(n) "'Stats': {'power': {'scale': 10, 'add': " #n "}}"

START_TEST(layers_apply_as_parent_mixins_own_patches_and_play) {
    const char *packs[] = {CAVE_WITH("'elder': {" DIGIT(1) "}, 'deep': {" DIGIT(
                               2) "},"
                                  "'left': {'mixins': ['deep'], " DIGIT(
                                      3) "},"
                                         "'right': {'mixins': ['deep'], " DIGIT(
                                             6) "},"
                                                "'heir': {'parent': 'elder', 'mixins': ['left', "
                                                "'right', 'deep'], " DIGIT(7) "},"),
                           "{'prototypes': {'heir': {'patch': true, " DIGIT(
                               8) "}, 'left': {'patch': true, " DIGIT(4) "}}}"};
    assert_ok(try_packs(packs, 2));
    assert_ok(
        kin_proto_set_field(world, proto("heir"), "Stats.power", "{\"scale\": 10, \"add\": 9}"));
    assert_ok(
        kin_proto_set_field(world, proto("left"), "Stats.power", "{\"scale\": 10, \"add\": 5}"));
    ck_assert_int_eq(PROTO_GET("heir", Stats)->power, 123456789);
    save_and_load();
    assert_ok(try_packs(packs, 2));
    ck_assert_int_eq(PROTO_GET("heir", Stats)->power, 123456789);
}
END_TEST

START_TEST(a_whole_struct_records_only_the_fields_that_differ) {
    assert_ok(kin_proto_set(world, proto("goblin"), Health, {.hp = 7, .max = 10}));
    ck_assert(kin_proto_new(world, "imp", proto("goblin"), KIN_VALUE(Health, {2, 10})).bits);
    save_and_load();
    assert_ok(kin_proto_set(world, proto("monster"), Health, {.hp = 40, .max = 40}));
    ck_assert(PROTO_GET("goblin", Health)->hp == 7 && PROTO_GET("goblin", Health)->max == 40);
    ck_assert(PROTO_GET("imp", Health)->hp == 2 && PROTO_GET("imp", Health)->max == 40);
}
END_TEST

START_TEST(an_edit_that_takes_a_descendant_out_of_range_is_refused) {
    kin_entity goblin = spawn("goblin");
    assert_changes_nothing(assert_fails(kin_proto_set(world, proto("monster"), Health, {1, 400}),
                                        KIN_ERR_VALUE, "chief"));
    ck_assert_int_eq(GET(goblin, Health)->max, 10);
    assert_ok(kin_proto_set_field(world, proto("goblin"), "Attack.ammo", "coin"));
    assert_changes_nothing(assert_fails(kin_proto_set_parent(world, proto("coin"), KIN_NO_PROTO),
                                        KIN_ERR_VALUE, "descendant of \"item\""));
}
END_TEST

START_TEST(editing_one_field_again_and_again_does_not_grow_the_save) {
    size_t size = 0;
    for (int i = 100; i < 200; i++) {
        assert_ok(kin_proto_set(world, proto("bat"), Health, {i, i}));
        assert_ok(kin_proto_rename(world, proto("bat"), "bat"));
        assert_ok(kin_proto_set_field(world, proto("bat"), "Name.plural", "bats"));
        assert_ok(kin_proto_remove(world, proto("bat"), Stats));
        assert_ok(kin_proto_set(world, proto("bat"), Stats, {.power = i}));
        buffer save = saved();
        if (i == 101) size = save.size;
        ck_assert(i <= 101 || save.size == size);
        buffer_free(&save);
    }
}
END_TEST

START_TEST(a_prototype_is_made_in_one_expression_and_survives_a_reload) {
    kin_proto beast =
        kin_proto_new(world, "beast", KIN_NO_PROTO, KIN_ABSTRACT, KIN_OF_KIND(Creature),
                      KIN_VALUE(Brain, {.mood = Mood_fleeing}));
    kin_proto deer =
        kin_proto_new(world, "red deer", beast, KIN_VALUE(Health, {8, 8}),
                      KIN_VALUE(Name, {.text = text_of("deer")}), KIN_VALUE(Flying, {0}));
    kin_entity entity = kin_spawn(world, deer);
    save_and_load();
    stock(CAVE);
    ck_assert(!kin_proto_spawnable(world, proto("beast")) &&
              kin_proto_spawnable(world, proto("red deer")));
    ck_assert(kin_equal(world, entity, spawn("red deer")) && kin_get(world, entity, Flying));
    ck_assert(GET(entity, Brain)->mood == Mood_fleeing && GET(entity, Health)->max == 8);
    ck_assert_int_eq(kin_kind_of(world, entity), KIN_KIND_Creature);
    ck_assert_str_eq(kin_name(world, entity), "deer");
}
END_TEST

#define assert_not_made(status, part, ...) \
    assert_changes_nothing(assert_fails(STATUS_OF(kin_proto_new(world, __VA_ARGS__)), status, part))

START_TEST(a_faulty_prototype_is_not_made) {
    static const char *const ids[] = {NULL, "", "@1", "$imp", "//imp", "\xff", "goblin"};
    static char long_id[KIN_MAX_ID + 2];
    kin_proto bat = proto("bat");
    for (size_t i = 0; i < COUNT_OF(ids); i++) assert_not_made(KIN_ERR_VALUE, "", ids[i], bat);
    assert_not_made(KIN_ERR_LIMIT, "1024", memset(long_id, 'x', KIN_MAX_ID + 1), bat);
    assert_not_made(KIN_ERR_VALUE, "at least 1", "imp", bat, KIN_VALUE(Health, {0}));
    assert_not_made(KIN_ERR_VALUE, "Brain.mood", "imp", bat, KIN_VALUE(Brain, {.mood = (Mood)3}));
    assert_not_made(KIN_ERR_VALUE, "twice", "imp", bat, KIN_VALUE(Flying, {0}),
                    KIN_VALUE(Flying, {0}));
    assert_not_made(KIN_ERR_KIND, "requires Name", "imp", proto("monster"));
    ck_assert(!kin_proto_find(world, "imp").bits && !kin_proto_find(world, NULL).bits);
    ck_assert(kin_proto_new(world, "imp", bat).bits && kin_proto_new(world, long_id + 1, bat).bits);
    save_and_load();
}
END_TEST

START_TEST(ids_that_differ_only_in_case_or_spaces_stay_apart) {
    static const char *const ids[] = {"Bat", " bat", "BAT ", "parent", "a\"\n"};
    kin_entity entities[COUNT_OF(ids)];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        entities[i] = kin_spawn(world, kin_proto_new(world, ids[i], proto("bat")));
    save_and_load();
    stock(CAVE);
    for (size_t i = 0; i < COUNT_OF(ids); i++) ck_assert_str_eq(id_of(entities[i]), ids[i]);
}
END_TEST

START_TEST(prototypes_are_listed_by_id_and_know_their_ancestors) {
    kin_proto made = kin_proto_new(world, "cave_bat", proto("bat"));
    buffer ids = new_text();
    KIN_EACH_PROTO (world, p)
        if (kin_proto_is(world, p, proto("monster")))
            buffer_printf(&ids, "%s ", kin_proto_id(world, p));
    ck_assert_str_eq(buffer_string(&ids), "bat cave_bat chief goblin monster ");
    ck_assert(kin_proto_same(kin_proto_parent(world, made), proto("bat")));
    ck_assert(!kin_proto_is(world, proto("chief"), proto("giant")));
    buffer_free(&ids);
}
END_TEST

START_TEST(polymorph_keeps_the_handle_the_place_and_what_is_owned) {
    kin_entity bag = spawn("bag"), hero = spawn("goblin"), coin = spawn("coin");
    assert_ok(kin_put(world, hero, bag));
    assert_ok(kin_put(world, coin, hero));
    MUT(hero, Health)->hp = 6;
    assert_ok(kin_set_parent(world, hero, proto("bat")));
    ck_assert_str_eq(kin_name(world, hero), "bat");
    ck_assert(kin_get(world, hero, Flying) && !kin_get(world, hero, Stats));
    ck_assert(GET(hero, Health)->hp == 6 && GET(hero, Brain)->mood == Mood_asleep);
    assert_entity(kin_where(world, hero).holder, bag);
    assert_entity(kin_where(world, coin).holder, hero);
    assert_ok(kin_set_parent(world, hero, KIN_NO_PROTO));
    ck_assert(!kin_get(world, hero, Name) && GET(hero, Health)->hp == 6);
}
END_TEST

START_TEST(a_prototypes_new_parent_reaches_its_entities_and_outlasts_a_reload) {
    kin_entity chief = spawn("chief");
    assert_ok(kin_proto_set_parent(world, proto("goblin"), proto("bat")));
    ck_assert(kin_get(world, chief, Flying) && GET(chief, Health)->hp == 3);
    save_and_load();
    stock(CAVE);
    assert_ok(kin_proto_set_field(world, proto("bat"), "Health.hp", "4"));
    ck_assert_int_eq(GET(chief, Health)->hp, 4);
}
END_TEST

START_TEST(a_cycle_of_parents_or_mixins_is_refused) {
    static const char *const links[][2] = {{"bat", "bat"}, {"monster", "chief"}};
    for (size_t i = 0; i < COUNT_OF(links); i++)
        assert_changes_nothing(
            assert_fails(kin_proto_set_parent(world, proto(links[i][0]), proto(links[i][1])),
                         KIN_ERR_CYCLE, links[i][0]));
    assert_ok(kin_proto_set_parent(world, proto("giant"), proto("item")));
}
END_TEST

START_TEST(an_edit_reaches_the_end_of_a_chain_ten_thousand_deep) {
    kin_proto last = proto("goblin");
    for (int i = 0; i < 10000; i++) {
        char id[16];
        snprintf(id, sizeof id, "heir_%d", i);
        last = kin_proto_new(world, id, last);
    }
    kin_entity entity = kin_spawn(world, last);
    assert_fails(kin_proto_set_parent(world, proto("goblin"), last), KIN_ERR_CYCLE, "goblin");
    save_and_load();
    assert_ok(kin_proto_set(world, proto("monster"), Health, {11, 12}));
    ck_assert_int_eq(GET(entity, Health)->max, 12);
}
END_TEST

SUITE("protos", open_cave, close_world, an_edit_shows_at_once_except_where_it_is_overridden,
      adding_removing_and_reverting_reach_live_entities, relative_edits_are_worked_out_again,
      layers_apply_as_parent_mixins_own_patches_and_play,
      a_whole_struct_records_only_the_fields_that_differ,
      an_edit_that_takes_a_descendant_out_of_range_is_refused,
      editing_one_field_again_and_again_does_not_grow_the_save,
      a_prototype_is_made_in_one_expression_and_survives_a_reload, a_faulty_prototype_is_not_made,
      ids_that_differ_only_in_case_or_spaces_stay_apart,
      prototypes_are_listed_by_id_and_know_their_ancestors,
      polymorph_keeps_the_handle_the_place_and_what_is_owned,
      a_prototypes_new_parent_reaches_its_entities_and_outlasts_a_reload,
      a_cycle_of_parents_or_mixins_is_refused, an_edit_reaches_the_end_of_a_chain_ten_thousand_deep)
