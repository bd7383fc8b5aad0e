#include "placing.h"

START_TEST(contents_keep_their_order_of_arrival) {
    kin_entity bag = coin(), a = coin(), b = coin(), c = coin();
    assert_ok(kin_put(world, c, bag));
    assert_ok(kin_put(world, a, bag));
    assert_ok(kin_put(world, b, bag));
    assert_trail(contents_of(bag), c, a, b);

    assert_ok(kin_put(world, c, bag));
    assert_trail(contents_of(bag), a, b, c);
    assert_ok(kin_take_out(world, b));
    assert_ok(kin_take_out(world, b));
    assert_trail(contents_of(bag), a, c);
    assert_entity(kin_where(world, a).holder, bag);
    assert_entity(kin_where(world, b).holder, KIN_NO_ENTITY);
}
END_TEST

START_TEST(nothing_ends_up_inside_itself) {
    kin_entity chest = coin(), bag = coin_in(chest), purse = coin_in(bag);
    ck_assert_int_eq(kin_put(world, chest, chest), KIN_ERR_CYCLE);
    ck_assert_int_eq(kin_put(world, chest, bag), KIN_ERR_CYCLE);
    ck_assert_int_eq(kin_put(world, chest, purse), KIN_ERR_CYCLE);
    assert_contains(kin_error(world), "@1 cannot go inside @3");
    assert_entity(kin_where(world, chest).holder, KIN_NO_ENTITY);

    assert_ok(kin_put(world, purse, chest));
    assert_ok(kin_put(world, bag, purse));
}
END_TEST

START_TEST(stale_zero_and_forged_handles_are_refused) {
    kin_entity bag = coin(), stale = coin();
    assert_ok(kin_destroy(world, stale));
    kin_entity heir = coin_in(bag), inner = coin_in(heir);
    ck_assert_uint_eq(kin_slot(heir), kin_slot(stale));

    const kin_entity bad[] = {stale, KIN_NO_ENTITY, {UINT64_MAX}, {kin_slot(heir)}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ck_assert_int_eq(kin_put(world, bad[i], bag), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_put(world, inner, bad[i]), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_move(world, inner, bad[i], 0, 0), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_take_out(world, bad[i]), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_destroy(world, bad[i]), KIN_ERR_DEAD);
        assert_entity(kin_clone(world, bad[i]), KIN_NO_ENTITY);
        assert_entity(kin_where(world, bad[i]).holder, KIN_NO_ENTITY);
        ck_assert(!kin_equal(world, bad[i], bad[i]));
        ck_assert_uint_eq(contents_of(bad[i]).count, 0);
    }
    assert_trail(contents_of(heir), inner);
}
END_TEST

START_TEST(destroying_a_holder_destroys_all_inside_and_nothing_else) {
    kin_entity chest = coin(), before = coin_in(chest), bag = coin_in(chest);
    kin_entity after = coin_in(chest), gem = coin_in(coin_in(bag));
    assert_ok(kin_destroy(world, bag));
    ck_assert(!kin_alive(world, gem));
    ck_assert_uint_eq(kin_count(world), 3);
    assert_trail(contents_of(chest), before, after);

    kin_entity heir = coin();
    ck_assert_uint_eq(kin_slot(heir), kin_slot(bag));
    ck_assert_uint_eq(contents_of(heir).count, 0);
    assert_entity(kin_where(world, heir).holder, KIN_NO_ENTITY);
}
END_TEST

static void note_loss(kin_world *from, kin_entity entity, void *seen) {
    ck_assert_uint_eq(kin_count(from), 0);
    ck_assert_int_eq(kin_lost_value(from, Weight)->grams, 5);
    trail_add(seen, entity);
}

START_TEST(hooks_hear_of_each_loss_once_all_are_gone) {
    kin_entity bag = coin(), purse = coin_in(bag), gem = coin_in(purse), key = coin_in(bag);
    visit_log seen = {0};
    assert_ok(kin_set_hooks(world, Weight, &(kin_hooks){.lost = note_loss, .user = &seen}));
    assert_ok(kin_destroy(world, bag));
    assert_trail(seen, bag, purse, gem, key);
}
END_TEST

