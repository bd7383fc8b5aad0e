#include "fixture.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>

static void setup(void) {
    static const char *const packs[] = {"data/starter", "data/mod"};
    game = (session){.save = scratch_path("save.json"), .packs = packs, .pack_count = 2};
}

/* The save of a world that has no C schema, and only this pack and perhaps a mod. */
static const char *as_save(const char *pack, const char *mod) {
    const char *const packs[] = {pack, mod};
    kin_world *world = kin_world_new(NULL);
    ck_assert_msg(kin_load_packs(world, packs, mod ? 2 : 1) == KIN_OK, "%s", kin_error(world));
    ck_assert_str_eq(kin_warnings(world), "");
    ck_assert_int_eq(kin_save(world, scratch_path("world.json")), KIN_OK);
    kin_world_free(world);
    return scratch_read("world.json", NULL);
}

static bool write_to_file(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

START_TEST(the_packs_load_without_the_game_and_without_warnings) {
    assert_contains(as_save("data/starter", NULL), "potion_healing");
    assert_contains(as_save("data/mod", "data/starter"), "frost_hound");
}
END_TEST

/* Loading shows that what both declare agrees. This shows that neither declares more. */
START_TEST(the_schema_in_the_pack_is_the_one_in_c) {
    ck_assert_msg(session_open(&game), "%s", game.report);
    ck_assert_str_eq(game.report, "");
    FILE *file = fopen(scratch_write("c/schema.json", ""), "world");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_eq(kin_write_schema(game.world, write_to_file, file), KIN_OK);
    ck_assert_int_eq(fclose(file), 0);

    static const char terrain[] = "{\"prototypes\": {\"terrain\": {\"abstract\": true}}}";
    static char text[1 << 16];
    file = fopen("data/starter/schema.json", "r");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    scratch_write_bytes("data/schema.json", text, size);
    scratch_write("data/terrain.json", terrain);
    scratch_write("c/terrain.json", terrain);
    assert_same_text(as_save(scratch_path("data"), NULL), as_save(scratch_path("c"), NULL));
}
END_TEST

static void assert_all_within_reach(const kin_world *world, bool last) {
    paths p;
    find_paths(world, here(world), walkable, &p);
    int stairs = 0, unreachable = 0;
    for (int i = 0; i < p.count; i++) stairs += tile_at(world, path_cell(&p, i)).stairs > 0;
    EACH_ON_FLOOR (world, e)
        unreachable += p.steps[kin_where(world, e).y][kin_where(world, e).x] <= 0;
    ck_assert_msg(stairs == !last && !unreachable, "seed %d, floor %d: %d stairs, %d out of reach",
                  (int)game.seed, this_run(world)->depth, stairs, unreachable);
}

START_TEST(the_stairs_and_every_thing_on_a_floor_can_be_reached) {
    for (game.seed = 0; game.seed < 12; game.seed++) {
        ck_assert_msg(session_open(&game), "%s", game.report);
        int floors = (int)kin_list_count(game.world, campaign(game.world)->floors);
        for (int depth = 1; depth <= floors; depth++) {
            ck_assert(enter_floor(game.world, depth));
            assert_all_within_reach(game.world, depth == floors);
        }
        session_close(&game);
    }
}
END_TEST

START_TEST(valid_data_that_makes_no_game_is_refused_and_play_goes_on) {
    static const char *const faults[][2] = {
        {"\"campaign\": {\"patch\": true, \"Campaign\": null}", "Campaign.floors"},
        {"\"campaign\": {\"patch\": true, \"Campaign\": {\"hero\": \"rat\"}}", "kind Hero"},
        {"\"campaign\": {\"patch\": true, \"Campaign\": {\"floors\": [\"rat\"]}}", "no Layout"},
        {"\"floor_crypt\": {\"patch\": true, \"Layout\": {\"vaults\": [\"tmob\"]}}", "\"tmob\""},
        {"\"floor_crypt\": {\"patch\": true, \"Layout\": {\"vaults\": [\"cistern\"]}}", "at most"},
        {"\"floor_crypt\": {\"patch\": true, \"Layout\": {\"map\": \"throne\"}}", "no stairs down"},
    };
    const char *packs[] = {"data/starter", scratch_write("mod.json", "{}")};
    game.packs = packs;
    ck_assert_msg(session_open(&game), "%s", game.report);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        scratch_write("mod.json", words("{\"prototypes\": {%s}}", faults[i][0]).text);
        ck_assert(!session_reload(&game));
        assert_contains(game.report, faults[i][1]);
        ck_assert(hero_step(game.world, i % 2 ? NORTH : SOUTH));
    }
    ck_assert(enter_floor(game.world, 7));
    game.packs = NULL;
}
END_TEST

