/* Faulty pools of looks: each fault gets one error, whatever the seed. */
#include "rogue/apothecary.h"

#define POOL(body) PACK(POTIONS, "\n'potions': {" body "}")
#define WITH_LOOK(look) POOL("'of': 'potion', 'looks': [" LOOKS "\n" look "]")
#define GENERATE(body) POOL("'of': 'potion', 'generate': {" body "}")

START_TEST(too_few_distinct_looks_gives_both_counts) {
    assert_refused(POOL("'of': 'potion', 'looks': [" LOOK("red") LOOK("blue") LOOK("red") "]"),
                   "a.json:2:1: error: potions: too few looks: wanted 3, one for each spawnable "
                   "descendant of potion, found 2 distinct");
    assert_refused(POOL("'of': 'potion'"), "found 0");
}
END_TEST

START_TEST(a_pool_needs_an_ancestor) {
    assert_refused(POOL("'looks': []"), "needs an \"of\"");
    assert_refused(POOL("'of': 'potoin'"), "did you mean \"potion\"");
    assert_refused(POOL("'of': 'potion', 'loosk': []"), "did you mean \"looks\"");
    assert_refused(POOL("'of': 'rock', 'reveals': 'Glpyh'"), "did you mean \"Glyph\"");
    stock(POOL("'of': 'rock'"));
}
END_TEST

START_TEST(a_prototype_is_in_one_pool_at_most) {
    assert_refused(PACK(POTIONS, POTION_POOL(LOOKS) "'drinks': {'of': 'potion'}"), "only one pool");
    assert_refused(
        PACK(POTIONS "'inferno': {'parent': 'fire'}",
             POTION_POOL(LOOKS) "'fires': {'of': 'fire', 'looks': {}}"),
        "fires: a prototype can be in only one pool of looks, but inferno is in \"potions\"");
}
END_TEST

START_TEST(a_look_edits_only_inherited_components) {
    assert_refused(WITH_LOOK("{'Charges': {}}"),
                   "a.json:3:2: error: potions: a look can edit only");
    assert_refused(WITH_LOOK("{'Worn': {}}"), "Worn is \"instance\"");
    assert_refused(WITH_LOOK("{'Glpyh': {}}"), "did you mean \"Glyph\"");
    assert_refused(WITH_LOOK("'murky'"), "wanted an object");
}
END_TEST

START_TEST(a_look_must_suit_every_member_under_any_seed) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        open_world(seed);
        assert_refused(WITH_LOOK("{'Health': {'hp': 201}}"), "Health.hp");
        assert_refused(PACK(POTIONS "'zest': {'parent': 'potion', 'Health': {'hp': 200}}",
                            POTION_POOL(LOOKS "{'Health': {'hp': {'add': 1}}}")),
                       "zest");
        assert_refused(PACK(POTIONS
                            "'zombie': {'parent': 'potion', 'kind': 'Creature', 'Health': {}}",
                            POTION_POOL(LOOKS "{'Health': null}")),
                       "zombie is a Creature");
    }
}
END_TEST

START_TEST(an_edit_of_dice_or_a_list_is_judged_on_the_member_that_it_suits_least) {
#define BREWS(looks)                                                                               \
    "{'components': {'Brew': {'fields': {'heal': 'dice', 'tags': {'type': 'list', 'of': 'u8'}}}}," \
    " 'prototypes': {'vial': {'abstract': true},"                                                  \
    "  'a': {'parent': 'vial', 'Brew': {'heal': '9d9', 'tags': [1]}},"                             \
    "  'b': {'parent': 'vial', 'Brew': {'heal': 'd2+900000000', 'tags': [2, 3]}},"                 \
    "  'c': {'parent': 'vial', 'Brew': {'heal': 'd2-900000000', 'tags': [1, 2, 3]}}}," looks "}"
#define BREW_LOOK(edit)                                                                  \
    BREWS("'appearances': {'vials': {'of': 'vial', 'looks': [{'Name': {'text': 'red'}}," \
          " {'Name': {'text': 'tan'}}, {'Name': {'text': 'odd'}}, {'Brew': " edit "}]}}")
    assert_refused(BREW_LOOK("{'heal': {'add': 200000000}}"), "b: Brew.heal");
    assert_refused(BREW_LOOK("{'heal': {'add': -200000000}}"), "c: Brew.heal");
    assert_refused(BREWS("'tables': {'any': {'entries': ['a', 'b', 'c']}, 'strong': {'entries':"
                         " {'table': 'any', 'Brew': {'heal': {'add': 200000000}}}}}"),
                   "strong: b: Brew.heal");
    stock(BREW_LOOK("{'heal': {'add': 100000000}, 'tags': {'remove': 1, 'append': 4}}"));
}
END_TEST

START_TEST(a_recipe_is_checked) {
    assert_refused(GENERATE("'syllables': 'A'"), "needs a \"text\"");
    assert_refused(GENERATE("'text': '{}', 'syllables': []"), "needs some \"syllables\"");
    assert_refused(GENERATE("'text': 'scroll', 'syllables': 'A'"), "{} where the label goes");
    assert_refused(GENERATE("'text': '{}', 'plural': 'x', 'syllables': 'A'"), "plural");
    assert_refused(GENERATE("'text': '{}', 'syllables': 'A', 'words': 0"), "words");
    assert_refused(GENERATE("'text': '{}', 'syllables': 'A', 'words': 9"), "words");
    assert_refused(GENERATE("'text': '{}', 'syllables': ['A B']"), "no spaces");
    assert_refused(GENERATE("'text': '{}', 'syllables': ['']"), "1 to 64 bytes");
}
END_TEST

START_TEST(a_patch_only_adds_looks) {
    const char *packs[] = {APOTHECARY,
                           "{'appearances': {'potions': {'patch': true, 'of': 'rock'}}}"};
    ck_assert_int_eq(try_packs(packs, 2), KIN_ERR_DATA);
    assert_contains(kin_error(world),
                    "potions: a patch can add looks to a pool, but cannot change");
}
END_TEST

START_TEST(a_cycle_of_parents_brings_no_error_of_looks) {
    assert_refused(PACK("'a': {'parent': 'b'}, 'b': {'parent': 'a'}",
                        "'loop': {'of': 'a', 'looks': [" LOOKS "]}"),
                   "a -> b");
}
END_TEST

SUITE("pool errors", open_default_world, close_world, too_few_distinct_looks_gives_both_counts,
      a_pool_needs_an_ancestor, a_prototype_is_in_one_pool_at_most,
      a_look_edits_only_inherited_components, a_look_must_suit_every_member_under_any_seed,
      an_edit_of_dice_or_a_list_is_judged_on_the_member_that_it_suits_least, a_recipe_is_checked,
      a_patch_only_adds_looks, a_cycle_of_parents_brings_no_error_of_looks)
