#include "running.h"

#include "base/heap.h"

#include <string.h>

START_TEST(spawn_names_what_was_asked_for_and_not_its_kit) {
    assert_same_text(SUCCEEDS("spawn", "game.json", "queen", "--count", "2", "--in", "@2"),
                     "@5\n@7\n");
    assert_contains(JSON_OF("@2"), "\"contents\": [\n    5,\n    7\n  ]");
    assert_same_text(SUCCEEDS("spawn", "game.json", "mole", "--in=@1", "--at=2,1"), "@9\n");
    assert_contains(SUCCEEDS("show", "game.json", "@9"), "on @1 at 2,1");
}
END_TEST

START_TEST(a_spawn_that_is_not_saved_names_no_entity) {
    assert_contains(REFUSED("spawn", "game.json", "mole", "-o", "no/folder.json"), "no/folder");
    assert_contains(REFUSED("spawn", "game.json", "mole", "--count", "99999999999"),
                    "the limit allows");
    assert_contains(REFUSED("spawn", "game.json", "beast"), "abstract");
    assert_contains(REFUSED("spawn", "game.json", "mole", "--in=@1", "--at=5,0"), "no cell");
}
END_TEST

START_TEST(one_bad_assignment_stops_them_all_and_each_is_reported) {
    REFUSED("set", "game.json", "@2", "Life.hp=1", "Life.mx=1", "Bite.dice.n=256");
    assert_contains(tool_err, "did you mean \"max\"?");
    assert_contains(tool_err, "256");
}
END_TEST

START_TEST(text_and_plural_both_stick_in_either_order) {
    static const char *const targets[] = {"@2", "queen"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        SUCCEEDS("set", "game.json", targets[i], "Name.plural=mice", "Name.text=mouse");
        assert_contains(JSON_OF(targets[i]), "{\"text\": \"mouse\", \"plural\": \"mice\"");
        SUCCEEDS("set", "game.json", targets[i], "Name.text=ox", "Name.plural=oxen");
        assert_contains(JSON_OF(targets[i]), "{\"text\": \"ox\", \"plural\": \"oxen\"");
        SUCCEEDS("set", "game.json", targets[i], "Name.text=1=1");
        assert_contains(JSON_OF(targets[i]), "{\"text\": \"1=1\", \"plural\": \"\"");
    }
}
END_TEST

START_TEST(revert_undoes_a_removal_or_an_edit_on_either_kind_of_target) {
    const char *before = scratch_read("game.json", NULL);
    static const char *const targets[] = {"@2", "mole"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        SUCCEEDS("remove", "game.json", targets[i], "Bite");
        SUCCEEDS("set", "game.json", targets[i], "Life.hp=1");
        ck_assert_ptr_null(strstr(JSON_OF("@2"), "blunt"));
        assert_contains(tool_out, "\"hp\": 1,");
        SUCCEEDS("revert", "game.json", targets[i], "Bite");
        SUCCEEDS("revert", "game.json", targets[i], "Life");
        assert_same_text(scratch_read("game.json", NULL), before);
        assert_contains(REFUSED("remove", "game.json", targets[i], "Life"), "Beast");
    }
}
END_TEST

START_TEST(move_refuses_a_cycle_and_destroy_takes_the_contents) {
    SUCCEEDS("move", "game.json", "@2", "--in", "@4");
    assert_contains(REFUSED("move", "game.json", "@boss", "--in", "@2"), "inside");
    SUCCEEDS("destroy", "game.json", "@boss");
    assert_contains(SUCCEEDS("show", "game.json"), "1 entity,");
}
END_TEST

START_TEST(an_entity_stands_for_its_prototype_in_call_and_identify) {
    SUCCEEDS("call", "game.json", "@4", "fishy");
    assert_contains(JSON_OF("tonic"), "\"name\": \"red flask\",\n  \"called\": \"fishy\"");
    SUCCEEDS("identify", "game.json", "@4");
    assert_contains(JSON_OF("tonic"), "\"name\": \"tonic\",\n  \"called\": null");
    assert_contains(REFUSED("call", "game.json", "@4", "fishy"), "identified");

    kin_world *game = game_open(0);
    kin_create(game);
    game_close(game, "game.json");
    assert_contains(REFUSED("identify", "game.json", "@5"), "@5 has no prototype");
}
END_TEST

