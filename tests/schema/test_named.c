/* Named types, and patches of types and components. */
#include "type/typed.h"

#define BASE                  \
    "{'types': {" NAMED_TYPES \
    "}, 'components': {'T': {'fields': {'d': 'Damage', 'e': 'Effect', 'n': 'Node'}}}}"

static kin_status try_mods(const char *first, const char *second) {
    open_default_world();
    return try_packs((const char *[]){BASE, first, second}, second ? 3 : 2);
}

#define refuses(mod, part) assert_one_error(try_mods(mod, NULL), part)

START_TEST(a_named_type_stands_wherever_a_name_does_and_takes_options) {
    assert_messages(
        try_mods(
            "{'components': {'U': {'fields': {'a': 'Hot', 'b': {'type': 'Hot', 'default': 'cold'},"
            "'c': {'type': 'Small', 'max': 20, 'default': 15}, 'd': 'Later'}}},"
            "'prototypes': {'a': {'U': {}}},"
            "'types': {'Hot': {'type': 'Damage', 'default': 'fire'}, 'Small': {'type': 'u8', "
            "'max': 9}}}",
            "{'types': {'Later': 'Hot'}}"),
        "", "");
    save_and_load();
    assert_value("a", "U", "{'a':'fire','b':'cold','c':15,'d':'fire'}");
}
END_TEST

START_TEST(a_new_built_in_name_loses_to_the_games_own) {
    assert_messages(
        try_mods("{'types': {'dice': " RECORD(
                     "'count': 'u8'") "},"
                                      "'components': {'U': {'fields': {'a': 'dice', 'b': "
                                      "'$dice'}}}, 'prototypes': {'a': {'U': {}}}}",
                 NULL),
        "", "");
    save_and_load();
    assert_value("a", "U", "{'a':{'count':0},'b':'0'}");
    refuses("{'types': {'text': 'u8'}}", "the name is that of a built-in type");
}
END_TEST

START_TEST(a_wrong_name_gets_one_message) {
    refuses("{'components': {'U': {'fields': {'a':\n'Damag'}}}, 'prototypes': {'a': {'U': {'a': "
            "'fire'}}}}",
            "b.json:2:1: error: U.a: unknown type 'Damag'; did you mean 'Damage'?");
    refuses("{'types': {'Damage': 'u8'}}", "a.json:1:12");
    refuses("{'types': {'A': 'u9', 'B': {'type': 'A', 'max': 3}, 'C': " MAP_BY("'A'", "'B'") "}}",
            "unknown type 'u9'");
    refuses("{'types': {'A': {'type': 'Damage', 'values': ['x']}}}",
            "'values' does not suit the type Damage");
    refuses("{'types': {'A': {'type': 'Damage', 'default': 'fier'}}}", "did you mean 'fire'?");
}
END_TEST

START_TEST(a_type_cannot_contain_itself_directly) {
    static const char *const types[] = {
        "'A': 'A'",
        "'A': 'B', 'B': 'A'",
        "'A': " RECORD("'a': 'A'"),
        "'A': " RECORD("'b': 'B'") ", 'B': " RECORD("'a': 'A'"),
        "'A': {'type': 'array', 'of': 'A', 'size': 1}",
        "'A': {'type': 'variant', 'cases': {'end': {}, 'more': {'a': 'A'}}}",
        "'A': " SET("'A'")};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        char pack[512];
        (void)snprintf(pack, sizeof pack,
                       "{'types': {%s}, 'components': {'U': {'fields': {'a': 'A'}}}}", types[i]);
        refuses(pack, "contains itself directly");
    }
    refuses("{'types': {'A': " RECORD("'a': {'type': 'optional', 'of': 'A', 'default': {}}") "}}",
            "has no end");
}
END_TEST

START_TEST(types_nest_twelve_deep_counted_until_one_recurs) {
    for (int depth = KIN_MAX_TYPE_DEPTH; depth <= KIN_MAX_TYPE_DEPTH + 1; depth++) {
        buffer pack = new_text();
        buffer_add_string(&pack, "{'types': {");
        for (int i = 0; i < depth; i++)
            buffer_printf(&pack, "'L%d': " LIST("'L%d'") ",", i, (i + 1) % depth);
        buffer_add_string(&pack, "}}");
        if (depth == KIN_MAX_TYPE_DEPTH)
            assert_ok(try_mods(pack.bytes, NULL));
        else
            refuses(pack.bytes, "nested too deeply; the limit is 12");
        buffer_free(&pack);
    }
}
END_TEST

