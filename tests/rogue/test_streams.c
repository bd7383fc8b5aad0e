#include "placing.h"
#include "rogue/streams.h"

/* Worked out from the save format's description, by a separate program. */
static const int32_t combat[] = {74, 54, 21, 37, 56, 22, 71, 59};
static const int32_t loot[] = {1737806923, -928695571, -1650263879, -398075086};

START_TEST(a_seed_gives_the_same_numbers_everywhere_and_streams_are_apart) {
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(kin_random(world, "combat", 1, 100), combat[i]);
        ck_assert_int_eq(kin_random(world, "loot", INT32_MIN, INT32_MAX), loot[i]);
    }
}
END_TEST

START_TEST(a_stream_goes_on_after_a_load_and_a_reload) {
    for (size_t i = 0; i < 8; i += 2) {
        ck_assert_int_eq(kin_random(world, "combat", 1, 100), combat[i]);
        save_and_load();
        ck_assert_int_eq(kin_random(world, "combat", 1, 100), combat[i + 1]);
        assert_ok(load_pack_text(placing_pack));
    }
    ck_assert_int_eq(kin_random(world, "loot", INT32_MIN, INT32_MAX), loot[0]);
}
END_TEST

START_TEST(every_number_in_the_range_is_about_as_likely) {
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) counts[kin_random(world, "dice", -3, 3) + 3]++;
    for (int i = 0; i < 7; i++) ck_assert_int_lt(abs(counts[i] - 10000), 400);
    ck_assert_int_eq(kin_random(world, "dice", INT32_MAX, INT32_MAX), INT32_MAX);
}
END_TEST

/* With this bound, a plain remainder would put half of all numbers in the lowest third. */
START_TEST(a_huge_bound_has_no_bias) {
    stream source = stream_start(1, "huge");
    uint64_t third = (uint64_t)1 << 62;
    int low = 0;
    for (int i = 0; i < 30000; i++) low += stream_below(&source, 3 * third) < third;
    ck_assert_int_lt(abs(low - 10000), 400);
}
END_TEST

START_TEST(a_refused_draw_gives_low_and_draws_nothing) {
    ck_assert_int_eq(kin_random(world, "combat", 5, 4), 5);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_VALUE);
    assert_contains(kin_error(world), "from 5 to 4");
    ck_assert_int_eq(kin_random(world, NULL, 3, 1000), 3);
    ck_assert_int_eq(kin_random(world, "", 3, 1000), 3);
    ck_assert_int_eq(kin_random(world, "\xff", 3, 1000), 3);
    ck_assert_int_eq(kin_random(world, "combat", 1, 100), combat[0]);
}
END_TEST

START_TEST(a_handle_draws_what_its_name_would_whatever_becomes_of_the_streams) {
    kin_stream handle = {.name = "combat"};
    ck_assert_int_eq(kin_random(world, "loot", INT32_MIN, INT32_MAX), loot[0]);
    ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[0]);
    ck_assert_int_eq(kin_random(world, "combat", 1, 100), combat[1]);
    ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[2]);
    save_and_load(); /* which numbers the streams afresh */
    ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[3]);
    assert_ok(kin_forget_stream(world, "combat"));
    ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[0]);

    kin_world *other = kin_world_new(NULL), *twin = kin_world_new(NULL);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(kin_random_from(other, &handle, 0, INT32_MAX),
                         kin_random(twin, "combat", 0, INT32_MAX));
        ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[1 + i]);
    }
    kin_world_free(other);
    kin_world_free(twin);

    ck_assert_int_eq(kin_random_from(world, &handle, 5, 4), 5);
    ck_assert_int_eq(kin_random_from(world, NULL, 3, 1000), 3);
    ck_assert_int_eq(kin_random_from(world, &(kin_stream){0}, 3, 1000), 3);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_random_from(world, &handle, 1, 100), combat[4]);
}
END_TEST

SUITE("streams", open_world, close_world,
      a_seed_gives_the_same_numbers_everywhere_and_streams_are_apart,
      a_stream_goes_on_after_a_load_and_a_reload, every_number_in_the_range_is_about_as_likely,
      a_huge_bound_has_no_bias, a_refused_draw_gives_low_and_draws_nothing,
      a_handle_draws_what_its_name_would_whatever_becomes_of_the_streams)
