/* A game that is resumed under the data it was saved with does not have its definitions built
 * twice. With accept_edits it always has, which must come to the same. */
#include "save/twins.h"

static counter memory;
static kin_world *world;

static void setup(void) {
    world = sample_game(&memory);
    kin_entity pet = kin_labelled(world, "pet");
    assert_ok(world, kin_mix(world, pet, kin_proto_find(world, "giant"), pet));
    assert_ok(world, kin_set_available(world, kin_proto_find(world, "blink"), false));
    assert_ok(world,
              kin_proto_set_field(world, kin_proto_find(world, "coin"), "Lore.about", "\"pet\""));
    assert_ok(world, kin_set_summary(world, "{\"turn\": 7}"));
    assert_ok(world, kin_sleep(world, kin_labelled(world, "boss")));
}

static void teardown(void) {
    kin_world_free(world);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static const char *save_game(bool folder) {
    const char *path = scratch_path(folder ? "slot" : "game.json");
    assert_ok(world, kin_save_with(world, &(kin_save_desc){.path = path, .folder = folder}));
    return path;
}

static kin_status resume_in(kin_world *game, const char *save, const char *mod, bool in_full) {
    kin_source packs[] = {{.path = SAMPLE_PACK}, {"mod", mod, mod ? strlen(mod) : 0}};
    return kin_load_from(game, &(kin_load_desc){.save.path = save,
                                                .packs = packs,
                                                .pack_count = mod ? 2 : 1,
                                                .accept_edits = in_full});
}

static void play_a_turn(kin_world *game) {
    assert_ok(game, kin_wake(game, kin_labelled(game, "boss")));
    ck_assert(kin_level_from(game, "den", 2).bits);
    assert_ok(game, kin_identify(game, kin_proto_find(game, "bane")));
    assert_ok(game, kin_collect(game));
}

/* Returns whether the usual way was the shorter. */
static bool resume_both_ways(const char *save, const char *mod) {
    kin_world *usual = sample_world(&memory), *full = sample_world(&memory);
    size_t start = memory.allocations;
    assert_ok(usual, resume_in(usual, save, mod, false));
    size_t middle = memory.allocations;
    assert_ok(full, resume_in(full, save, mod, true));
    bool shorter = middle - start < (memory.allocations - middle) * 3 / 4;
    ck_assert_str_eq(kin_warnings(usual), kin_warnings(full));
    ck_assert_str_eq(kin_changes(usual), kin_changes(full));
    assert_same_worlds(usual, full);
    play_a_turn(usual);
    play_a_turn(full);
    assert_same_worlds(usual, full);
    kin_world_free(usual);
    kin_world_free(full);
    return shorter;
}

START_TEST(unchanged_data_gives_the_same_game_for_less_work) {
    for (int folder = 0; folder < 2; folder++) ck_assert(resume_both_ways(save_game(folder), NULL));
}
END_TEST

START_TEST(any_change_to_the_data_is_noticed) {
    static const char *const mods[] = {
        "{\"prototypes\": {\"zombie\": {}}}",
        "{\"prototypes\": {\"pet\": {\"parent\": \"bat\"}}}",
        "{\"prototypes\": {\"bat\": {\"patch\": true, \"Health\": {\"hp\": 5}}}}",
        "{\"prototypes\": {\"bag\": {\"patch\": true, \"Flying\": {}}}}",
        "{\"components\": {\"Wet\": {}}}",
        "{\"layers\": {\"scent\": \"u8\"}}",
        "{\"tables\": {\"junk\": {\"entries\": [\"coin\"]}}}",
        "{\"renames\": {\"prototypes\": {\"penny\": \"coin\"}}}",
    };
    for (size_t i = 0; i < 2 * (sizeof mods / sizeof *mods); i++) {
        const char *mod = mods[i / 2];
        ck_assert_msg(!resume_both_ways(save_game(i % 2), mod), "%s", mod);
        kin_world *plain = world;
        world = sample_world(&memory);
        assert_ok(world, resume_in(world, scratch_path(i % 2 ? "slot" : "game.json"), mod, false));
        const char *modded = save_game(i % 2);
        resume_both_ways(modded, mod);
        ck_assert_msg(!resume_both_ways(modded, NULL), "without %s", mod);
        kin_world_free(world);
        world = plain;
    }
}
END_TEST

START_TEST(a_parent_chosen_in_play_stays) {
    assert_ok(world, kin_proto_set_parent(world, kin_proto_find(world, "coin"),
                                          kin_proto_find(world, "rock")));
    for (int folder = 0; folder < 2; folder++) resume_both_ways(save_game(folder), NULL);
}
END_TEST

START_TEST(the_running_world_keeps_its_prototypes_handles) {
    kin_proto orc = kin_proto_find(world, "orc"), pet = kin_proto_find(world, "pet");
    assert_ok(world, resume_in(world, save_game(true), NULL, false));
    ck_assert_str_eq(kin_proto_id(world, orc), "orc");
    ck_assert_str_eq(kin_proto_id(world, pet), "pet");
}
END_TEST

START_TEST(damage_is_reported_and_without_memory_nothing_changes) {
    char *before = text_of_world(world), *damaged = text_of_world(world);
    strstr(damaged, "\"hp\":9")[5] = '8';
    ck_assert_int_eq(resume_in(world, scratch_write("bad.json", damaged), NULL, false),
                     KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "checksum");
    const char *save = save_game(false);
    for (size_t n = 1;; n++) {
        counter_fail_at(&memory, n);
        kin_status status = resume_in(world, save, NULL, false);
        if (!counter_disarm(&memory)) break;
        ck_assert_int_eq(status, KIN_ERR_MEMORY);
        assert_world_is(world, before);
    }
    assert_world_is(world, before);
    free(damaged);
    free(before);
}
END_TEST

SUITE("resume", setup, teardown, unchanged_data_gives_the_same_game_for_less_work,
      any_change_to_the_data_is_noticed, a_parent_chosen_in_play_stays,
      the_running_world_keeps_its_prototypes_handles,
      damage_is_reported_and_without_memory_nothing_changes)
