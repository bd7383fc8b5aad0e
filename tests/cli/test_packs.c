#include "running.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

START_TEST(check_counts_what_is_defined) {
    assert_same_text(SUCCEEDS("check", "pack.json"),
                     "ok: 8 prototypes (3 spawnable), 4 components, 1 kind, 0 tables, 1 level, "
                     "1 pool of looks\n");
}
END_TEST

START_TEST(a_bad_pack_gives_its_errors_and_no_results) {
    write_json("bad.json", "{'prototypes': {'a': {'parent': 'b'},\n'c': {'Lfie': {}}}}");
    static const char *const commands[] = {"check", "resolve", "tree", "schema"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(REFUSED(commands[i], "pack.json", "bad.json"), "bad.json:1:");
        assert_contains(tool_err, "bad.json:2:");
    }
    REFUSED("new", "pack.json", "bad.json", "-o", "game.json");
}
END_TEST

START_TEST(resolve_gives_true_names_and_abstract_prototypes_only_when_asked) {
    assert_contains(SUCCEEDS("resolve", "pack.json"), "\"text\": \"tonic\"");
    ck_assert_ptr_null(strstr(tool_out, "beast"));
    assert_same_text(SUCCEEDS("resolve", "pack.json", "--id", "beast"),
                     "{\n"
                     "  \"beast\": {\n"
                     "    \"Life\": {\"hp\": 5, \"max\": 8},\n"
                     "    \"Mind\": {\"foe\": null}\n"
                     "  }\n"
                     "}\n");
    assert_same_text(SUCCEEDS("resolve", write_json("empty.json", "")), "{}\n");
}
END_TEST

START_TEST(explain_replays_parent_mixin_own_edit_and_patch) {
    write_json("mod.json",
               "{'prototypes': {'queen': {'patch': true, 'Life': {'max': {'add': 5}}}}}");
    assert_contains(SUCCEEDS("explain", "pack.json", "mod.json", "--id", "queen"),
                    "  Life.max = 30\n"
                    "      (default)                8\n"
                    "      royal      pack.json:8   {\"scale\": 3} -> 24\n"
                    "      queen      pack.json:12  {\"add\": 1} -> 25\n"
                    "      queen      mod.json:1    {\"add\": 5} -> 30\n");
}
END_TEST

START_TEST(explain_shows_removals_and_forgets_what_a_reset_undid) {
    SUCCEEDS("explain", "pack.json", "--id", "queen");
    assert_contains(tool_out, "pack.json:12  resets it\n  Bite.dice.n = 0 (default)\n");
    assert_contains(tool_out, "Digs (removed)\n"
                              "      mole       pack.json:9   adds it\n"
                              "      queen      pack.json:11  removes it\n");
    assert_contains(SUCCEEDS("explain", "pack.json", "--id", "rock"), "defined at pack.json:6\n");
}
END_TEST

START_TEST(tree_puts_each_prototype_under_its_parent) {
    write_json("mod.json", "{'prototypes': {'vole': {'parent': 'beast'}}}");
    assert_same_text(SUCCEEDS("tree", "pack.json", "mod.json"), "beast (abstract) [Beast]\n"
                                                                "  mole\n"
                                                                "    queen + royal\n"
                                                                "  vole\n"
                                                                "dirt (abstract)\n"
                                                                "flask (abstract)\n"
                                                                "  tonic\n"
                                                                "rock (abstract)\n"
                                                                "royal (abstract)\n");
    assert_contains(SUCCEEDS("tree", "pack.json", "--dot"),
                    "  \"mole\" -> \"queen\";\n  \"royal\" -> \"queen\" [style=dotted];\n");
}
END_TEST

START_TEST(an_id_stays_text_in_a_tree_and_in_a_graph) {
    write_json("odd.json", "{'prototypes': {'a\\'];\\\\': {}, 'b\\n\\u001b[2J': {}, '&lt;': {}}}");
    assert_same_text(SUCCEEDS("tree", "odd.json"), "&lt;\na\"];\\\nb\\n\\u001b[2J\n");
    assert_contains(SUCCEEDS("tree", "odd.json", "--dot"),
                    "  \"&lt;\" [label=\"&amp;lt;\"];\n"
                    "  \"a\\\"];\\\\\";\n"
                    "  \"b\\n\\u001b[2J\" [label=\"b\\\\n\\\\u001b[2J\"];\n");
}
END_TEST

START_TEST(the_tree_of_a_deep_chain_grows_in_step_with_it) {
    enum { DEPTH = 3000 };
    heap heap = heap_from((kin_allocator){0});
    buffer pack = {.heap = &heap};
    buffer_add_string(&pack, "{'prototypes': {'p0': {}");
    for (int i = 1; i <= DEPTH; i++) buffer_printf(&pack, ", 'p%d': {'parent': 'p%d'}", i, i - 1);
    buffer_add_string(&pack, "}}");
    assert_contains(SUCCEEDS("tree", write_json("deep.json", pack.bytes)), " [3000] p3000\n");
    ck_assert_uint_lt(strlen(tool_out), 80 * DEPTH);
    buffer_free(&pack);
}
END_TEST

START_TEST(new_names_its_levels_and_spawns_one_of_each) {
    assert_same_text(SUCCEEDS("new", "pack.json", "-o", "two.json", "--each", "--level", "burrow",
                              "--level=burrow"),
                     "@1\n@5\n");
    assert_same_text(SUCCEEDS("verify", "two.json"), "ok: 12 entities, 8 prototypes\n");
}
END_TEST

START_TEST(a_save_never_replaces_one_of_its_packs) {
    const char *before = scratch_read("pack.json", NULL);
    assert_contains(REFUSED("new", "pack.json", "-o", "./pack.json"), "one of the packs");
    REFUSED("upgrade", "game.json", "pack.json", "-o", "pack.json");
    ck_assert_int_eq(remove("game.json"), 0);
    ck_assert_int_eq(tool_status(WORDS("new", ".", "-o", "pack.json")), 1);
    assert_contains(tool_err, "one of the packs");
    assert_same_text(scratch_read("pack.json", NULL), before);
}
END_TEST

SUITE("packs", running_setup, running_teardown, check_counts_what_is_defined,
      a_bad_pack_gives_its_errors_and_no_results,
      resolve_gives_true_names_and_abstract_prototypes_only_when_asked,
      explain_replays_parent_mixin_own_edit_and_patch,
      explain_shows_removals_and_forgets_what_a_reset_undid,
      tree_puts_each_prototype_under_its_parent, an_id_stays_text_in_a_tree_and_in_a_graph,
      the_tree_of_a_deep_chain_grows_in_step_with_it, new_names_its_levels_and_spawns_one_of_each,
      a_save_never_replaces_one_of_its_packs)
