/* old/delve.json was saved by delve 0.1.0, playing with old/frost.json, its mod. Never make either
 * anew. The numbers here are those that 0.1.0 showed. */
#include "bot.h"
#include "fixture.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static void open_old(const char *mod) {
    static const char *packs[2] = {"data/starter"};
    static char text[1 << 16];
    FILE *file = fopen("tests/game/old/delve.json", "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    packs[1] = mod;
    game.save = scratch_write_bytes("old.sav", text, size);
    game.packs = packs;
    game.pack_count = mod ? 2 : 1;
    reopen();
}

static kin_entity carried(const char *id) {
    KIN_EACH_IN (w, e, player(w))
        if (kin_proto_same(kin_parent(w, e), kin_proto_find(w, id))) return e;
    ck_abort_msg("no %s", id);
    return KIN_NO_ENTITY;
}

static void assert_hero_is_whole(void) {
    Stats stats = stats_of(w, player(w));
    const Health *health = kin_get(w, player(w), Health);
    ck_assert_str_eq(words("%u %d, %d/%d, %d %d %d %d %d", this_run(w)->turn, this_run(w)->depth,
                           health->hp, health->max, stats.power, stats.armor, stats.dodge,
                           stats.speed, stats.regen)
                         .text,
                     "980 5, 51/56, 21 3 23 100 -60");
    phrase pack = {""};
    KIN_EACH_IN (w, e, player(w))
        if (kin_get(w, e, Worn)) pack = words("%s%s; ", pack.text, kin_name(w, e));
    ck_assert_str_eq(pack.text, "+1 padded coat; ring of might; round shield; +2 long sword; ");
    ck_assert(!untried(w, carried("round_shield")));
    ck_assert_int_eq(kin_get(w, carried("poisoned"), Timer)->turns, 9);
    ck_assert_str_eq(item_name(w, carried("potion_healing")).text, "4 potions of healing");
    ck_assert(kin_discovery(w, 10).bits && !kin_discovery(w, 11).bits);
}

START_TEST(its_save_opens_whole_with_the_old_mod_the_new_one_or_neither) {
    const char *const mods[] = {"tests/game/old/frost.json", "data/mod", NULL};
    for (int i = 0; i < 3; i++) {
        open_old(mods[i]);
        if (mods[i]) ck_assert_str_eq(kin_warnings(w), "");
        assert_contains(game.report, "renamed component Active to Worn");
        assert_hero_is_whole();
        ck_assert_msg(session_commit(&game), "%s", game.report);
        ck_assert_ptr_nonnull(scratch_read("old.sav", NULL)); /* it is still one file */
        reopen();
        assert_hero_is_whole();
        hero_use(w, carried("potion_frost"));
        ck_assert_int_eq(stats_of(w, player(w)).speed, -100);
        ck_assert_int_eq(kin_get(w, carried("frozen"), Timer)->turns, 5);
    }
}
END_TEST

START_TEST(its_floors_are_remembered_and_all_but_one_sleep) {
    open_old("data/mod");
    int seen = 0;
    EACH_CELL (at, here(w).level) seen += remembered(w, at).bits != 0;
    ck_assert_int_eq(seen, 246);
    ck_assert_int_eq(this_run(w)->deepest, 5);
    for (int depth = 1; depth < 5; depth++) {
        ck_assert(kin_asleep(w, floor_at(w, depth)));
        ck_assert_int_eq(kin_wake(w, floor_at(w, depth)), KIN_OK);
    }
    ck_assert_uint_eq(kin_count(w), 40);
    ck_assert_str_eq(kin_proto_id(w, remembered(w, cell(floor_at(w, 1), 2, 2))), "stairs_up");
}
END_TEST

START_TEST(its_gear_and_conditions_come_off_cleanly) {
    open_old("data/mod");
    kin_destroy(w, carried("poisoned"));
    KIN_EACH (w, e, Worn) ck_assert(take_off(w, e));
    Stats stats = stats_of(w, player(w));
    ck_assert(stats.power == 7 && stats.armor == 0 && stats.dodge == 15 && stats.regen == 20);
    ck_assert(!kin_mixin(w, player(w), 0, NULL).bits);
}
END_TEST

START_TEST(its_game_can_be_played_to_the_end) {
    open_old("tests/game/old/frost.json");
    while (this_run(w)->outcome == Outcome_playing && this_run(w)->turn < 8000) bot_move(w);
    ck_assert_int_ne(this_run(w)->outcome, Outcome_playing);
    ck_assert_int_gt(this_run(w)->depth, 5);
}
END_TEST

START_TEST(gear_conditions_and_effects_written_for_it_mean_the_same) {
    reload_with(
        "{\"prototypes\": {"
        "\"pike\": {\"parent\": \"weapon\", \"Name\": {\"text\": \"pike\"}, \"Stats\": {\"power\": "
        "17}},"
        "\"bold\": {\"parent\": \"condition\", \"Name\": {\"text\": \"bold\"}, \"Stats\": "
        "{\"power\": 4}},"
        "\"ale\": {\"parent\": \"food\", \"Name\": {\"text\": \"ale\"}, \"Magic\": {\"effects\": ["
        "{\"does\": \"afflict\", \"what\": \"bold\", \"amount\": 5}, {\"does\": \"harm\", "
        "\"amount\": 3}]}}}}");
    ck_assert(hero_use(w, give("pike")) && hero_use(w, give("ale")));
    ck_assert_int_eq(stats_of(w, player(w)).power, 2 + 17 + 4);
    ck_assert_int_eq(kin_get(w, player(w), Health)->hp, 27);
}
END_TEST

SUITE("delve 0.1.0", begin_game, end_game,
      its_save_opens_whole_with_the_old_mod_the_new_one_or_neither,
      its_floors_are_remembered_and_all_but_one_sleep, its_gear_and_conditions_come_off_cleanly,
      its_game_can_be_played_to_the_end, gear_conditions_and_effects_written_for_it_mean_the_same)
