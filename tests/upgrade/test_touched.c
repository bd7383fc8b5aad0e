/* Which fields of a copy stay its own, and which follow what it inherits. */
#include "upgrade/upgraded.h"

#define Price_FIELDS(F) F(i32, gold) F(i32, owed)
#define SHOP_COMPONENTS(C) C(Price)
#define SHOP_KINDS(K)
KIN_DECLARE(SHOP_COMPONENTS, SHOP_KINDS)
KIN_DEFINE(shop, SHOP_COMPONENTS, SHOP_KINDS)

#define GEM(more) "{'prototypes': {'gem': {" more "}}}"
#define PRICED(gold) GEM("'Price': {'gold': " #gold ", 'owed': " #gold "}")
#define POTIONS                                                                            \
    "{'prototypes': {'potion': {'abstract': true}, 'cure': {'parent': 'potion', 'Price': " \
    "{'gold': 300}}},"                                                                     \
    " 'appearances': {'potions': {'of': 'potion', 'reveals': ['Name', 'Price'], 'looks': " \
    "[{'Name': {'text': 'grey'}, 'Price': {'gold': 5}}]}}}"

static void open_shop(void) {
    open_program((kin_world_desc){.schema = &shop});
    stock(PRICED(10));
}

static bool save_has(const char *part) {
    buffer save = saved();
    bool found = strstr(save.bytes, part) != NULL;
    buffer_free(&save);
    return found;
}

/* It is touched, though it now equals what it inherits. */
static kin_entity marked_down(void) {
    kin_entity gem = spawn_with("gem", "Price.gold", "3");
    upgrade(PRICED(3));
    return gem;
}

START_TEST(a_touched_field_stays_when_the_data_passes_through_it_and_so_does_a_clones) {
    kin_entity gem = marked_down(), clone = kin_clone(world, gem);
    upgrade(PRICED(10));
    assert_field(gem, "Price", "{'gold':3,'owed':10}");
    assert_field(clone, "Price", "{'gold':3,'owed':10}");
}
END_TEST

START_TEST(nothing_is_touched_until_what_is_inherited_changes) {
    spawn_with("gem", "Price.gold", "3");
    upgrade(PRICED(10));
    ck_assert(!save_has("touched"));
    upgrade(PRICED(11));
    ck_assert(save_has("\"touched\":{\"Price\":[\"gold\"]}"));
    ck_assert_int_eq(try_edited("[\"gold\"]", "[\"glod\"]"), KIN_ERR_DAMAGED);
    ck_assert_int_eq(try_edited("\"copied\"", "\"set\""), KIN_ERR_DAMAGED);
}
END_TEST

START_TEST(a_revert_a_set_a_removal_and_death_each_clear_the_marks) {
    for (int way = 0; way < 4; way++) {
        open_shop();
        kin_entity gem = marked_down();
        if (way == 0) assert_ok(kin_revert(world, gem, Price));
        if (way == 1) assert_ok(kin_set(world, gem, Price, {.gold = 1}));
        if (way == 2) assert_ok(kin_remove(world, gem, Price));
        if (way == 3) assert_ok(kin_destroy(world, gem));
        ck_assert(!save_has("touched"));
        if (way == 3) gem = spawn("gem");
        if (way == 1 || way == 2) assert_ok(kin_revert(world, gem, Price));
        edit_entity(gem, "Price.gold", "3");
        upgrade(PRICED(10));
        assert_field(gem, "Price.gold", "10");
    }
}
END_TEST

START_TEST(only_a_touched_copy_outlives_its_prototypes_component) {
    kin_entity plain = spawn_with("gem", "Price.gold", "10"),
               cheap = spawn_with("gem", "Price.gold", "3");
    upgrade(GEM(""));
    assert_field(plain, "Price", "");
    assert_field(cheap, "Price", "{'gold':3,'owed':10}");
    upgrade(PRICED(10));
    upgrade(PRICED(20));
    assert_field(cheap, "Price", "{'gold':3,'owed':20}");
}
END_TEST

START_TEST(a_name_of_its_own_keeps_its_plural) {
    kin_entity gem = spawn_with("gem", "Name.text", "Koh");
    upgrade(GEM("'Name': {'text': 'gem', 'plural': 'gems'}"));
    upgrade(GEM("'Name': {'text': 'ruby'}"));
    upgrade(GEM("'Name': {'text': 'ruby', 'plural': 'rubies'}"));
    assert_field(gem, "Name.plural", "''");
}
END_TEST

static void count_change(kin_world *changed, kin_entity entity, void *user) {
    (void)changed, (void)entity;
    ++*(int *)user;
}

START_TEST(identifying_and_forgetting_reach_the_untouched_fields_and_their_hooks) {
    stock(POTIONS);
    kin_entity owed = spawn_with("cure", "Price.owed", "1"),
               dear = spawn_with("cure", "Price.gold", "300");
    int changes = 0;
    assert_ok(kin_set_hooks(world, Price, &(kin_hooks){.changed = count_change, .user = &changes}));
    assert_ok(kin_identify(world, proto("cure")));
    assert_field(owed, "Price", "{'gold':300,'owed':1}");
    ck_assert_int_eq(changes, 1);
    assert_ok(kin_forget(world, proto("cure")));
    assert_field(owed, "Price", "{'gold':5,'owed':1}");
    assert_field(dear, "Price.gold", "300");
    ck_assert_int_eq(changes, 2);
}
END_TEST

SUITE("touched", open_shop, close_world,
      a_touched_field_stays_when_the_data_passes_through_it_and_so_does_a_clones,
      nothing_is_touched_until_what_is_inherited_changes,
      a_revert_a_set_a_removal_and_death_each_clear_the_marks,
      only_a_touched_copy_outlives_its_prototypes_component, a_name_of_its_own_keeps_its_plural,
      identifying_and_forgetting_reach_the_untouched_fields_and_their_hooks)
