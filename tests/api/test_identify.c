#include "rogue/apothecary.h"

static void assert_gives_nothing_away(kin_entity potion) {
    char wanted[256];
    snprintf(wanted, sizeof wanted, "{\"text\":\"%s\",\"plural\":\"\",\"description\":\"\"}",
             look_of(id_of(potion)));
    ck_assert_str_eq(field(potion, "Name"), wanted);
    ck_assert_ptr_null(strstr(wanted, id_of(potion)));
    const Name *names[] = {kin_get(world, potion, Name),
                           kin_proto_get(world, kin_parent(world, potion), Name),
                           kin_mut(world, kin_clone(world, potion), Name)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Name name = names[i] ? *names[i] : (Name){0};
        ck_assert_str_eq(kin_string(world, name.text), look_of(id_of(potion)));
        ck_assert(!name.plural.bits && !name.description.bits);
    }
}

START_TEST(an_unknown_name_gives_nothing_away_before_or_after_a_save) {
    kin_entity potions[] = {spawn("healing"), spawn("fire"), spawn("sleep")};
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < COUNT_OF(potions); i++) assert_gives_nothing_away(potions[i]);
        if (round == 0) save_and_load();
        if (round == 1) stock(APOTHECARY);
    }
}
END_TEST

/* Reads the Name of every entity of an unknown prototype, and returns how many there are. */
static int assert_no_secret_shows(void) {
    int count = 0;
    KIN_EACH_AS (world, e, name, Name) {
        kin_proto parent = kin_parent(world, e);
        char json[256];
        if (!kin_unknown(world, parent)) continue;
        kin_proto_get_field(world, parent, "Name", json, sizeof json);
        ck_assert(!strstr(json, "secret") && !strstr(field(e, "Name"), "secret"));
        ck_assert_str_eq(kin_string(world, name->text), kin_look_name(world, parent));
        count++;
    }
    return count;
}

#define SECRET "'Name': {'text': 'secret', 'plural': 'secrets', 'description': 'A secret.'}"
#define SECRETS                                                                               \
    "'base': {'parent': 'potion', 'abstract': true, " SECRET "}, 'heir': {'parent': 'base'}," \
    "'mixin': {" SECRET "}, 'mixed': {'parent': 'scroll', 'mixins': ['mixin']},"              \
    "'box': {'contains': {'proto': 'heir', 'Name': {'description': 'Dusty.'}}},"

START_TEST(nor_does_one_that_is_inherited_generated_edited_or_forgotten) {
    static const char pack[] = PACK(SECRETS, POTION_POOL(LOOKS) SCROLL_POOL);
    open_world(3);
    stock(pack);
    spawn("box");
    kin_entity scroll = spawn("mixed");
    ck_assert(kin_spawn(world, kin_proto_new(world, "made", proto("heir"))).bits);
    assert_ok(kin_set_parent(world, spawn("mixin"), proto("heir")));
    assert_ok(kin_proto_set_field(world, proto("heir"), "Name.plural", "more secrets"));
    assert_ok(kin_proto_rename(world, proto("base"), "new secret"));
    assert_ok(kin_identify(world, proto("mixed")));
    ck_assert_str_eq(kin_name(world, scroll), "secret");
    assert_ok(kin_forget(world, proto("mixed")));
    for (int round = 0; round < 3; round++) {
        ck_assert_int_eq(assert_no_secret_shows(), 4);
        if (round == 0) save_and_load();
        if (round == 1) stock(pack);
    }
}
END_TEST

START_TEST(identifying_renames_all_but_the_custom_named_and_keeps_the_colour) {
    kin_entity old = spawn("healing"), named = spawn("healing");
    kept_name glyph = keep(field(old, "Glyph")), look = keep(shown("healing"));
    assert_ok(kin_rename(world, named, "last hope"));
    assert_ok(kin_identify(world, proto("healing")));
    for (int loads = 0; loads < 2; loads++) {
        ck_assert_str_eq(kin_name(world, old), "potion of healing");
        ck_assert_str_eq(field(spawn("healing"), "Name.plural"), "\"potions of healing\"");
        ck_assert_str_eq(kin_name(world, named), "last hope");
        ck_assert_str_eq(field(old, "Glyph"), glyph.text);
        ck_assert_str_eq(look_of("healing"), look.text);
        ck_assert(!kin_unknown(world, proto("healing")) && kin_unknown(world, proto("fire")));
        save_and_load();
    }
}
END_TEST

START_TEST(a_pool_says_what_identifying_lifts) {
    open_world(3);
    stock(PACK(POTIONS, "'potions': {'of': 'potion', 'reveals': 'Glyph', 'looks': [" LOOKS "]}"));
    save_and_load();
    assert_ok(kin_identify(world, proto("fire")));
    ck_assert_str_eq(field(spawn("fire"), "Glyph.color"), "\"\"");
    ck_assert_str_eq(shown("fire"), look_of("fire"));
}
END_TEST

