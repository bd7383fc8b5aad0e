#include "bot.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

enum { TURNS = 10000, GAMES = 5, LONGEST_GAME = 8000 };

static const char *const packs[] = {"data/starter", "data/mod"};

static void open_game(session *s) {
    ck_assert_msg(session_open(s), "%s", s->report);
    ck_assert_str_eq(s->report, "");
}

static const char *saved(const session *s, const char *name) {
    session elsewhere = {.save = scratch_path(name), .world = s->world};
    ck_assert_msg(session_save(&elsewhere), "%s", elsewhere.report);
    return scratch_read(name, NULL);
}

static bool playing(const session *s) {
    return this_run(s->world)->outcome == Outcome_playing;
}

/* Comes back in one of the three ways that there are: a plain load, a reload, or a fresh start. */
static void save_and_resume(session *s, int way) {
    ck_assert_msg(session_save(s), "%s", s->report);
    if (way == 0) {
        ck_assert_msg(kin_load(s->world, s->save) == KIN_OK, "%s", kin_error(s->world));
    } else if (way == 1) {
        ck_assert_msg(session_reload(s), "%s", s->report);
    } else {
        session_close(s);
        open_game(s);
    }
}

/* Plays one game twice over, and returns how many turns it lasted. */
static uint32_t play_both(uint64_t seed, uint32_t most, uint32_t *dice, int *resumes) {
    session steady = {.save = scratch_path("none"), .packs = packs, .pack_count = 2, .seed = seed};
    session broken = steady;
    broken.save = scratch_path(words(seed % 2 ? "game%d" : "game%d.json", (int)seed).text);
    open_game(&steady);
    open_game(&broken);

    uint32_t turns = 0;
    for (; turns < most && playing(&steady); turns++) {
        *dice = *dice * 1664525U + 1013904223U;
        if ((*dice >> 16) % 100 == 0) {
            *resumes += 1;
            save_and_resume(&broken, *resumes % 3);
        }
        bot_move(steady.world);
        bot_move(broken.world);
    }
    ck_assert_uint_eq(this_run(steady.world)->turn, turns);
    assert_same_text(saved(&broken, "broken.json"), saved(&steady, "steady.json"));
    session_close(&steady);
    session_close(&broken);
    return turns;
}

START_TEST(saving_and_loading_at_random_changes_nothing_in_ten_thousand_turns) {
    uint32_t played = 0, dice = 1;
    int resumes = 0;
    for (uint64_t seed = 1; played < TURNS; seed++)
        played += play_both(seed, TURNS - played, &dice, &resumes);
    ck_assert_int_ge(resumes, 60);
}
END_TEST

/* How many of the first seeds `move` wins. Every game must come to an end. */
static int wins(void (*move)(kin_world *)) {
    int count = 0;
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        session s = {.save = scratch_path("none"), .packs = packs, .pack_count = 1, .seed = seed};
        open_game(&s);
        while (playing(&s) && this_run(s.world)->turn < LONGEST_GAME) move(s.world);
        ck_assert_msg(!playing(&s), "seed %d never ends", (int)seed);
        count += this_run(s.world)->outcome == Outcome_won;
        session_close(&s);
    }
    return count;
}

START_TEST(a_careful_player_wins_more_often_than_not) {
    ck_assert_int_gt(wins(bot_move), GAMES / 2);
}
END_TEST

static void charge(kin_world *w) {
    if (!hero_fight(w) && !hero_explore(w) && !hero_descend(w)) end_turn(w);
}

START_TEST(a_player_who_uses_nothing_loses) {
    ck_assert_int_eq(wins(charge), 0);
}
END_TEST

SUITE("bot", NULL, scratch_remove,
      saving_and_loading_at_random_changes_nothing_in_ten_thousand_turns,
      a_careful_player_wins_more_often_than_not, a_player_who_uses_nothing_loses)
