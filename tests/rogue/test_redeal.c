/* Looks under new data. */
#include "rogue/apothecary.h"

#define THREE_LOOKS LOOK("red") LOOK("green") LOOK("blue")

START_TEST(reloading_the_same_data_changes_nothing) {
    assert_ok(kin_identify(world, proto("sleep")));
    assert_ok(kin_identify(world, proto("fear")));
    assert_ok(kin_call(world, proto("fire"), "hot"));
    assert_ok(kin_proto_set_parent(world, proto("rock"), proto("potion")));
    buffer before = saved();
    stock(APOTHECARY);
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_new_member_gets_an_unused_look_and_the_rest_keep_theirs) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        open_world(seed);
        stock(PACK(POTIONS, POTION_POOL(THREE_LOOKS)));
        kept_name fire = keep(shown("fire"));
        stock(PACK(POTION("acid") POTIONS, POTION_POOL(LOOK("amber") THREE_LOOKS)));
        ck_assert_str_eq(shown("acid"), "amber potion");
        ck_assert_str_eq(shown("fire"), fire.text);
    }
}
END_TEST

#define PALE(color) "{'Name': {'text': '" color " potion'}, 'Glyph': {'color': 'pale'}},"

START_TEST(a_new_member_gets_a_name_that_is_worn_only_as_a_last_resort) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        open_world(seed);
        stock(PACK(POTIONS, POTION_POOL(THREE_LOOKS)));
        stock(PACK(POTIONS POTION("acid"),
                   POTION_POOL(PALE("red") PALE("green") PALE("blue") PALE("pink"))));
        ck_assert_str_eq(shown("acid"), "pink potion");
        ck_assert_str_ne(field(spawn("fire"), "Glyph.color"), "\"pale\"");
        stock(PACK(POTIONS POTION("acid") POTION("ice"),
                   POTION_POOL(THREE_LOOKS PALE("pink") PALE("red"))));
        ck_assert_str_eq(shown("ice"), "red potion");
    }
}
END_TEST

START_TEST(a_new_scroll_gets_a_label_that_no_other_has) {
#define CHANT \
    "'scrolls': {'of': 'scroll', 'generate': {'text': '{}', 'words': 1, 'syllables': 'O'}}"
    for (uint64_t seed = 0; seed < 20; seed++) {
        open_world(seed);
        stock(PACK(SCROLL("light") SCROLL("maps"), CHANT));
        stock(PACK(SCROLLS, CHANT));
        size_t a = strlen(shown("fear")), b = strlen(shown("light")), c = strlen(shown("maps"));
        ck_assert(a + b + c == 6 && a * b * c == 6);
    }
}
END_TEST

START_TEST(a_look_is_freed_with_a_prototype_that_nothing_needs) {
    open_world(1);
    stock(PACK(POTIONS, POTION_POOL(THREE_LOOKS)));
    kept_name fire = keep(shown("fire"));
    stock(PACK(POTION("healing") POTION("sleep") POTION("acid"), POTION_POOL(THREE_LOOKS)));
    ck_assert(!kin_proto_find(world, "fire").bits);
    ck_assert_str_eq(shown("acid"), fire.text);
}
END_TEST

START_TEST(kept_prototypes_that_use_up_the_looks_share_them) {
    open_world(1);
    stock(PACK(POTIONS, POTION_POOL(THREE_LOOKS)));
    spawn("fire");
    kept_name fire = keep(shown("fire"));
    stock(PACK(POTION("healing") POTION("sleep") POTION("acid"), POTION_POOL(THREE_LOOKS)));
    assert_contains(kin_warnings(world), "no look is left for acid, so it shares that of fire");
    save_and_load();
    ck_assert_str_eq(shown("acid"), fire.text);
    ck_assert_str_eq(shown("fire"), fire.text);
}
END_TEST

