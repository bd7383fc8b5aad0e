/* Errors: each fault once, in its place, with what was wanted and what was found. */
#include "pack/packs.h"

typedef struct mistake {
    const char *file, *message;
} mistake;

static void assert_each_is_one_error(const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_one_error(try_with(mistakes[i].file), mistakes[i].message);
}

#define X(members) PROTOS("'x': {" members "}")

START_TEST(one_run_reports_every_fault_in_order_of_place) {
    assert_messages(
        try_with(
            PROTOS("'a': {'Life': {'mxa': 1, 'hp': 1.5}, 'kind': 'Flier'},\n"
                   "'b': {'parent': 'nobody', 'Life': {'max': 0}},\n"
                   "'c': {'parent': 'a', 'Flying': {}, 'Bow': {'dice': {'count': {'add': -1}}}},\n"
                   "'d': {'Tags': {'all': [1]}, 'Tags': {}}"),
            "{'prototypes': {'e': {'Life': 3}, 'f': {'Life' {}}}}", "[]"),
        "b.json:2:1: error: a is a Flier, which requires Flying, but it has none\n"
        "b.json:2:16: error: a: Life has no field 'mxa'; did you mean 'max'?\n"
        "b.json:2:32: error: a: Life.hp: wanted an integer from -2147483648 to 2147483647 (i32), "
        "found 1.5\n"
        "b.json:3:17: error: b: unknown parent 'nobody'\n"
        "b.json:3:43: error: b: Life.max: wanted at least 1, found 0\n"
        "b.json:4:62: error: c: Bow.dice.count: wanted an integer from 0 to 255 (u8), but the edit "
        "turns 0 into -1\n"
        "b.json:5:24: error: d: Tags.all[0]: wanted text in quotes, found 1\n"
        "b.json:5:29: error: d: duplicate component or directive 'Tags'\n"
        "c.json:1:31: error: e: Life: wanted an object such as {'hp': ...}, found 3\n"
        "c.json:1:48: error: wanted ':' after the key, found '{'\n"
        "d.json:1:1: error: a data file: wanted an object, found a list\n",
        "");
}
END_TEST

