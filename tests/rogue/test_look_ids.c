/* Fixed looks, and looks with ids. */
#include "rogue/stocked.h"

#define POOL(red, rest)                                                            \
    "{" COMPONENTS "'prototypes': {'p': {'abstract': true}, 'c': {'parent': 'p'}," \
    "  'a': {'parent': 'p', 'Name': {'text': 'true'}}, 'b': {'parent': 'p'}},"     \
    " 'appearances': {'all': {'of': 'p', 'looks': [{'Name': {'text': 'blue'}},"    \
    "  {" red "'Name': {'text': 'red'}, 'Glyph': {'color': 'red'}}], " rest "}}}"
#define GREY "'fixed': {'c': {'id': 'grey', 'Name': {'text': 'grey'}}}"

static const char *const french[] = {
    POOL("'id': 'red',", GREY),
    "{'appearances': {'all': {'patch': true, 'looks': [{'id': 'red', 'Name': {'text': 'a rouge'}},"
    " {'id': 'grey', 'Name': {'text': 'gris'}}]}}}"};

static const char *name_of(const char *id) {
    return kin_proto_name(world, proto(id));
}

START_TEST(a_translation_reaches_saves_and_leaves_the_deal_alone) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        open_world(seed);
        stock(POOL("", GREY));
        const char *red = strcmp(name_of("a"), "red") == 0 ? "a" : "b";
        for (int fresh = 0; fresh <= 1; fresh++) {
            if (fresh) open_world(seed);
            assert_ok(try_packs(french, 2));
            save_and_load();
            ck_assert_str_eq(name_of(red), "a rouge");
            ck_assert_str_eq(name_of("c"), "gris");
            ck_assert_str_eq(field(spawn(red), "Glyph.color"), "\"red\"");
        }
        stock(french[0]);
        ck_assert_str_eq(name_of(red), "red");
    }
}
END_TEST

START_TEST(the_truth_is_readable_beneath_a_look) {
    stock(french[0]);
    char json[16];
    ck_assert_str_eq(kin_proto_true_name(world, proto("a")), "true");
    ck_assert_uint_eq(kin_proto_get_true_field(world, proto("a"), "Name.text", json, sizeof json),
                      6);
    ck_assert(kin_unknown(world, proto("a")));
}
END_TEST

START_TEST(faulty_fixed_looks_do_not_load) {
    assert_refused(POOL("", "'fixed': {'c': {}, 'p': {}}"), "spawnable descendant");
    assert_refused(POOL("", "'fixed': {'c': {}, 'c': {}}"), "duplicate");
    assert_refused(POOL("", "'fixed': ['c']"), "maps prototypes to looks");
}
END_TEST

SUITE("look ids", open_default_world, close_world,
      a_translation_reaches_saves_and_leaves_the_deal_alone, the_truth_is_readable_beneath_a_look,
      faulty_fixed_looks_do_not_load)
