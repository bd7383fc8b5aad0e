/* Packs at the limits, and in shapes that a careless reader would never finish. */
#include "pack/packs.h"

typedef struct shape {
    const char *before, *item, *after; /* in `item`, # is its number, < the last and > the next */
} shape;

/* Loads the bestiary, and a file with items numbered from 1 to `count`. */
static kin_status try_shape(shape shape, size_t count) {
    buffer text = new_text();
    buffer_add_string(&text, shape.before);
    for (size_t i = 1; i <= count; i++)
        for (const char *at = shape.item; *at;) {
            size_t plain = strcspn(at, "#<>");
            if (plain)
                buffer_add(&text, at, plain);
            else
                buffer_printf(&text, "%zu", i - (*at == '<') + (*at == '>'));
            at += plain ? plain : 1;
        }
    ck_assert(buffer_add_string(&text, shape.after));
    kin_status status = try_with(text.bytes);
    buffer_free(&text);
    return status;
}

static void assert_limit(shape shape, size_t most, const char *refusal) {
    assert_ok(try_shape(shape, most));
    open_default_world();
    assert_one_error(try_shape(shape, most + 1), refusal);
}

#define OPEN "{'prototypes': {"
#define ONE_MORE "'Life': {'hp': {'add': 1}}"
#define FIELD(type) "{'components': {'C': {'fields': {'v': " type

START_TEST(a_chain_may_be_ten_thousand_deep_in_either_order) {
    assert_ok(
        try_shape((shape){OPEN "'p0': {},", "'p#': {'parent': 'p<', " ONE_MORE "},", "}}"}, 10000));
    assert_value("p10000", "Life.hp", "10000");
    open_default_world();
    assert_ok(
        try_shape((shape){OPEN, "'p#': {'parent': 'p>', " ONE_MORE "},", "'p10001': {}}}"}, 10000));
    assert_value("p1", "Life.hp", "10000");
}
END_TEST

START_TEST(mixins_may_nest_ten_thousand_deep) {
    shape nest = {OPEN "'m0': {'abstract': true, 'Tags': {'all': {'remove': 'small'}}},",
                  "'m#': {'abstract': true, 'mixins': 'm<', " ONE_MORE "},",
                  "'x': {'parent': 'bat', 'mixins': 'm10000'}}}"};
    assert_messages(try_shape(nest, 10000), "", "");
    assert_value("x", "Life.hp", "10005");
}
END_TEST

START_TEST(mixins_that_share_mixins_apply_once_each) {
    shape diamonds = {OPEN "'a0': {}, 'b0': {},",
                      "'a#': {'mixins': ['a<', 'b<'], " ONE_MORE
                      "}, 'b#': {'mixins': ['b<', 'a<'], " ONE_MORE "},",
                      "}}"};
    assert_ok(try_shape(diamonds, 200));
    assert_value("a200", "Life.hp", "399");
}
END_TEST

START_TEST(a_long_cycle_is_one_short_message) {
    assert_one_error(
        try_shape((shape){OPEN, "'p#': {'parent': 'p>'},", "'p10001': {'parent': 'p1'}}}"}, 10000),
        "p16 -> 9985 more -> p1");
}
END_TEST

START_TEST(all_of_many_errors_on_one_line_are_reported_and_the_first_get_hints) {
    shape typos = {OPEN, "'p#': {'Life': {'mxa': 1}},", "'last': {'Life': {'max': 0}}}}"};
    ck_assert_int_eq(try_shape(typos, 99999), KIN_ERR_DATA);
    ck_assert_uint_eq(error_count(), 100000);
    ck_assert_uint_eq(occurrences(kin_error(world), "did you mean"), 100);
    assert_contains(kin_error(world), "b.json:1:3088905: error: last: ");
}
END_TEST

START_TEST(memory_grows_in_step_with_the_data) {
    shape items = {
        OPEN, "'p#': {'parent': 'bat', 'Name': {'text': 'n#'}, 'Tags': {'all': {'append': 't#'}}},",
        "}}"};
    assert_ok(try_shape(items, 2000));
    size_t peak = memory.peak_bytes;
    open_default_world();
    assert_ok(try_shape(items, 20000));
    ck_assert_uint_lt(memory.peak_bytes, 13 * peak);
}
END_TEST

