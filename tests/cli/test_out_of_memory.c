#include "running.h"

#include <string.h>

/* Refuses each of a command's allocations in turn. It may still succeed, but only in full. */
static void fail_each_allocation(const char *const *words) {
    const char *before = scratch_read("game.json", NULL);
    int status = tool_status(words);
    scratch_write("whole", tool_out);
    const char *whole = scratch_read("whole", NULL), *after = scratch_read("game.json", NULL);

    for (size_t n = 1;; n++) {
        scratch_write("game.json", before);
        counter_fail_at(&tool_memory, n);
        int found = tool_status(words);
        if (!counter_disarm(&tool_memory)) break;
        bool admitted = strstr(tool_err, "out of memory") != NULL;
        ck_assert_msg(found == (admitted ? 1 : status), "%s, allocation %zu: status %d: %s",
                      words[0], n, found, tool_err);
        if (!admitted) assert_same_text(tool_out, whole);
        bool written = !admitted || strstr(tool_err, "game.json is written");
        assert_same_text(scratch_read("game.json", NULL), written ? after : before);
    }
}

START_TEST(a_command_on_packs_admits_it) {
    fail_each_allocation(WORDS("explain", "pack.json", "--id", "queen"));
    fail_each_allocation(WORDS("tree", "pack.json", "--dot"));
    fail_each_allocation(WORDS("schema", "pack.json"));
}
END_TEST

START_TEST(show_admits_it) {
    fail_each_allocation(WORDS("show", "game.json", "@1"));
    fail_each_allocation(WORDS("show", "game.json", "@3"));
    fail_each_allocation(WORDS("show", "game.json", "--json"));
}
END_TEST

START_TEST(diff_admits_it) {
    SUCCEEDS("set", "game.json", "@2", "Bite.dice.n=1", "-o", "other.json");
    fail_each_allocation(WORDS("diff", "game.json", "other.json"));
}
END_TEST

START_TEST(a_change_is_saved_whole_or_not_at_all) {
    fail_each_allocation(WORDS("set", "game.json", "@2", "Name.plural=b", "Name.text=a"));
    fail_each_allocation(WORDS("spawn", "game.json", "queen", "--count", "2"));
    fail_each_allocation(WORDS("new", "pack.json", "-o", "game.json", "--level", "burrow"));
}
END_TEST

SUITE("out of memory", running_setup, running_teardown, a_command_on_packs_admits_it,
      show_admits_it, diff_admits_it, a_change_is_saved_whole_or_not_at_all)
