/* Every field type, from C and by name. */
#include "store/cave.h"

#include <float.h>
#include <math.h>

static void assert_survives_a_save(Numbers wanted, const char *json) {
    kin_entity entity = kin_create(world);
    assert_ok(kin_set(world, entity, Numbers, wanted));
    assert_ok(kin_proto_set(world, proto("coin"), Numbers, wanted));
    save_and_load();
    kin_entity heir = spawn("coin"), named = kin_create(world);
    assert_ok(kin_set_field(world, named, "Numbers", json));
    ck_assert_str_eq(field(entity, "Numbers"), json);
    ck_assert_str_eq(field(heir, "Numbers"), json);
    ck_assert(kin_equal(world, entity, named));
    ck_assert(GET(entity, Numbers)->i64 == wanted.i64 && GET(entity, Numbers)->u64 == wanted.u64);
}

START_TEST(numbers_return_exactly_at_the_ends_of_their_types) {
    assert_survives_a_save(
        (Numbers){true, INT8_MAX, INT16_MAX, INT32_MAX, INT64_MAX, UINT8_MAX, UINT16_MAX,
                  UINT32_MAX, UINT64_MAX, FLT_MAX, DBL_MAX},
        "{\"flag\":true,\"i8\":127,\"i16\":32767,\"i32\":2147483647,"
        "\"i64\":\"9223372036854775807\",\"u8\":255,\"u16\":65535,\"u32\":4294967295,"
        "\"u64\":\"18446744073709551615\",\"f32\":3.4028235e+38,\"f64\":1.7976931348623157e+308}");
    assert_survives_a_save(
        (Numbers){false, INT8_MIN, INT16_MIN, INT32_MIN, INT64_MIN, 0, 0, 0, 0, FLT_TRUE_MIN,
                  DBL_TRUE_MIN},
        "{\"flag\":false,\"i8\":-128,\"i16\":-32768,\"i32\":-2147483648,"
        "\"i64\":\"-9223372036854775808\",\"u8\":0,\"u16\":0,\"u32\":0,\"u64\":0,"
        "\"f32\":1e-45,\"f64\":5e-324}");
}
END_TEST

START_TEST(special_floats_return_exactly) {
    kin_entity a = kin_create(world), b = kin_create(world);
    assert_ok(kin_set(world, a, Numbers, {.f32 = -0.0F, .f64 = NAN}));
    assert_ok(kin_set(world, b, Numbers, {.f32 = INFINITY, .f64 = -INFINITY}));
    assert_ok(kin_proto_set(world, proto("coin"), Numbers, {.f32 = 0.1F, .f64 = -0.0}));
    save_and_load();
    ck_assert(signbit(GET(a, Numbers)->f32) && signbit(PROTO_GET("coin", Numbers)->f64));
    ck_assert_str_eq(field(a, "Numbers.f64"), "\"NaN\"");
    ck_assert_str_eq(field(b, "Numbers.f32"), "\"Infinity\"");
    ck_assert_str_eq(field(b, "Numbers.f64"), "\"-Infinity\"");
    ck_assert_str_eq(field(spawn("coin"), "Numbers.f32"), "0.1");
}
END_TEST

START_TEST(text_enums_references_records_arrays_lists_and_json_survive_a_save) {
    kin_entity foe = spawn("bat"), sage = spawn("goblin");
    const Dice rolls[] = {{1, 300}, {2, 6}};
    kin_text tags[] = {text_of("fire"), text_of("")};
    assert_ok(kin_set(world, sage, Brain, {Mood_fleeing, foe}));
    assert_ok(kin_set(world, sage, Attack,
                      {{3, 8}, kin_list_of(world, kin_text, tags, 2), proto("coin")}));
    assert_ok(kin_set(world, sage, Lore,
                      {.note = text_of("\"é\"\n\\"),
                       .extra = text_of(" {\"a\": [1.50, null],\n \"$b\": \" \"}"),
                       .rolls = kin_list_of(world, Dice, rolls, 2),
                       .words = {text_of(""), text_of("🦇")},
                       .foes = kin_list_of(world, kin_entity, &foe, 1),
                       .moods = {Mood_hunting}}));
    for (int loads = 0; loads < 2; loads++) {
        ck_assert_str_eq(field(sage, "Brain"), "{\"mood\":\"fleeing\",\"target\":\"@1\"}");
        ck_assert_str_eq(field(sage, "Attack"), "{\"dice\":{\"count\":3,\"sides\":8},"
                                                "\"tags\":[\"fire\",\"\"],\"ammo\":\"coin\"}");
        ck_assert_str_eq(
            field(sage, "Lore"),
            "{\"note\":\"\\\"é\\\"\\n\\\\\",\"extra\":{\"a\":[1.50,null],\"$b\":\" \"},"
            "\"rolls\":[{\"count\":1,\"sides\":300},{\"count\":2,\"sides\":6}],"
            "\"words\":[\"\",\"🦇\"],\"foes\":[\"@1\"],\"moods\":[\"hunting\",\"asleep\"]}");
        assert_entity(GET(sage, Brain)->target, foe);
        assert_ok(kin_collect(world));
        save_and_load();
    }
}
END_TEST