START_TEST(the_schema_is_held_to_its_limits) {
    enum { IN_BESTIARY = 8, KINDS_IN_BESTIARY = 2 };
    assert_limit((shape){"{'components': {", "'C#': {},", "}}"}, KIN_MAX_COMPONENTS - IN_BESTIARY,
                 "too many components; the limit is 4096");
    assert_limit((shape){"{'kinds': {", "'K#': {},", "}}"}, KIN_MAX_COMPONENTS - KINDS_IN_BESTIARY,
                 "too many kinds");
    assert_limit((shape){"{'components': {'C': {'fields': {", "'f#': 'u8',", "}}}}"},
                 KIN_MAX_FIELDS, "too many fields");
    assert_limit((shape){FIELD("{'type': 'enum', 'values': ["), "'v#',", "]}}}}}"}, 65536,
                 "too many enum values");
}
END_TEST

START_TEST(what_lies_past_a_limit_brings_no_further_errors) {
    assert_one_error(try_shape((shape){"{'components': {", "'C#': {},",
                                       "}, 'prototypes': {'x': {'C5000': {}}}}"},
                               5000),
                     "too many components");
    assert_one_error(try_shape((shape){"{'components': {'C': {'fields': {", "'f#': 'u8',",
                                       "}}}, 'prototypes': {'x': {'C': {'f5000': 1}}}}"},
                               5000),
                     "too many fields");
}
END_TEST

START_TEST(values_are_held_to_their_limits) {
    assert_limit((shape){OPEN "'", "x", "': {}}}"}, KIN_MAX_ID,
                 "is 1025 bytes long; the limit is 1024");
    assert_limit((shape){OPEN "'x': {'Name': {'text': '", "x", "'}}}}"}, KIN_MAX_TEXT,
                 "1048577 bytes long");
    assert_limit((shape){OPEN "'x': {'Tags': {'all': [", "'',", "]}}}}"}, KIN_MAX_LIST,
                 "found 1048577");
}
END_TEST

START_TEST(a_size_is_checked_before_it_is_allocated) {
    assert_one_error(try_with(FIELD("{'type': 'array', 'of': 'u8', 'size': 4e9}}}}}")),
                     "from 1 to 65536");
    assert_one_error(try_with(FIELD("{'type': 'array', 'size': 65536, 'of': {'type': 'array', "
                                    "'of': 'u8', 'size': 65536}}}}}}")),
                     "the limit is 65536 bytes");
    shape blocks = {
        FIELD("{'type': 'list', 'of': {'type': 'record', 'fields': {'a': {'type': 'array', 'of': "
              "'u8', 'size': 65536}}}}}}},") "'prototypes': {'x': {'C': {'v': [",
        "{},", "]}}}}"};
    assert_one_error(try_shape(blocks, 1025), "wanted at most 1024 elements, found 1025");
    ck_assert_uint_lt(memory.peak_bytes, 1 << 20);
}
END_TEST

START_TEST(deep_nesting_is_refused_where_it_passes_the_limit) {
    assert_one_error(try_shape((shape){"{'//': ", "[", ""}, 200000),
                     "b.json:1:71: error: wanted nesting at most 64 levels deep");
}
END_TEST

SUITE("scale", open_default_world, close_world, a_chain_may_be_ten_thousand_deep_in_either_order,
      mixins_may_nest_ten_thousand_deep, mixins_that_share_mixins_apply_once_each,
      a_long_cycle_is_one_short_message,
      all_of_many_errors_on_one_line_are_reported_and_the_first_get_hints,
      memory_grows_in_step_with_the_data, the_schema_is_held_to_its_limits,
      what_lies_past_a_limit_brings_no_further_errors, values_are_held_to_their_limits,
      a_size_is_checked_before_it_is_allocated, deep_nesting_is_refused_where_it_passes_the_limit)
