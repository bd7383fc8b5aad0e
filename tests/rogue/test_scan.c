#include "placing.h"

#include <limits.h>

START_TEST(a_rectangle_goes_row_by_row_and_is_clipped) {
    kin_entity level = floor_level(4, 3);
    kin_entity d = coin_at(level, 0, 2), b = coin_at(level, 3, 0), a = coin_at(level, 1, 0);
    kin_entity c = coin_at(level, 3, 0);
    assert_trail(within(level, -5, -5, 50, 50), a, b, c, d);
    assert_trail(within(level, 2, 0, INT_MAX, INT_MAX), b, c);
    assert_trail(within(level, -1, 1, 2, 2), d);
    ck_assert_uint_eq(within(level, 4, 0, 9, 9).count, 0);
    ck_assert_uint_eq(within(level, 0, 0, 0, 3).count, 0);
    ck_assert_uint_eq(within(level, 3, 2, -4, -3).count, 0);
    ck_assert_uint_eq(within(level, INT_MIN, INT_MIN, INT_MIN, INT_MAX).count, 0);
    ck_assert_uint_eq(within(level, INT_MAX, INT_MAX, INT_MAX, INT_MAX).count, 0);
}
END_TEST

START_TEST(what_the_body_moves_ahead_is_not_visited_again) {
    kin_entity level = floor_level(9, 1), a = coin_at(level, 0, 0), b = coin_at(level, 1, 0);
    visit_log seen = {0};
    KIN_EACH_WITHIN (world, e, level, 0, 0, 9, 1) {
        trail_add(&seen, e);
        assert_ok(kin_move(world, e, level, kin_where(world, e).x + 1, 0));
    }
    assert_trail(seen, a, b);
}
END_TEST

START_TEST(a_loop_ends_when_its_container_is_destroyed) {
    kin_entity level = floor_level(2, 1), a = coin_at(level, 0, 0);
    coin_at(level, 1, 0);
    visit_log seen = {0};
    KIN_EACH_WITHIN (world, e, level, 0, 0, 2, 1) {
        trail_add(&seen, e);
        assert_ok(kin_destroy(world, level));
        coin_at(floor_level(2, 1), 1, 0);
    }
    assert_trail(seen, a);
}
END_TEST

START_TEST(a_loop_goes_on_across_a_reload) {
    kin_entity bag = coin(), a = coin_in(bag), b = coin_in(bag), c = coin_in(bag);
    visit_log seen = {0};
    KIN_EACH_IN (world, e, bag) {
        trail_add(&seen, e);
        assert_ok(load_pack_text(placing_pack));
    }
    assert_trail(seen, a, b, c);
}
END_TEST

START_TEST(a_loop_ends_when_its_body_loads_a_save) {
    kin_entity level = floor_level(2, 1), a = coin_at(level, 0, 0);
    coin_at(level, 0, 0);
    coin_at(level, 1, 0);
    visit_log seen = {0};
    KIN_EACH_WITHIN (world, e, level, 0, 0, 2, 1) {
        trail_add(&seen, e);
        save_and_load();
    }
    assert_trail(seen, a);
}
END_TEST

/* ---- Against a model: each item's place and time of arrival ---------------------------------- */

enum { ITEMS = 60, WIDTH = 70, HEIGHT = 5, IN_BAG = WIDTH * HEIGHT, TAKEN_OUT };

typedef struct model {
    kin_entity level, bag, items[ITEMS];
    int cells[ITEMS], arrivals[ITEMS], clock;
} model;

static int pick(int low, int high) {
    return kin_random(world, "test", low, high);
}

static void disturb(model *m, int i) {
    if (!m->items[i].bits || pick(0, 3) == 0) {
        kin_destroy(world, m->items[i]);
        m->items[i] = coin();
    }
    /* Half the moves go to a few crowded places. */
    int cell = pick(0, 1) ? pick(0, IN_BAG - 1) : pick(IN_BAG - 2, TAKEN_OUT);
    kin_status status = cell == TAKEN_OUT ? kin_take_out(world, m->items[i])
                        : cell == IN_BAG
                            ? kin_put(world, m->items[i], m->bag)
                            : kin_move(world, m->items[i], m->level, cell % WIDTH, cell / WIDTH);
    if (status != KIN_OK) ck_abort_msg("%s", kin_error(world));
    m->cells[i] = cell;
    m->arrivals[i] = ++m->clock;
}

/* A loop as the model sees it: the bag is the first cell of one more row. */
typedef struct expectation {
    int x, y, width, height, began;
    int64_t reached;
} expectation;

static int64_t rank(const model *m, int i) {
    return (int64_t)m->cells[i] * INT_MAX + m->arrivals[i];
}

static int expected_next(const model *m, const expectation *loop) {
    int best = -1;
    for (int i = 0; i < ITEMS; i++) {
        int x = m->cells[i] % WIDTH - loop->x, y = m->cells[i] / WIDTH - loop->y;
        if (x < 0 || x >= loop->width || y < 0 || y >= loop->height) continue;
        if (m->arrivals[i] > loop->began || rank(m, i) <= loop->reached) continue;
        if (best < 0 || rank(m, i) < rank(m, best)) best = i;
    }
    return best;
}

static void check_step(model *m, expectation *loop, kin_entity visited) {
    int i = expected_next(m, loop);
    if (i < 0 || !kin_same(m->items[i], visited)) ck_abort_msg("wrong visit at %d", m->clock);
    loop->reached = rank(m, i);

    int following = expected_next(m, loop);
    if (pick(0, 3) == 0) disturb(m, i);
    if (pick(0, 3) == 0 && following >= 0) disturb(m, following);
    if (pick(0, 3) == 0) disturb(m, pick(0, ITEMS - 1));
}

START_TEST(loops_agree_with_a_model_whatever_their_bodies_do) {
    model m = {.level = floor_level(WIDTH, HEIGHT), .bag = coin()};
    for (int i = 0; i < ITEMS; i++) disturb(&m, i);

    for (int round = 0; round < 2000; round++) {
        expectation loop = {pick(-3, WIDTH), pick(-1, HEIGHT - 1), pick(0, WIDTH), 0, m.clock, 0};
        loop.height = pick(0, HEIGHT - loop.y);
        KIN_EACH_WITHIN (world, e, m.level, loop.x, loop.y, loop.width, loop.height)
            check_step(&m, &loop, e);
        ck_assert_int_eq(expected_next(&m, &loop), -1);

        loop = (expectation){0, HEIGHT, 1, 1, m.clock, 0};
        KIN_EACH_IN (world, e, m.bag) check_step(&m, &loop, e);
        ck_assert_int_eq(expected_next(&m, &loop), -1);
        if (round % 100 == 0) save_and_load();
    }
}
END_TEST

SUITE("scan", open_world, close_world, a_rectangle_goes_row_by_row_and_is_clipped,
      what_the_body_moves_ahead_is_not_visited_again, a_loop_ends_when_its_container_is_destroyed,
      a_loop_goes_on_across_a_reload, a_loop_ends_when_its_body_loads_a_save,
      loops_agree_with_a_model_whatever_their_bodies_do)