START_TEST(a_prototype_can_refer_to_an_entity_alive_or_dead) {
    kin_entity hero = spawn("goblin");
    assert_ok(kin_proto_set(world, proto("bat"), Brain, {.target = hero}));
    assert_ok(kin_proto_set_field(world, proto("coin"), "Lore.foes", "[\"@1\"]"));
    save_and_load();
    stock(CAVE);
    assert_entity(GET(spawn("bat"), Brain)->target, hero);
    assert_ok(kin_destroy(world, hero));
    save_and_load();
    kin_entity heir = spawn("bat");
    ck_assert(kin_slot(heir) == kin_slot(hero) && !kin_alive(world, GET(heir, Brain)->target));
}
END_TEST

static void assert_is_unsound(Lore lore, const char *path) {
    kin_entity sage = kin_create(world);
    assert_fails(kin_set(world, sage, Lore, lore), KIN_ERR_VALUE, path);
    assert_fails(kin_proto_set(world, proto("coin"), Lore, lore), KIN_ERR_VALUE, path);
    assert_ok(kin_set(world, sage, Lore, {.note = {0}}));
    *MUT(sage, Lore) = lore;

    buffer save = new_text();
    assert_fails(kin_save_to(world, buffer_write, &save), KIN_ERR_VALUE, path);
    buffer_free(&save);
    field(sage, "Lore");
    ck_assert(kin_equal(world, sage, kin_clone(world, sage)));
    assert_ok(kin_collect(world));
    KIN_EACH (world, e, Lore) assert_ok(kin_destroy(world, e));
}

START_TEST(set_and_save_refuse_an_unsound_value_and_name_its_field) {
    assert_is_unsound((Lore){.note = {999999}}, "Lore.note");
    assert_is_unsound((Lore){.words = {{0}, {999999}}}, "Lore.words[1]");
    assert_is_unsound((Lore){.extra = text_of("{unquoted}")}, "Lore.extra");
    assert_is_unsound((Lore){.rolls = {text_of("no list").bits}}, "Lore.rolls");
    assert_is_unsound((Lore){.foes = kin_list_of(world, char, "abc", 3)}, "Lore.foes");
    assert_is_unsound((Lore){.moods = {(Mood)3}}, "Lore.moods[0]");
}
END_TEST

START_TEST(get_field_cuts_like_snprintf) {
    kin_entity goblin = spawn("goblin");
    char json[12] = "###########";
    ck_assert_uint_eq(kin_get_field(world, goblin, "Name.text", NULL, 0), 8);
    ck_assert_uint_eq(kin_get_field(world, goblin, "Name.text", json, 0), 8);
    ck_assert_int_eq(json[0], '#');
    for (size_t size = 1; size <= 9; size++) {
        ck_assert_uint_eq(kin_get_field(world, goblin, "Name.text", json, size), 8);
        ck_assert(strlen(json) == size - 1 && json[size] == '#');
        ck_assert_int_eq(strncmp(json, "\"goblin\"", size - 1), 0);
    }
}
END_TEST

START_TEST(get_field_gives_nothing_for_what_is_not_there) {
    static const char *const paths[] = {
        NULL,          "",           ".",      "Helth",       "Health.", ".hp",
        "Health.hp.x", "Health..hp", "Flying", "Attack.dice", "\xff"};
    kin_entity goblin = spawn("goblin");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char json[8] = "x";
        ck_assert(kin_get_field(world, goblin, paths[i], json, sizeof json) == 0 && !*json);
        ck_assert_uint_eq(kin_proto_get_field(world, proto("goblin"), paths[i], NULL, 0), 0);
    }
    ck_assert_str_eq(kin_error(world), "");
}
END_TEST

