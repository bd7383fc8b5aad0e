#include "fixture.h"
#include "support/suite.h"
#include "support/text.h"

static Stats mine(void) {
    return stats_of(w, player(w));
}

static int resistance(Element element) {
    const Resist *resist = kin_get(w, player(w), Resist);
    const int32_t *spared = resist ? kin_lookup(w, resist->to, Resists, element) : NULL;
    return spared ? *spared : 0;
}

static kin_entity dummy(void) {
    kin_entity foe = place("ogre", EAST);
    toughen(w, foe, 5000);
    return foe;
}

START_TEST(secrets_count_at_once_and_show_after_eight_blows) {
    kin_entity sword = give("long_sword"), foe = dummy();
    const char *const mixins[] = {"sharpened", "flaming", "mithril", "sharpened"};
    for (size_t i = 0; i < 4; i++) mix(sword, mixins[i]);
    ck_assert(equip(w, sword));
    ck_assert_int_eq(mine().power, 2 + 11 + 2);
    for (int blow = 0; blow < 8; blow++) {
        ck_assert_str_eq(kin_name(w, sword), "mithril long sword");
        edit_run(w)->turn++;
        strike(w, player(w), foe);
        if (blow < 7) assert_contains(last_message(), "wounded by fire");
    }
    assert_contains(last_message(), "proves to be a +2 flaming mithril long sword.");
    ck_assert_str_eq(item_details(w, sword).text, "+13 power  +3 dodge  Burns what it strikes.");
}
END_TEST

START_TEST(armor_is_tried_by_blows_taken_and_insight_tries_all) {
    kin_entity vest = give("scale_vest"), spare = give("buckler"), foe = dummy();
    mix(vest, "of_embers");
    mix(spare, "hardened");
    ck_assert(equip(w, vest));
    ck_assert_int_eq(resistance(Element_fire), 40);
    toughen(w, player(w), 5000);
    for (int blow = 0; blow < 20; blow++) strike(w, player(w), foe);
    ck_assert(untried(w, vest));
    for (int blow = 0; blow < 20; blow++) strike(w, foe, player(w));
    ck_assert_str_eq(kin_name(w, vest), "scale vest of embers");
    ck_assert(untried(w, spare));
    hero_use(w, give("scroll_identify"));
    ck_assert_str_eq(kin_name(w, spare), "+1 buckler");
}
END_TEST

START_TEST(a_curse_shows_when_the_gear_will_not_come_off_and_can_be_lifted) {
    kin_entity mace = give("mace"), spear = give("spear");
    mix(mace, "cursed");
    ck_assert(hero_use(w, mace));
    ck_assert_str_eq(kin_name(w, mace), "mace");
    ck_assert(!hero_use(w, spear) && !hero_use(w, mace) && !hero_drop(w, mace));
    ck_assert_str_eq(kin_string(w, this_run(w)->notice), "Your cursed mace will not come off.");
    ck_assert_int_eq(mine().dodge, 10);
    hero_use(w, give("scroll_cleansing"));
    ck_assert_str_eq(kin_name(w, mace), "mace");
    ck_assert_int_eq(mine().dodge, 15);
    ck_assert(hero_drop(w, mace));
}
END_TEST

START_TEST(gear_comes_off_cleanly_however_it_goes_and_training_stays) {
    for (int way = 0; way < 3; way++) {
        kin_entity mantle = give("hearth_mantle"), ring = give("ring_might");
        ck_assert(equip(w, mantle) && equip(w, ring));
        hero_use(w, give("potion_strength"));
        ck_assert_int_eq(mine().power, 5 + way + 1 + 3);
        ck_assert_int_eq(resistance(Element_fire), 40);
        if (way == 0) ck_assert(hero_use(w, mantle) && hero_use(w, ring));
        if (way == 1) ck_assert(hero_drop(w, mantle) && hero_drop(w, ring));
        if (way == 2) ck_assert(!kin_destroy(w, mantle) && !kin_destroy(w, ring));
        ck_assert_int_eq(mine().power, 5 + way + 1);
        ck_assert_int_eq(mine().armor, 0);
        ck_assert_int_eq(resistance(Element_fire), 0);
    }
}
END_TEST

START_TEST(wards_add_up_and_a_timed_one_runs_out) {
    ck_assert(equip(w, give("hearth_mantle")));
    hero_use(w, give("potion_salamander"));
    ck_assert_int_eq(resistance(Element_fire), 120);
    for (int turn = 0; turn < 50; turn++) end_turn(w);
    ck_assert_int_eq(resistance(Element_fire), 40);
}
END_TEST

START_TEST(a_scroll_gives_the_weapon_an_ego) {
    ck_assert_ptr_null(kin_get(w, player(w), Brand));
    hero_use(w, give("scroll_kindling"));
    ck_assert_str_eq(kin_name(w, worn(w, player(w), Slot_weapon)), "flaming dagger");
    ck_assert_uint_eq(kin_list_count(w, kin_get(w, player(w), Brand)->effects), 1);
}
END_TEST

