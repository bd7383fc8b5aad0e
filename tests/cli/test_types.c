/* Maps, sets, variants and optionals, in each command that reads or edits values. */
#include "running.h"

#include "base/buffer.h"

#include <string.h>

static const char rich_pack[] =
    "{'types': {'Effect': {'type': 'variant', 'tag': 'does', 'cases': {'sleep': {},\n"
    "  'heal': {'amount': 'dice', 'slow': 'bool'}, 'hurt': {'amount': 'i32'}}}},\n"
    " 'components': {'Resist': {'fields': {'to': {'type': 'map', 'of': 'i32'}}},\n"
    "  'Use': {'fields': {'worn': {'type': 'optional', 'of': 'Effect'},\n"
    "   'all': {'type': 'list', 'of': 'Effect'}, 'tags': {'type': 'set', 'of': 'text'}}}},\n"
    " 'prototypes': {\n"
    "  'ring': {'Resist': {'to': {'fire': 5, 'cold': 1}}, 'Use': {'tags': ['a', 'b'],\n"
    "   'worn': {'does': 'heal', 'amount': 'd6'}, 'all': ['sleep', 'heal']}},\n"
    "  'warm': {'abstract': true, 'Resist': {'to': {'fire': {'add': 2}, 'acid': {'add': 3}}}},\n"
    "  'hot': {'abstract': true, 'parent': 'warm', 'Resist': {'to': {'cold': null}}},\n"
    "  'band': {'parent': 'ring', 'mixins': 'hot', 'Use': {'worn': {'amount': {'add': 1}}}},\n"
    "  'hoop': {'parent': 'band', 'reset': 'Resist.to', 'Resist': {'to': {'air': 9}},\n"
    "   'Use': {'worn': null}}}}";

static void setup(void) {
    running_setup();
    SUCCEEDS("new", write_json("p.json", rich_pack), "-o", "game.json");
    SUCCEEDS("spawn", "game.json", "ring");
}

#define AFTER_SETTING(...)                                            \
    (SUCCEEDS("set", "game.json", "@1", __VA_ARGS__, "-o", "b.json"), \
     DIFFERS("game.json", "b.json"))

START_TEST(check_counts_named_types) {
    assert_contains(SUCCEEDS("check", "p.json"), "2 components, 1 named type, 0 kinds");
}
END_TEST

START_TEST(explain_gives_each_key_its_sources_and_a_mixin_its_ancestors) {
    assert_contains(SUCCEEDS("explain", "p.json", "--id", "band"), "mixins     hot < warm\n");
    assert_contains(tool_out, "  Resist.to[acid] = 3\n"
                              "      (default)             0\n"
                              "      warm       p.json:9   {\"add\": 3} -> 3\n"
                              "  Resist.to[cold] (removed)\n"
                              "      ring       p.json:7   1\n"
                              "      hot        p.json:10  removes it\n"
                              "  Resist.to[fire] = 7\n"
                              "      ring       p.json:7   5\n"
                              "      warm       p.json:9   {\"add\": 2} -> 7\n");
}
END_TEST

START_TEST(explain_goes_inside_optionals_and_variants) {
    assert_contains(
        SUCCEEDS("explain", "p.json", "--id", "band"),
        "  Use.worn = \"heal\"\n"
        "      ring       p.json:8   {\"does\": \"heal\", \"amount\": \"1d6\", \"slow\": false}\n"
        "  Use.worn.amount = \"1d6+1\"\n"
        "      ring       p.json:8   \"1d6\"\n"
        "      band       p.json:11  {\"add\": 1} -> \"1d6+1\"\n");
    assert_contains(SUCCEEDS("explain", "p.json", "--id", "hoop"), "  Use.worn = null\n");
    assert_contains(tool_out, "p.json:13  clears it\n");
}
END_TEST

START_TEST(explain_forgets_the_keys_that_a_reset_undid) {
    assert_contains(SUCCEEDS("explain", "p.json", "--id", "hoop"),
                    "  Resist.to\n"
                    "      hoop  p.json:12  resets it\n"
                    "  Resist.to[air] = 9\n"
                    "      hoop  p.json:12  9\n\n");
}
END_TEST

START_TEST(show_says_where_each_key_and_field_comes_from) {
    assert_contains(SUCCEEDS("show", "game.json", "band"), "  to[acid]     3 ");
    assert_contains(tool_out, "  adjusted by warm\n  to[fire]     7 ");
    assert_contains(tool_out, "  from ring\n  worn.amount  \"1d6+1\" ");
    assert_contains(SUCCEEDS("show", "game.json", "hoop"), "  cleared by hoop\n");
    SUCCEEDS("set", "game.json", "@1", "Resist.to[fire]=6", "Use.worn=hurt");
    assert_contains(SUCCEEDS("show", "game.json", "@1"), "  instead of 5\n");
    assert_contains(tool_out, "  instead of \"heal\"\n");
}
END_TEST