START_TEST(setting_a_field_adds_the_component_with_its_defaults) {
    kin_entity coin = spawn("coin");
    assert_ok(kin_set_field(world, coin, "Health.hp", "3"));
    assert_ok(kin_set_field(world, coin, "Attack.dice.sides", "6"));
    assert_ok(kin_set_field(world, coin, "Flying", "{}"));
    assert_ok(kin_proto_set_field(world, proto("item"), "Glyph.symbol", "$"));
    ck_assert(GET(coin, Health)->hp == 3 && GET(coin, Health)->max == 10);
    ck_assert(GET(coin, Attack)->dice.sides == 6 && kin_owns(world, coin, Flying));
    ck_assert_str_eq(field(coin, "Glyph"), "{\"symbol\":\"$\"}");
    assert_ok(kin_set_field(world, coin, "Glyph", "null"));
    ck_assert_str_eq(field(coin, "Glyph"), "");
}
END_TEST

START_TEST(a_field_is_edited_as_by_mut_and_a_whole_component_as_by_set) {
    stock(CAVE_WITH("'imp': {'Health': {'max': 7}},"));
    kin_entity by_field = spawn("imp"), by_whole = spawn("imp");
    assert_ok(kin_set_field(world, by_field, "Health.hp", "4"));
    assert_ok(kin_set_field(world, by_whole, "Health", "{\"hp\": 4}"));
    stock(CAVE_WITH("'imp': {'Health': {'max': 20}},"));
    ck_assert_str_eq(field(by_field, "Health"), "{\"hp\":4,\"max\":20}");
    ck_assert_str_eq(field(by_whole, "Health"), "{\"hp\":4,\"max\":7}");
}
END_TEST

START_TEST(a_value_is_json_or_else_plain_text) {
    static const char *const edits[][3] = {
        {"Name.text", "123", "\"123\""},
        {"Name.text", "null", "\"null\""},
        {"Name.text", "\"quoted\"", "\"quoted\""},
        {"Name.text", "{a \"b\"", "\"{a \\\"b\\\"\""},
        {"Name.text", "{\"wrap\": \"a {}\"}", "\"{\\\"wrap\\\": \\\"a {}\\\"}\""},
        {"Name.text", "", "\"\""},
        {"Brain.mood", "fleeing", "\"fleeing\""},
        {"Brain.target", "@1", "\"@1\""},
        {"Brain.target", "null", "null"},
        {"Attack.ammo", "coin", "\"coin\""},
        {"Attack.tags", "sharp", "[\"sharp\"]"},
        {"Attack.tags", "{\"remove\": [\"sharp\"], \"append\": [\"a\", \"b\"]}", "[\"a\",\"b\"]"},
        {"Health.hp", "{\"scale\": -0.25, \"add\": 0}", "-3"},
        {"Health.hp", "{\"scale\": 0.1, \"add\": 0.7}", "0"},
        {"Lore.extra", "[1, {}]", "[1,{}]"},
        {"Numbers.u64", "18446744073709551615", "\"18446744073709551615\""}};
    kin_entity goblin = spawn("goblin");
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_ok(kin_set_field(world, goblin, edits[i][0], edits[i][1]));
        ck_assert_str_eq(field(goblin, edits[i][0]), edits[i][2]);
    }
}
END_TEST