START_TEST(a_named_type_counts_once_toward_the_fields_of_a_component) {
    buffer pack = new_text();
    buffer_add_string(&pack, "{'types': {'Wide': {'type': 'record', 'fields': {");
    for (int i = 0; i < 600; i++) buffer_printf(&pack, "'f%d': 'u8',", i);
    buffer_add_string(
        &pack, "}}}, 'components': {'U': {'fields': {'a': 'Wide', 'b': 'Wide', 'c': 'Wide'}}},"
               "'prototypes': {'a': {'U': {'c': {'f599': 7}}}}}");
    assert_ok(try_mods(pack.bytes, NULL));
    buffer_free(&pack);
    kin_entity entity = spawn("a");
    assert_ok(set_entity(entity, "U.c.f598", "3"));
    save_and_load();
    assert_field(entity, "U.c.f598", "3");
    assert_field(entity, "U.c.f599", "7");
}
END_TEST

#define ADDITIONS                                                                              \
    "'types': {'Damage': {'patch': true, 'values': ['acid', 'fire']},"                         \
    "  'Effect': {'patch': true, 'cases': {'glow': {'for': 'u8'}, 'blink': {'far': 'bool'}}}," \
    "  'Node': {'patch': true, 'fields': {'tag': {'type': 'text', 'default': 'x'}}},"          \
    "  'Gone': {'patch': 'if_present', 'values': ['a']}},"                                     \
    "'components': {'T': {'patch': true, 'fields': {'all': " SET("'Damage'") "}}}"

START_TEST(a_patch_adds_in_pack_order_and_may_be_repeated) {
    assert_messages(
        try_mods("{" ADDITIONS
                 ", 'prototypes': {'a': {'T': {'e': 'blink', 'all': ['rust', 'acid', 'cut']}}}}",
                 "{'types': {'Damage': {'patch': true, 'values': ['rust', 'acid']}}}"),
        "", "");
    save_and_load();
    assert_value("a", "T",
                 "{'d':'cut','e':{'does':'blink','range':5,'safe':false,'far':false},"
                 "'n':{'n':0,'next':null,'tag':'x'},'all':['cut','acid','rust']}");
    assert_messages(
        try_mods("{" ADDITIONS "}", "{" ADDITIONS ", 'prototypes': {'a': {'T': {'e': 'glow'}}}}"),
        "", "");
    assert_value("a", "T.e", "{'does':'glow','for':0}");
}
END_TEST

START_TEST(a_patch_only_adds) {
    refuses("{'types': {'Damag': {'patch': true, 'values': ['a']}}}", "did you mean 'Damage'?");
    refuses("{'types': {'Damage': {'patch': true, 'valeus': ['a']}}}", "did you mean 'values'?");
    refuses("{'types': {'Mass': {'patch': true, 'units': {}}}}",
            "a patch adds to an enum, a variant or a record");
    refuses("{'components': {'T': {'patch': true, 'fields': {\n'd': 'text'}}}}", "b.json:2:");
    refuses("{'components': {'T': {'patch': true, 'policy': 'copy'}}}", "has no key 'policy'");
    refuses("{'types': {'Node': {'patch': true, 'fields': {'n': {'type': 'u8', 'default': 1}}}}}",
            "as first declared");
    refuses("{'types': {'Node': {'patch': true, 'fields': {'self': 'Node'}}}}",
            "contains itself directly");
    refuses("{'types': {'Effect': {'patch': true, 'cases': {'heal': {'does': 'u8'}}}}}",
            "cannot be called 'does'");
    refuses("{'components': {'Name': {'patch': true, 'fields': {'title': 'text'}}}}",
            "cannot add 'title'");
}
END_TEST

SUITE("named", NULL, close_world, a_named_type_stands_wherever_a_name_does_and_takes_options,
      a_new_built_in_name_loses_to_the_games_own, a_wrong_name_gets_one_message,
      a_type_cannot_contain_itself_directly, types_nest_twelve_deep_counted_until_one_recurs,
      a_named_type_counts_once_toward_the_fields_of_a_component,
      a_patch_adds_in_pack_order_and_may_be_repeated, a_patch_only_adds)
