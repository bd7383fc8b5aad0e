/* Kinds as a guarantee, and as a view. */
#include "store/cave.h"

#define assert_breaks_kind(call, part) \
    assert_changes_nothing(assert_fails(call, KIN_ERR_KIND, part))

START_TEST(the_nearest_declaration_gives_the_kind) {
    stock(CAVE_WITH("'mimic': {'parent': 'goblin', 'kind': 'Container', 'Satchel': {}},"
                    "'big_mimic': {'parent': 'mimic'},"));
    kin_entity mimic = spawn("big_mimic");
    ck_assert_int_eq(kin_kind_of(world, spawn("chief")), KIN_KIND_Creature);
    ck_assert_int_eq(kin_kind_of(world, mimic), KIN_KIND_Container);
    assert_ok(kin_remove(world, mimic, Health));
}
END_TEST

START_TEST(no_kind_and_one_that_only_data_declares_are_other) {
    kin_entity statue = spawn("statue");
    ck_assert_int_eq(kin_kind_of(world, spawn("coin")), KIN_KIND_OTHER);
    ck_assert_int_eq(kin_kind_of(world, kin_create(world)), KIN_KIND_OTHER);
    ck_assert_int_eq(kin_kind_of(world, statue), KIN_KIND_OTHER);
    assert_breaks_kind(kin_set_field(world, statue, "Glyph", "null"), "Scenery");
}
END_TEST

START_TEST(an_entity_cannot_remove_what_its_kind_requires) {
    kin_entity chief = spawn("chief");
    save_and_load();
    assert_breaks_kind(kin_remove(world, chief, Health), "is a Creature, which requires Health");
    assert_breaks_kind(kin_remove(world, chief, Brain), "requires Brain");
    assert_ok(kin_remove(world, chief, Stats));
}
END_TEST

START_TEST(a_removal_bars_every_way_into_a_kind_that_requires_the_component) {
    kin_entity coin = spawn("coin");
    assert_ok(kin_remove(world, coin, Health));
    assert_breaks_kind(kin_set_parent(world, coin, proto("bat")), "@1 has removed Health");
    assert_breaks_kind(kin_proto_set_parent(world, proto("coin"), proto("bat")),
                       "@1 has removed Health");
    assert_ok(kin_revert(world, coin, Health));
    assert_ok(kin_proto_set_parent(world, proto("coin"), proto("bat")));
    ck_assert_int_eq(kin_kind_of(world, coin), KIN_KIND_Creature);
}
END_TEST

START_TEST(a_reload_undoes_a_removal_that_would_break_a_new_kind) {
    stock(CAVE_WITH("'crate': {'Satchel': {}},"));
    kin_entity crate = spawn("crate");
    assert_ok(kin_remove(world, crate, Satchel));
    assert_ok(try_pack(CAVE_WITH("'crate': {'kind': 'Container', 'Satchel': {}},")));
    assert_contains(kin_warnings(world), "now requires Satchel, so its removal is undone");
    ck_assert_ptr_nonnull(kin_get(world, crate, Satchel));
}
END_TEST

START_TEST(no_prototype_edit_breaks_the_kind_of_a_descendant) {
    assert_breaks_kind(kin_proto_remove(world, proto("bat"), Health), "bat is a Creature");
    assert_breaks_kind(kin_proto_remove(world, proto("monster"), Brain), "goblin is a Creature");
    assert_breaks_kind(kin_proto_remove(world, proto("giant"), Health), "chief is a Creature");
    assert_breaks_kind(kin_proto_set_parent(world, proto("chart"), proto("monster")),
                       "requires Name");

    kin_proto imp = kin_proto_new(world, "imp", proto("monster"), KIN_VALUE(Name, {.text = {0}}));
    assert_breaks_kind(kin_proto_revert(world, imp, Name), "imp is a Creature");
}
END_TEST

START_TEST(a_view_points_at_what_get_gives) {
    kin_entity goblin = spawn("goblin");
    Creature view = {0};
    ck_assert(kin_as(world, goblin, Creature, &view));
    ck_assert(view.Name == GET(goblin, Name) && view.Health == GET(goblin, Health));
    ck_assert(view.Brain == GET(goblin, Brain));
    ck_assert(!kin_as(world, spawn("coin"), Creature, &view));
    ck_assert_ptr_eq(view.Name, GET(goblin, Name));
}
END_TEST

START_TEST(any_entity_with_the_components_can_be_viewed_as_a_kind) {
    kin_entity knight = spawn("goblin");
    Container view = {0};
    ck_assert(!kin_as(world, knight, Container, &view));
    assert_ok(kin_set(world, knight, Satchel, {2}));
    ck_assert(kin_as(world, knight, Container, &view) && view.Satchel->capacity == 2);
    ck_assert_int_eq(kin_kind_of(world, knight), KIN_KIND_Creature);

    int capacity = 0;
    spawn("bag");
    KIN_EACH_AS (world, e, container, Container) capacity += container.Satchel->capacity;
    ck_assert_int_eq(capacity, 6);
    assert_ok(kin_remove(world, knight, Satchel));
}
END_TEST

SUITE("kinds", open_cave, close_world, the_nearest_declaration_gives_the_kind,
      no_kind_and_one_that_only_data_declares_are_other,
      an_entity_cannot_remove_what_its_kind_requires,
      a_removal_bars_every_way_into_a_kind_that_requires_the_component,
      a_reload_undoes_a_removal_that_would_break_a_new_kind,
      no_prototype_edit_breaks_the_kind_of_a_descendant, a_view_points_at_what_get_gives,
      any_entity_with_the_components_can_be_viewed_as_a_kind)
