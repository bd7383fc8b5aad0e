/* The inspector loses neither its user's changes nor anyone's files. */
#include "support/suite.h"

#include "cli/inspect/saving.h"
#include "inspecting.h"
#include "support/scratch.h"
#include "support/text.h"

START_TEST(a_failed_save_keeps_the_changes_for_another_file) {
    scratch_write("save.json/in-the-way", "");
    const char *taken = scratch_write("taken.json", "mine");
    press_on("Health.hp", "\n1\nqs");
    ck_assert(!it.done && it.unsaved);
    assert_contains(footer_message(), "Not saved");
    press("S");
    press(taken);
    press("\n\x15");
    ck_assert_str_eq(scratch_read("taken.json", NULL), "mine");
    press(scratch_path("other.json"));
    press("\nq");
    ck_assert(it.done);
    assert_same_text(scratch_read("other.json", NULL), saved(&text));
}
END_TEST

START_TEST(another_programs_save_is_not_overwritten_unasked) {
    press_on("Health.hp", "\n1\ns\n2\ns\n3\n");
    scratch_write("save.json", "the game's");
    press("qs");
    ck_assert(!it.done && it.unsaved);
    assert_contains(footer_message(), "another program has changed");
    ck_assert_str_eq(scratch_read("save.json", NULL), "the game's");
    press("s");
    assert_same_text(scratch_read("save.json", NULL), saved(&text));
}
END_TEST

START_TEST(nor_is_its_save_folder) {
    buffer_cut(&it.path, 0);
    buffer_add_string(&it.path, scratch_path("slot"));
    ck_assert_int_eq(kin_save_folder(world, it.path.bytes), KIN_OK);
    saving_begin(&it);
    scratch_write("slot/save.json", "the game's");
    ck_assert(!saving_save(&it));
    ck_assert_str_eq(scratch_read("slot/save.json", NULL), "the game's");
}
END_TEST

START_TEST(a_rescue_spares_an_earlier_one_and_is_mentioned) {
    scratch_write("save.json.unsaved", "earlier");
    press_on("Health.hp", "\n1\n");
    saving_rescue(&it);
    ck_assert_str_eq(scratch_read("save.json.unsaved", NULL), "earlier");
    assert_same_text(scratch_read("save.json.unsaved.2", NULL), saved(&text));
    restart();
    assert_contains(footer_message(), "save.json.unsaved holds");
}
END_TEST

SUITE("inspect_saving", inspecting_setup, inspecting_teardown,
      a_failed_save_keeps_the_changes_for_another_file,
      another_programs_save_is_not_overwritten_unasked, nor_is_its_save_folder,
      a_rescue_spares_an_earlier_one_and_is_mentioned)
