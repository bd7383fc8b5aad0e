/* Cloning, and comparing by value. tests/rogue does the same for entities with contents. */
#include "store/cave.h"

#include <math.h>

START_TEST(a_clone_owns_removes_and_inherits_as_its_original_does) {
    kin_entity goblin = spawn("goblin");
    MUT(goblin, Health)->hp = 4;
    assert_ok(kin_set(world, goblin, Atlas, {{[99] = 5}}));
    assert_ok(kin_set_field(world, goblin, "Glyph.symbol", "g"));
    assert_ok(kin_remove(world, goblin, Stats));
    assert_ok(kin_set_label(world, "hero", goblin));

    kin_entity clone = kin_clone(world, goblin);
    ck_assert(!kin_same(clone, goblin) && kin_equal(world, clone, goblin));
    assert_entity(kin_labelled(world, "hero"), goblin);
    MUT(goblin, Atlas)->cells[99] = MUT(goblin, Health)->hp = 0;
    assert_ok(kin_destroy(world, goblin));
    assert_ok(kin_proto_rename(world, proto("goblin"), "twin"));
    ck_assert(GET(clone, Health)->hp == 4 && GET(clone, Atlas)->cells[99] == 5);
    ck_assert(!kin_get(world, clone, Stats) && !strcmp(kin_name(world, clone), "twin"));
    ck_assert_str_eq(field(clone, "Glyph.symbol"), "\"g\"");
}
END_TEST

START_TEST(equality_goes_by_value_whoever_owns_it) {
    kin_entity a = spawn("goblin"), b = spawn("goblin");
    assert_ok(kin_set(world, a, Health, {10, 10}));
    assert_ok(kin_remove(world, b, Flying));
    ck_assert(kin_equal(world, a, b));
    MUT(a, Health)->hp--;
    ck_assert(!kin_equal(world, a, b) && kin_equal_except(world, a, b, Health));
    assert_ok(kin_set_field(world, b, "Glyph", "{}"));
    ck_assert(!kin_equal_except(world, a, b, Health) && !kin_equal_except(world, b, a, Health));
}
END_TEST

START_TEST(entities_of_different_prototypes_are_never_equal) {
    kin_proto copy = kin_proto_new(world, "copy", proto("coin"));
    ck_assert(!kin_equal(world, spawn("coin"), kin_spawn(world, copy)));
    ck_assert(kin_equal(world, kin_create(world), kin_create(world)));
}
END_TEST

static kin_entity coin_with_padding(int filler, const char *json) {
    kin_entity coin = spawn("coin");
    assert_ok(kin_set(world, coin, Numbers, {0}));
    assert_ok(kin_set(world, coin, Flying, {(char)filler}));
    Numbers *numbers = MUT(coin, Numbers);
    ((unsigned char *)numbers)[offsetof(Numbers, u8) + 1] = (unsigned char)filler;
    numbers->f64 = filler ? NAN : -NAN;

    Dice dice;
    memset(&dice, filler, sizeof dice);
    dice.count = 2, dice.sides = 6;
    assert_ok(kin_set(world, coin, Lore,
                      {.rolls = kin_list_of(world, Dice, &dice, 1), .extra = text_of(json)}));
    return coin;
}

START_TEST(padding_and_spacing_do_not_count_before_or_after_a_save) {
    kin_entity a = coin_with_padding(0, "[1,2]"), b = coin_with_padding(0x55, " [1, 2]");
    kin_entity other = coin_with_padding(0, "[1,3]");
    for (int loads = 0; loads < 2; loads++) {
        ck_assert(kin_equal(world, a, b) && !kin_equal(world, a, other));
        save_and_load();
    }
}
END_TEST

START_TEST(references_to_the_dead_compare_the_same_after_a_load) {
    kin_entity hunters[] = {spawn("bat"), spawn("bat"), spawn("bat"), spawn("bat")};
    kin_entity prey[] = {spawn("coin"), spawn("coin")};
    MUT(hunters[0], Brain)->target = MUT(hunters[1], Brain)->target = prey[0];
    MUT(hunters[2], Brain)->target = prey[1];
    assert_ok(kin_destroy(world, prey[0]));
    assert_ok(kin_destroy(world, prey[1]));
    bool equal[COUNT_OF(hunters)];
    for (size_t i = 0; i < COUNT_OF(hunters); i++)
        equal[i] = kin_equal(world, hunters[0], hunters[i]);
    save_and_load();
    for (size_t i = 0; i < COUNT_OF(hunters); i++)
        ck_assert_int_eq(kin_equal(world, hunters[0], hunters[i]), equal[i]);
    assert_entity(GET(hunters[0], Brain)->target, prey[0]);
}
END_TEST

SUITE("equality", open_cave, close_world, a_clone_owns_removes_and_inherits_as_its_original_does,
      equality_goes_by_value_whoever_owns_it, entities_of_different_prototypes_are_never_equal,
      padding_and_spacing_do_not_count_before_or_after_a_save,
      references_to_the_dead_compare_the_same_after_a_load)
