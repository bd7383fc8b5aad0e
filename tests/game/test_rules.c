#include "fixture.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <string.h>

START_TEST(equal_items_stack_and_are_used_one_at_a_time) {
    kin_entity first = place("apple", SOUTH), second = place("apple", SOUTH);
    hero_step(w, SOUTH);
    ck_assert(!kin_alive(w, second));
    ck_assert_str_eq(item_name(w, first).text, "2 apples");
    hero_use(w, first);
    ck_assert_str_eq(item_name(w, first).text, "an apple");
    hero_use(w, first);
    ck_assert(!kin_alive(w, first));
}
END_TEST

START_TEST(a_full_pack_leaves_the_item_on_the_floor) {
    for (int i = 0; i < 17; i++) give("mace");
    kin_entity spear = place("spear", SOUTH);
    hero_step(w, SOUTH);
    assert_contains(last_message(), "no room for a spear");
    ck_assert(kin_same(kin_where(w, spear).level, here(w).level));
}
END_TEST

START_TEST(gear_replaces_what_is_in_its_slot_and_is_enchanted_alone) {
    kin_entity mace = give("mace"), spare = give("mace");
    int bare = kin_proto_get(w, campaign(w)->hero, Stats)->power,
        power = kin_get(w, mace, Stats)->power;
    hero_use(w, mace);
    ck_assert_str_eq(last_message(), "You put away the dagger. You equip the mace.");
    hero_use(w, give("scroll_sharpening"));
    ck_assert_int_eq(stats_of(w, player(w)).power, bare + power + 2);
    ck_assert_str_eq(kin_name(w, mace), "+2 mace");
    ck_assert_int_eq(kin_get(w, spare, Stats)->power, power);
}
END_TEST

START_TEST(a_condition_counts_until_it_wears_off) {
    hero_use(w, give("potion_speed"));
    ck_assert_int_eq(stats_of(w, player(w)).speed, 200);
    for (int i = 0; i < 25; i++) end_turn(w);
    ck_assert_int_eq(stats_of(w, player(w)).speed, 100);
    ck_assert_str_eq(last_message(), "You are no longer hasted.");
}
END_TEST

START_TEST(polymorph_keeps_the_handle_and_spares_a_boss) {
    kin_entity troll = place("troll", EAST), king = place("ash_king", SOUTH);
    heal(w, troll, -1);
    hero_use(w, give("scroll_polymorph"));
    ck_assert(kin_proto_is(w, kin_parent(w, troll), kin_proto_find(w, "animal")));
    ck_assert(!kin_owns(w, troll, Health));
    ck_assert_str_eq(kin_name(w, king), "Ash King");
}
END_TEST

START_TEST(a_reload_reaches_a_wounded_monster) {
    kin_entity troll = place("troll", EAST);
    heal(w, troll, -1);
    scratch_write("mod.json",
                  "{\"prototypes\": {\"troll\": {\"patch\": true, \"Health\": {\"max\": 7}}}}");
    ck_assert_msg(session_reload(&game), "%s", game.report);
    ck_assert_int_eq(kin_get(w, troll, Health)->max, 7);
    ck_assert_int_eq(kin_get(w, troll, Health)->hp, 7);
}
END_TEST

START_TEST(a_floor_is_as_it_was_left) {
    kin_entity cellar = here(w).level, apple = place("apple", EAST);
    ck_assert(enter_floor(w, 2));
    ck_assert(hero_ascend(w));
    ck_assert(kin_same(here(w).level, cellar));
    ck_assert(kin_same(kin_where(w, apple).level, cellar));
    ck_assert_int_eq(tile_at(w, here(w)).stairs, 1);
}
END_TEST

START_TEST(a_finished_game_gives_way_to_a_new_one) {
    place("last_ember", SOUTH);
    hero_step(w, SOUTH);
    ck_assert_int_eq(this_run(w)->outcome, Outcome_won);
    ck_assert(session_save(&game));
    session_close(&game);
    ck_assert_msg(session_open(&game), "%s", game.report);
    ck_assert_uint_eq(this_run(game.world)->turn, 0);
}
END_TEST

