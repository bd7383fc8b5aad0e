#include "placing.h"

/* Level @1 with @2 on it, which holds @4 and @3; @5 is loose. */
static void build_sample(void) {
    kin_entity level = floor_level(4, 2), hero = coin_at(level, 1, 1), later = coin();
    coin_in(hero);
    assert_ok(kin_put(world, later, hero));
    assert_ok(kin_set_terrain(world, level, 0, 0, proto_named("wall")));
    assert_ok(kin_set_terrain(world, level, 3, 1, KIN_NO_PROTO));
    assert_ok(kin_set_cell_bits(world, level, 2, 1, 255));
    assert_ok(kin_set_label(world, "player", hero));
    assert_ok(kin_set_label(world, "exit", coin()));
    kin_random(world, "fate", 0, 1);
}

/* A copy of `text`, for free(), with the first `old` replaced. Here ' stands for ". */
static char *edited(const char *text, const char *old, const char *replacement) {
    char quoted[2][256];
    snprintf(quoted[0], sizeof quoted[0], "%s", old);
    snprintf(quoted[1], sizeof quoted[1], "%s", replacement);
    for (size_t i = 0; i < 2; i++)
        for (char *quote = quoted[i]; (quote = strchr(quote, '\''));) *quote = '"';

    const char *found = strstr(text, quoted[0]);
    if (!found) ck_abort_msg("the save has no %s", quoted[0]);
    size_t size = strlen(text) + sizeof quoted[1];
    char *result = malloc(size);
    snprintf(result, size, "%.*s%s%s", (int)(found - text), text, quoted[1], found + strlen(old));
    return result;
}

START_TEST(the_records_have_their_documented_form) {
    build_sample();
    char *text = saved_text();
    assert_contains(text, "\n{\"level\":\"@1:0\",\"width\":4,\"height\":2,"
                          "\"palette\":[\"wall\",\"floor\",null],\"terrain\":[\"a3b\",\"3bc\"],"
                          "\"bits\":[\"4a\",\"2aJva\"],\"occupants\":[[1,1,\"@2:1\"]]}\n");
    assert_contains(text, "\n{\"holder\":\"@2:1\",\"holds\":[\"@4:3\",\"@3:2\"]}\n");
    assert_contains(text, "\n\"exit\":\"@5:4\",\n\"player\":\"@2:1\"\n");
    assert_contains(text, "\n\"fate\":1\n");
    free(text);
    save_and_load();
}
END_TEST

static size_t longest_line(const char *text) {
    size_t longest = 0;
    for (size_t length = 0; *text; text++) {
        length = *text == '\n' ? 0 : length + 1;
        if (length > longest) longest = length;
    }
    return longest;
}

START_TEST(long_lists_are_split_over_short_records) {
    enum { SIDE = 300, TERRAINS = 2500, ITEMS = 9000 };
    static kin_proto terrains[TERRAINS];
    char id[16];
    for (int i = 0; i < TERRAINS; i++) {
        snprintf(id, sizeof id, "t%d", i);
        terrains[i] = kin_proto_new(world, id, KIN_NO_PROTO, KIN_ABSTRACT);
    }
    kin_entity level = floor_level(SIDE, SIDE), bag = coin();
    for (int i = 0; i < SIDE * SIDE; i++) {
        kin_set_terrain(world, level, i % SIDE, i / SIDE, terrains[i % TERRAINS]);
        kin_set_cell_bits(world, level, i % SIDE, i / SIDE, (uint8_t)i);
    }
    for (int i = 0; i < ITEMS; i++) coin_in(bag);
    for (int i = 0; i < ITEMS; i++) coin_at(level, i % 7, i % SIDE);

    char *text = saved_text();
    ck_assert_uint_lt(longest_line(text), 70000);
    free(text);
    save_and_load();

    int wrong = 0, placed = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        snprintf(id, sizeof id, "t%d", i % TERRAINS);
        wrong += !kin_proto_same(kin_terrain(world, level, i % SIDE, i / SIDE), proto_named(id));
        wrong += kin_cell_bits(world, level, i % SIDE, i / SIDE) != (uint8_t)i;
    }
    KIN_EACH_IN (world, e, bag) placed++;
    KIN_EACH_WITHIN (world, e, level, 0, 0, SIDE, SIDE) placed++;
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_eq(placed, 2 * ITEMS);
}
END_TEST

START_TEST(harmless_edits_load_as_the_same_world) {
    static const char *const edits[][2] = {
        {"'a3b',", "'1abbAb'],'bits':[]},{'level':'@1','terrain':["},
        {"'width':4,'height':2", "'height':2,'width':4"},
        {"'@4:3','@3:2'", "'@4']},{'holds':['@3'],'holder':'@2'},{'holder':'@5','holds':["},
        {"'fate':1", "'fate':'1','unused':0"},
    };
    build_sample();
    char *text = saved_text();
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        char *changed = edited(text, edits[i][0], edits[i][1]);
        assert_ok(load_text(changed, true));
        assert_saves_as(text);
        free(changed);
    }
    free(text);
}
END_TEST

