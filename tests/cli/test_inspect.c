/* What the inspector shows and changes. */
#include "support/suite.h"

#include "inspecting.h"
#include "support/text.h"

#include <string.h>

START_TEST(each_field_says_where_it_comes_from) {
    press("/@3\n");
    ck_assert_str_eq(shown("Health.hp"), "90|troll");
    ck_assert_str_eq(shown("Health.max"), "50|mixin giant");
    ck_assert_str_eq(shown("Notes.n"), "0|default");
    ck_assert_str_eq(shown("Brain.mood"), "\"asleep\"|own (copy)");
    press_on("Health.hp", "\n7\n");
    ck_assert_str_eq(shown("Health.hp"), "7|own");
    ck_assert_str_eq(shown("Health.max"), "50|own (copy)");
}
END_TEST

START_TEST(a_look_is_the_source_until_it_is_lifted) {
    press("/@4\n");
    ck_assert_str_eq(shown("Name.text"), "\"murky\"|look");
    kin_identify(world, kin_proto_find(world, "cure"));
    restart();
    press("/@4\n");
    ck_assert_str_eq(shown("Name.text"), "\"cure\"|cure");
    ck_assert_str_eq(shown("Glyph.color"), "\"brown\"|look");
    press("p");
    press_on("Glyph.color", "\nred\n");
    assert_contains(footer_message(), "its look covers it");
}
END_TEST

START_TEST(a_prototype_is_edited_and_reverted_for_all_its_entities) {
    press("2/beast\n");
    press_on("Health.hp", "\n{\"add\": 2}\n");
    ck_assert_str_eq(shown("Health.hp"), "7|own (play)");
    press_on("Notes", "x1/@2\n");
    ck_assert_str_eq(shown("Health.hp"), "7|play: beast");
    ck_assert_uint_eq(kin_get_field(world, bat, "Notes", NULL, 0), 0);
    press("p");
    ck_assert_str_eq(shown("Notes"), "removed|own (play)");
    press("r");
    press_on("Health.hp", "r");
    ck_assert_str_eq(shown("Health.hp"), "5|own");
    ck_assert_uint_ne(kin_get_field(world, bat, "Notes", NULL, 0), 0);
}
END_TEST

START_TEST(a_selection_shows_what_any_has_and_edits_all_that_have_it) {
    press("*");
    ck_assert_str_eq(shown("Flying"), "in 1 of 4|inherited");
    ck_assert_str_eq(shown("Health.hp"), "(differs)|inherited");
    press("\n9\n");
    ck_assert_str_eq(footer_message(), "Set Health.hp on 3 of 4 entities.");
    ck_assert_str_eq(shown("Health.hp"), "9|own");
    press("aflying\n");
    ck_assert_str_eq(footer_message(), "Added Flying on 3 of 4 entities.");
    ck_assert_str_eq(shown("Flying"), "in 4 of 4|own in 3");
}
END_TEST

START_TEST(a_change_that_one_entity_refuses_reaches_none) {
    kin_set_field(world, door, "Health.hp", "3");
    kin_set_field(world, bat, "Notes.n", "1");
    kin_set_field(world, troll, "Notes.n", "255");
    saved(&before);
    press("*");
    static const char *const attempts[][3] = {
        {"Health.hp", "\n{\"add\": 20}\n", "at most 100"},
        {"Health", "\n{\"hp\": {\"add\": 20}}\n", "at most 100"},
        {"Notes", "\n{\"n\": {\"add\": 1}}\n", "256"},
        {"Health", "x", "requires Health"}};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        press_on(attempts[i][0], attempts[i][1]);
        assert_contains(footer_message(), attempts[i][2]);
        assert_same_text(saved(&text), buffer_string(&before));
        press("\x1b");
    }
    ck_assert(!it.unsaved);
    press_on("Health.hp", "\n{\"add\": 20}\n");
    assert_contains(footer_message(), "on @3, so none is changed");
}
END_TEST

START_TEST(the_details_give_each_value_whole) {
    kin_rename(world, door, "oak\ndoor");
    kin_set_field(world, bat, "Health.hp", "6");
    press("*");
    press_on("Health.hp", "v");
    assert_contains(buffer_string(&it.details), "door @1: 0\nbat @2: 6\nCave Troll @3: 90\n");
    ck_assert_ptr_null(strstr(buffer_string(&it.details), "oak\n"));
    press("\x1b");
    press_on("Notes.all", "v");
    ck_assert_uint_gt(it.details.size, 500 * strlen("0, "));
}
END_TEST

START_TEST(a_change_that_runs_out_of_memory_reaches_none) {
    saved(&before);
    for (size_t failing = 1; !it.unsaved; failing++) {
        assert_same_text(saved(&text), buffer_string(&before));
        restart();
        press("*");
        press_on("Notes.n", "\n8");
        counter_fail_at(&memory, failing);
        press("\n");
        counter_disarm(&memory);
        if (!it.unsaved) assert_contains(footer_message(), "out of memory");
    }
    restart();
    press("*");
    ck_assert_str_eq(shown("Notes.n"), "8|own");
}
END_TEST

START_TEST(a_refused_value_stays_to_be_put_right) {
    press_on("Health.hp", "\n420\n");
    ck_assert_int_eq(it.tone, TONE_ERROR);
    inspector_press(&it, PRESS_BACKSPACE);
    press("\n");
    ck_assert_str_eq(shown("Health.hp"), "42|own");
    press("aHelth\n");
    assert_contains(footer_message(), "did you mean \"Health\"");
}
END_TEST