START_TEST(a_saved_game_gives_way_only_on_request) {
    end_turn(w);
    ck_assert(session_save(&game));
    for (int anew = 0; anew <= 1; anew++) {
        session_close(&game);
        game.anew = anew;
        ck_assert_msg(session_open(&game), "%s", game.report);
        ck_assert_uint_eq(this_run(game.world)->turn, !anew);
    }
}
END_TEST

START_TEST(a_refusal_takes_no_turn_and_leaves_the_log_alone) {
    kin_list log = this_run(w)->log;
    ck_assert(!hero_fight(w));
    ck_assert_uint_eq(this_run(w)->turn, 0);
    ck_assert_uint_eq(this_run(w)->log.bits, log.bits);
    assert_contains(kin_string(w, this_run(w)->notice), "no foe");
    end_turn(w);
    ck_assert_uint_eq(this_run(w)->notice.bits, 0);
}
END_TEST

START_TEST(what_is_summoned_is_awake) {
    hero_use(w, give("scroll_vermin"));
    int hunters = 0;
    EACH_ON_FLOOR (w, e)
        hunters += foe_in_sight(w, e) && kin_get(w, e, Brain)->mood == Mood_hunting;
    ck_assert_int_eq(hunters, 3);
}
END_TEST

START_TEST(unknown_gear_is_learnt_by_wearing_it) {
    scratch_write("mod.json", "{\"appearances\": {\"rings\": {\"of\": \"ring\", \"generate\": {"
                              "\"text\": \"{} ring\", \"syllables\": [\"a\", \"mo\", \"ri\"]}}}}");
    ck_assert_msg(session_reload(&game), "%s", game.report);
    kin_entity ring = give("ring_might");
    ck_assert_str_ne(kin_name(w, ring), "ring of might");
    hero_use(w, ring);
    ck_assert_str_eq(kin_name(w, ring), "ring of might");
}
END_TEST

START_TEST(every_item_can_be_used_thrown_and_dropped_beside_a_foe) {
    bool (*const commands[])(kin_world *, kin_entity) = {hero_use, hero_throw, hero_drop};
    KIN_EACH_PROTO (w, p) {
        if (!kin_proto_spawnable(w, p) || !kin_proto_is(w, p, kin_proto_find(w, "item"))) continue;
        for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
            kin_entity item = give(kin_proto_id(w, p)),
                       foe = kin_spawn(w, kin_proto_find(w, "orc"));
            ck_assert(put_near(w, foe, here(w)));
            look_around(w);
            toughen(w, player(w), 200);
            uint32_t turn = this_run(w)->turn;
            bool acted = commands[i](w, item);
            ck_assert_uint_eq(this_run(w)->turn, turn + acted);
            ck_assert(acted || this_run(w)->notice.bits);
            kin_destroy(w, item);
            kin_destroy(w, foe);
            KIN_EACH (w, condition, Condition) kin_destroy(w, condition);
        }
    }
    ck_assert_int_eq(this_run(w)->outcome, Outcome_playing);
    ck_assert_msg(session_save(&game), "%s", game.report);
}
END_TEST

static int damage_to(const char *id, const char *missile) {
    kin_entity foe = place(id, EAST);
    toughen(w, foe, 500);
    look_around(w);
    apply_effects(w, kin_proto_get(w, kin_proto_find(w, missile), Magic)->effects, foe);
    Health health = *kin_get(w, foe, Health);
    kin_destroy(w, foe);
    return health.max - health.hp;
}

START_TEST(harm_is_rolled_on_dice) {
    bool met[11] = {false};
    for (int i = 0; i < 300; i++) {
        int damage = damage_to("orc", "dart"); /* 2d5 */
        ck_assert(damage >= 2 && damage <= 10);
        met[damage] = true;
    }
    for (int damage = 2; damage <= 10; damage++) ck_assert(met[damage]);
}
END_TEST

