#include "running.h"

#include <string.h>

START_TEST(the_list_puts_each_entity_under_what_it_is_in) {
    SUCCEEDS("call", "game.json", "tonic", "é");
    assert_same_text(SUCCEEDS("show", "game.json"),
                     "4 entities, seed 0\n"
                     "@1      level burrow (5 by 3)\n"
                     "  @2    mole                   mole   on @1 at 1,1\n"
                     "  @3    mole                   queen  on @1 at 3,1  @boss\n"
                     "    @4  red flask called \"é\"   tonic  in @3\n");
}
END_TEST

START_TEST(a_target_says_what_it_owns_and_where_the_rest_comes_from) {
    SUCCEEDS("set", "game.json", "@2", "Life.hp=1", "Mind={\"foe\": \"@3\"}");
    SUCCEEDS("set", "game.json", "beast", "Bite.dice.sides=4");
    SUCCEEDS("remove", "game.json", "@2", "Name");
    assert_contains(SUCCEEDS("show", "game.json", "@2"),
                    "Name: removed\n"
                    "Bite: inherited\n"
                    "  dice.n      2          from mole\n"
                    "  dice.sides  4          from beast, during play\n"
                    "  tags        [\"blunt\"]  from mole\n"
                    "Digs: inherited from mole\n"
                    "Life: owned (copied)\n"
                    "  hp          1          instead of 5\n"
                    "  max         8\n"
                    "Mind: owned (set)\n"
                    "  foe         \"@3\"       instead of null\n");
    assert_contains(SUCCEEDS("show", "game.json", "queen"), "Digs: removed by queen\n");
    assert_contains(tool_out, "adjusted by queen\n");
    assert_contains(SUCCEEDS("show", "game.json", "@4"), "\"red flask\"  from tonic's look\n");
}
END_TEST

START_TEST(json_has_one_entity_a_line_in_slot_order) {
    SUCCEEDS("destroy", "game.json", "@2");
    SUCCEEDS("spawn", "game.json", "tonic", "--in", "@3");
    SUCCEEDS("show", "game.json", "--json");
    assert_contains(tool_out,
                    "\"grid\": {\"map\": \"burrow\", \"width\": 5, \"height\": 3}, "
                    "\"layers\": [], \"asleep\": false, \"mixins\": [], \"sources\": [], "
                    "\"revealed\": false, \"owns\": [], \"removed\": [], \"touched\": {}, "
                    "\"components\": {}},\n"
                    "  {\"uid\": 5, \"slot\": 1, \"prototype\": \"tonic\"");
    assert_contains(tool_out, "\"kind\": \"Beast\", \"labels\": [\"boss\"], \"holder\": null, "
                              "\"cell\": {\"level\": 1, \"x\": 3, \"y\": 1}, \"contents\": [4, 5]");
}
END_TEST

START_TEST(a_level_is_drawn_as_it_is_now_with_its_legend) {
    assert_contains(SUCCEEDS("show", "game.json", "@1"), "▓▓▓▓▓\n▓m.Q▓\n▓▓▓▓▓\n\n"
                                                         "  ▓ rock   m mole   . dirt   Q queen\n");
    SUCCEEDS("move", "game.json", "@3", "--in", "@1", "--at", "1,1");
    SUCCEEDS("move", "game.json", "@4", "--in", "@1", "--at", "0,0");
    assert_contains(SUCCEEDS("show", "game.json", "@1"), "r▓▓▓▓\n▓Q..▓\n");
}
END_TEST

START_TEST(a_glyph_comes_before_the_legend_and_never_breaks_a_row) {
    write_json("glyphs.json",
               "{'components': {'Art': {'fields': {'tint': 'text', 'Symbol': 'text'}}},"
               " 'prototypes': {'rock': {'patch': true, 'Art': {'tint': 'g', 'Symbol': '#'}},"
               "  'dirt': {'patch': true, 'Art': {'Symbol': 'too long'}},"
               "  'queen': {'patch': true, 'Art': {'Symbol': '\\u001b'}}}}");
    SUCCEEDS("upgrade", "game.json", "pack.json", "glyphs.json");
    SUCCEEDS("set", "game.json", "@2", "Art.Symbol=♞");
    assert_contains(SUCCEEDS("show", "game.json", "@1"), "#####\n#♞.?#\n#####\n");
}
END_TEST

START_TEST(a_generated_level_is_drawn_with_initials) {
    kin_world *game = game_open(0);
    kin_entity level = kin_level_new(game, 3, 1, kin_proto_find(game, "rock"));
    kin_set_terrain(game, level, 1, 0, KIN_NO_PROTO);
    kin_move(game, kin_create(game), level, 2, 0);
    game_close(game, "game.json");
    assert_contains(SUCCEEDS("show", "game.json", "@5"), "level (3 by 1)\n\nr ?\n");
}
END_TEST

START_TEST(no_control_character_reaches_the_output) {
    static const char nasty[] = "a\033[2J\tb\n\xc2\x9b\xe2\x80\xae%s%n\xe2\x80\xac";
    SUCCEEDS("call", "game.json", "tonic", nasty);
    SUCCEEDS("rename", "game.json", "@2", nasty);
    const char *const *const calls[] = {WORDS("show", "game.json"),
                                        WORDS("show", "game.json", "@1"),
                                        WORDS("show", "game.json", "@2"),
                                        WORDS("show", "game.json", "tonic"),
                                        WORDS("diff", "game.json", "game.json.bak"),
                                        WORDS("show", "game.json", nasty),
                                        WORDS("show", nasty),
                                        WORDS(nasty)};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        tool_status(calls[i]);
        const char *text = *tool_out ? tool_out : tool_err;
        assert_contains(text, "a\\u001b[2J\\tb\\n\\u009b\\u202e%s%n");
        ck_assert_ptr_null(strpbrk(text, "\033\t"));
    }
}
END_TEST

START_TEST(the_list_of_deeply_nested_holders_grows_in_step_with_them) {
    enum { DEPTH = 3000 };
    kin_world *game = game_open(0);
    kin_place place = {0};
    for (int i = 0; i < DEPTH; i++)
        place.holder = kin_spawn_at(game, kin_proto_find(game, "mole"), place);
    game_close(game, "game.json");
    assert_contains(SUCCEEDS("show", "game.json"), " [2999] @3004");
    ck_assert_uint_lt(strlen(tool_out), 160 * DEPTH);
}
END_TEST

SUITE("show", running_setup, running_teardown, the_list_puts_each_entity_under_what_it_is_in,
      a_target_says_what_it_owns_and_where_the_rest_comes_from,
      json_has_one_entity_a_line_in_slot_order, a_level_is_drawn_as_it_is_now_with_its_legend,
      a_glyph_comes_before_the_legend_and_never_breaks_a_row,
      a_generated_level_is_drawn_with_initials, no_control_character_reaches_the_output,
      the_list_of_deeply_nested_holders_grows_in_step_with_them)