/* Dropping a floor destroys its level, and so all that stands on it. */
START_TEST(a_reload_that_would_take_the_hero_away_is_undone) {
    const char *packs[] = {"data/starter",
                           scratch_write("mod.json", "{\"prototypes\": {"
                                                     "\"attic\": {\"parent\": \"floor_cellar\"},"
                                                     "\"campaign\": {\"patch\": true,"
                                                     "\"Campaign\": {\"floors\": [\"attic\"]}}}}")};
    game.packs = packs;
    ck_assert_msg(session_open(&game) && session_save(&game), "%s", game.report);
    const char *before = scratch_read("save.json", NULL);

    scratch_write("mod.json", "{\"renames\": {\"prototypes\": {\"attic\": null}}}");
    ck_assert(!session_reload(&game));
    assert_contains(game.report, "without its hero");
    ck_assert(session_save(&game));
    assert_same_text(scratch_read("save.json", NULL), before);

    session_close(&game);
    ck_assert(!session_open(&game));
    assert_contains(game.report, "no game of delve");
    game.packs = NULL;
}
END_TEST

START_TEST(a_game_goes_on_without_the_mod_that_it_began_with) {
    ck_assert_msg(session_open(&game), "%s", game.report);
    kin_entity potion = kin_spawn_at(game.world, kin_proto_find(game.world, "potion_frost"),
                                     (kin_place){.holder = player(game.world)});
    ck_assert(session_save(&game));
    session_close(&game);
    game.pack_count = 1;
    ck_assert_msg(session_open(&game), "%s", game.report);
    assert_contains(game.report, "potion_frost");
    ck_assert(hero_use(game.world, potion));
    ck_assert_int_lt(stats_of(game.world, player(game.world)).speed, 100);
}
END_TEST

static int spawnable(const kin_world *world, const char *family) {
    int count = 0;
    KIN_EACH_PROTO (world, p)
        count +=
            kin_proto_spawnable(world, p) && kin_proto_is(world, p, kin_proto_find(world, family));
    return count;
}

START_TEST(the_starter_pack_holds_what_the_manual_says) {
    game.pack_count = 1;
    ck_assert_msg(session_open(&game), "%s", game.report);
    ck_assert_int_eq(spawnable(game.world, "monster"), 30);
    ck_assert_int_eq(spawnable(game.world, "potion"), 13);
    ck_assert_int_eq(spawnable(game.world, "scroll"), 10);
    ck_assert_int_eq(spawnable(game.world, "item") - 13 - 10, 42);
}
END_TEST

SUITE("game data", setup, end_game, a_reload_that_would_take_the_hero_away_is_undone,
      a_game_goes_on_without_the_mod_that_it_began_with,
      the_starter_pack_holds_what_the_manual_says,
      the_packs_load_without_the_game_and_without_warnings, the_schema_in_the_pack_is_the_one_in_c,
      the_stairs_and_every_thing_on_a_floor_can_be_reached,
      valid_data_that_makes_no_game_is_refused_and_play_goes_on)
