#include "running.h"

#include "rogue/streams.h"

#include <stdio.h>
#include <string.h>

/* Runs a command on a copy of the save, and returns the differences. */
#define AFTER(command, ...) \
    (SUCCEEDS(command, "game.json", __VA_ARGS__, "-o", "b.json"), DIFFERS("game.json", "b.json"))

START_TEST(a_save_does_not_differ_from_itself) {
    assert_same_text(SUCCEEDS("diff", "game.json", "game.json"), "");
    assert_contains(REFUSED("diff", "game.json", "lost.json"), "lost.json");
}
END_TEST

START_TEST(an_entity_differs_by_field_ownership_and_place) {
    assert_same_text(AFTER("set", "@2", "Bite.dice.n=3", "Mind.foe=@3"),
                     "@2 (mole) Bite: inherited -> owned (copied)\n"
                     "@2 (mole) Bite.dice.n: 2 -> 3\n"
                     "@2 (mole) Mind.foe: null -> \"@3\"\n");
    assert_same_text(AFTER("set", "@2", "Life={}"), "@2 (mole) Life: inherited -> owned (set)\n");
    assert_same_text(AFTER("remove", "@2", "Digs"), "@2 (mole) Digs: inherited -> removed\n"
                                                    "@2 (mole) Digs: {} -> (none)\n");
    assert_same_text(AFTER("move", "@2", "--in", "@3"), "@2 (mole) place: on @1 at 1,1 -> in @3\n");
    assert_same_text(AFTER("destroy", "@3"), "label boss: @3 -> (none)\n"
                                             "@3 (queen): only in game.json\n"
                                             "@4 (tonic): only in game.json\n");
    assert_same_text(AFTER("spawn", "mole"), "world next_uid: 5 -> 6\n@5 (mole): only in b.json\n");
}
END_TEST

START_TEST(what_entities_inherit_is_listed_under_their_prototype) {
    assert_same_text(AFTER("set", "mole", "Life.max=9"), "prototype mole Life.max: 8 -> 9\n"
                                                         "prototype queen Life.max: 25 -> 28\n");
    assert_same_text(AFTER("identify", "tonic"), "prototype tonic identified: false -> true\n");
    assert_same_text(AFTER("call", "tonic", "x"), "prototype tonic called: (none) -> \"x\"\n");
    assert_contains(AFTER("set", "mole", "Life.max=8"), "prototype mole definition: ");
}
END_TEST

START_TEST(terrain_bits_order_and_streams_differ) {
    kin_world *game = game_open(0);
    kin_put(game, kin_find(game, 2), kin_find(game, 3));
    game_close(game, "game.json");

    game = game_open(3);
    kin_entity level = kin_find(game, 1);
    for (int x = 1; x < 4; x++) kin_set_terrain(game, level, x, 2, kin_proto_find(game, "dirt"));
    kin_set_cell_bits(game, level, 4, 0, 9);
    kin_put(game, kin_find(game, 4), kin_find(game, 3));
    kin_random(game, "dice", 1, 4);
    game_close(game, "b.json");
    assert_same_text(DIFFERS("game.json", "b.json"),
                     "world game_version: 0 -> 3\n"
                     "stream dice draws: (none) -> 1\n"
                     "@1 terrain at 1-3,2: rock -> dirt\n"
                     "@1 bits at 4,0: 0 -> 9\n"
                     "@3 (queen) order: @4 before @2 -> @2 before @4\n");
}
END_TEST

