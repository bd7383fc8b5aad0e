#include "running.h"

static const char pack[] =
    "{'prototypes': {'rat': {}, 'orc': {}, 'ghost': {'available': false}, 'king': {'unique': "
    "true}},"
    " 'tables': {'foes': {'entries': [{'proto': 'rat', 'weight': [[1, 10], [9, 0]]}, 'ghost',"
    "                                 {'nothing': true, 'weight': 5}]},"
    "  'camp': {'all': true, 'entries': [{'table': 'foes', 'count': [1, 2]},"
    "    {'proto': 'orc', 'chance': 0.5, 'count': [0, 3]}, {'proto': 'king', 'depth': 20}]}}}";

START_TEST(odds_follow_curves_counts_and_availability) {
    write_json("odds.json", pack);
    const char *foes = SUCCEEDS("odds", "odds.json", "--table", "foes", "--depth", "2");
    assert_contains(foes, "63.6364%     0.636364  rat\n"); /* 8.75 of 13.75 */
    assert_contains(foes, "36.3636%               (nothing)\n");
    assert_same_text(SUCCEEDS("odds", "odds.json", "--table", "camp", "--depth", "5"),
                     "      chance     expected  outcome\n"
                     "       62.5%         0.75  rat\n"
                     "       37.5%         0.75  orc\n"
                     "    23.4375%               (nothing)\n");
    assert_contains(SUCCEEDS("odds", "odds.json", "--table", "camp"), "king (unique)");
}
END_TEST

START_TEST(a_wrong_table_or_depth_is_explained) {
    write_json("odds.json", pack);
    assert_contains(REFUSED("odds", "odds.json", "--table", "fose"), "did you mean \"foes\"");
    assert_contains(MISUSED("odds", "odds.json", "--table", "foes", "--depth", "x"), "--depth");
}
END_TEST

START_TEST(diff_and_explain_tell_of_layers_streams_and_uniques) {
    write_json("odds.json", pack);
    write_json("layers.json", "{'layers': {'scent': 'u8'}}");
    assert_contains(SUCCEEDS("explain", "odds.json", "--id", "king"), "unique");
    SUCCEEDS("upgrade", "game.json", "pack.json", "odds.json", "layers.json");
    kin_world *game = game_open(0);
    uint8_t *scent = kin_layer(game, kin_find(game, 1), "scent", uint8_t);
    scent[0] = scent[1] = 7;
    kin_spawn(game, kin_proto_find(game, "king"));
    kin_use_stream(game, "floor 3");
    game_close(game, "later.json");
    assert_contains(DIFFERS("game.json", "later.json"), "layer scent at 0-1,0: 0 -> 7");
    assert_contains(tool_out, "available: true -> false");
    assert_contains(tool_out, "kindred.spawn -> floor 3");
}
END_TEST

SUITE("odds", running_setup, running_teardown, odds_follow_curves_counts_and_availability,
      a_wrong_table_or_depth_is_explained, diff_and_explain_tell_of_layers_streams_and_uniques)
