#include "placing.h"

#include <limits.h>

START_TEST(each_cell_keeps_its_terrain_and_bits) {
    kin_entity level = floor_level(5, 3);
    ck_assert_int_eq(kin_level_size(world, level).width, 5);
    ck_assert_int_eq(kin_level_size(world, level).height, 3);
    assert_ok(kin_set_terrain(world, level, 4, 2, proto_named("wall")));
    assert_ok(kin_set_terrain(world, level, 0, 1, KIN_NO_PROTO));
    assert_ok(kin_set_cell_bits(world, level, 4, 2, 255));

    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 4, 2)), "wall");
    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 3, 2)), "floor");
    ck_assert_uint_eq(kin_terrain(world, level, 0, 1).bits, 0);
    ck_assert_uint_eq(kin_cell_bits(world, level, 4, 2), 255);
    ck_assert_uint_eq(kin_cell_bits(world, level, 3, 2), 0);
}
END_TEST

START_TEST(a_cell_outside_the_level_reads_as_zero_and_refuses_writes) {
    kin_entity level = floor_level(5, 3), item = coin_at(level, 1, 2);
    const int cells[][2] = {{5, 0}, {0, 3}, {-1, 1}, {0, -1}, {INT_MIN, INT_MAX}};
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
        int x = cells[i][0], y = cells[i][1];
        ck_assert_uint_eq(kin_terrain(world, level, x, y).bits, 0);
        ck_assert_uint_eq(kin_cell_bits(world, level, x, y), 0);
        ck_assert_int_eq(kin_set_terrain(world, level, x, y, KIN_NO_PROTO), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_set_cell_bits(world, level, x, y, 1), KIN_ERR_VALUE);
        ck_assert_int_eq(kin_move(world, item, level, x, y), KIN_ERR_VALUE);
        assert_contains(kin_error(world), "is 5 by 3, and has no cell");
    }
    kin_place place = kin_where(world, item);
    ck_assert(kin_same(place.level, level) && !place.holder.bits && place.x == 1 && place.y == 2);
}
END_TEST

START_TEST(only_a_live_level_has_cells) {
    kin_entity stale = floor_level(2, 2), plain = coin();
    assert_ok(kin_destroy(world, stale));
    kin_entity heir = floor_level(2, 2);
    coin_at(heir, 0, 0);

    ck_assert_int_eq(kin_move(world, heir, plain, 0, 0), KIN_ERR_VALUE);
    assert_contains(kin_error(world), "@2 is not a level");
    ck_assert_int_eq(kin_set_cell_bits(world, stale, 0, 0, 1), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_set_terrain(world, KIN_NO_ENTITY, 0, 0, KIN_NO_PROTO), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_set_terrain(world, heir, 0, 0, (kin_proto){999}), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_level_size(world, stale).width, 0);
    ck_assert_int_eq(kin_level_size(world, plain).height, 0);
    ck_assert_uint_eq(kin_terrain(world, stale, 0, 0).bits, 0);
    ck_assert_uint_eq(within(stale, 0, 0, 2, 2).count, 0);
    ck_assert_uint_eq(within(plain, 0, 0, 2, 2).count, 0);
}
END_TEST

static void assert_no_level(int width, int height, kin_proto terrain, kin_status status) {
    assert_entity(kin_level_new(world, width, height, terrain), KIN_NO_ENTITY);
    ck_assert_int_eq(kin_error_status(world), status);
}

START_TEST(a_bad_size_or_terrain_makes_no_entity) {
    assert_no_level(0, 1, KIN_NO_PROTO, KIN_ERR_VALUE);
    assert_no_level(1, INT_MIN, KIN_NO_PROTO, KIN_ERR_VALUE);
    assert_no_level(KIN_MAX_LEVEL_SIDE + 1, 1, KIN_NO_PROTO, KIN_ERR_LIMIT);
    assert_no_level(INT_MAX, INT_MAX, KIN_NO_PROTO, KIN_ERR_LIMIT);
    assert_no_level(1, 1, (kin_proto){999}, KIN_ERR_DEAD);
    ck_assert_uint_eq(kin_uid(coin()), 1);
}
END_TEST