START_TEST(a_clone_is_a_separate_equal_tree_placed_nowhere) {
    kin_entity bag = coin_in(coin()), gem = coin_in(coin_in(bag)), key = coin_in(bag);
    assert_ok(kin_set(world, gem, Weight, {9}));
    assert_ok(kin_remove(world, key, Weight));
    assert_ok(kin_set_label(world, "bag", bag));

    kin_entity copy = kin_clone(world, bag);
    ck_assert_uint_eq(kin_count(world), 9);
    ck_assert(kin_equal(world, bag, copy));
    assert_entity(kin_where(world, copy).holder, KIN_NO_ENTITY);
    assert_entity(kin_labelled(world, "bag"), bag);

    assert_ok(kin_destroy(world, bag));
    visit_log held = contents_of(copy);
    ck_assert_uint_eq(held.count, 2);
    ck_assert_int_eq(kin_get(world, contents_of(held.at[0]).at[0], Weight)->grams, 9);
    ck_assert_ptr_null(kin_get(world, held.at[1], Weight));
}
END_TEST

START_TEST(equality_looks_at_the_shape_and_values_of_contents) {
    kin_entity a = coin(), a1 = coin_in(a), b = coin(), b1 = coin_in(b), b2 = coin_in(b1);
    ck_assert(!kin_equal(world, a, b));
    ck_assert(!kin_equal(world, b, a));
    kin_entity a2 = coin_in(a);
    ck_assert(!kin_equal(world, a, b));
    assert_ok(kin_put(world, a2, a1));
    ck_assert(kin_equal(world, a, b));
    kin_mut(world, b2, Weight)->grams++;
    ck_assert(!kin_equal(world, a, b));
}
END_TEST

START_TEST(the_excepted_component_still_counts_in_contents) {
    kin_entity a = coin(), b = coin(), inner = coin_in(a);
    coin_in(b);
    assert_ok(kin_set(world, a, Stack, {3}));
    ck_assert(!kin_equal(world, a, b));
    ck_assert(kin_equal_except(world, a, b, Stack));
    assert_ok(kin_set(world, inner, Stack, {3}));
    ck_assert(!kin_equal_except(world, a, b, Stack));
}
END_TEST

static kin_visit count_visit(kin_world *from, kin_entity entity, void *count) {
    *(size_t *)count += kin_alive(from, entity);
    return KIN_VISIT_CONTENTS;
}

/* Deep enough to overflow the stack of a walk that recursed, and to time out a quadratic one. */
START_TEST(a_very_deep_chain_works_throughout) {
    enum { DEPTH = 100000 };
    kin_entity top = coin(), bottom = coin_in(top);
    for (int i = 2; i < DEPTH; i += 2) {
        kin_entity pair = coin(), end = coin_in(pair);
        if (kin_put(world, pair, bottom) != KIN_OK) ck_abort();
        bottom = end;
    }
    ck_assert_int_eq(kin_put(world, top, bottom), KIN_ERR_CYCLE);
    save_and_load();

    size_t visits = 0;
    assert_ok(kin_update(world, top, count_visit, &visits));
    ck_assert_uint_eq(visits, DEPTH);
    ck_assert(kin_equal(world, top, kin_clone(world, top)));
    assert_ok(kin_destroy(world, top));
    ck_assert_uint_eq(kin_count(world), DEPTH);
}
END_TEST

START_TEST(an_entity_that_is_never_placed_costs_no_links) {
    kin_entity first = coin(), last = first;
    for (int i = 0; i < 50000; i++) last = coin();
    size_t allocations = memory.allocations, bytes = memory.live_bytes;
    assert_ok(kin_take_out(world, last));
    ck_assert_uint_eq(memory.allocations, allocations);
    assert_ok(kin_put(world, last, first));
    ck_assert_uint_lt(memory.live_bytes - bytes, 32768);
}
END_TEST

SUITE("holding", open_world, close_world, contents_keep_their_order_of_arrival,
      nothing_ends_up_inside_itself, stale_zero_and_forged_handles_are_refused,
      destroying_a_holder_destroys_all_inside_and_nothing_else,
      hooks_hear_of_each_loss_once_all_are_gone, a_clone_is_a_separate_equal_tree_placed_nowhere,
      equality_looks_at_the_shape_and_values_of_contents,
      the_excepted_component_still_counts_in_contents, a_very_deep_chain_works_throughout,
      an_entity_that_is_never_placed_costs_no_links)
