#include "rogue/apothecary.h"

static size_t colour_of(const char *id) {
    static const char *const names[] = {"red potion", "green potion", "blue potion",
                                        "black potion"};
    size_t colour = 0;
    while (colour < COUNT_OF(names) && strcmp(shown(id), names[colour]) != 0) colour++;
    return colour;
}

/* Three potions and four looks make 24 deals. A fair shuffle's chi-squared is below 49.7 at all but
 * one in a thousand sets of seeds. */
START_TEST(every_deal_is_equally_likely) {
    enum { EACH = 200 };
    int tally[5][5][5] = {0};
    for (uint64_t seed = 0; seed < 24 * EACH; seed++) {
        open_world(seed);
        stock(PACK(POTIONS, POTION_POOL(LOOKS)));
        tally[colour_of("healing")][colour_of("fire")][colour_of("sleep")]++;
    }
    int total = 0, squares = 0;
    for (int deal = 0; deal < 64; deal++) {
        int a = deal / 16, b = deal / 4 % 4, c = deal % 4, seen = tally[a][b][c];
        if (a == b || b == c || a == c) continue;
        total += seen;
        squares += (seen - EACH) * (seen - EACH);
    }
    ck_assert_int_eq(total, 24 * EACH);
    ck_assert_int_lt(squares / EACH, 49);
}
END_TEST

START_TEST(listed_looks_go_to_random_members_before_generated_ones) {
    static const char *const ids[] = {"healing", "fire", "sleep"};
    int red[3] = {0};
    for (uint64_t seed = 0; seed < 900; seed++) {
        open_world(seed);
        stock(
            PACK(POTIONS,
                 "'potions': {'of': 'potion', 'looks': [" LOOK(
                     "red") "],"
                            " 'generate': {'text': '{} potion', 'syllables': 'red', 'words': 1}}"));
        for (size_t i = 0; i < 3; i++) red[i] += colour_of(ids[i]) == 0;
    }
    ck_assert_int_eq(red[0] + red[1] + red[2], 900);
    for (size_t i = 0; i < 3; i++) ck_assert(red[i] > 250 && red[i] < 350);
}
END_TEST

#define HOARD                                                                                  \
    "'tables': {'loot': {'entries': [{'proto': 'rock', 'weight': 3, 'count': [1, 3]}, 'fire'," \
    "                                {'proto': 'maps', 'chance': 0.5}, {'table': 'drinks'}]}," \
    "           'drinks': {'entries': ['healing', {'proto': 'sleep', 'depth': [5, 9]}]}},"
#define CHEST "'chest': {'contains': {'table': 'loot', 'count': [3, 5]}},"

/* Players share seeds, so these may change only along with the save format. */
START_TEST(a_seed_gives_the_same_world_everywhere) {
    static const struct {
        uint64_t seed;
        const char *world;
    } catalogue[] = {
        {0, "023, scroll of ULEMOK ULEZARULE, chest(maps healing rock rock rock rock maps)"},
        {1, "201, scroll of ZAR ULEZAR, chest(fire sleep rock fire)"},
        {42, "132, scroll of ZARZARULE MOKULEULE, chest(fire rock rock rock)"},
        {UINT64_MAX, "310, scroll of ZARULE MOKULEZAR, chest(maps fire rock rock rock)"}};
    for (size_t i = 0; i < COUNT_OF(catalogue); i++) {
        char found[1400];
        open_world(catalogue[i].seed);
        stock(PACK_WITH(POTIONS SCROLLS CHEST, POTION_POOL(LOOKS) SCROLL_POOL, HOARD));
        snprintf(found, sizeof found, "%zu%zu%zu, %s, %s", colour_of("healing"), colour_of("fire"),
                 colour_of("sleep"), shown("fear"), tree(spawn("chest")));
        ck_assert_str_eq(found, catalogue[i].world);
    }
}
END_TEST

#define CELLAR                                                             \
    "'levels': {'cellar': {'map': ['?.?', '.c?'], 'legend': {'.': 'rock'," \
    " '?': ['rock', {'table': 'loot', 'chance': 0.8}], 'c': ['rock', 'chest']}}},"

START_TEST(a_seed_gives_the_same_level_everywhere) {
    static const struct {
        uint64_t seed;
        int32_t depth;
        const char *level;
    } catalogue[] = {
        {0, 1,
         "00 maps, 20 rock, 20 rock, 11 chest(rock maps maps fire rock rock), 21 rock, 21 rock, "},
        {1, 6, "00 fire, 20 fire, 11 chest(rock rock rock rock rock rock), "},
        {UINT64_MAX, KIN_ANY_DEPTH,
         "00 maps, 20 fire, 11 chest(rock rock rock sleep healing), 21 rock, "}};
    for (size_t i = 0; i < COUNT_OF(catalogue); i++) {
        open_world(catalogue[i].seed);
        stock(PACK_WITH(POTIONS SCROLLS CHEST, "", HOARD CELLAR));
        kin_entity level = kin_level_from(world, "cellar", catalogue[i].depth);
        buffer found = new_text();
        KIN_EACH_WITHIN (world, e, level, 0, 0, 3, 2)
            buffer_printf(&found, "%d%d %s, ", kin_where(world, e).x, kin_where(world, e).y,
                          tree(e));
        ck_assert_str_eq(buffer_string(&found), catalogue[i].level);
        buffer_free(&found);
    }
}
END_TEST

