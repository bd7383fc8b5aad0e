/* A small file whose values would expand to gigabytes is refused, in little memory. */
#include "type/typed.h"

enum { MOST_FOR_A_PACK = 400 << 20 };

typedef void bomb(buffer *pack);

static void repeat(buffer *text, const char *piece, int count) {
    while (count-- > 0) buffer_add_string(text, piece);
}

static void nested_defaults(buffer *pack) {
    buffer_add_string(pack, "{'types': {'L0': {'type': 'array', 'of': 'u64', 'size': 64},");
    for (int i = 1; i <= 5; i++) {
        buffer_printf(pack, "'L%d': {'type': 'list', 'of': " RECORD("'x': 'L%d'") ", 'default': [",
                      i, i - 1);
        repeat(pack, "{},", 60);
        buffer_add_string(pack, "{}]},");
    }
    buffer_add_string(pack, "}}");
}

static void appends_down_a_chain(buffer *pack) {
    buffer_add_string(
        pack, "{'components': {'T': {'fields': {'v': " LIST(RECORD(
                  "'x': {'type': 'array', 'of': 'u64', 'size': 8000}")) "}}},"
                                                                        "'prototypes': {'p0': "
                                                                        "{'T': {'v': [");
    repeat(pack, "{},", 200);
    buffer_add_string(pack, "]}},");
    for (int i = 1; i < 200; i++)
        buffer_printf(pack, "'p%d': {'parent': 'p%d', 'T': {'v': {'append': [{}]}}},", i, i - 1);
    buffer_add_string(pack, "}}");
}

static void huge_components(buffer *pack) {
    buffer_add_string(pack, "{'components': {");
    for (int i = 0; i < 100; i++)
        buffer_printf(pack,
                      "'C%d': {'fields': {'v': {'type': 'array', 'of': 'u64', 'size': 8192}}},", i);
    buffer_add_string(pack, "}, 'prototypes': {'m': {");
    for (int i = 0; i < 100; i++) buffer_printf(pack, "'C%d': {},", i);
    buffer_add_string(pack, "}, 'n': {},");
    for (int i = 0; i < 1000; i++) buffer_printf(pack, "'p%d': {'mixins': ['m', 'n']},", i);
    buffer_add_string(pack, "}}");
}

static void records_that_multiply(buffer *pack) {
    buffer_add_string(pack, "{'types': {'R0': 'u8',");
    for (int i = 1; i <= 8; i++) {
        buffer_printf(pack, "'R%d': {'type': 'record', 'fields': {", i);
        for (int name = 0; name < 4; name++) buffer_printf(pack, "'%0100d': 'R%d',", name, i - 1);
        buffer_add_string(pack, "}},");
    }
    buffer_add_string(pack, "}, 'components': {");
    for (int i = 0; i < 100; i++) buffer_printf(pack, "'C%d': {'fields': {'v': 'R8'}},", i);
    buffer_add_string(pack, "}}");
}

static void keys_with_huge_defaults(buffer *pack) {
    buffer_add_string(
        pack,
        "{'components': {'T': {'fields': {'v': {'type': 'map', 'of': {'type': 'list', "
        "'of': " RECORD("'x': {'type': 'array', 'of': 'u64', 'size': 8000}") ", 'default': [");
    repeat(pack, "{},", 100);
    buffer_add_string(pack, "]}}}}}, 'prototypes': {'a': {'T': {'v': {");
    for (int i = 0; i < 1000; i++) buffer_printf(pack, "'%d': {'append': []},", i);
    buffer_add_string(pack, "}}}}}");
}

static void begin_variants(buffer *pack) {
    buffer_add_string(pack, "{'types': {'V': {'type': 'variant', 'cases': {");
    for (int i = 0; i < 30; i++) buffer_printf(pack, "'c%d': {'v': " OPTIONAL("'V'") "},", i);
    buffer_add_string(pack, "}}}, 'components': {'T': {'fields': {'v': 'V'}}}, 'prototypes': {");
}

static void variants_within_variants(buffer *pack) {
    begin_variants(pack);
    buffer_printf(pack, "'a': {'T': %s}}}", nested(12, "{'v':", "{}", "}"));
}

static void many_edits_of_variants(buffer *pack) {
    begin_variants(pack);
    for (int i = 0; i < 1000; i++)
        buffer_printf(pack, "'p%d': {'T': %s},", i,
                      nested(4, "{'//': 0, '$a': 0, '$b': 0, '$c': 0, '$d': 0, 'v':", "{}", "}"));
    buffer_add_string(pack, "}}");
}

static void resets_through_variants(buffer *pack) {
    begin_variants(pack);
    buffer_add_string(pack, "'a': {'reset': ['T.v.v.v.v.v.v.v.v']}}}");
}

static void assert_refuses(bomb *write, const char *part) {
    buffer pack = new_text();
    write(&pack);
    open_default_world();
    memory.peak_bytes = 0;
    ck_assert_int_ne(try_pack(pack.bytes), KIN_OK);
    assert_one_message(kin_error(world), part);
    ck_assert_uint_lt(memory.peak_bytes, MOST_FOR_A_PACK);
    buffer_free(&pack);
}

START_TEST(defaults_that_multiply_are_refused) {
    assert_refuses(nested_defaults, "expand past the limit");
    assert_refuses(keys_with_huge_defaults, "expand past the limit");
}
END_TEST

START_TEST(prototypes_that_multiply_a_large_value_are_refused) {
    assert_refuses(appends_down_a_chain, "expand past the limit");
    assert_refuses(huge_components, "expand past the limit");
}
END_TEST

START_TEST(named_records_that_multiply_are_refused) {
    assert_refuses(records_that_multiply, "expand past the limit");
}
END_TEST

START_TEST(edits_that_countless_cases_could_take_are_refused) {
    assert_refuses(variants_within_variants, "too many cases");
    assert_refuses(resets_through_variants, "too many cases");
    assert_refuses(many_edits_of_variants, "expand past the limit");
}
END_TEST

START_TEST(a_save_is_held_to_a_limit_too) {
    buffer pack = new_text();
    nested_defaults(&pack);
    pack.bytes[pack.size - 1] = '\0';
    open_default_world();
    ck_assert_int_ne(try_edited("\"types\":{}", unquoted(pack.bytes + 1)), KIN_OK);
    assert_contains(kin_error(world), "expand past the limit");
    buffer_free(&pack);
}
END_TEST

SUITE("expansion", NULL, close_world, defaults_that_multiply_are_refused,
      prototypes_that_multiply_a_large_value_are_refused, named_records_that_multiply_are_refused,
      edits_that_countless_cases_could_take_are_refused, a_save_is_held_to_a_limit_too)
