/* Get, mut, set, remove and revert, under each policy; and how long pointers last. */
#include "store/cave.h"

START_TEST(get_gives_the_own_value_else_the_inherited_one_else_null) {
    kin_entity a = spawn("goblin"), b = spawn("goblin");
    assert_ok(kin_set(world, a, Stats, {.power = 9}));
    ck_assert_int_eq(GET(a, Stats)->power, 9);
    ck_assert_ptr_eq(GET(b, Stats), PROTO_GET("goblin", Stats));
    ck_assert(kin_owns(world, a, Stats) && !kin_owns(world, b, Stats));
    ck_assert_ptr_null(kin_get(world, a, Flying));
}
END_TEST

START_TEST(mut_copies_once_and_leaves_the_others_inheriting) {
    kin_entity a = spawn("goblin"), b = spawn("goblin");
    Health *own = MUT(a, Health);
    own->hp -= 3;
    ck_assert(own == MUT(a, Health) && own == GET(a, Health));
    ck_assert(own->hp == 7 && own->max == 10);
    ck_assert(GET(b, Health)->hp == 10 && PROTO_GET("goblin", Health)->hp == 10);
}
END_TEST

START_TEST(mut_gives_null_where_there_is_none) {
    kin_entity goblin = spawn("goblin");
    assert_ok(kin_remove(world, goblin, Stats));
    assert_changes_nothing(
        ck_assert(!kin_mut(world, goblin, Stats) && !kin_mut(world, goblin, Turn)));
    assert_fails(kin_error_status(world), KIN_ERR_NOT_FOUND, "@1 has no Turn");
}
END_TEST

START_TEST(set_owns_even_a_value_equal_to_the_inherited_one) {
    kin_entity goblin = spawn("goblin");
    assert_ok(kin_set(world, goblin, Health, *GET(goblin, Health)));
    save_and_load();
    assert_ok(kin_proto_set(world, proto("goblin"), Health, {50, 50}));
    ck_assert(kin_owns(world, goblin, Health) && GET(goblin, Health)->hp == 10);
}
END_TEST

START_TEST(a_removal_is_saved_and_outlasts_what_the_prototype_gains) {
    kin_entity bat = spawn("bat");
    assert_ok(kin_remove(world, bat, Flying));
    assert_ok(kin_remove(world, bat, Stats));
    save_and_load();
    assert_ok(kin_proto_set(world, proto("bat"), Stats, {.power = 1}));
    ck_assert(!kin_get(world, bat, Flying) && !kin_get(world, bat, Stats));
    assert_ok(kin_set(world, bat, Flying, {0}));
    ck_assert(kin_owns(world, bat, Flying));
}
END_TEST

START_TEST(revert_forgets_a_value_or_a_removal) {
    kin_entity goblin = spawn("goblin");
    buffer fresh = saved();
    MUT(goblin, Health)->hp = 1;
    assert_ok(kin_remove(world, goblin, Stats));
    assert_ok(kin_set(world, goblin, Atlas, {{1}}));
    for (int twice = 0; twice < 2; twice++) {
        assert_ok(kin_revert(world, goblin, Health));
        assert_ok(kin_revert(world, goblin, Stats));
        assert_ok(kin_revert(world, goblin, Atlas));
        assert_saves_as(&fresh);
    }
    ck_assert(GET(goblin, Health)->hp == 10 && GET(goblin, Stats)->power == 2);
    buffer_free(&fresh);
}
END_TEST

START_TEST(a_created_entity_has_no_prototype_and_an_abstract_one_has_no_entities) {
    kin_entity blank = kin_create(world);
    ck_assert(kin_alive(world, blank) && !kin_parent(world, blank).bits);
    ck_assert(!kin_get(world, blank, Name) && !*kin_name(world, blank));
    assert_fails(STATUS_OF(kin_spawn(world, proto("monster"))), KIN_ERR_ABSTRACT, "monster");
    assert_fails(kin_set_parent(world, blank, proto("item")), KIN_ERR_ABSTRACT, "item");
    ck_assert_uint_eq(kin_count(world), 1);
}
END_TEST

