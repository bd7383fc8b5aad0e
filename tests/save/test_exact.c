/* Every value returns from a save exactly, or kin_save() refuses it. This runs in the
 * environment's locale, and test_locales.sh runs it in one with a decimal comma. */
#include "save/played.h"

#include <float.h>
#include <locale.h>
#include <math.h>

static void setup(void) {
    bool entered = setlocale(LC_ALL, "") != NULL;
    ck_assert_msg(entered || !getenv("LOCPATH"), "the locale does not load");
    play_sample();
}

static Lore *lore(void) {
    return kin_mut(world, labelled("pet"), Lore);
}

static Attack *attack(void) {
    return kin_mut(world, labelled("pet"), Attack);
}

START_TEST(the_locale_changes_no_byte_of_a_save_and_is_left_alone) {
    char point = *localeconv()->decimal_point;
    ck_assert(point != '.' || !getenv("LOCPATH"));
    save_and_load();
    char *text = saved_text();
    ck_assert_int_eq(*localeconv()->decimal_point, point);

    setlocale(LC_ALL, "C");
    end_sample();
    play_sample();
    assert_saves_as(text);
    free(text);
}
END_TEST

static void assert_reals_return(double wide, float narrow) {
    lore()->age = wide;
    attack()->resist[1] = narrow;
    save_and_load();
    if (isnan(wide))
        ck_assert(isnan(lore()->age));
    else
        ck_assert_mem_eq(&lore()->age, &wide, sizeof wide);
    if (isnan(narrow))
        ck_assert(isnan(attack()->resist[1]));
    else
        ck_assert_mem_eq(&attack()->resist[1], &narrow, sizeof narrow);
}

START_TEST(every_real_returns_bit_for_bit) {
    static const double wide[] = {0,    NAN,  INFINITY, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
                                  1e23, 1e15, 0x1p53,   0x1p63,  0x1p64,  0.1 + 0.2};
    static const float narrow[COUNT_OF(wide)] = {
        0,    NAN,     INFINITY, FLT_MAX, FLT_MIN, FLT_TRUE_MIN,
        0.1F, 0x1p24F, 0x1p53F,  0x1p63F, 0x1p64F, 7.038531e-26F /* misread by way of a double */};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        assert_reals_return(wide[i], narrow[i]);
        assert_reals_return(-wide[i], -narrow[i]);
    }
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } random = {1};
    for (int i = 0; i < 300; i++) {
        random.bits = random.bits * 6364136223846793005U + 1442695040888963407U;
        assert_reals_return(random.wide, random.narrow);
    }
}
END_TEST