START_TEST(a_name_that_is_not_utf8_is_refused_and_escaped) {
    assert_contains(REFUSED("rename", "game.json", "@2", "caf\xe9"), "caf\\xe9");
}
END_TEST

START_TEST(output_leaves_the_original_alone) {
    const char *before = scratch_read("game.json", NULL);
    SUCCEEDS("destroy", "game.json", "@1", "-o", "after.json");
    assert_same_text(scratch_read("game.json", NULL), before);
    assert_contains(SUCCEEDS("verify", "after.json"), "0 entities");
}
END_TEST

START_TEST(the_game_version_survives_an_edit_and_an_upgrade) {
    game_close(game_open(12), "game.json");
    SUCCEEDS("rename", "game.json", "@2", "Moe");
    SUCCEEDS("upgrade", "game.json", "pack.json");
    assert_contains(SUCCEEDS("show", "game.json"), "game version 12\n");
}
END_TEST

START_TEST(a_hand_edit_needs_accepting_once) {
    char *text = scratch_read("game.json", NULL), *name = strstr(text, "\"text\":\"mole\"");
    ck_assert_ptr_nonnull(name);
    name[8] = 'v';
    scratch_write("game.json", text);
    assert_contains(REFUSED("verify", "game.json"), "checksum");
    REFUSED("destroy", "game.json", "@4");
    SUCCEEDS("verify", "game.json", "--accept-edits", "-o", "game.json");
    assert_contains(JSON_OF("@2"), "\"name\": \"vole\"");
}
END_TEST

START_TEST(a_dry_run_reports_what_the_upgrade_does_and_writes_nothing) {
    const char *before = scratch_read("game.json", NULL);
    write_json("next.json", "{'prototypes': {'elixir': {}},"
                            " 'renames': {'prototypes': {'tonic': 'elixir'}}}");
    scratch_write("report", SUCCEEDS("upgrade", "game.json", "next.json", "--dry-run"));
    assert_contains(tool_out, "elixir");
    assert_contains(tool_err, "warning: ");
    assert_same_text(scratch_read("game.json", NULL), before);

    REFUSED("upgrade", "game.json", "next.json", "--strict");
    assert_same_text(SUCCEEDS("upgrade", "game.json", "next.json"), scratch_read("report", NULL));
    assert_contains(JSON_OF("@4"), "\"prototype\": \"elixir\"");
}
END_TEST

START_TEST(an_upgrade_that_warns_does_not_say_that_all_fits) {
    write_json("live.json", "{'prototypes': {'mule': {}}}");
    write_json("abstract.json", "{'prototypes': {'mule': {'abstract': true}}}");
    SUCCEEDS("new", "live.json", "--each", "-o", "mule.json");
    assert_contains(SUCCEEDS("upgrade", "mule.json", "live.json"), "all of the save fits");
    assert_same_text(SUCCEEDS("upgrade", "mule.json", "abstract.json"), "ok, with warnings\n");
}
END_TEST

START_TEST(a_path_to_a_field_of_another_case_names_the_present_one) {
    write_json("cases.json", "{'components': {'Door': {'fields': {'state': {'type': 'variant', "
                             "'cases': {'open': {}, 'locked': {'key': 'u8'}}}}}}, "
                             "'prototypes': {'gate': {'Door': {}}}}");
    SUCCEEDS("new", "cases.json", "--each", "-o", "gate.json");
    assert_contains(REFUSED("set", "gate.json", "@1", "Door.state.key=1"),
                    "Door.state (open) has no field \"key\"");
}
END_TEST

SUITE("changes", running_setup, running_teardown, spawn_names_what_was_asked_for_and_not_its_kit,
      a_spawn_that_is_not_saved_names_no_entity,
      one_bad_assignment_stops_them_all_and_each_is_reported,
      text_and_plural_both_stick_in_either_order,
      revert_undoes_a_removal_or_an_edit_on_either_kind_of_target,
      move_refuses_a_cycle_and_destroy_takes_the_contents,
      an_entity_stands_for_its_prototype_in_call_and_identify,
      a_name_that_is_not_utf8_is_refused_and_escaped, output_leaves_the_original_alone,
      the_game_version_survives_an_edit_and_an_upgrade, a_hand_edit_needs_accepting_once,
      a_dry_run_reports_what_the_upgrade_does_and_writes_nothing,
      an_upgrade_that_warns_does_not_say_that_all_fits,
      a_path_to_a_field_of_another_case_names_the_present_one)