START_TEST(a_refused_edit_by_name_says_why_and_changes_nothing) {
    static const struct {
        const char *path, *value, *error;
        kin_status status;
    } edits[] = {{"Helth.hp", "1", "did you mean \"Health\"", KIN_ERR_NOT_FOUND},
                 {"Health.mxa", "1", "did you mean \"max\"", KIN_ERR_NOT_FOUND},
                 {"Health.hp.x", "1", "no field \"x\"", KIN_ERR_NOT_FOUND},
                 {"", "1", "component", KIN_ERR_NOT_FOUND},
                 {NULL, "1", "NULL", KIN_ERR_VALUE},
                 {"Health.hp", NULL, "NULL", KIN_ERR_VALUE},
                 {"Name.text", "\xc3", "UTF-8", KIN_ERR_VALUE},
                 {"Health.hp", "many", "many", KIN_ERR_VALUE},
                 {"Health.hp", "1.5", "1.5", KIN_ERR_VALUE},
                 {"Health.hp", "{\"scale\": 1e9}", "Health.hp", KIN_ERR_VALUE},
                 {"Health", "{\"hp\": 1, \"max\": 0}", "at least 1", KIN_ERR_VALUE},
                 {"Health.max", "{\"add\": 990}", "at most 999", KIN_ERR_VALUE},
                 {"Health", "null", "requires Health", KIN_ERR_KIND},
                 {"Brain.mood", "huntin", "hunting", KIN_ERR_VALUE},
                 {"Brain.target", "@99", "@99", KIN_ERR_VALUE},
                 {"Attack.ammo", "bat", "descendant of \"item\"", KIN_ERR_VALUE},
                 {"Lore.words", "[\"a\", \"b\", \"c\"]", "Lore.words", KIN_ERR_VALUE}};
    kin_entity goblin = spawn("goblin");
    buffer before = saved();
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_fails(kin_set_field(world, goblin, edits[i].path, edits[i].value), edits[i].status,
                     edits[i].error);
        assert_fails(kin_proto_set_field(world, proto("goblin"), edits[i].path, edits[i].value),
                     edits[i].status, edits[i].error);
        assert_saves_as(&before);
    }
    buffer_free(&before);
}
END_TEST

START_TEST(an_edit_that_is_taken_with_a_doubt_leaves_a_warning) {
    kin_entity goblin = spawn("goblin");
    assert_ok(kin_set_field(world, goblin, "health.HP", "4"));
    assert_contains(kin_warnings(world), "\"Health\"");
    assert_ok(kin_set_field(world, goblin, "Attack.tags", "{\"remove\": [\"blunt\"]}"));
    assert_contains(kin_warnings(world), "blunt");
    ck_assert(GET(goblin, Health)->hp == 4 && !*kin_error(world));
}
END_TEST

START_TEST(an_integer_by_name_allocates_nothing_and_follows_its_text_and_the_schema) {
    char path[] = "Odd.a";
    stock(CAVE_WITH("'imp': {},"));
    kin_entity imp = spawn("imp");
    for (int swapped = 0; swapped <= 1; swapped++) {
        const char *packs[] = {
            CAVE_WITH("'imp': {},"),
            swapped ? "{'components': {'Odd': {'fields': {'b': 'i16', 'a': 'u8'}}}}"
                    : "{'components': {'Odd': {'fields': {'a': 'u8', 'b': 'i16'}}}}"};
        assert_ok(try_packs(packs, 2));
        assert_ok(kin_set_field(world, imp, "Odd", "{\"a\": 0, \"b\": 0}"));
        counter_fail_at(&memory, 1);
        path[4] = 'a';
        assert_ok(kin_set_field(world, imp, path, "255"));
        path[4] = 'b';
        assert_ok(kin_set_field(world, imp, path, "-300"));
        ck_assert(!counter_disarm(&memory));
        assert_fails(kin_set_field(world, imp, "Odd.a", "256"), KIN_ERR_VALUE, "256");
        ck_assert_str_eq(field(imp, "Odd.a"), "255");
        ck_assert_str_eq(field(imp, "Odd.b"), "-300");
    }
}
END_TEST

SUITE("fields", open_cave, close_world, numbers_return_exactly_at_the_ends_of_their_types,
      special_floats_return_exactly,
      text_enums_references_records_arrays_lists_and_json_survive_a_save,
      a_prototype_can_refer_to_an_entity_alive_or_dead,
      set_and_save_refuse_an_unsound_value_and_name_its_field, get_field_cuts_like_snprintf,
      get_field_gives_nothing_for_what_is_not_there,
      setting_a_field_adds_the_component_with_its_defaults,
      a_field_is_edited_as_by_mut_and_a_whole_component_as_by_set,
      a_value_is_json_or_else_plain_text, a_refused_edit_by_name_says_why_and_changes_nothing,
      an_edit_that_is_taken_with_a_doubt_leaves_a_warning,
      an_integer_by_name_allocates_nothing_and_follows_its_text_and_the_schema)
