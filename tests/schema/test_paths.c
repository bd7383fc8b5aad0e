/* Paths: in kin_get_field() and kin_set_field(), and in "reset". */
#include "type/typed.h"

#define KIT                                                                                      \
    RECORD("'effects': " LIST("'Effect'") ", 'worn': " OPTIONAL("'Effect'") ", 'keys': " MAP(    \
        "'u8'") ", 'to': {'type': 'map', 'key': 'Damage', 'of': {'type': 'i32', 'default': 1}, " \
                "'default': {'cut': 9}},"                                                        \
                "'flags': " SET("'text'") ", 'pair': {'type': 'array', 'of': 'u8', 'size': 2}")
#define HERO                                                                                     \
    "'hero': {'T': {'v': {'effects': ['sleep', {'does': 'heal', 'amount': '2d6'}], 'pair': [1, " \
    "2],"                                                                                        \
    "'to': {'cut': 2, 'fire': 50}, 'keys': {']': 1, 'a.b': 2, '': 3}, 'flags': ['x']}}}"

static kin_entity hero;

static void setup(void) {
    stock_typed(KIT, HERO);
    hero = spawn("hero");
}

START_TEST(a_path_reaches_inside) {
    assert_field(hero, "T.v.effects[1].amount", "'2d6'");
    assert_field(hero, "T.v.effects[1].does", "'heal'");
    assert_field(hero, "T.v.effects[0]", "{'does':'sleep'}");
    assert_field(hero, "T.v.to[fire]", "50");
    assert_field(hero, "T.v.to['fire']", "50");
    assert_field(hero, "T.v.keys[']']", "1");
    assert_field(hero, "T.v.keys[a.b]", "2");
    assert_field(hero, "T.v.keys['']", "3");
    assert_field(hero, "T.v.pair[1]", "2");
    assert_field(hero, "T.v.worn", "null");
}
END_TEST

START_TEST(a_path_to_nothing_gives_nothing) {
    static const char *const paths[] = {
        "T.v.effects[2]",        "T.v.effects[-1]", "T.v.effects[0].amount", "T.v.effects[2].does",
        "T.v.effects[1].does.x", "T.v.to[cold]",    "T.v.to[acid]",          "T.v.to.fire",
        "T.v.to[fire",           "T.v.to[fire]x",   "T.v.keys[]]",           "T.v.worn.range",
        "T.v.worn.does",         "T.v.flags[0]",    "T.v.pair[2]",           "T[0]"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) assert_field(hero, paths[i], "");
}
END_TEST

START_TEST(an_edit_by_path_is_the_same_on_an_entity_and_a_prototype) {
    static const char *const steps[][4] = {
        {"T.v.effects[1].amount", "{'add': 2}", "T.v.effects[1].amount", "'2d6+2'"},
        {"T.v.effects[1].amount", "d4", "T.v.effects[1].amount", "'1d4'"},
        {"T.v.effects[0]", "blink", "T.v.effects[0].range", "5"},
        {"T.v.effects[0]", "{'range': 2}", "T.v.effects[0].range", "2"},
        {"T.v.effects[0].does", "burn", "T.v.effects[0].as", "'fire'"},
        {"T.v.to[cold]", "{'add': 2}", "T.v.to", "{'cut':2,'fire':50,'cold':3}"},
        {"T.v.to[fire]", "null", "T.v.to", "{'cut':2,'cold':3}"},
        {"T.v.to[fire]", "{'add': 2}", "T.v.to[fire]", "3"},
        {"T.v.keys['\\'\\\\']", "4", "T.v.keys['\\'\\\\']", "4"},
        {"T.v.keys[$reset]", "5", "T.v.keys[$reset]", "5"},
        {"T.v.worn", "blink", "T.v.worn.does", "'blink'"},
        {"T.v.worn.safe", "true", "T.v.worn.safe", "true"},
        {"T.v.worn", "null", "T.v.worn", "null"},
        {"T.v.pair[0]", "{'add': 7}", "T.v.pair", "[8,2]"}};
    assert_ok(set_entity(hero, "T", "{}"));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_ok(set_entity(hero, steps[i][0], steps[i][1]));
        assert_ok(set_proto("hero", steps[i][0], steps[i][1]));
        assert_ok(kin_collect(world));
        save_and_load();
        assert_field(hero, steps[i][2], steps[i][3]);
        assert_value("hero", unquoted(steps[i][2]), steps[i][3]);
    }
}
END_TEST