START_TEST(saves_with_different_schemas_are_paired_by_name) {
    write_json("a.json", "{'components': {'A': {}, 'P': {'fields': {'x': 'i8', 'y': 'i8'}}},"
                         " 'prototypes': {'a': {}, 'p': {'P': {'x': 1, 'y': 2}}}}");
    write_json("b.json", "{'components': {'P': {'fields': {'z': 'text', 'y': 'f32'}}},"
                         " 'prototypes': {'p': {'P': {'y': 2}}}}");
    SUCCEEDS("new", "a.json", "-o", "a.save");
    SUCCEEDS("new", "b.json", "-o", "b.save");
    assert_contains(DIFFERS("a.save", "b.save"), "component A: only in a.save\ncomponent P: {");
    assert_contains(tool_out, "prototype a: only in a.save\n"
                              "prototype p P.x: 1 -> (none)\n"
                              "prototype p P.z: (none) -> \"\"\n");
}
END_TEST

START_TEST(of_long_values_only_the_part_that_differs_is_printed) {
    static const char words[] = "é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é";
    char text[256];
    snprintf(text, sizeof text, "%s 1234 %s", words, words);
    SUCCEEDS("rename", "game.json", "@2", text);
    snprintf(text, sizeof text, "%s 1294 %s", words, words);
    assert_same_text(AFTER("rename", "@2", text),
                     "@2 (mole) Name.text: ... é é é é é é é 1234 é é é é é é é é ... -> "
                     "... é é é é é é é 1294 é é é é é é é é ...\n");
}
END_TEST

static void play_a_step(kin_world *game, stream *dice) {
    static const char *const ids[] = {"mole", "queen", "tonic"};
    kin_proto proto = kin_proto_find(game, ids[stream_below(dice, COUNT_OF(ids))]);
    kin_entity a = kin_find(game, 2 + stream_below(dice, 4)), level = kin_find(game, 1);
    kin_entity b = kin_find(game, 2 + stream_below(dice, 4));
    int x = (int)stream_below(dice, 2);
    switch (stream_below(dice, 13)) {
    case 0: kin_destroy(game, kin_clone(game, a)); break;
    case 1: kin_destroy(game, a); break;
    case 2: kin_put(game, a, b); break;
    case 3: kin_move(game, a, level, x, 1); break;
    case 4: kin_set_parent(game, a, proto); break;
    case 5: kin_set_field(game, a, x ? "Life.hp" : "Life", x ? "5" : "{}"); break;
    case 6: kin_proto_set_field(game, proto, "Life.hp", "5"); break;
    case 7: kin_proto_set_parent(game, proto, kin_proto_parent(game, proto)); break;
    case 8: (x ? kin_identify : kin_forget)(game, proto); break;
    case 9: kin_set_label(game, "boss", a); break;
    case 10: kin_set_terrain(game, level, x, 0, kin_proto_find(game, "rock")); break;
    case 11: kin_set_field(game, a, "Mind.foe", x ? "@2" : "null"); break;
    default: kin_spawn(game, proto); break;
    }
}

START_TEST(two_saves_differ_exactly_when_their_bytes_do) {
    stream dice = stream_start(1, "diff");
    int same = 0;
    for (int round = 0; round < 200; round++) {
        kin_world *game = game_open(0);
        for (int step = 0; step < round % 12; step++) play_a_step(game, &dice);
        ck_assert_int_eq(kin_save(game, "a.json"), KIN_OK);
        play_a_step(game, &dice);
        ck_assert_int_eq(kin_save(game, "b.json"), KIN_OK);
        kin_world_free(game);

        bool differ = strcmp(scratch_read("a.json", NULL), scratch_read("b.json", NULL)) != 0;
        ck_assert_int_eq(tool_status(WORDS("diff", "a.json", "b.json")), differ);
        ck_assert_int_eq(*tool_out != '\0', differ);
        same += !differ;
    }
    ck_assert(same > 20 && same < 180);
}
END_TEST

SUITE("diff", running_setup, running_teardown, a_save_does_not_differ_from_itself,
      an_entity_differs_by_field_ownership_and_place,
      what_entities_inherit_is_listed_under_their_prototype, terrain_bits_order_and_streams_differ,
      saves_with_different_schemas_are_paired_by_name,
      of_long_values_only_the_part_that_differs_is_printed,
      two_saves_differ_exactly_when_their_bytes_do)