START_TEST(the_ends_of_every_integer_type_return) {
    static const char *const ends[][2] = {
        {"i8", "[-128,127]"},
        {"u8", "[0,255]"},
        {"i16", "[-32768,32767]"},
        {"u16", "[0,65535]"},
        {"i32", "[-2147483648,2147483647]"},
        {"u32", "[0,4294967295]"},
        {"i64", "[\"-9223372036854775808\",\"-9007199254740993\",\"9223372036854775807\"]"},
        {"u64", "[9007199254740991,\"9007199254740993\",\"18446744073709551615\"]"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char json[128];
        snprintf(json, sizeof json,
                 "{\"components\": {\"N\": {\"fields\": {\"n\": {\"type\": \"list\", "
                 "\"of\": \"%s\"}}}}}",
                 ends[i][0]);
        kin_world_free(world);
        world = kin_world_new(&(kin_world_desc){.seed = UINT64_MAX - i});
        assert_ok(kin_load_pack(world, scratch_write("pack.json", json)));
        kin_entity entity = kin_create(world);
        assert_ok(kin_set_field(world, entity, "N.n", ends[i][1]));
        save_and_load();
        kin_get_field(world, entity, "N.n", json, sizeof json);
        ck_assert_str_eq(json, ends[i][1]);
        ck_assert_uint_eq(kin_seed(world), UINT64_MAX - i);
    }
}
END_TEST

/* Uses the text wherever a game can choose one. */
static void assert_text_returns(const char *text) {
    kin_entity pet = labelled("pet");
    kin_text tag = kin_text_of(world, text);
    attack()->tags = kin_list_of(world, kin_text, &tag, 1);
    assert_ok(kin_rename(world, pet, text));
    assert_ok(kin_proto_rename(world, proto_of("bag"), text));
    assert_ok(kin_call(world, proto_of("bane"), text));
    bool labels = kin_set_label(world, text, pet) == KIN_OK;
    lore()->about = kin_proto_new(world, text, KIN_NO_PROTO);
    bool is_id = lore()->about.bits;
    kin_random(world, text, 0, 1);

    save_and_load();
    assert_same_text(kin_string(world, *kin_list_items(world, attack()->tags, kin_text)), text);
    assert_same_text(kin_name(world, pet), text);
    assert_same_text(kin_proto_name(world, proto_of("bag")), text);
    assert_same_text(kin_called(world, proto_of("bane")), text);
    assert_same_text(kin_proto_id(world, lore()->about), is_id ? text : "");
    ck_assert(!labels || kin_same(labelled(text), pet));
}

START_TEST(any_text_returns_even_if_it_looks_like_something_else) {
    static const char *const texts[] = {" ",
                                        "null",
                                        "NaN",
                                        "@3",
                                        "$x",
                                        "// x",
                                        "/* x */",
                                        "\\u0041",
                                        "BAT",
                                        " bat ",
                                        "\"\\/",
                                        "1,5",
                                        "\r\n\t",
                                        "\1\37\177",
                                        "\xc2\x85",
                                        "\xe2\x80\xa8",
                                        "🐉",
                                        "checksum",
                                        "\xef\xbb\xbf",
                                        "\xef\xbf\xbf",
                                        "\xf4\x8f\xbf\xbf",
                                        "\"checksum\":\"0\"}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_text_returns(texts[i]);

    static char longest[KIN_MAX_TEXT + 1];
    assert_text_returns(memset(longest, '\1', KIN_MAX_ID));
    assert_text_returns(memset(longest, '\1', KIN_MAX_TEXT));
}
END_TEST

START_TEST(any_json_returns_on_an_entity_and_on_a_prototype) {
    static const char *const values[] = {
        "{\"add\":1}",
        "{\"append\":[1]}",
        "{\"$a\":1,\"//\":{}}",
        "[]",
        "\"NaN\"",
        "\"\"",
        "1.50e+400",
        "123456789012345678901234567890",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[0]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        lore()->notes = kin_text_of(world, values[i]);
        assert_ok(kin_proto_set(world, proto_of("bag"), Lore, *lore()));
        save_and_load();
        ck_assert_str_eq(kin_string(world, lore()->notes), values[i]);
        ck_assert_str_eq(kin_string(world, kin_proto_get(world, proto_of("bag"), Lore)->notes),
                         values[i]);
    }
}
END_TEST

START_TEST(a_dead_or_forged_reference_and_a_value_past_its_bounds_return) {
    static const uint64_t handles[] = {1, 1 << 24, 3 << 24 | 7, (uint64_t)11 << 24, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        kin_mut(world, labelled("boss"), Brain)->target.bits = handles[i];
        kin_mut(world, labelled("boss"), Health)->max = INT32_MIN;
        save_and_load();
        kin_entity target = kin_get(world, labelled("boss"), Brain)->target;
        ck_assert(target.bits == handles[i] && !kin_alive(world, target));
        ck_assert_int_eq(kin_get(world, labelled("boss"), Health)->max, INT32_MIN);
    }
}
END_TEST

/* Then loads the good save again. */
static void assert_not_saved(const char *field) {
    const char *path = scratch_path("game.json"), *good = scratch_read("game.json", NULL);
    ck_assert_msg(kin_save(world, path) == KIN_ERR_VALUE, "a bad %s is saved", field);
    assert_contains(kin_error(world), "@10");
    assert_contains(kin_error(world), field);
    assert_same_text(scratch_read("game.json", NULL), good);
    ck_assert_uint_eq(scratch_count(), 1);
    assert_ok(kin_load(world, path));
}

START_TEST(what_a_load_would_refuse_is_not_saved_and_its_field_is_named) {
    assert_ok(kin_save(world, scratch_path("game.json")));
    kin_mut(world, labelled("pet"), Brain)->mood = Mood_hunting + 1;
    assert_not_saved("Brain.mood");
    memset(&lore()->read, 2, 1);
    assert_not_saved("Lore.read");
    lore()->about.bits = 999;
    assert_not_saved("Lore.about");
    kin_mut(world, labelled("pet"), Name)->plural.bits = 99999;
    assert_not_saved("Name.plural");
    attack()->tags.bits = 99999;
    assert_not_saved("Attack.tags");
    attack()->tags = kin_list_of(world, uint8_t, &(uint8_t){1}, 1);
    assert_not_saved("Attack.tags");
    attack()->tags = kin_list_of(world, kin_text, &(kin_text){99999}, 1);
    assert_not_saved("Attack.tags[0]");

    static const char *const not_json[] = {
        "{",
        " ",
        "1 2",
        "{\"a\":1,\"a\":2}",
        "\"\\u0000\"",
        "\"\\ud800\"",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[0]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"};
    for (size_t i = 0; i < COUNT_OF(not_json); i++) {
        lore()->notes = kin_text_of(world, not_json[i]);
        assert_not_saved("Lore.notes");
    }
}
END_TEST

SUITE("exact", setup, end_sample, the_locale_changes_no_byte_of_a_save_and_is_left_alone,
      every_real_returns_bit_for_bit, the_ends_of_every_integer_type_return,
      any_text_returns_even_if_it_looks_like_something_else,
      any_json_returns_on_an_entity_and_on_a_prototype,
      a_dead_or_forged_reference_and_a_value_past_its_bounds_return,
      what_a_load_would_refuse_is_not_saved_and_its_field_is_named)