START_TEST(a_path_may_hold_an_equals_sign_in_brackets) {
    SUCCEEDS("set", "game.json", "@1", "Resist.to[a=b]=1", "Resist.to[\"]=\\\"\"]=2",
             "Use.tags=[\"x=y\"]");
    assert_contains(JSON_OF("@1"), "{\"]=\\\"\": 2, \"a=b\": 1, \"cold\": 1, \"fire\": 5}");
    assert_contains(tool_out, "[\"x=y\"]");
    assert_contains(SUCCEEDS("show", "game.json", "@1"), "  to[\"]=\\\"\"]  ");
    assert_contains(MISUSED("set", "game.json", "@1", "Resist.to[a=b]"), "wanted PATH=VALUE");
    MISUSED("set", "game.json", "@1", "Resist.to[\"a=\\");
}
END_TEST

START_TEST(diff_goes_down_to_the_key_or_the_element) {
    SUCCEEDS("set", "game.json", "@1", "Resist={}", "Use={}");
    assert_same_text(AFTER_SETTING("Resist.to={\"fire\": 6, \"cold\": null, \"air\": 2}"),
                     "@1 (ring) Resist.to[cold]: 1 -> (none)\n"
                     "@1 (ring) Resist.to[fire]: 5 -> 6\n"
                     "@1 (ring) Resist.to[air]: (none) -> 2\n");
    assert_same_text(AFTER_SETTING("Use.tags=[\"b\", \"c\"]", "Use.worn.slow=true"),
                     "@1 (ring) Use.worn.slow: false -> true\n"
                     "@1 (ring) Use.tags[a]: \"a\" -> (none)\n"
                     "@1 (ring) Use.tags[c]: (none) -> \"c\"\n");
    assert_same_text(AFTER_SETTING("Use.all[1].amount=2"),
                     "@1 (ring) Use.all[1].amount: \"0\" -> \"2\"\n");
    assert_same_text(AFTER_SETTING("Use.all=[\"hurt\", \"sleep\", \"heal\"]"),
                     "@1 (ring) Use.all[0]: (none) -> {\"does\": \"hurt\", \"amount\": 0}\n");
    assert_contains(AFTER_SETTING("Use.worn=sleep"), "false} -> {\"does\": \"sleep\"}\n");
    assert_contains(AFTER_SETTING("Use.worn=null"), "false} -> null\n");
}
END_TEST

START_TEST(diff_compares_named_types_as_definitions) {
    write_json("m.json", "{'types': {'Effect': {'patch': true, 'cases': {'nap': {}}}, 'N': 'u8'}}");
    SUCCEEDS("upgrade", "game.json", "p.json", "m.json", "-o", "b.json");
    assert_contains(DIFFERS("game.json", "b.json"), "type Effect: ");
    assert_contains(tool_out, "\"nap\": {}}}\ntype N: only in b.json\n");
    ck_assert_ptr_null(strstr(tool_out, "component"));
}
END_TEST

START_TEST(components_are_listed_whatever_their_number_in_a_large_schema) {
    heap heap = heap_from((kin_allocator){0});
    buffer pack = {.heap = &heap};
    buffer_add_string(&pack, "{'prototypes': {'p': {'C0003': {}, 'C2000': {}}}, 'components': {");
    for (int i = 0; i < 3000; i++) buffer_printf(&pack, "'C%04d': {},", i);
    buffer_add_string(&pack, "}}");
    SUCCEEDS("new", write_json("big.json", pack.bytes), "-o", "game.json", "--each");
    buffer_free(&pack);
    SUCCEEDS("set", "game.json", "@1", "C2999={}", "C0067={}");
    SUCCEEDS("remove", "game.json", "@1", "C2000");
    SUCCEEDS("remove", "game.json", "@1", "C0067");
    assert_contains(
        JSON_OF("@1"),
        "\"owns\": [\n    \"C2999\"\n  ],\n"
        "  \"removed\": [\n    \"C0067\",\n    \"C2000\"\n  ],\n"
        "  \"touched\": {},\n  \"components\": {\n    \"C0003\": {},\n    \"C2999\": {}\n");
}
END_TEST

SUITE("types", setup, running_teardown, check_counts_named_types,
      explain_gives_each_key_its_sources_and_a_mixin_its_ancestors,
      explain_goes_inside_optionals_and_variants, explain_forgets_the_keys_that_a_reset_undid,
      show_says_where_each_key_and_field_comes_from, a_path_may_hold_an_equals_sign_in_brackets,
      diff_goes_down_to_the_key_or_the_element, diff_compares_named_types_as_definitions,
      components_are_listed_whatever_their_number_in_a_large_schema)