START_TEST(new_data_reaches_the_bearer_on_a_reload_and_on_resuming) {
    hero_use(w, give("potion_fury"));
    ck_assert(session_save(&game));
    reload_with("{\"prototypes\": {\"dagger\": {\"patch\": true, \"Stats\": {\"power\": 30}},"
                "\"furious\": {\"patch\": true, \"Stats\": {\"power\": 100}}}}");
    ck_assert_int_eq(mine().power, 132);
    reopen();
    ck_assert_int_eq(mine().power, 132);
}
END_TEST

START_TEST(a_borrowed_form_is_given_back_with_its_wounds_which_do_not_kill) {
    const int wounds[] = {0, 12, 41}, left[] = {30, 18, 1};
    for (int i = 0; i < 3; i++) {
        heal(w, player(w), 100);
        hero_use(w, give("potion_bear"));
        ck_assert_str_eq(kin_string(w, kin_get(w, player(w), Glyph)->symbol), "B");
        ck_assert_int_eq(kin_get(w, player(w), Health)->hp, 42);
        ck_assert_int_eq(mine().power, 14 + 3);
        hurt(w, player(w), wounds[i]);
        ck_assert(session_save(&game));
        reopen();
        KIN_EACH (w, condition, Condition) kin_destroy(w, condition);
        ck_assert_str_eq(kin_name(w, player(w)), "lamplighter");
        ck_assert_ptr_null(kin_get(w, player(w), Brain));
        ck_assert_int_eq(kin_get(w, player(w), Health)->max, 30);
        ck_assert_int_eq(kin_get(w, player(w), Health)->hp, left[i]);
        ck_assert_int_eq(mine().power, 2 + 3);
    }
}
END_TEST

START_TEST(a_second_form_ends_the_first) {
    hero_use(w, give("potion_troll"));
    hero_use(w, give("potion_fury"));
    hero_use(w, give("potion_bear"));
    ck_assert_str_eq(kin_name(w, player(w)), "cave bear");
    ck_assert_int_eq(kin_get(w, player(w), Health)->hp, 42);
    ck_assert_int_eq(mine().power, 14 + 3 + 10);
    ck_assert_int_eq(resistance(Element_fire), 0);
}
END_TEST

START_TEST(a_thrown_form_takes_a_monster_but_not_a_boss) {
    const char *const ids[] = {"rat", "ash_king"}, *const names[] = {"cave bear", "Ash King"};
    toughen(w, player(w), 500);
    for (int i = 0; i < 2; i++) {
        kin_entity foe = place(ids[i], EAST);
        look_around(w);
        ck_assert(hero_throw(w, give("potion_bear")));
        ck_assert_str_eq(kin_name(w, foe), names[i]);
        kin_destroy(w, foe);
    }
}
END_TEST

START_TEST(the_tables_give_every_material_and_ego_and_each_unique_once) {
    const char *const mixins[] = {"rusty",     "mithril",   "flaming",   "freezing",  "quick",
                                  "of_embers", "of_winter", "of_vigor",  "sharpened", "hardened",
                                  "cursed",    "hulking",   "smoldering"};
    const char *const uniques[] = {"rat_queen",     "goblin_king",   "drowned_knight",
                                   "lantern_blade", "hearth_mantle", "miners_crown"};
    for (int i = 0; i < 3000; i++)
        ck_assert_int_eq(kin_roll(w, i % 2 ? "gear" : "monsters", 1 + i % 9, (kin_place){0}, NULL),
                         KIN_OK);
    for (size_t i = 0; i < sizeof mixins / sizeof *mixins; i++) {
        int count = 0;
        KIN_EACH_ENTITY (w, e)
            count += kin_proto_same(kin_mixin(w, e, 0, NULL), kin_proto_find(w, mixins[i]));
        ck_assert_msg(count > 0, "nothing is %s", mixins[i]);
    }
    for (size_t i = 0; i < sizeof uniques / sizeof *uniques; i++) {
        int count = 0;
        KIN_EACH_ENTITY (w, e)
            count += kin_proto_same(kin_parent(w, e), kin_proto_find(w, uniques[i]));
        ck_assert_msg(count == 1, "%d of %s", count, uniques[i]);
    }
}
END_TEST

SUITE("gear", begin_game, end_game, secrets_count_at_once_and_show_after_eight_blows,
      armor_is_tried_by_blows_taken_and_insight_tries_all,
      a_curse_shows_when_the_gear_will_not_come_off_and_can_be_lifted,
      gear_comes_off_cleanly_however_it_goes_and_training_stays,
      wards_add_up_and_a_timed_one_runs_out, a_scroll_gives_the_weapon_an_ego,
      new_data_reaches_the_bearer_on_a_reload_and_on_resuming,
      a_borrowed_form_is_given_back_with_its_wounds_which_do_not_kill, a_second_form_ends_the_first,
      a_thrown_form_takes_a_monster_but_not_a_boss,
      the_tables_give_every_material_and_ego_and_each_unique_once)