START_TEST(resistance_scales_harm_of_its_element_even_one_from_a_mod) {
    reload_with(
        "{\"types\": {\"Element\": {\"patch\": true, \"values\": [\"acid\"]}}, \"prototypes\": {"
        "\"torch\": {\"Magic\": {\"effects\": [{\"does\": \"harm\", \"amount\": 20, \"element\": "
        "\"fire\"}]}},"
        "\"flask\": {\"Magic\": {\"effects\": [{\"does\": \"harm\", \"amount\": 20, \"element\": "
        "\"acid\"}]}},"
        "\"troll\": {\"patch\": true, \"Resist\": {\"to\": {\"acid\": 25}}}}}");
    ck_assert_int_eq(damage_to("orc", "torch"), 20);
    ck_assert_int_eq(damage_to("cinder_imp", "torch"), 0);
    ck_assert_int_eq(damage_to("troll", "torch"), 30);
    ck_assert_int_eq(damage_to("troll", "flask"), 15);
    assert_contains(last_message(), "The troll is wounded by acid (15).");
}
END_TEST

START_TEST(the_map_shows_what_was_last_seen_and_not_what_is_there) {
    kin_place start = here(w), shelf = beside(start, SOUTH);
    kin_entity apple = place("apple", SOUTH);
    look_around(w);
    ck_assert(put_near(w, player(w), cell(start.level, 28, 7)));
    look_around(w);
    kin_destroy(w, apple);
    ck_assert(enter_floor(w, 2) && session_save(&game));
    reopen();
    ck_assert(enter_floor(w, 1));
    phrase lines[LOOK_LINES];
    describe_cell(w, shelf, lines);
    ck_assert_str_eq(lines[0].text, "You remember: apple.");
    describe_cell(w, cell(start.level, 14, 3), lines);
    ck_assert_str_eq(lines[0].text, "You have not seen that.");
    kin_set_place(w, player(w), start);
    look_around(w);
    ck_assert_str_eq(kin_proto_id(w, remembered(w, shelf)), "floor");
}
END_TEST

START_TEST(looking_tells_of_a_monster_and_keeps_an_items_secrets) {
    kin_entity mace = place("mace", SOUTH), troll = place("troll", EAST);
    mix(troll, "hulking");
    mix(mace, "mithril");
    mix(mace, "flaming");
    mix(mace, "sharpened");
    look_around(w);
    phrase lines[LOOK_LINES];
    describe_cell(w, kin_where(w, troll), lines);
    ck_assert_str_eq(lines[0].text, "A hulking troll, with 75 of 75 health.  Asleep.");
    ck_assert_str_eq(lines[1].text, "power 19  armor 4  dodge 10  speed 70  regen 100");
    ck_assert_str_eq(lines[2].text, "Fears fire (-50%).");
    describe_cell(w, kin_where(w, mace), lines);
    ck_assert_str_eq(lines[0].text, "A mithril mace.");
    ck_assert_str_eq(lines[1].text, "+7 power if plain (untried)");
}
END_TEST

START_TEST(a_long_name_is_cut_between_characters_and_has_no_controls) {
    char name[401] = "";
    for (size_t i = 0; i < 400; i += 2) memcpy(name + i, "\xc3\xa9", 3);
    ck_assert_uint_eq(strlen(words("%s", name).text) % 2, 0);
    ck_assert_uint_eq(strlen(words("x%s", name).text) % 2, 1);
    ck_assert_str_eq(words("a\033b\nc\xc2\x9b!").text, "a?b?c\?\?!");
}
END_TEST

SUITE("rules", begin_game, end_game, equal_items_stack_and_are_used_one_at_a_time,
      a_full_pack_leaves_the_item_on_the_floor,
      gear_replaces_what_is_in_its_slot_and_is_enchanted_alone,
      a_condition_counts_until_it_wears_off, polymorph_keeps_the_handle_and_spares_a_boss,
      a_reload_reaches_a_wounded_monster, a_floor_is_as_it_was_left,
      a_finished_game_gives_way_to_a_new_one, a_saved_game_gives_way_only_on_request,
      a_refusal_takes_no_turn_and_leaves_the_log_alone, what_is_summoned_is_awake,
      unknown_gear_is_learnt_by_wearing_it, every_item_can_be_used_thrown_and_dropped_beside_a_foe,
      harm_is_rolled_on_dice, resistance_scales_harm_of_its_element_even_one_from_a_mod,
      the_map_shows_what_was_last_seen_and_not_what_is_there,
      looking_tells_of_a_monster_and_keeps_an_items_secrets,
      a_long_name_is_cut_between_characters_and_has_no_controls)