START_TEST(the_order_of_files_changes_nothing) {
    static const char *const files[] = {
        "{" COMPONENTS "'prototypes': {" POTION("sleep") SCROLLS "}, 'appearances': {" SCROLL_POOL
                                                                 "}}",
        "{'components': {'Aura': {}}, 'prototypes': {" ROOTS POTION("fire") "}," HOARD "}",
        "{'prototypes': {" POTION("healing") CHEST
        "}, 'appearances': {" POTION_POOL(LOOKS) "},"
                                                 " 'tables': {'junk': {'entries': 'rock'}}}"};
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    buffer first = new_text();
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const char *packs[] = {files[orders[i][0]], files[orders[i][1]], files[orders[i][2]]};
        open_world(7);
        assert_ok(try_packs(packs, 3));
        spawn("chest");
        if (i == 0) first = saved();
        assert_saves_as(&first);
    }
    buffer_free(&first);
}
END_TEST

START_TEST(the_order_of_looks_keys_and_syllables_does_not_change_the_deal) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        open_world(seed);
        stock(APOTHECARY);
        kept_name fire = keep(shown("fire")), maps = keep(shown("maps"));
        const char *packs[] = {
            PACK(SCROLLS POTION("sleep") POTION("healing") POTION("fire"),
                 "'scrolls': {'of': 'scroll', 'generate': {'text': 'scroll of {}',"
                 " 'syllables': ['ULE', 'ZAR', 'MOK', 'ULE']}}," POTION_POOL(LOOK("black")
                                                                                 LOOK("red"))),
            "{'appearances': {'potions': {'patch': true, 'looks': [" LOOK("green")
                LOOK("red") " {'Glyph': {'color': 'blue'}, 'Name': {'plural': '', 'text': 'blue "
                            "potion'}}]}}}"};
        open_world(seed);
        assert_ok(try_packs(packs, 2));
        ck_assert_str_eq(shown("fire"), fire.text);
        ck_assert_str_eq(shown("maps"), maps.text);
    }
}
END_TEST

START_TEST(members_are_the_spawnable_descendants_at_any_depth) {
    stock(PACK(POTIONS SCROLLS "'strong': {'abstract': true, 'parent': 'fire'},"
                               "'inferno': {'parent': 'strong'},",
               POTION_POOL(LOOKS) SCROLL_POOL));
    ck_assert(!kin_unknown(world, proto("scroll")) && !kin_unknown(world, proto("strong")));
    ck_assert_str_eq(shown("strong"), "potion of fire");
    ck_assert(kin_unknown(world, proto("inferno")));
    ck_assert_str_ne(shown("inferno"), shown("fire"));
}
END_TEST

START_TEST(a_generated_label_fills_the_name_and_the_plural) {
    stock(APOTHECARY);
    const Name *name = kin_proto_get(world, proto("fear"), Name);
    char first[16], second[16], plural[64];
    ck_assert_int_eq(sscanf(shown("fear"), "scroll of %15s %15s", first, second), 2);
    snprintf(plural, sizeof plural, "%s %s x2", first, second);
    ck_assert_str_eq(kin_string(world, name->plural), plural);
}
END_TEST

/* "A" and "AA" make six distinct words, from "A" to "AAAAAA". */
START_TEST(generated_labels_are_distinct_down_to_the_last) {
    buffer pack = new_text();
    buffer_add_string(&pack, "{'appearances': {'runes': {'of': 'rune', 'generate':"
                             " {'text': '{}', 'words': 2, 'syllables': ['A', 'AA']}}},"
                             "'prototypes': {'rune': {}");
    for (int i = 0; i < 36; i++) buffer_printf(&pack, ",'r%d': {'parent': 'rune'}", i);
    size_t size = pack.size;
    buffer_add_string(&pack, "}}");
    stock(pack.bytes);
    KIN_EACH_PROTO (world, a)
        KIN_EACH_PROTO (world, b)
            if (a.bits != b.bits)
                ck_assert_str_ne(kin_proto_name(world, a), kin_proto_name(world, b));

    buffer_cut(&pack, size);
    buffer_add_string(&pack, ",'extra': {'parent': 'rune'}}}");
    assert_refused(pack.bytes, "wanted 37, one for each spawnable descendant of rune, found 36");
    buffer_free(&pack);
}
END_TEST

SUITE("deal", open_default_world, close_world, every_deal_is_equally_likely,
      listed_looks_go_to_random_members_before_generated_ones,
      a_seed_gives_the_same_world_everywhere, a_seed_gives_the_same_level_everywhere,
      the_order_of_files_changes_nothing,
      the_order_of_looks_keys_and_syllables_does_not_change_the_deal,
      members_are_the_spawnable_descendants_at_any_depth,
      a_generated_label_fills_the_name_and_the_plural,
      generated_labels_are_distinct_down_to_the_last)