START_TEST(a_reused_slot_keeps_nothing_of_its_last_entity) {
    kin_entity old = spawn("bat");
    assert_ok(kin_set(world, old, Atlas, {{1}}));
    assert_ok(kin_set(world, old, Lore, {.note = text_of("old")}));
    assert_ok(kin_remove(world, old, Stats));
    MUT(old, Health)->hp = 1;
    assert_ok(kin_destroy(world, old));
    kin_entity heir = spawn("goblin");
    ck_assert(!kin_get(world, heir, Atlas) && !kin_get(world, heir, Lore));
    ck_assert(!kin_get(world, heir, Flying) && !kin_owns(world, heir, Health));
    ck_assert(GET(heir, Stats)->power == 2 && GET(heir, Brain)->mood == Mood_asleep);
}
END_TEST

START_TEST(a_copy_is_taken_at_spawn_and_on_revert) {
    kin_entity goblin = spawn("goblin");
    ck_assert(kin_owns(world, goblin, Brain));
    assert_ok(kin_proto_set(world, proto("monster"), Brain, {.mood = Mood_fleeing}));
    ck_assert_int_eq(GET(goblin, Brain)->mood, Mood_asleep);
    assert_ok(kin_revert(world, goblin, Brain));
    ck_assert(kin_owns(world, goblin, Brain) && GET(goblin, Brain)->mood == Mood_fleeing);
}
END_TEST

START_TEST(a_copy_is_taken_when_an_edit_or_a_new_parent_brings_the_component) {
    kin_entity coin = spawn("coin"), dull = spawn("coin"), statue = spawn("statue");
    assert_ok(kin_remove(world, dull, Brain));
    assert_ok(kin_proto_set(world, proto("item"), Brain, {.mood = Mood_fleeing}));
    assert_ok(kin_set_parent(world, statue, proto("bat")));
    assert_ok(kin_proto_remove(world, proto("item"), Brain));
    ck_assert(kin_owns(world, coin, Brain) && GET(coin, Brain)->mood == Mood_fleeing);
    ck_assert(kin_owns(world, statue, Brain) && GET(statue, Brain)->mood == Mood_hunting);
    ck_assert_ptr_null(kin_get(world, dull, Brain));
}
END_TEST

START_TEST(an_instance_component_is_never_on_a_prototype) {
    kin_proto bat = proto("bat");
    assert_fails(kin_proto_set(world, bat, Turn, {1}), KIN_ERR_VALUE, "instance");
    assert_fails(kin_proto_set_field(world, bat, "Turn.energy", "1"), KIN_ERR_VALUE, "instance");
    assert_fails(STATUS_OF(kin_proto_new(world, "imp", bat, KIN_VALUE(Turn, {1}))), KIN_ERR_VALUE,
                 "instance");
    assert_refused(CAVE_WITH("'imp': {'Turn': {}},"), "instance");

    kin_entity entity = spawn("bat");
    assert_ok(kin_set(world, entity, Turn, {5}));
    save_and_load();
    ck_assert_int_eq(GET(entity, Turn)->energy, 5);
    assert_ok(kin_revert(world, entity, Turn));
    ck_assert_ptr_null(kin_get(world, entity, Turn));
}
END_TEST

START_TEST(the_mark_of_copied_or_set_is_saved_and_kept_by_mut_and_clone) {
    stock(CAVE_WITH("'imp': {'Health': {'max': 10}},"));
    kin_entity copied = spawn("imp"), given = spawn("imp");
    assert_ok(kin_set(world, given, Health, {5, 10}));
    MUT(copied, Health)->hp = MUT(given, Health)->hp = 4;
    kin_entity copied_twin = kin_clone(world, copied), given_twin = kin_clone(world, given);
    save_and_load();
    stock(CAVE_WITH("'imp': {'Health': {'max': 20}},"));
    ck_assert(GET(copied, Health)->max == 20 && GET(copied_twin, Health)->max == 20);
    ck_assert(GET(given, Health)->max == 10 && GET(given_twin, Health)->max == 10);
    ck_assert_int_eq(GET(copied, Health)->hp, 4);
}
END_TEST

START_TEST(bounds_bind_neither_a_set_nor_a_write_through_a_pointer) {
    kin_entity a = spawn("goblin"), b = spawn("goblin");
    MUT(a, Health)->max = -5;
    assert_ok(kin_set(world, b, Health, {.max = 5000}));
    assert_ok(kin_set(world, b, Attack, {.ammo = proto("bat")}));
    save_and_load();
    stock(CAVE);
    ck_assert(GET(a, Health)->max == -5 && GET(b, Health)->max == 5000);
}
END_TEST