START_TEST(a_pack_with_errors_changes_nothing) {
    assert_clean("");
    spawn("bat");
    buffer before = saved();
    assert_one_error(
        try_with(PROTOS("'bat': {'patch': true, 'Life': {'hp': 9}}, 'x': {'Life': {'max': 0}}")),
        "x: ");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_duplicate_key_is_an_error_at_any_depth) {
    static const mistake mistakes[] = {
        {"{'kinds': {}, 'kinds': {}}", "1:15: error: duplicate key 'kinds'"},
        {X("'parent': 'bat', 'parent': 'bat'"), "2:24: error: x: duplicate"},
        {X("'Life': {'hp': 1, 'h\\u0070': 1}"), "Life: duplicate field 'hp'"},
        {X("'Life': {'hp': {'add': 1, 'add': 1}}"), "Life.hp: duplicate key 'add'"},
        {X("'Bow': {'dice': {'count': 1, 'count': 1}}"), "Bow.dice: duplicate field"},
        {X("'Odd': {'any': [{'a': 1, 'a': 1}]}"), "Odd.any: duplicate key 'a'"},
        {X("'contains': {'proto': 'bat', 'proto': 'bat'}"), "duplicate key 'proto'"},
        {"{'components': {'C': {'fields': {'n': 'i8', 'n': 'i8'}}}}", "duplicate field 'n'"}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

START_TEST(a_close_name_is_suggested_and_else_a_few_are_listed) {
    static const mistake mistakes[] = {
        {X("'Lief': {}"), "did you mean 'Life'?"},
        {X("'mixin': 'ammo'"), "did you mean 'mixins'?"},
        {X("'parent': 'monstr'"), "did you mean 'monster'?"},
        {X("'kind': 'Flyer'"), "did you mean 'Flier'?"},
        {X("'reset': 'Tag'"), "did you mean 'Tags'?"},
        {X("'Bow': {'ammo': 'arow'}"), "did you mean 'arrow'?"},
        {X("'Brain': {'mood': 'huntign'}"), "did you mean 'hunting'?"},
        {X("'Brain': {'mood': 'glad'}"), "value 'glad'; wanted 'asleep' or 'hunting'\n"},
        {X("'Life': {'hp': {'times': 2}}"), "no key 'times'; wanted 'scale' or 'add'\n"},
        {X("'parent': 'dragon'"), "unknown parent 'dragon'\n"},
        {"{'items': {}}", "wanted 'types', 'components', 'kinds', 'prototypes', 'tables', "}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

START_TEST(a_habit_from_another_format_is_told_what_to_write) {
    static const mistake mistakes[] = {
        {X("'Name': 'imp'"), "wanted an object such as {'text': ...}, found 'imp'"},
        {X("'Flying': true"), "wanted {} to add the component"},
        {X("'hp': 3"), "as in 'Life': {'hp': ...}"},
        {X("'Life.max': 3"), "as in 'Life': {'max': ...}"},
        {X("'Creature': {}"), "write 'kind': 'Creature'"},
        {X("'extends': 'bat'"), "did you mean 'parent'?"},
        {X("'_comment': ''"), "the key of a comment begins with //"},
        {X("'components': {}"), "components go straight in the prototype"},
        {X("'id': 'x'"), "id is its key"},
        {X("'Bow': {'dice': '2d6'}"), "such as {'count': ...}"},
        {"{'tables': {'t': {'entries': 'bat'}, 'u': {'entries': 't'}}}", "write {'table': 't'}"},
        {"```json\n{}\n```", "leave out a ``` fence"},
        {"{'kindred': 'save', 'seed': 0, 'prototypes': {'bat': {'edits': []}}}", "found a save"},
        {"{'tables': {'t': ['bat']}}", "such as {'entries': ...}"}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

START_TEST(a_stray_bracket_is_one_error_and_is_found_by_the_indentation) {
    static const mistake mistakes[] = {
        {"{'prototypes': {\r\n  'a': {'Name': {'text': '}\\''}}, // {\r\n  'b': {'Life': {'hp': "
         "1},\r\n"
         "  'c': {}\r\n}}",
         "a bracket on line 3 is not closed"},
        {"{\n\t'prototypes': {\n/* '\n*/\n\t\t'a': {\n\t\t\t'Life': {\n\t\t\t\t'hp': "
         "1\n\t\t}\n\t}\n}\n",
         "a bracket on line 6 is not closed"},
        {"{\n'prototypes': {\n'a': {\n}\n}", "the object that opens on line 1 is not closed"},
        {"{\n 'prototypes': {\n  'a': {'Life': {'hp': 1},\n  'b': {},\n  'c': {}\n }\n}",
         "a bracket on line 3 is not closed"},
        {"{\n 'prototypes': {\n  'a': {'Life': {},\n       'Tags': {}},\n  'b': {}},\n  'c': {},\n"
         "  'd': {}\n }\n}",
         "line 5 has a closing bracket too many"},
        {"{\n 'prototypes': {\n  'a': {'Life': {}}, 'Odd': {},\n    'Tags': {}},\n  'b': {}\n }\n}",
         "line 3 has a closing bracket too many"},
        {"{'prototypes': {'a': {}}, 'b': {}, 'c': {}}}", "is there one closing bracket too many?"},
        {"{'prototypes': {'a': 'parent': 'bat'}}}", "found ':'"}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

#define NEEDY "'Life': {'max': {'add': -15}}, 'Tags': {'all': {'remove': 'small'}}"
#define STURDY "'big': {'parent': 'bat', 'Life': {'max': 20}},"

START_TEST(a_fault_in_a_prototype_brings_no_others) {
    assert_one_error(try_with(PROTOS("'dart': {'parent': 'amo'}, 'pin': {'parent': 'dart'},"
                                     "'x': {'Bow': {'ammo': 'pin'}}")),
                     "unknown parent 'amo'");
    static const mistake mistakes[] = {
        {PROTOS(STURDY "'x': {'parent': 'bgi', 'kind': 'Creature', " NEEDY "}"), "unknown parent"},
        {PROTOS(STURDY "'x': {'parnet': 'big', 'kind': 'Creature', " NEEDY "}"), "'parnet'"},
        {PROTOS(STURDY "'x': {'base': 'big'}, 'y': {'parent': 'x', " NEEDY "}"), "'base'"},
        {PROTOS(STURDY "'x': {'parent': ['big'], " NEEDY "}"), "found a list"},
        {PROTOS("'x': {'parent': 'bat', 'Life': {'max': 'lots'}}, 'y': {'parent': 'x', " NEEDY "}"),
         "'lots'"},
        {PROTOS("'m': {'Life': {'mxa': 20}}, 'y': {'parent': 'bat', 'mixins': 'm', " NEEDY "}"),
         "'mxa'"},
        {PROTOS(
             "'x': {'Life': {'max': 'lots'}}, 'y': {'parent': 'x', 'Life': {'max': {'add': -10}}}"),
         "'lots'"},
        {PROTOS("'x': {'kind': 'Flier', 'Flyign': {}}, 'y': {'parent': 'x'}"), "'Flyign'"},
        {PROTOS("'x': {'kind': 'Flier', 'Flying': true}"), "found true"},
        {PROTOS("'x': {'kind': 'Flier', 'abstract': 'yes'}"), "found 'yes'"},
        {PROTOS("'x': 7, 'y': {'parent': 'x', 'kind': 'Flier'}"), "found 7"},
        {PROTOS("'x': {'Life': {'max': 0}}, 'y': {'parent': 'x'}, 'z': {'mixins': 'x'}"),
         "found 0"}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

#define USED(declaration)                                                         \
    "{'components': {'C': " declaration "}, 'prototypes': {'x': {'C': {'n': 1}}," \
    " 'y': {'C': {'n': {'add': 1}}}, 'z': {'C': {}}}}"

START_TEST(a_fault_in_a_component_brings_no_others) {
    static const mistake mistakes[] = {
        {USED("{'n': 'i32'}"), "has no key 'n'; wanted 'fields'"},
        {USED("{'feilds': {'n': 'i32'}}"), "did you mean 'fields'?"},
        {USED("{'fields': ['n']}"), "found a list"},
        {USED("null"), "found null"},
        {USED("{'fields': {'n': 'int'}}"), "did you mean 'i32'?"},
        {USED("{'fields': {'n': {'tpye': 'i32'}}}"), "did you mean 'type'?"},
        {USED("{'fields': {'n': {'type': 'list', 'off': 'i32'}}}"), "did you mean 'of'?"},
        {USED("{'fields': {'n': {'type': 'i32', 'min': 5, 'max': 1}}}"), "max: wanted at least 5"},
        {USED("{'fields': {'n': {'type': 'i32', 'min': 1, 'default': 'two'}}}"), "found 'two'"}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

START_TEST(what_a_broken_file_defines_is_not_called_unknown) {
    static const char *const broken[] = {
        "{'prototypes': {'a': {} 'imp' : {}}, 'components': {'Horns': {}}}",
        "{'prototypes': {'a': {'imp' : {}}, 'components': {'Horns': {}}}",
        "{prototypes: {imp: {}}, components: {Horns: {}}}",
        "{'prototypse': {'imp': {}}, 'components': {'Horns': {}}}",
        "{'imp': {}, 'components': {'Horns': {}}}",
        "{'prototypes': [{'imp': {}}], 'components': {'Horns': {}}}",
        "[{'prototypes': {'imp': {}}, 'components': {'Horns': {}}}]"};
    const char *user =
        "{'prototypes': {'x': {'parent': 'imp', 'Horns': {}, 'Bow': {'ammo': 'imp'}},"
        "  'imp': {'patch': true}}, 'tables': {'t': {'entries': 'imp'}},"
        " 'appearances': {'p': {'of': 'imp', 'looks': {'Horns': {}}}}}";
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        assert_one_error(try_with(broken[i], user), "b.json:1:");
        ck_assert_int_eq(try_with(broken[i], X("'parent': 'nobody'")), KIN_ERR_DATA);
        assert_contains(kin_error(world), "nobody");
    }
}
END_TEST

START_TEST(text_that_is_not_utf8_is_an_error) {
    static const mistake mistakes[] = {
        {X("'Name': {'text': 'r\xe4t'}"), "2:26: error: wanted text, found invalid UTF-8"},
        {PROTOS("'\xc0\xaf': {}"), "2:2: error: "},
        {X("'Name': {'text': '\\ud800'}"), "surrogate"},
        {"// \xff\n{}", "1:4: error: "}};
    assert_each_is_one_error(mistakes, COUNT_OF(mistakes));
}
END_TEST

START_TEST(control_characters_never_reach_a_message) {
    assert_errors(PROTOS("'a\\u001b[2J': {'parent': 'b\\nc\\u202e\x7f'}"),
                  "b.json:2:26: error: a\\u001b[2J: unknown parent 'b\\nc\\u202e\\u007f'\n");
    kin_source source = {"a\tb\x1b.json", "1", 1};
    assert_one_error(kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1}),
                     "a\\tb\\u001b.json:1:1: ");
}
END_TEST

START_TEST(a_unit_that_is_refused_brings_no_errors_where_it_is_used) {
    assert_one_error(try_with("{'components': {'Mass': {'fields': {'grams': {'type': 'i32',"
                              " 'units': {'g': null, 'kg': 1000}}}}},"
                              " 'prototypes': {'x': {'Mass': {'grams': '5 g'}}}}"),
                     "g: wanted a number");
}
END_TEST

SUITE("strict", open_default_world, close_world,
      a_unit_that_is_refused_brings_no_errors_where_it_is_used,
      one_run_reports_every_fault_in_order_of_place, a_pack_with_errors_changes_nothing,
      a_duplicate_key_is_an_error_at_any_depth, a_close_name_is_suggested_and_else_a_few_are_listed,
      a_habit_from_another_format_is_told_what_to_write,
      a_stray_bracket_is_one_error_and_is_found_by_the_indentation,
      a_fault_in_a_prototype_brings_no_others, a_fault_in_a_component_brings_no_others,
      what_a_broken_file_defines_is_not_called_unknown, text_that_is_not_utf8_is_an_error,
      control_characters_never_reach_a_message)