START_TEST(what_is_known_called_or_held_outlives_its_pool_and_its_definition) {
    kept_name fire = keep(shown("fire")), maps = keep(shown("maps"));
    kin_entity scroll = spawn("maps");
    assert_ok(kin_identify(world, proto("sleep")));
    assert_ok(kin_call(world, proto("fire"), "hot"));
    stock(PACK("", ""));
    save_and_load();
    ck_assert(!kin_proto_find(world, "healing").bits);
    ck_assert_str_eq(discoveries(), "sleep ");
    ck_assert_str_eq(kin_called(world, proto("fire")), "hot");
    ck_assert_str_eq(shown("fire"), fire.text);
    ck_assert_str_eq(kin_name(world, scroll), maps.text);
    assert_ok(kin_identify(world, proto("fire")));
    ck_assert_str_eq(shown("fire"), "potion of fire");
}
END_TEST

START_TEST(a_look_follows_a_rename_and_yields_in_a_merge) {
    kept_name fire = keep(shown("fire")), sleep = keep(shown("sleep"));
    assert_ok(kin_identify(world, proto("healing")));
    assert_ok(kin_identify(world, proto("fear")));
    assert_ok(kin_identify(world, proto("fire")));
    stock(PACK_WITH(
        POTION("flame") POTION("sleep"), POTION_POOL(LOOKS),
        "'renames': {'prototypes': {'fire': 'flame', 'healing': 'sleep', 'fear': null}}"));
    ck_assert_str_eq(look_of("flame"), fire.text);
    ck_assert_str_eq(shown("sleep"), sleep.text);
    ck_assert_str_eq(discoveries(), "flame ");
}
END_TEST

START_TEST(a_merge_into_a_plain_prototype_does_not_disguise_it) {
    kin_entity rock = spawn("rock"), potion = spawn("fire");
    assert_ok(kin_identify(world, proto("healing")));
    stock(PACK_WITH(POTION("sleep"), POTION_POOL(LOOKS),
                    "'renames': {'prototypes': {'fire': 'rock', 'healing': 'scroll'}}"));
    ck_assert(!kin_unknown(world, proto("rock")));
    ck_assert_str_eq(kin_name(world, rock), "");
    ck_assert(kin_equal(world, rock, potion));
    ck_assert_str_eq(discoveries(), "");
}
END_TEST

START_TEST(what_a_look_reveals_follows_its_pool) {
    kin_entity potion = spawn("fire");
    assert_ok(kin_identify(world, proto("fire")));
    stock(PACK(POTIONS,
               "'potions': {'of': 'potion', 'reveals': ['Name', 'Glyph'], 'looks': [" LOOKS "]}"));
    ck_assert_str_eq(field(potion, "Glyph.color"), "\"\"");
}
END_TEST

START_TEST(a_look_loses_a_component_that_becomes_copied) {
    kept_name fire = keep(shown("fire"));
    stock("{'components': {'Glyph': {'policy': 'copy', 'fields': {'color': 'text', 'symbol': "
          "'text'}}},"
          " 'prototypes': {" ROOTS POTIONS "}}");
    assert_contains(kin_warnings(world), "fire: Glyph is dropped from a look");
    save_and_load();
    ck_assert_str_eq(shown("fire"), fire.text);
    ck_assert_str_eq(field(spawn("fire"), "Glyph.color"), "\"\"");
}
END_TEST

SUITE("redeal", open_apothecary, close_world, reloading_the_same_data_changes_nothing,
      a_new_member_gets_an_unused_look_and_the_rest_keep_theirs,
      a_new_member_gets_a_name_that_is_worn_only_as_a_last_resort,
      a_new_scroll_gets_a_label_that_no_other_has,
      a_look_is_freed_with_a_prototype_that_nothing_needs,
      kept_prototypes_that_use_up_the_looks_share_them,
      what_is_known_called_or_held_outlives_its_pool_and_its_definition,
      a_look_follows_a_rename_and_yields_in_a_merge,
      a_merge_into_a_plain_prototype_does_not_disguise_it, what_a_look_reveals_follows_its_pool,
      a_look_loses_a_component_that_becomes_copied)
