#include "running.h"

#include "cli/commands.h"

#include <string.h>

START_TEST(a_wrong_call_says_what_is_wrong) {
    const struct {
        const char *const *words;
        const char *message;
    } calls[] = {
        {(const char *const[]){NULL}, "Usage: kindred COMMAND"},
        {WORDS("sohw"), "unknown command \"sohw\"; did you mean \"show\"?"},
        {WORDS("help", "spwan"), "did you mean \"spawn\"?"},
        {WORDS("--verison"), "did you mean \"--version\"?"},
        {WORDS("--strict", "check", "pack.json"), "wanted a command first"},
        {WORDS("show"), "show is missing SAVE\n"},
        {WORDS("set", "game.json", "@2"), "set is missing PATH=VALUE...\n"},
        {WORDS("verify", "game.json", "more"), "\"more\" is one too many"},
        {WORDS("rename", "game.json", "@2", "old", "mole"), "in quotes"},
        {WORDS("rename", "game.json", "@2", "-x-"), "put -- before"},
        {WORDS("show", "game.json", "--jsno=1"), "\"--jsno\"; did you mean \"--json\"?"},
        {WORDS("check", "pack.json", "--json"), "check has no option \"--json\""},
        {WORDS("show", "game.json", "-o", "copy.json"), "show has no option \"-o\"\n"},
        {WORDS("show", "game.json", "--json=yes"), "--json takes no value"},
        {WORDS("new", "pack.json"), "new needs -o FILE"},
        {WORDS("new", "pack.json", "-o"), "needs a value"},
        {WORDS("new", "pack.json", "--output="), "needs a value"},
        {WORDS("new", "pack.json", "-o", "--each"), "needs a value"},
        {WORDS("new", "pack.json", "-o", "-"), "not to standard output"},
        {WORDS("new", "pack.json", "-o", "a", "-o", "b"), "given twice"},
        {WORDS("new", "pack.json", "-oa", "--seed", "-1"), "found \"-1\""},
        {WORDS("new", "pack.json", "-oa", "--seed", "18446744073709551616"), "whole number"},
        {WORDS("spawn", "game.json", "mole", "--count", "2x"), "found \"2x\""},
        {WORDS("spawn", "game.json", "mole", "--at", "1,1"), "--at needs --in"},
        {WORDS("move", "game.json", "@2", "--in", "@1", "--at", "1"), "a cell such as"},
        {WORDS("move", "game.json", "@2", "--in", "@1", "--at", "1,1,"), "a cell such as"},
        {WORDS("move", "game.json", "@2"), "move needs --in @UID"},
        {WORDS("set", "game.json", "@2", "Life.hp=1", "Life.max"), "wanted PATH=VALUE"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_contains(tool_expect_refusal(__FILE__, __LINE__, 2, calls[i].words),
                        calls[i].message);
        assert_contains(tool_err, "--help");
    }
}
END_TEST

START_TEST(an_option_has_many_spellings_and_any_place) {
    SUCCEEDS("new", "pack.json", "-o", "a.json", "--seed", "18446744073709551615");
    SUCCEEDS("new", "--seed=18446744073709551615", "--output=b.json", "pack.json");
    SUCCEEDS("new", "-oc.json", "--seed", "18446744073709551615", "--", "pack.json");
    assert_same_text(scratch_read("b.json", NULL), scratch_read("a.json", NULL));
    assert_same_text(scratch_read("c.json", NULL), scratch_read("a.json", NULL));
    assert_same_text(SUCCEEDS("show", "a.json"), "0 entities, seed 18446744073709551615\n");
}
END_TEST

START_TEST(nothing_after_two_dashes_is_an_option) {
    SUCCEEDS("rename", "game.json", "@2", "--", "--help");
    assert_contains(JSON_OF("@2"), "\"name\": \"--help\"");
}
END_TEST

START_TEST(a_dash_and_a_digit_begin_text_and_not_an_option) {
    SUCCEEDS("rename", "game.json", "@2", "-1 mole");
    assert_contains(JSON_OF("@2"), "\"name\": \"-1 mole\"");
}
END_TEST

START_TEST(every_command_has_help_that_needs_no_arguments) {
    for (uint32_t i = 0; i < command_count; i++) {
        const command *command = &command_table[i];
        assert_contains(SUCCEEDS("--help"), command->summary);
        assert_contains(SUCCEEDS("help", command->name), command->example);
        assert_contains(SUCCEEDS(command->name, "-h"), command->details);
        assert_same_text(tool_err, "");
        for (const char *line = tool_out; *line; line += strcspn(line, "\n") + 1)
            ck_assert_msg(strcspn(line, "\n") <= 80 || strncmp(line, "  kindred", 9) == 0,
                          "too wide: %.100s", line);
    }
    assert_same_text(SUCCEEDS("--version"), "kindred " KIN_VERSION "\n");
}
END_TEST

START_TEST(an_unknown_name_is_a_failure_with_a_suggestion) {
    assert_contains(REFUSED("spawn", "game.json", "qeuen"), "did you mean \"queen\"?");
    assert_contains(REFUSED("explain", "pack.json", "--id", "moel"), "did you mean \"mole\"?");
    assert_contains(REFUSED("remove", "game.json", "@2", "Bight"), "unknown component \"Bight\"");
    assert_contains(REFUSED("revert", "game.json", "@2", "Lfie"), "did you mean \"Life\"?");
    assert_contains(REFUSED("revert", "game.json", "@2", "Life.hp"), "a whole component");
    assert_contains(REFUSED("show", "game.json", "@bos"), "did you mean \"boss\"?");
    assert_contains(REFUSED("show", "game.json", "2"), "did you mean the entity @2?");
    assert_contains(REFUSED("new", "pack.json", "-o", "game.json", "--level", "burow"), "burrow");
    assert_contains(REFUSED("destroy", "game.json", "mole"), "found the prototype \"mole\"");
    assert_contains(REFUSED("show", "lost.json"), "lost.json");
}
END_TEST

START_TEST(a_uid_that_is_dead_or_was_never_given_is_refused) {
    SUCCEEDS("destroy", "game.json", "@2");
    assert_contains(REFUSED("show", "game.json", "@2"), "destroyed");
    static const char *const strangers[] = {"@0", "@5", "@1099511627779", "@18446744073709551619"};
    for (size_t i = 0; i < COUNT_OF(strangers); i++)
        assert_contains(REFUSED("destroy", "game.json", strangers[i]), "there is no entity");
    assert_contains(REFUSED("destroy", "game.json", "@"), "label");
}
END_TEST

START_TEST(a_warning_is_given_once_and_stops_only_a_strict_run) {
    assert_contains(REFUSED("spawn", "game.json", "Mole", "--strict"), "--strict");
    assert_contains(REFUSED("set", "game.json", "@2", "life.hp=1", "--strict"), "warning");
    SUCCEEDS("set", "game.json", "Mole", "Life.hp=1", "Life.max=2");
    assert_same_text(tool_err, "warning: taking prototype \"Mole\" as \"mole\"\n");
}
END_TEST

SUITE("arguments", running_setup, running_teardown, a_wrong_call_says_what_is_wrong,
      an_option_has_many_spellings_and_any_place, nothing_after_two_dashes_is_an_option,
      a_dash_and_a_digit_begin_text_and_not_an_option,
      every_command_has_help_that_needs_no_arguments,
      an_unknown_name_is_a_failure_with_a_suggestion,
      a_uid_that_is_dead_or_was_never_given_is_refused,
      a_warning_is_given_once_and_stops_only_a_strict_run)
