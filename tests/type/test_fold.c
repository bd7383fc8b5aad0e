/* Edits of a prototype during play fold, so that a long game keeps no more than a short one. */
#include "type/typed.h"

typedef struct size {
    size_t memory, save;
} size;

/* Makes two edits in each round. In their text, # stands for the round. */
static size play(const char *const edits[2], int from, int to) {
    for (int round = from; round < to; round++)
        for (int i = 0; i < 2; i++) {
            char edit[128];
            int before = (int)strcspn(edits[i], "#");
            (void)snprintf(edit, sizeof edit, "%.*s%.0d%s", before, edits[i],
                           edits[i][before] ? round : 0,
                           edits[i] + before + (edits[i][before] != '\0'));
            assert_ok(set_proto("b", "T.v", edit));
            assert_ok(kin_collect(world));
        }
    buffer save = saved();
    size now = {memory.live_bytes, save.size};
    buffer_free(&save);
    return now;
}

START_TEST(memory_and_saves_stay_flat) {
    static const struct {
        const char *type, *start, *edits[2], *result;
    } cases[] = {
        {"'i32'", "1", {"{'add': 3}", "{'add': -1}"}, "1799"},
        {"'f64'", "1", {"{'add': 0.5}", "{'add': 0.25}"}, "675.25"},
        {"'i32'", "1", {"7", "{'scale': 2}"}, "14"},
        {"'dice'", "'d6'", {"{'add': 2}", "{'add': -1}"}, "'1d6+899'"},
        {OPTIONAL("'i32'"), "1", {"null", "{'add': #}"}, "899"},
        {LIST("'i32'"), "[0]", {"{'append': #}", "{'remove': #}"}, "[0]"},
        {LIST("'i32'"), "[0, 1]", {"{'remove': 0}", "{'append': 0}"}, "[1,0]"},
        {SET("'text'"), "['a']", {"{'append': 'k#'}", "{'remove': 'k#'}"}, "['a']"},
        {MAP("'i32'"), "{'a': 1}", {"{'k#': 1, 'a': {'add': 1}}", "{'k#': null}"}, "{'a':900}"},
        {MAP(SET("'i32'")),
         "{'a': [0]}",
         {"{'a': {'append': #}}", "{'a': {'remove': #}}"},
         "{'a':[0]}"},
        {MAP(SET("'i32'")), "{}", {"{'a': {'append': #}}", "{'a': {'remove': #}}"}, "{'a':[]}"},
        {MAP(MAP("'i32'")), "{}", {"{'a': {'k#': 1}}", "{'a': {'k#': null}}"}, "{'a':{}}"},
        {OPTIONAL(LIST("'i32'")), "null", {"{'append': #}", "{'remove': #}"}, "[]"},
        {"'Effect'",
         "{'does': 'heal', 'amount': 0}",
         {"{'amount': {'add': 2}}", "{'amount': {'add': -1}}"},
         "{'does':'heal','amount':'899'}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char prototypes[256];
        (void)snprintf(prototypes, sizeof prototypes, "'a': {'T': {'v': %s}}, 'b': {'parent': 'a'}",
                       cases[i].start);
        stock_typed(cases[i].type, prototypes);
        size early = play(cases[i].edits, 1, 200), late = play(cases[i].edits, 200, 900);
        ck_assert_msg(late.memory <= early.memory + 256 && late.save <= early.save + 4,
                      "%s: from %zu to %zu bytes, and a save from %zu to %zu", cases[i].type,
                      early.memory, late.memory, early.save, late.save);
        save_and_load();
        assert_value("b", "T.v", cases[i].result);
    }
}
END_TEST

START_TEST(additions_still_fold_after_many_scales_that_cannot) {
    stock_typed("'f64'", "'a': {'T': {'v': 1}}, 'b': {'parent': 'a'}");
    size piled = play((const char *[]){"{'scale': 0.5}", "{'add': 0.1}"}, 0, 200);
    size later = play((const char *[]){"{'add': 0.1}", "{'add': 0.3}"}, 0, 1500);
    ck_assert_uint_lt(later.save, 2 * piled.save);
    char wanted[4096];
    (void)snprintf(wanted, sizeof wanted, "%s", value_of("b", "T.v"));
    save_and_load();
    assert_value("b", "T.v", wanted);
}
END_TEST

START_TEST(what_has_folded_still_follows_new_data) {
    stock_typed(RECORD("'n': 'i32', 'all': " LIST("'i32'") ", 'to': " MAP("'i32'")),
                "'a': {'T': {}}");
    assert_ok(set_proto("a", "T.v",
                        "{'n': {'add': 1}, 'all': {'append': [1, 2]}, 'to': {'x': {'add': 1}}}"));
    assert_ok(
        set_proto("a", "T.v", "{'n': {'add': 2}, 'all': {'remove': 1}, 'to': {'x': {'add': 1}}}"));
    assert_ok(set_proto("a", "T.v.n", "{'scale': 2}"));
    assert_ok(try_typed(RECORD("'n': 'i32', 'all': " LIST("'i32'") ", 'to': " MAP("'i32'")),
                        "'a': {'T': {'v': {'n': 10, 'all': [7], 'to': {'x': 10, 'y': 1}}}}"));
    assert_value("a", "T.v", "{'n':26,'all':[7,2],'to':{'x':12,'y':1}}");
}
END_TEST

SUITE("fold", NULL, close_world, memory_and_saves_stay_flat,
      additions_still_fold_after_many_scales_that_cannot, what_has_folded_still_follows_new_data)
