#include "bot.h"
#include "fixture.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static char *state(void) {
    ck_assert_int_eq(kin_save(w, scratch_path("state.json")), KIN_OK);
    return scratch_read("state.json", NULL);
}

static void commit(void) {
    ck_assert_msg(session_commit(&game), "%s", game.report);
}

static size_t print_entity(char *out, size_t size, kin_entity e) {
    size_t used = (size_t)snprintf(out, size, " %s", kin_proto_id(w, kin_parent(w, e)));
    for (size_t i = 0; kin_mixin(w, e, i, NULL).bits; i++)
        used += (size_t)snprintf(out + used, size - used, "+%s",
                                 kin_proto_id(w, kin_mixin(w, e, i, NULL)));
    KIN_EACH_IN (w, held, e) used += print_entity(out + used, size - used, held);
    return used;
}

/* Every cell of the hero's floor, and all that is on it but the hero. */
static const char *floor_text(const char *name) {
    static char text[1 << 17];
    size_t used = 0;
    EACH_CELL (at, here(w).level) {
        used += (size_t)snprintf(text + used, sizeof text - used, "\n%s",
                                 kin_proto_id(w, terrain_at(w, at)));
        KIN_EACH_AT (w, e, at.level, at.x, at.y)
            if (!kin_same(e, player(w))) used += print_entity(text + used, sizeof text - used, e);
    }
    scratch_write(name, text);
    return scratch_read(name, NULL);
}

START_TEST(a_floor_depends_on_the_seed_and_not_on_what_was_done_above) {
    const char *floors[10];
    for (int depth = 2; depth <= 9; depth++) {
        ck_assert(enter_floor(w, depth));
        floors[depth] = floor_text(words("floor%d", depth).text);
    }
    reopen();
    for (int depth = 2; depth <= 9; depth++) {
        toughen(w, player(w), 500);
        hero_use(w, give("scroll_vermin"));
        hero_use(w, give("scroll_polymorph"));
        place("goblin", SOUTH); /* its kit is rolled */
        for (int turn = 0; turn < 30 && !leads_down(w, here(w)); turn++) bot_move(w);
        ck_assert(enter_floor(w, depth));
        assert_same_text(floor_text("again"), floors[depth]);
    }
    game.seed++;
    reopen();
    ck_assert(enter_floor(w, 2));
    ck_assert_str_ne(floor_text("other"), floors[2]);
}
END_TEST

START_TEST(a_floor_sleeps_when_it_is_left_and_wakes_as_it_was) {
    kin_entity cellar = here(w).level, rat = place("rat", EAST);
    const char *before = floor_text("before");
    ck_assert(enter_floor(w, 2) && session_save(&game));
    reopen();
    ck_assert(kin_asleep(w, cellar) && !kin_alive(w, rat));
    ck_assert(enter_floor(w, 1));
    ck_assert(kin_asleep(w, floor_at(w, 2)) && kin_alive(w, rat));
    assert_same_text(floor_text("after"), before);
}
END_TEST