START_TEST(a_level_is_held_but_never_lies_inside_itself) {
    kin_entity level = floor_level(3, 3), bottle = coin_at(level, 2, 2), ship = floor_level(1, 1);
    assert_ok(kin_put(world, ship, bottle));
    ck_assert_int_eq(kin_move(world, level, level, 0, 0), KIN_ERR_CYCLE);
    ck_assert_int_eq(kin_put(world, level, bottle), KIN_ERR_CYCLE);
    ck_assert_int_eq(kin_move(world, level, ship, 0, 0), KIN_ERR_CYCLE);
    ck_assert_int_eq(kin_move(world, bottle, ship, 0, 0), KIN_ERR_CYCLE);

    kin_entity weather = coin_in(level);
    assert_trail(contents_of(level), weather);
    assert_trail(within(level, 0, 0, 3, 3), bottle);

    coin_at(ship, 0, 0);
    assert_ok(kin_destroy(world, level));
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

START_TEST(one_entity_can_go_where_another_is) {
    kin_entity level = floor_level(3, 3), orc = coin_at(level, 2, 1), axe = coin_in(orc);
    kin_entity loot = coin();
    assert_ok(kin_set_place(world, loot, kin_where(world, axe)));
    assert_trail(contents_of(orc), axe, loot);
    assert_ok(kin_set_place(world, loot, kin_where(world, orc)));
    ck_assert_int_eq(kin_set_place(world, loot, (kin_place){orc, level, 0, 0}), KIN_ERR_VALUE);
    assert_trail(within(level, 2, 1, 1, 1), orc, loot);
    assert_ok(kin_set_place(world, loot, kin_where(world, level)));
    assert_trail(within(level, 2, 1, 1, 1), orc);
}
END_TEST

START_TEST(a_cloned_level_has_its_own_cells_and_occupants) {
    kin_entity level = floor_level(4, 4);
    coin_in(level);
    coin_in(coin_at(level, 3, 1));
    assert_ok(kin_set(world, coin_at(level, 3, 1), Stack, {2}));
    assert_ok(kin_set_terrain(world, level, 3, 3, proto_named("wall")));
    assert_ok(kin_set_cell_bits(world, level, 3, 3, 6));

    kin_entity copy = kin_clone(world, level);
    ck_assert(kin_equal(world, level, level));
    ck_assert(!kin_equal(world, level, copy));
    assert_ok(kin_destroy(world, level));

    ck_assert_uint_eq(kin_count(world), 5);
    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, copy, 3, 3)), "wall");
    ck_assert_uint_eq(kin_cell_bits(world, copy, 3, 3), 6);
    ck_assert_uint_eq(contents_of(copy).count, 1);
    visit_log there = within(copy, 3, 1, 1, 1);
    ck_assert_uint_eq(there.count, 2);
    ck_assert_uint_eq(contents_of(there.at[0]).count, 1);
    ck_assert_int_eq(kin_get(world, there.at[1], Stack)->count, 2);
}
END_TEST

START_TEST(the_largest_level_is_searched_from_corner_to_corner) {
    enum { LAST = KIN_MAX_LEVEL_SIDE - 1 };
    kin_entity level = floor_level(LAST + 1, LAST + 1);
    kin_entity d = coin_at(level, LAST, LAST), c = coin_at(level, 0, LAST);
    kin_entity b = coin_at(level, LAST, 63), a = coin_at(level, 0, 0);
    assert_trail(within(level, -9, -9, INT_MAX, INT_MAX), a, b, c, d);
    assert_trail(within(level, 1, 0, LAST, LAST + 1), b, d);
    assert_ok(kin_destroy(world, level));
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

START_TEST(a_reload_keeps_cells_and_places) {
    kin_entity level = floor_level(3, 1), a = coin_at(level, 2, 0), b = coin_in(a);
    assert_ok(kin_set_terrain(world, level, 1, 0, proto_named("wall")));
    assert_ok(kin_set_terrain(world, level, 2, 0, KIN_NO_PROTO));
    assert_ok(kin_set_cell_bits(world, level, 1, 0, 9));
    assert_ok(load_pack_text("{\"prototypes\": {\"coin\": {}, \"rock\": {}, \"ground\": {}},"
                             " \"renames\": {\"prototypes\": {\"floor\": \"ground\"}}}"));

    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 0, 0)), "ground");
    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 1, 0)), "wall");
    ck_assert_uint_eq(kin_terrain(world, level, 2, 0).bits, 0);
    ck_assert_uint_eq(kin_cell_bits(world, level, 1, 0), 9);
    assert_trail(within(level, 0, 0, 3, 1), a);
    assert_trail(contents_of(a), b);
}
END_TEST

SUITE("cells", open_world, close_world, each_cell_keeps_its_terrain_and_bits,
      a_cell_outside_the_level_reads_as_zero_and_refuses_writes, only_a_live_level_has_cells,
      a_bad_size_or_terrain_makes_no_entity, a_level_is_held_but_never_lies_inside_itself,
      one_entity_can_go_where_another_is, a_cloned_level_has_its_own_cells_and_occupants,
      the_largest_level_is_searched_from_corner_to_corner, a_reload_keeps_cells_and_places)
