/* Upgrades to and from maps, sets, optionals, variants and dice. */
#include "type/typed.h"

#define ENUM(values) "{'type': 'enum', 'values': [" values "]}"
#define VARIANT(cases) "{'type': 'variant', 'cases': {" cases "}}"
#define PLAIN "'a': {'T': {}}, 'b': {'T': {}}"

/* What becomes of a value that play has given an entity, or else the error. The same edit of a
 * prototype must come to the same. */
static const char *upgraded(const char *from, const char *edit, const char *to) {
    stock_typed(from, PLAIN);
    kin_entity entity = spawn("a");
    assert_ok(set_entity(entity, "T.v", edit));
    assert_ok(set_proto("b", "T.v", edit));
    buffer before = saved();
    kin_status status = try_typed(to, PLAIN);
    char wanted[4096];
    (void)snprintf(wanted, sizeof wanted, "%s",
                   status == KIN_OK ? value_of("b", "T.v") : requoted(kin_error(world)));
    if (status != KIN_OK) assert_saves_as(&before);
    buffer_free(&before);
    if (status != KIN_OK) return requoted(wanted);
    assert_ok(kin_collect(world));
    save_and_load();
    assert_field(entity, "T.v", wanted);
    return value_of("b", "T.v");
}

#define becomes(from, edit, to, wanted) assert_same_text(upgraded(from, edit, to), wanted)
#define refuses(from, edit, to, part) assert_contains(upgraded(from, edit, to), part)

START_TEST(a_list_becomes_a_set_and_back) {
    becomes(LIST("'text'"), "['b', 'a', 'b']", SET("'text'"), "['a','b']");
    becomes(LIST("'text'"), "{'append': ['cold', 'cut']}", SET("'Damage'"), "['cut','cold']");
    becomes(SET("'Damage'"), "['cold', 'cut']", SET("'text'"), "['cold','cut']");
    becomes(SET("'u8'"), "{'append': [2, 1]}", LIST("'i64'"), "[1,2]");
    becomes("'text'", "a", SET("'text'"), "['a']");
    refuses(LIST("'text'"), "['acid']", SET("'Damage'"), "'acid' is not one of the new values");
}
END_TEST

START_TEST(a_value_becomes_an_optional_and_back) {
    becomes("'u8'", "3", OPTIONAL("'i32'"), "3");
    becomes("'u8'", "{'add': 3}", OPTIONAL("'u8'"), "3");
    becomes("'proto'", "orc", OPTIONAL("'proto'"), "'orc'");
    becomes(RECORD("'x': 'u8'"), "{'x': 1}", OPTIONAL(RECORD("'x': 'u8', 'y': 'u8'")),
            "{'x':1,'y':0}");
    becomes(MAP("'u8'"), "{'a': 1}", OPTIONAL(MAP("'u8'")), "{'a':1}");
    becomes(OPTIONAL("'u8'"), "3", "'i32'", "3");
    becomes(OPTIONAL("'u8'"), "3", LIST("'u8'"), "[3]");
    becomes(OPTIONAL(LIST("'u8'")), "[3]", SET("'u8'"), "[3]");
    becomes(OPTIONAL(MAP("'u8'")), "{'a': 1}", MAP("'u8'"), "{'a':1}");
    becomes(OPTIONAL(RECORD("'x': 'u8'")), "{'x': 1}", RECORD("'x': 'u8'"), "{'x':1}");
    becomes("{'type': 'optional', 'of': 'proto', 'default': 'orc'}", "null", "'proto'", "null");
    refuses("{'type': 'optional', 'of': 'u8', 'default': 1}", "null", "'u8'",
            "the new type needs a value");
}
END_TEST

START_TEST(text_becomes_dice_or_an_id_and_back) {
    becomes("'text'", "d6+1", "'dice'", "'1d6+1'");
    becomes("'dice'", "2d6", "'text'", "'2d6'");
    becomes("'i32'", "{'add': -4}", "'dice'", "'-4'");
    becomes("'dice'", "7", "'u8'", "7");
    becomes("'text'", "loot", "'table'", "'loot'");
    becomes("'level'", "cave", "'text'", "'cave'");
    refuses("'text'", "lots", "'dice'", "cannot convert 'lots' from text to dice");
    refuses("'dice'", "2d6", "'u8'", "cannot convert '2d6' from dice to u8");
}
END_TEST

START_TEST(a_map_converts_its_keys_and_its_values) {
    becomes(MAP("'u8'"), "{'cold': 1, 'cut': 2}", MAP_BY("'Damage'", "'f32'"),
            "{'cut':2,'cold':1}");
    becomes(MAP_BY("'u8'", "'u8'"), "{'7': {'add': 1}}", MAP_BY("'i64'", "'u8'"), "{'7':1}");
    refuses(MAP_BY("'i32'", "'u8'"), "{'-1': 1}", MAP_BY("'u8'", "'u8'"), "cannot convert -1");
    refuses(MAP("'u8'"), "{'a': 1}", LIST("'u8'"), "cannot convert");
}
END_TEST

START_TEST(a_variant_matches_its_cases_by_name) {
    becomes(VARIANT("'a': {}, 'b': {'n': 'u8'}"), "{'type': 'b', 'n': 1}",
            VARIANT("'b': {'m': 'bool', 'n': 'i64'}"), "{'type':'b','m':false,'n':1}");
    becomes(VARIANT("'a': {'n': 'u8'}, 'b': {'n': 'u8'}"), "{'n': {'add': 1}}",
            VARIANT("'a': {'n': 'i8'}"), "{'type':'a','n':1}");
    becomes(ENUM("'sleep', 'blink'"), "blink", "'Effect'",
            "{'does':'blink','range':5,'safe':false}");
    refuses(VARIANT("'a': {}, 'b': {}"), "b", VARIANT("'a': {}"),
            "'b' is not one of the new cases");
}
END_TEST

START_TEST(a_kept_component_keeps_the_named_types_that_it_needs) {
    static const char *const later[] = {
        "{'prototypes': {'a': {}}}",
        "{'types': {'Effect': 'u8', 'Damage': " ENUM("'other'") "}, 'prototypes': {'a': {}}}",
        "{'types': {" NAMED_TYPES "}, 'prototypes': {'a': {}}}"};
    static const char value[] =
        "{'cold':{'does':'either','of':[{'does':'burn','amount':2,'as':'cut'}]}}";
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        stock_typed(MAP_BY("'Damage'", "'Effect'"), PLAIN);
        kin_entity entity = spawn("a");
        assert_ok(set_entity(entity, "T.v", value));
        for (int again = 0; again < 2; again++) {
            stock(later[i]);
            assert_ok(kin_collect(world));
            save_and_load();
            assert_field(entity, "T.v", value);
        }
        assert_ok(try_typed(MAP_BY("'Damage'", "'Effect'"), PLAIN));
        assert_field(entity, "T.v", value);
    }
}
END_TEST

SUITE("new types", NULL, close_world, a_list_becomes_a_set_and_back,
      a_value_becomes_an_optional_and_back, text_becomes_dice_or_an_id_and_back,
      a_map_converts_its_keys_and_its_values, a_variant_matches_its_cases_by_name,
      a_kept_component_keeps_the_named_types_that_it_needs)