static int files_in_save(void) {
    DIR *folder = opendir(game.save);
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

START_TEST(an_autosave_writes_the_present_floor_alone) {
    for (int depth = 2; depth <= 9; depth++) ck_assert(enter_floor(w, depth));
    commit();
    commit();
    int files = files_in_save();
    for (int turn = 0; turn < 5; turn++) {
        end_turn(w);
        commit();
    }
    ck_assert_int_eq(files_in_save(), files);
    ck_assert_uint_lt(4 * strlen(scratch_read("save/save.json", NULL)), strlen(state()));
    reopen();
    ck_assert_uint_eq(this_run(w)->turn, 5);
}
END_TEST

START_TEST(the_menu_tells_of_each_save_without_loading_it) {
    bool taken;
    ck_assert_str_eq(describe_save(game.save, &taken).text, "empty");
    ck_assert(!taken);
    const char *const packs[] = {"data/starter", "data/mod"};
    game.packs = packs;
    reopen();
    ck_assert(enter_floor(w, 2) && end_turn(w) && session_save(&game));
    ck_assert_str_eq(describe_save(game.save, &taken).text, "floor 2, level 1, turn 1, with frost");
    ck_assert(taken);
    hurt(w, player(w), 999);
    ck_assert(session_save(&game));
    assert_contains(describe_save(game.save, &taken).text, "died on floor 2");
    ck_assert(!taken);
    ck_assert_str_eq(describe_save(scratch_write("junk.json", "junk"), &taken).text,
                     "cannot be read");
    ck_assert(taken);
    game.packs = NULL;
}
END_TEST

static kin_entity ghost(void) {
    KIN_EACH (w, e, Creature)
        if (kin_proto_same(kin_parent(w, e), kin_proto_find(w, "ghost"))) return e;
    return KIN_NO_ENTITY;
}

static void die_on_second_floor(void) {
    ck_assert(enter_floor(w, 2));
    commit();
    hurt(w, player(w), 999);
    commit();
}

START_TEST(a_dead_hero_haunts_one_later_game_with_all_but_the_uniques) {
    hero_use(w, give("scroll_sharpening"));
    give("lantern_blade");
    kin_mut(w, player(w), Career)->level = 3;
    die_on_second_floor();
    game.seed++;
    reopen();
    commit();
    ck_assert(!ghost().bits);
    ck_assert(enter_floor(w, 2));
    commit();
    kin_entity risen = ghost();
    ck_assert_str_eq(kin_name(w, risen), "level 3 ghost");
    ck_assert_int_eq(kin_get(w, risen, Health)->hp, 20);
    ck_assert_ptr_null(scratch_read("delve-bones-2.json", NULL));

    phrase held = {""};
    KIN_EACH_IN (w, e, risen) {
        held = words("%s%s; ", held.text, item_name(w, e).text);
        ck_assert_ptr_null(kin_get(w, e, Worn));
    }
    ck_assert_str_eq(held.text, "a +2 dagger; a padded coat; 4 darts; ");
    kin_place grave = kin_where(w, risen);
    hurt(w, risen, 999);
    ck_assert_str_eq(item_name(w, thing_at(w, grave)).text, "4 darts");
}
END_TEST

START_TEST(damaged_bones_are_passed_over_and_left_alone) {
    scratch_write("delve-bones-1.json", "{\"format\":");
    commit();
    ck_assert(!ghost().bits);
    ck_assert_ptr_nonnull(scratch_read("delve-bones-1.json", NULL));
}
END_TEST

START_TEST(explore_mode_neither_leaves_bones_nor_takes_them) {
    game.explore = true;
    reopen();
    die_on_second_floor();
    ck_assert_ptr_null(scratch_read("delve-bones-2.json", NULL));
    game.explore = false;
    reopen();
    die_on_second_floor();
    game.explore = true;
    reopen();
    die_on_second_floor();
    ck_assert(!ghost().bits);
    ck_assert_ptr_nonnull(scratch_read("delve-bones-2.json", NULL));
}
END_TEST

START_TEST(undo_goes_back_move_by_move_through_stairs_and_death) {
    enum { MOVES = MAX_UNDO + 3 };
    const char *states[MOVES];
    game.explore = true;
    reopen();
    for (int move = 0; move < MOVES; move++) {
        if (move == 20) ck_assert(enter_floor(w, 2));
        bot_move(w);
        if (move == MOVES - 1) hurt(w, player(w), 999);
        commit();
        states[move] = state();
    }
    for (int back = 1; back <= MAX_UNDO; back++) {
        ck_assert(session_undo(&game));
        commit();
        assert_same_text(state(), states[MOVES - 1 - back]);
    }
    ck_assert(!session_undo(&game));
    game.explore = false;
    reopen();
    ck_assert(this_run(w)->explore);
    ck_assert_uint_eq(this_run(w)->turn, MOVES - MAX_UNDO);
}
END_TEST

START_TEST(an_ordinary_game_has_no_undo) {
    commit();
    end_turn(w);
    commit();
    ck_assert(!session_undo(&game));
    ck_assert_uint_eq(this_run(w)->turn, 1);
}
END_TEST

SUITE("saves", begin_game, end_game, a_floor_depends_on_the_seed_and_not_on_what_was_done_above,
      a_floor_sleeps_when_it_is_left_and_wakes_as_it_was,
      an_autosave_writes_the_present_floor_alone, the_menu_tells_of_each_save_without_loading_it,
      a_dead_hero_haunts_one_later_game_with_all_but_the_uniques,
      damaged_bones_are_passed_over_and_left_alone,
      explore_mode_neither_leaves_bones_nor_takes_them,
      undo_goes_back_move_by_move_through_stairs_and_death, an_ordinary_game_has_no_undo)
