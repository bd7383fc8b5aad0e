#include "rogue/placing.h"

/* A level that holds `weather`, with a knight (a bag with a gem, and a sword) and a rat on it. */
static kin_entity rat, level, knight, bag, gem, sword, weather, loose;
static visit_log seen;

static void setup(void) {
    open_world();
    rat = coin();
    level = floor_level(3, 3);
    assert_ok(kin_move(world, rat, level, 0, 2));
    knight = coin_at(level, 2, 1);
    bag = coin_in(knight);
    sword = coin_in(knight);
    gem = coin_in(bag);
    weather = coin_in(level);
    loose = coin();
    seen = (visit_log){0};
}

/* `user` is what to answer for the knight, or NULL. */
static kin_visit record(kin_world *from, kin_entity entity, void *user) {
    ck_assert(kin_alive(from, entity));
    trail_add(&seen, entity);
    return user && kin_same(entity, knight) ? *(kin_visit *)user : KIN_VISIT_CONTENTS;
}

START_TEST(holders_come_before_their_contents) {
    assert_ok(kin_update(world, KIN_NO_ENTITY, record, NULL));
    assert_trail(seen, level, weather, knight, bag, gem, sword, rat, loose);
}
END_TEST

START_TEST(a_pass_stays_within_its_root) {
    assert_ok(kin_update(world, bag, record, NULL));
    assert_trail(seen, bag, gem);
}
END_TEST

START_TEST(skipping_passes_over_the_whole_subtree) {
    assert_ok(kin_update(world, level, record, &(kin_visit){KIN_SKIP_CONTENTS}));
    assert_trail(seen, level, weather, knight, rat);
}
END_TEST

START_TEST(stopping_ends_the_pass) {
    assert_ok(kin_update(world, KIN_NO_ENTITY, record, &(kin_visit){KIN_STOP}));
    assert_trail(seen, level, weather, knight);
}
END_TEST

static kin_visit rearrange(kin_world *from, kin_entity entity, void *user) {
    if (kin_same(entity, knight)) {
        assert_ok(kin_put(from, gem, weather));
        assert_ok(kin_destroy(from, bag));
        coin_in(rat);
        assert_ok(kin_put(from, weather, loose));
        ck_assert_int_eq(kin_destroy(from, bag), KIN_ERR_DEAD);
    }
    return record(from, entity, user);
}

START_TEST(the_moved_are_visited_once_and_the_dead_and_new_never) {
    assert_ok(kin_update(world, KIN_NO_ENTITY, rearrange, NULL));
    assert_trail(seen, level, weather, knight, gem, sword, rat, loose);
}
END_TEST

static kin_visit reload(kin_world *from, kin_entity entity, void *user) {
    save_and_load();
    return record(from, entity, user);
}

START_TEST(a_visitor_may_load_the_world) {
    assert_ok(kin_update(world, knight, reload, NULL));
    assert_trail(seen, knight, bag, gem, sword);
}
END_TEST

START_TEST(a_pass_that_cannot_begin_visits_nothing) {
    assert_ok(kin_destroy(world, loose));
    ck_assert_int_eq(kin_update(world, loose, record, NULL), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_update(world, level, NULL, NULL), KIN_ERR_VALUE);
    counter_fail_at(&memory, 1);
    ck_assert_int_eq(kin_update(world, level, record, NULL), KIN_ERR_MEMORY);
    ck_assert_uint_eq(seen.count, 0);
}
END_TEST

SUITE("update", setup, close_world, holders_come_before_their_contents,
      a_pass_stays_within_its_root, skipping_passes_over_the_whole_subtree, stopping_ends_the_pass,
      the_moved_are_visited_once_and_the_dead_and_new_never, a_visitor_may_load_the_world,
      a_pass_that_cannot_begin_visits_nothing)