START_TEST(a_wrong_path_is_refused_and_changes_nothing) {
    static const struct {
        const char *path, *value, *message;
        kin_status status;
    } cases[] = {
        {"T.v.to[fier]", "1", "did you mean 'fire'?", KIN_ERR_NOT_FOUND},
        {"T.v.to.fire", "1", "a key goes in brackets", KIN_ERR_NOT_FOUND},
        {"T.v.to[fire", "1", "wanted an index or a key in brackets", KIN_ERR_NOT_FOUND},
        {"T.v.effects[1].amuont", "1", "did you mean 'amount'?", KIN_ERR_NOT_FOUND},
        {"T.v.effects[x]", "sleep", "wanted an index", KIN_ERR_NOT_FOUND},
        {"T.v.flags[x]", "1", "takes no brackets", KIN_ERR_NOT_FOUND},
        {"T.v.effects[2]", "sleep", "T.v.effects[2]: there is no such element: the list has 2",
         KIN_ERR_VALUE},
        {"T.v.effects[0].does", "{'range': 1}", "wanted the name of a case", KIN_ERR_VALUE},
        {"T.v.effects[0].does", "heal", "needs the field 'amount'", KIN_ERR_VALUE},
        {"T.v.keys[z]", "256", "T.v.keys[z]: wanted an integer", KIN_ERR_VALUE}};
    buffer before = saved();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(set_entity(hero, cases[i].path, cases[i].value), cases[i].status,
                     unquoted(cases[i].message));
        assert_fails(set_proto("hero", cases[i].path, cases[i].value), cases[i].status,
                     unquoted(cases[i].message));
    }
    assert_fails(kin_set_field(world, hero, NULL, "1"), KIN_ERR_VALUE, "found NULL");
    assert_fails(kin_set_field(world, hero, "\xff", "1"), KIN_ERR_VALUE, "not valid UTF-8");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

/* The value at a path of a prototype with these members, or else the messages. */
static const char *heir(const char *members, const char *path) {
    char prototypes[1024];
    (void)snprintf(prototypes, sizeof prototypes, HERO ", 'heir': {\n%s}", members);
    open_default_world();
    if (try_typed(KIT, prototypes) != KIN_OK) return requoted(kin_error(world));
    assert_same_text(kin_warnings(world), "");
    save_and_load();
    return value_of("heir", path);
}

START_TEST(a_reset_starts_a_part_afresh_before_the_edits_beside_it) {
    static const char *const cases[][3] = {
        {"'parent': 'hero', 'reset': ['T.v.to']", "T.v.to", "{'cut':9}"},
        {"'parent': 'hero', 'reset': ['T.v.to']", "T.v.pair", "[1,2]"},
        {"'parent': 'hero', 'T': {'v': {'to': {'cold': 3}}}, 'reset': 'T.v.to'", "T.v.to",
         "{'cut':9,'cold':3}"},
        {"'parent': 'hero', 'reset': ['T.v.to[fire]']", "T.v.to", "{'cut':2,'fire':1}"},
        {"'parent': 'hero', 'reset': ['T.v.to[cold]', 'T.v.to']", "T.v.to[cut]", "9"},
        {"'parent': 'hero', 'reset': ['T.v.to', 'T.v.to[fire]']", "T.v.to[cut]", "9"},
        {"'parent': 'hero', 'reset': ['T.v', 'T.v.flags']", "T.v.pair", "[0,0]"},
        {"'parent': 'hero', 'reset': ['T.v.flags'], 'T': {'v': {'flags': {'append': 'y'}}}",
         "T.v.flags", "['y']"},
        {"'parent': 'hero', 'reset': ['T.v.effects[1].amount']", "T.v.effects[1].amount", "'0'"},
        {"'parent': 'hero', 'reset': ['T.v.effects[1].amount'], 'T': {'v': {'effects': {'append': "
         "'sleep'}}}",
         "T.v.effects[1].amount", "'0'"},
        {"'reset': ['T.v.keys']", "T.v.to", "{'cut':9}"},
        {"'reset': ['Name.plural'], 'Name': {'text': 'a'}", "Name.text", "'a'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_same_text(heir(cases[i][0], cases[i][1]), cases[i][2]);
}
END_TEST

START_TEST(a_wrong_reset_says_where) {
    assert_one_message(heir("'reset': ['T.v.ot']", ""),
                       "a.json:4:11: error: heir: T.v has no field 'ot'");
    assert_one_message(heir("'reset': ['T.v.to[fier]']", ""), "did you mean 'fire'?");
    assert_one_message(heir("'reset': ['T.v.worn.x']", ""), "has no case with the field 'x'");
    assert_one_message(heir("'reset': ['T.v.to'], 'T': null", ""), "both reset and removed");
}
END_TEST

START_TEST(a_dead_reference_is_set_as_it_was_got) {
    stock_typed(MAP(LIST("'entity'")), "'a': {'T': {}}");
    kin_entity holder = spawn("a"), other = spawn("a"), victim = spawn("orc");
    assert_ok(set_entity(holder, "T.v[foes]", "@3"));
    assert_ok(kin_destroy(world, victim));
    kin_entity successor = spawn("orc");
    assert_ok(set_entity(holder, "T", field(holder, "T")));
    assert_field(holder, "T.v", "{'foes':['@3']}");
    assert_ok(set_entity(other, "T", field(holder, "T")));
    assert_field(other, "T.v", "{'foes':['@3']}");
    ck_assert(kin_alive(world, successor) && !kin_find(world, 3).bits);
    save_and_load();
    assert_fails(set_entity(holder, "T.v[foes]", "@9"), KIN_ERR_VALUE, "there is no entity @9");
}
END_TEST

SUITE("paths", setup, close_world, a_path_reaches_inside, a_path_to_nothing_gives_nothing,
      an_edit_by_path_is_the_same_on_an_entity_and_a_prototype,
      a_wrong_path_is_refused_and_changes_nothing,
      a_reset_starts_a_part_afresh_before_the_edits_beside_it, a_wrong_reset_says_where,
      a_dead_reference_is_set_as_it_was_got)
