/* peek, convert, and the form that the other commands keep. */
#include "cli/running.h"

#include "base/compress.h"

#include <string.h>

#define assert_runs(...) ck_assert_msg(tool_status(WORDS(__VA_ARGS__)) == 0, "%.900s", tool_err)

static bool compressed(const char *name) {
    return is_compressed(scratch_read(name, NULL));
}

START_TEST(convert_goes_to_either_form_and_back_to_the_same_bytes) {
    assert_runs("convert", "game.json", "-o", "small", "--compress");
    ck_assert(compressed("small"));
    assert_runs("diff", "game.json", "small");
    assert_runs("convert", "small", "-o", "again.json");
    assert_same_text(scratch_read("again.json", NULL), scratch_read("game.json", NULL));
}
END_TEST

START_TEST(a_command_keeps_the_form_that_it_found) {
    assert_runs("convert", "game.json", "-o", "small", "--compress");
    assert_runs("destroy", "small", "@2");
    assert_runs("upgrade", "small", "pack.json");
    assert_runs("verify", "small", "-o", "copy");
    ck_assert(compressed("small") && compressed("small.bak") && compressed("copy"));
    assert_runs("destroy", "game.json", "@2");
    ck_assert(!compressed("game.json"));
}
END_TEST

START_TEST(a_file_or_a_save_folder_that_is_written_over_stays_one) {
    assert_runs("convert", "game.json", "-o", "slot", "--folder");
    assert_runs("destroy", "slot", "@2", "-o", "other");
    assert_contains(scratch_read("other/save.json", NULL), "\"parts\":{");
    assert_runs("verify", "other", "-o", "game.json");
    assert_contains(scratch_read("game.json", NULL), "\"parts\":null");
    assert_runs("verify", "game.json", "-o", "slot");
    assert_contains(scratch_read("slot/save.json", NULL), "\"parts\":{");
    assert_runs("diff", "slot", "other");

    assert_runs("convert", "game.json", "-o", "slot/save.json");
    assert_runs("destroy", "slot", "@3");
    assert_contains(REFUSED("export", "slot", "@1", "-o", "slot/save.json"), "the save itself");
}
END_TEST

START_TEST(the_output_has_the_form_that_is_there_or_that_its_name_asks_for) {
    assert_runs("convert", "game.json", "-o", "slot", "--folder", "--compress");
    for (int again = 0; again < 2; again++) {
        assert_runs("verify", "slot", "-o", "plain.json");
        assert_contains(scratch_read("plain.json", NULL), "\"parts\":null");
        assert_runs("verify", "game.json", "-o", "slot");
        ck_assert(compressed("slot/save.json"));
        assert_runs("new", "pack.json", "-o", "fresh/");
        assert_contains(scratch_read("fresh/save.json", NULL), "\"parts\":{");
    }
    assert_runs("verify", "game.json", "-o", "small.json.zst");
    ck_assert(compressed("small.json.zst"));
    assert_runs("convert", "game.json", "-o", "plain.zst");
    assert_contains(tool_err, "add --compress");
    assert_runs("verify", "slot/save.json", "-o", "slot/save.json");
    assert_runs("diff", "slot", "game.json");
    assert_runs("verify", "slot", "-o", "save.json");
    assert_contains(scratch_read("save.json", NULL), "\"parts\":null");
    assert_contains(REFUSED("convert", "game.json", "-o", "slot"), "add --folder");
    assert_contains(REFUSED("convert", "game.json", "-o", "other/"), "add --folder");
}
END_TEST

START_TEST(a_folder_takes_a_save_only_if_it_is_empty_or_has_one) {
    assert_runs("convert", "game.json", "-o", "slot", "--folder");
    write_json("empty/.hidden", "{}");
    write_json("data/rat.json", "{'prototypes':{'rat':{}}}");
    assert_runs("verify", "game.json", "-o", "empty");
    assert_runs("diff", "empty", "game.json");
    assert_contains(REFUSED("verify", "slot", "-o", "data"), "a folder of other things");
    assert_contains(REFUSED("new", "data", "-o", "data/"), "a folder of other things");
    assert_runs("new", "data", "-o", "data/game.sav");
    ck_assert_str_eq(tool_err, "");
    assert_runs("new", "data", "-o", "data/game.json");
    assert_contains(tool_err, "data/game.json now lies in a pack");
}
END_TEST

START_TEST(another_sort_of_file_is_not_called_a_damaged_save) {
    write_json("commented.json", "// rats\n{}");
    write_json("zipped", "\x1f\x8b\x08");
    assert_contains(REFUSED("show", "commented.json"), "this is not a kindred save");
    assert_contains(REFUSED("show", "zipped"), "this is not a kindred save");
}
END_TEST

START_TEST(data_that_is_meant_for_a_schema_in_c_is_told_so) {
    write_json("bare.json", "{'prototypes':{'sword':{'Weapon':{'power':8}}}}");
    assert_contains(REFUSED("check", "bare.json"), "kin_write_schema");
}
END_TEST

START_TEST(show_and_diff_tell_of_packs_the_summary_and_layers) {
    write_json("mod.json",
               "{'pack':{'id':'frost','version':'1.2'},'layers':{'ice':'u8','ash':'u8'}}");
    assert_runs("upgrade", "game.json", "pack.json", "mod.json");
    kin_world *game = game_open(0);
    ck_assert_int_eq(kin_set_summary(game, "[3]"), KIN_OK);
    kin_layer(game, kin_find(game, 1), "ice", uint8_t)[0] = 1;
    game_close(game, "icy");
    assert_contains(SUCCEEDS("show", "icy"), "; packs: frost 1.2\n");
    assert_contains(SUCCEEDS("show", "icy", "@1"), "  layers  ice\n");
    assert_contains(SUCCEEDS("show", "icy", "--json"), "\"layers\": [\"ice\"]");
    assert_runs("upgrade", "game.json", "pack.json");
    assert_contains(DIFFERS("game.json", "icy"),
                    "world packs: (none) -> frost 1.2\nworld summary: null -> [3]\n");
}
END_TEST