START_TEST(discoveries_keep_their_order_and_can_be_forgotten) {
    static const char *const order[] = {"sleep", "fear", "rock", "sleep", "fire"};
    for (size_t i = 0; i < COUNT_OF(order); i++) assert_ok(kin_identify(world, proto(order[i])));
    save_and_load();
    ck_assert_str_eq(discoveries(), "sleep fear fire ");
    assert_ok(kin_forget(world, proto("fear")));
    assert_ok(kin_forget(world, proto("rock")));
    ck_assert_str_eq(discoveries(), "sleep fire ");
    ck_assert(kin_unknown(world, proto("fear")));
    ck_assert_str_eq(shown("fear"), look_of("fear"));
    assert_ok(kin_proto_rename(world, proto("fear"), "scary scroll"));
    ck_assert_str_eq(shown("fear"), "scary scroll");
    ck_assert_str_eq(discoveries(), "sleep fire fear ");
}
END_TEST

START_TEST(a_nickname_lasts_until_the_prototype_is_identified) {
    assert_ok(kin_call(world, proto("fire"), "hot?"));
    assert_ok(kin_call(world, proto("sleep"), "dull"));
    assert_ok(kin_call(world, proto("healing"), "good"));
    assert_ok(kin_collect(world));
    save_and_load();
    ck_assert_str_eq(kin_called(world, proto("fire")), "hot?");
    ck_assert_str_eq(shown("fire"), look_of("fire"));
    assert_ok(kin_identify(world, proto("fire")));
    assert_ok(kin_call(world, proto("sleep"), ""));
    assert_ok(kin_forget(world, proto("healing")));
    KIN_EACH_PROTO (world, p) ck_assert_str_eq(kin_called(world, p), "");
}
END_TEST

START_TEST(only_an_unknown_prototype_can_be_called) {
    assert_ok(kin_identify(world, proto("fire")));
    ck_assert_int_eq(kin_call(world, proto("fire"), "hot"), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_call(world, proto("rock"), "hard"), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_call(world, proto("sleep"), NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_call(world, proto("sleep"), "\xff"), KIN_ERR_VALUE);
}
END_TEST

START_TEST(a_bad_handle_is_absent) {
    const kin_proto handles[] = {{0}, {4000}, {UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        ck_assert_int_eq(kin_identify(world, handles[i]), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_forget(world, handles[i]), KIN_ERR_DEAD);
        ck_assert_int_eq(kin_call(world, handles[i], "x"), KIN_ERR_DEAD);
        ck_assert(!kin_unknown(world, handles[i]));
        ck_assert_str_eq(kin_called(world, handles[i]), "");
        ck_assert_str_eq(kin_look_name(world, handles[i]), "");
    }
    ck_assert(!kin_discovery(world, SIZE_MAX).bits);
}
END_TEST

START_TEST(a_prototype_made_in_play_shares_the_look_of_its_ancestor) {
    ck_assert(kin_proto_new(world, "weak_fire", proto("fire")).bits);
    stock(APOTHECARY);
    save_and_load();
    ck_assert_str_eq(shown("weak_fire"), look_of("fire"));
    assert_ok(kin_call(world, proto("weak_fire"), "warm"));
    ck_assert_str_eq(kin_called(world, proto("fire")), "warm");
    assert_ok(kin_identify(world, proto("weak_fire")));
    ck_assert_str_eq(discoveries(), "fire ");
    ck_assert_str_eq(shown("weak_fire"), "potion of fire");
}
END_TEST

START_TEST(the_looks_of_an_edited_save_are_checked_in_full) {
    static const char *const edits[][3] = {
        {"\"discovery\":2", "\"discovery\":1", "the same \"discovery\""},
        {"\"discovery\":2", "\"discovery\":0", "discovery"},
        {"\"discovery\":2", "\"discovery\":2,\"called\":\"x\"", "cannot have a nickname"},
        {"\"prototype\":\"fire\",\"pool\"", "\"prototype\":\"fear\",\"pool\"", "a look already"},
        {"\"prototype\":\"fire\",\"pool\"", "\"prototype\":\"ice\",\"pool\"", "ice"},
        {"\"pool\":\"potions\",", "", "needs a \"pool\""},
        {"\"pool\":\"potions\"", "\"pool\":\"\"", "pool"},
        {"\"look\":{", "\"look\":{\"Charges\":{},", "copy"},
        {"\"look\":{", "\"look\":{\"Health\":{\"hp\":201},", "Health.hp"}};
    assert_ok(kin_identify(world, proto("sleep")));
    assert_ok(kin_identify(world, proto("fire")));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        ck_assert_int_eq(try_edited(edits[i][0], edits[i][1]), KIN_ERR_DAMAGED);
        assert_contains(kin_error(world), edits[i][2]);
    }
    assert_ok(try_edited("\"discovery\":1", "\"discovery\":7"));
    ck_assert_str_eq(discoveries(), "fire sleep ");
}
END_TEST

SUITE("identify", open_apothecary, close_world,
      an_unknown_name_gives_nothing_away_before_or_after_a_save,
      nor_does_one_that_is_inherited_generated_edited_or_forgotten,
      identifying_renames_all_but_the_custom_named_and_keeps_the_colour,
      a_pool_says_what_identifying_lifts, discoveries_keep_their_order_and_can_be_forgotten,
      a_nickname_lasts_until_the_prototype_is_identified, only_an_unknown_prototype_can_be_called,
      a_bad_handle_is_absent, a_prototype_made_in_play_shares_the_look_of_its_ancestor,
      the_looks_of_an_edited_save_are_checked_in_full)