START_TEST(the_offered_value_means_what_is_there) {
    static const char *const names[] = {"12", "null", "[a", "\"\\\"quoted\\\"\"", "\"a\\nb\"", "é"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_int_eq(kin_set_field(world, door, "Name.text", names[i]), KIN_OK);
        restart();
        saved(&before);
        press_on("Name.text", "\n\n");
        ck_assert(!it.unsaved);
        press("\n\x01\n"); /* moving the cursor makes it an edit */
        ck_assert(it.unsaved);
        assert_same_text(saved(&text), buffer_string(&before));
    }
}
END_TEST

START_TEST(tab_completes_names) {
    press("jaGl\t\n");
    ck_assert_str_eq(footer_message(), "Added Glyph.");
    press_on("Brain.mood", "\n\t\n");
    ck_assert_str_eq(shown("Brain.mood"), "\"hunting\"|own");
}
END_TEST

START_TEST(a_search_looks_inside_what_is_folded) {
    press("-");
    ck_assert_uint_eq(it.entities.rows.count, 3);
    press("/MURK\n");
    ck_assert_uint_eq(it.entities.rows.count, 2);
    ck_assert_uint_eq(it.entities.matches, 1);
    press("\x1b");
    ck_assert_uint_eq(it.entities.rows.count, 4);
    ck_assert_str_eq(shown("Name.text"), "\"murky\"|look");
    press("/Flying\n");
    ck_assert_uint_eq(tree_view_current(&it.entities)->subject, bat.bits);
    press("/nothing\n\t\nxra p*");
    ck_assert_ptr_null(tree_view_current(&it.entities));
    ck_assert(!it.unsaved);
}
END_TEST

START_TEST(trees_may_be_very_deep) {
    enum { DEPTH = 10000 };
    buffer_add_string(&text, "{\"prototypes\": {\"p0\": {\"Name\": {\"text\": \"root\"}}");
    for (int i = 1; i < DEPTH; i++) buffer_printf(&text, ",\"p%d\":{\"parent\":\"p%d\"}", i, i - 1);
    buffer_add_string(&text, "}}");
    load_json(buffer_string(&text));
    kin_entity holder = troll;
    for (int i = 0; i < DEPTH; i++)
        holder = kin_spawn_at(world, kin_proto_find(world, "p9999"), (kin_place){.holder = holder});
    restart();
    press("G");
    ck_assert_uint_eq(tree_view_current(&it.entities)->depth, DEPTH);
    ck_assert_str_eq(shown("Name.text"), "\"root\"|p0");
    press("\tp");
    ck_assert_uint_eq(tree_view_current(&it.prototypes)->depth, DEPTH - 1);
}
END_TEST

START_TEST(no_run_of_keys_spoils_the_world) {
    static const char keys[] = "jjjkhlgG  *-+/\n\n\n\t\t\x1b\x1b\x03"
                               "12parxevfbwd?q059\"{";
    uint32_t random = 1;
    for (int i = 0; i < 50000; i++) {
        random = random * 1664525 + 1013904223;
        int key = (unsigned char)keys[(random >> 16) % (sizeof keys - 1)];
        inspector_press(&it, i % 7 ? key : PRESS_NOTHING + key % 11);
    }
    ck_assert(it.unsaved);
    saved(&before);
    kin_load_desc desc = {.save = {"save.json", before.bytes, before.size}};
    ck_assert_int_eq(kin_load_from(world, &desc), KIN_OK);
}
END_TEST

START_TEST(a_mixin_goes_on_and_comes_off) {
    press("mgiant\n");
    ck_assert_str_eq(footer_message(), "Mixed in giant.");
    ck_assert_str_eq(shown("Health.max"), "50|mixin giant");
    press("Mgiant\n");
    ck_assert_str_eq(shown("Health.max"), "0|default");
    press("Mgiant\n");
    ck_assert_str_eq(footer_message(), "giant is not mixed in.");
}
END_TEST

START_TEST(a_touched_field_is_told_from_one_that_follows) {
    load_json("{\"components\": {\"Health\": {\"fields\": {\"hp\": \"i32\", \"hp2\": \"i32\"}}},"
              " \"prototypes\": {\"door\": {\"Health\": {}}}}");
    kin_set_field(world, door, "Health.hp", "7");
    load_json("{\"components\": {\"Health\": {\"fields\": {\"hp\": \"i32\", \"hp2\": \"i32\"}}},"
              " \"prototypes\": {\"door\": {\"Health\": {\"hp\": 7}}}}");
    restart();
    ck_assert_str_eq(shown("Health.hp"), "7|own (touched)");
    ck_assert_str_eq(shown("Health.hp2"), "0|own (copy)");
}
END_TEST

SUITE("inspect", inspecting_setup, inspecting_teardown,
      a_touched_field_is_told_from_one_that_follows, a_mixin_goes_on_and_comes_off,
      each_field_says_where_it_comes_from, a_look_is_the_source_until_it_is_lifted,
      a_prototype_is_edited_and_reverted_for_all_its_entities,
      a_selection_shows_what_any_has_and_edits_all_that_have_it,
      a_change_that_one_entity_refuses_reaches_none, the_details_give_each_value_whole,
      a_change_that_runs_out_of_memory_reaches_none, a_refused_value_stays_to_be_put_right,
      the_offered_value_means_what_is_there, tab_completes_names,
      a_search_looks_inside_what_is_folded, trees_may_be_very_deep, no_run_of_keys_spoils_the_world)