static void churn(void) {
    static kin_entity crowd[6000];
    spawn_crowd("chart", crowd, COUNT_OF(crowd));
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        MUT(crowd[i], Atlas)->cells[0] = -1;
        kin_set(world, crowd[i], Health, {-1, -1});
        if (i % 3 == 1) kin_destroy(world, crowd[i - 1]);
        if (i % 3 == 2) kin_revert(world, crowd[i], Atlas);
    }
}

START_TEST(a_pointer_to_an_owned_component_outlasts_all_else) {
    kin_entity goblin = spawn("goblin");
    assert_ok(kin_set(world, goblin, Atlas, {{[0] = 1, [99] = 2}}));
    const Atlas *large = GET(goblin, Atlas);
    const Health *small = MUT(goblin, Health);
    const Brain *copy = GET(goblin, Brain);
    churn();
    assert_ok(kin_set(world, goblin, Atlas, {{[0] = 3, [99] = 4}}));
    assert_ok(kin_set_field(world, goblin, "Health", "{\"hp\": 6}"));
    assert_ok(kin_proto_set(world, proto("monster"), Atlas, {{9}}));
    assert_ok(kin_set_parent(world, goblin, proto("bat")));
    assert_ok(kin_put(world, goblin, kin_clone(world, goblin)));
    assert_ok(kin_collect(world));
    ck_assert_int_eq(try_pack("{'broken'"), KIN_ERR_DATA);
    buffer save = saved();
    buffer_free(&save);
    ck_assert(large == GET(goblin, Atlas) && large->cells[0] == 3 && large->cells[99] == 4);
    ck_assert(small == GET(goblin, Health) && small->hp == 6 && copy == GET(goblin, Brain));
}
END_TEST

START_TEST(a_pointer_to_an_inherited_component_outlasts_all_but_a_prototype_edit) {
    kin_entity goblin = spawn("goblin");
    const Stats *inherited = GET(goblin, Stats);
    churn();
    for (int i = 0; i < 100; i++) {
        char id[16];
        snprintf(id, sizeof id, "goblin_%d", i);
        ck_assert(kin_proto_new(world, id, proto("goblin")).bits);
    }
    ck_assert_int_eq(kin_proto_remove(world, proto("monster"), Health), KIN_ERR_KIND);
    assert_ok(kin_collect(world));
    ck_assert(inherited == GET(goblin, Stats) && inherited->power == 2);
}
END_TEST

START_TEST(large_values_stay_apart_as_their_storage_is_reused) {
    static kin_entity crowd[3000];
    spawn_crowd("chart", crowd, COUNT_OF(crowd));
    for (int round = 1; round <= 3; round++) {
        for (size_t i = 0; i < COUNT_OF(crowd); i += (size_t)round)
            kin_revert(world, crowd[i], Atlas);
        for (int i = (int)COUNT_OF(crowd) - 1; i >= 0; i--)
            if (!kin_owns(world, crowd[i], Atlas)) *MUT(crowd[i], Atlas) = (Atlas){{i, [99] = -i}};
    }
    save_and_load();
    int intact = 0;
    KIN_EACH_AS (world, e, atlas, Atlas)
        intact += atlas->cells[0] == (int)kin_slot(e) && atlas->cells[99] == -atlas->cells[0];
    ck_assert_int_eq(intact, COUNT_OF(crowd));
}
END_TEST

SUITE("components", open_cave, close_world,
      get_gives_the_own_value_else_the_inherited_one_else_null,
      mut_copies_once_and_leaves_the_others_inheriting, mut_gives_null_where_there_is_none,
      set_owns_even_a_value_equal_to_the_inherited_one,
      a_removal_is_saved_and_outlasts_what_the_prototype_gains, revert_forgets_a_value_or_a_removal,
      a_created_entity_has_no_prototype_and_an_abstract_one_has_no_entities,
      a_reused_slot_keeps_nothing_of_its_last_entity, a_copy_is_taken_at_spawn_and_on_revert,
      a_copy_is_taken_when_an_edit_or_a_new_parent_brings_the_component,
      an_instance_component_is_never_on_a_prototype,
      the_mark_of_copied_or_set_is_saved_and_kept_by_mut_and_clone,
      bounds_bind_neither_a_set_nor_a_write_through_a_pointer,
      a_pointer_to_an_owned_component_outlasts_all_else,
      a_pointer_to_an_inherited_component_outlasts_all_but_a_prototype_edit,
      large_values_stay_apart_as_their_storage_is_reused)