START_TEST(a_count_of_draws_keeps_all_64_bits) {
    build_sample();
    char *text = saved_text(), *changed = edited(text, "'fate':1", "'fate':'18446744073709551614'");
    assert_ok(load_text(changed, true));
    kin_random(world, "fate", 0, 1);
    save_and_load();
    free(text);
    text = saved_text();
    assert_contains(text, "\"fate\":\"18446744073709551615\"");
    free(text);
    free(changed);
}
END_TEST

/* What to replace, with what, and a part of the message. */
static const char *const flaws[][3] = {
    {"{'level':'@1:0',", "{", "needs \"level\""},
    {"{'level':'@1:0',", "7,{'level':'@1:0',", "found 7"},
    {"'level':'@1:0'", "'level':'@9:0'", "wanted a live entity"},
    {"'level':'@1:0'", "'level':null", "wanted a live entity"},
    {"'width':4,", "", "level @1: its first record needs"},
    {"'width':4", "'width':4,'width':4", "width"},
    {"'width':4", "'width':4,'depth':1", "depth"},
    {"'width':4", "'width':4,'map':''", "map"},
    {"'width':4", "'width':0", "width"},
    {"'width':4", "'width':4097", "width"},
    {"'height':2", "'height':3", "level @1: terrain: wanted 3 rows, found 2"},
    {"'height':2", "'height':1", "row 1 lies past"},
    {"'floor',null]", "'flor',null]", "did you mean \"floor\""},
    {"'floor',null]", "'floor','wall']", "not yet listed"},
    {"'floor',null]", "'floor']", "row 1 has a value that is out of range"},
    {"['a3b','3bc']", "'a3b'", "wanted a list"},
    {"'a3b'", "4", "wanted a row"},
    {"'a3b'", "'a2b'", "too few cells"},
    {"'a3b'", "'a4b'", "too many cells"},
    {"'a3b'", "'a18446744073709551619b'", "too many cells"},
    {"'a3b'", "'a3b0a'", "run of no cells"},
    {"'a3b'", "'a3'", "small letter"},
    {"'a3b'", "'a3B'", "small letter"},
    {"'a3b'", "'a3ZZZZZZZZZZZZZZZZZZZZb'", "out of range"},
    {"'2aJva'", "'2aJwa'", "bits: row 1 has a value that is out of range"},
    {",'2aJva'", "", "bits: wanted 2 rows, found 1"},
    {"[1,1,'@2:1']", "[4,1,'@2:1']", "occupant's x"},
    {"[1,1,'@2:1']", "[1,-1,'@2:1']", "occupant's y"},
    {"[1,1,'@2:1']", "[1,1]", "[x, y, entity]"},
    {"[1,1,'@2:1']", "[1,1,'@1:0']", "@1 would lie inside itself"},
    {"[1,1,'@2:1']", "[1,1,'@2:1'],[0,0,'@2:1']", "@2 is placed twice"},
    {"'@2:1']]}", "'@2:1']]},{'level':'@1:0','width':1,'height':1}", "given twice"},
    {"'@2:1']]}", "'@2:1']]},{'level':'@5:4','terrain':[]}", "level @5: its first record"},
    {"'holder':'@2:1',", "", "needs \"holder\""},
    {"['@4:3','@3:2']", "{}", "wanted a list"},
    {"'@4:3','@3:2'", "'@4:3','@3:3'", "wanted a live entity"},
    {"'@4:3','@3:2'", "'@4:3','@4:3'", "@4 is placed twice"},
    {"'@4:3','@3:2'", "'@4:3','@1:0'", "@1 would lie inside itself"},
    {"'@4:3','@3:2'", "'@4']},{'holder':'@4','holds':['@5']},{'holder':'@2','holds':['@3'",
     "holder @2 is given twice"},
    {"'exit':'@5:4'", "'exit':'@6:4'", "wanted a live entity"},
    {"'exit':", "'player':", "\"player\" is given twice"},
    {"'exit':", "'':", "wanted a name"},
    {"'fate':1", "'fate':1,'fate':1", "\"fate\" is given twice"},
    {"'fate':1", "'fate':-1", "numbers drawn"},
    {"'fate':1", "'fate':1.5", "numbers drawn"},
    {"'fate':1", "'fate':'18446744073709551616'", "numbers drawn"},
    {"'fate':1", "'fate':[]", "numbers drawn"},
};

START_TEST(each_flaw_is_refused_with_its_cause_and_changes_nothing) {
    build_sample();
    char *text = saved_text();
    for (size_t i = 0; i < sizeof flaws / sizeof *flaws; i++) {
        char *changed = edited(text, flaws[i][0], flaws[i][1]);
        ck_assert_msg(load_text(changed, true) == KIN_ERR_DAMAGED, "flaw %zu: %s", i, flaws[i][1]);
        assert_contains(kin_error(world), "save.json:");
        assert_contains(kin_error(world), flaws[i][2]);
        assert_saves_as(text);
        free(changed);
    }
    free(text);
}
END_TEST

SUITE("saved places", open_world, close_world, the_records_have_their_documented_form,
      long_lists_are_split_over_short_records, harmless_edits_load_as_the_same_world,
      a_count_of_draws_keeps_all_64_bits, each_flaw_is_refused_with_its_cause_and_changes_nothing)
