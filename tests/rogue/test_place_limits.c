/* Running out of memory, and out of cells. */
#include "api/world.h"

#include "placing.h"

static kin_entity level, hero, stranger;
static size_t hook_calls;

static void count_call(kin_world *from, kin_entity entity, void *user) {
    (void)from, (void)entity, (void)user;
    hook_calls++;
}

/* The stranger lies in a page of links that nothing has needed yet, just below the slots' limit. */
static void setup(void) {
    open_world();
    level = floor_level(6, 6);
    hero = coin_at(level, 5, 5);
    kin_entity ship = floor_level(2, 2);
    assert_ok(kin_put(world, ship, coin_in(hero)));
    assert_ok(kin_set(world, coin_at(ship, 1, 1), Stack, {4}));
    assert_ok(kin_set_cell_bits(world, ship, 0, 0, 1));
    while (kin_count(world) < KIN_PAGE_ - 2) stranger = kin_create(world);
    assert_ok(kin_set_hooks(world, Weight, &(kin_hooks){.gained = count_call, .lost = count_call}));
    hook_calls = 0;
}

/* Fails each allocation in turn, and then lets the operation succeed. */
static void assert_all_or_nothing(kin_status (*operation)(void)) {
    char *before = saved_text();
    size_t calls = hook_calls, nth = 1;
    for (;; nth++) {
        counter_fail_at(&memory, nth);
        kin_status status = operation();
        bool refused = counter_disarm(&memory);
        ck_assert_int_eq(status, refused ? KIN_ERR_MEMORY : KIN_OK);
        if (!refused) break;
        ck_assert_uint_eq(hook_calls, calls);
        assert_saves_as(before);
    }
    ck_assert_uint_gt(nth, 1);
    free(before);
}

static kin_status status_of(kin_entity made) {
    return made.bits ? KIN_OK : kin_error_status(world);
}

static kin_status clone_level(void) {
    return status_of(kin_clone(world, level));
}

static kin_status make_level(void) {
    return status_of(kin_level_new(world, 9, 9, KIN_NO_PROTO));
}

static kin_status hand_over(void) {
    return kin_put(world, hero, stranger);
}

static kin_status destroy_level(void) {
    return kin_destroy(world, level);
}

static kin_status label_hero(void) {
    return kin_set_label(world, "hero", hero);
}

static kin_status draw_number(void) {
    return kin_random(world, "new", 0, INT32_MAX) ? KIN_OK : kin_error_status(world);
}

static kin_status reload(void) {
    return load_pack_text(placing_pack);
}

static bool discard(void *user, const char *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static kin_status save_world(void) {
    return kin_save_to(world, discard, NULL);
}

static char *save;

static kin_status load_world(void) {
    return load_text(save, false);
}

START_TEST(a_clone_is_all_or_nothing) {
    assert_all_or_nothing(clone_level);
    ck_assert_uint_eq(hook_calls, 3);
    ck_assert_uint_eq(kin_uid(coin()), KIN_PAGE_ + 4);
}
END_TEST

START_TEST(a_destruction_is_all_or_nothing) {
    assert_all_or_nothing(destroy_level);
    ck_assert_uint_eq(hook_calls, 3);
}
END_TEST

START_TEST(so_is_each_other_change_and_a_save_load_and_reload) {
    assert_all_or_nothing(hand_over);
    assert_all_or_nothing(make_level);
    assert_all_or_nothing(label_hero);
    assert_all_or_nothing(draw_number);
    assert_ok(kin_put(world, hero, level));
    KIN_EACH_WHERE (world, e, KIN_WITHOUT(Weight))
        if (!kin_level_size(world, e).width) kin_destroy(world, e);

    assert_all_or_nothing(save_world);
    save = saved_text();
    assert_all_or_nothing(load_world);
    assert_all_or_nothing(reload);
    assert_saves_as(save);
    free(save);
}
END_TEST

/* Real levels would take 600 MB to reach the limit, so this counts cells that are not there. */
START_TEST(a_world_has_no_more_cells_than_the_limit) {
    world->state.places.cell_count += KIN_MAX_CELLS - 2 * (6 * 6 + 2 * 2) + 1;
    size_t count = kin_count(world);
    ck_assert_int_eq(clone_level(), KIN_ERR_LIMIT);
    ck_assert_int_eq(status_of(kin_level_new(world, 40, 1, KIN_NO_PROTO)), KIN_ERR_LIMIT);
    ck_assert_uint_eq(kin_count(world), count);
    ck_assert_uint_eq(hook_calls, 0);

    ck_assert_uint_eq(kin_uid(floor_level(39, 1)), count + 1);
    assert_ok(kin_destroy(world, level));
    floor_level(40, 1);
}
END_TEST

SUITE("place limits", setup, close_world, a_clone_is_all_or_nothing,
      a_destruction_is_all_or_nothing, so_is_each_other_change_and_a_save_load_and_reload,
      a_world_has_no_more_cells_than_the_limit)