START_TEST(a_refused_import_names_a_way_to_accept_the_loss) {
    write_json("wide.json",
               "{'components':{'Age':{'fields':{'years':'i32'}}},'prototypes':{'elf':{'Age':{}}}}");
    write_json("narrow.json",
               "{'components':{'Age':{'fields':{'years':'u8'}}},'prototypes':{'elf':{'Age':{}}}}");
    assert_runs("new", "wide.json", "--each", "-o", "old");
    assert_runs("set", "old", "@1", "Age.years=900");
    assert_runs("export", "old", "@1", "-o", "elf");
    assert_runs("new", "narrow.json", "-o", "host");
    assert_contains(REFUSED("import", "host", "elf"), "first upgrade the export");
    assert_runs("upgrade", "elf", "narrow.json", "--accept-loss");
    ck_assert_str_eq(SUCCEEDS("import", "host", "elf"), "@1\n");
}
END_TEST

START_TEST(diff_looks_into_what_sleeps_and_show_says_that_it_does) {
    write_json("den.json", "{'prototypes':{'floor':{},'rat':{}},"
                           "'levels':{'den':{'map':['r'],'legend':{'r':['floor','rat']}}}}");
    assert_runs("new", "den.json", "--level", "den", "-o", "awake");
    assert_runs("sleep", "awake", "@1", "-o", "asleep");
    assert_runs("show", "asleep");
    assert_contains(tool_out, "(asleep)");
    assert_contains(tool_out, "1 entity and 1 asleep");
    assert_contains(SUCCEEDS("show", "asleep", "--json"), "\"asleep\": true");
    ck_assert_int_eq(tool_status(WORDS("diff", "awake", "asleep")), 1);
    ck_assert_str_eq(tool_out, "@1 asleep: false -> true\n");

    assert_runs("rename", "awake", "@2", "Nibbles", "-o", "named");
    assert_runs("sleep", "named", "@1");
    assert_runs("convert", "named", "-o", "slot", "--folder");
    assert_runs("diff", "named", "slot/");
    ck_assert_int_eq(tool_status(WORDS("diff", "asleep", "slot")), 1);
    assert_contains(tool_out, "Nibbles");
}
END_TEST

START_TEST(a_sleeper_is_told_from_what_was_destroyed) {
    write_json("den.json", "{'prototypes':{'floor':{},'key':{},'rat':{'contains':'key'}},"
                           "'levels':{'den':{'map':['rr'],"
                           "'legend':{'r':['floor',{'proto':'rat','label':'boss'}]}}}}");
    assert_runs("new", "den.json", "--level", "den", "-o", "den");
    assert_runs("destroy", "den", "@2");
    assert_runs("sleep", "den", "@boss");
    assert_contains(REFUSED("show", "den", "@5"), "@5 is asleep within @4");
    assert_runs("sleep", "den", "@1");
    assert_contains(REFUSED("show", "den", "@5"), "@5 is asleep within @1");
    assert_contains(REFUSED("destroy", "den", "@boss"), "@boss is asleep within @1");
    assert_contains(REFUSED("show", "den", "@2"), "it was destroyed\n");
    assert_contains(REFUSED("show", "den", "@chief"), "no entity has the label");
}
END_TEST

START_TEST(peek_prints_the_heading_as_json) {
    write_json("head", "{'kindred':'save','format_version':2,'game_version':4,"
                       "'packs':[{'id':'frost','version':'1.2'}],'summary':'Zoe\\u001b',");
    assert_runs("peek", "head");
    ck_assert_str_eq(tool_out, "{\n  \"format_version\": 2,\n  \"game_version\": 4,\n"
                               "  \"packs\": [{\"id\": \"frost\", \"version\": \"1.2\"}],\n"
                               "  \"summary\": \"Zoe\\u001b\"\n}\n");
    ck_assert_int_eq(tool_status(WORDS("peek", "pack.json")), 1);
    assert_contains(tool_err, "not a kindred save");
}
END_TEST

START_TEST(a_file_kept_aside_is_named_and_fails_no_strict_run) {
    write_json("copy", "{'kindred':");
    assert_runs("verify", "game.json", "-o", "copy", "--strict");
    assert_contains(tool_err, "copy.unreadable-");
}
END_TEST

SUITE("forms", running_setup, running_teardown,
      convert_goes_to_either_form_and_back_to_the_same_bytes,
      a_command_keeps_the_form_that_it_found,
      a_file_or_a_save_folder_that_is_written_over_stays_one,
      the_output_has_the_form_that_is_there_or_that_its_name_asks_for,
      a_folder_takes_a_save_only_if_it_is_empty_or_has_one,
      another_sort_of_file_is_not_called_a_damaged_save,
      data_that_is_meant_for_a_schema_in_c_is_told_so,
      show_and_diff_tell_of_packs_the_summary_and_layers,
      a_refused_import_names_a_way_to_accept_the_loss,
      diff_looks_into_what_sleeps_and_show_says_that_it_does,
      a_sleeper_is_told_from_what_was_destroyed, peek_prints_the_heading_as_json,
      a_file_kept_aside_is_named_and_fails_no_strict_run)
