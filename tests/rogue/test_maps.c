#include "rogue/stocked.h"

static const char pack[] =
    "{'prototypes': {'wall': {'abstract': true}, 'floor': {}, 'water': {}, 'gold': {},"
    "  'rat': {}, 'troll': {'contains': 'gold'}},"
    "'tables': {'foes': {'entries': [{'proto': 'rat', 'depth': 1}, {'proto': 'troll', 'depth': "
    "2}]}},"
    "'levels': {"
    " 'cave': {'map': ['████', '█$f█', '█Ff🐀'], 'legend': {"
    "   '// rock': 'a comment', '$comment': 'another', '█': 'wall', '$': ['floor', 'gold', 'gold'],"
    "   'f': ['floor', {'table': 'foes', 'label': 'last'}], 'F': 'floor', '🐀': ['water', 'rat']}},"
    " 'nest': {'map': ['r~'], 'legend': {'~': 'water', 'r': ['floor', {'proto': 'rat', 'count': "
    "900}]}},"
    " 'pond': {'map': [' ~', '~r'], 'legend': {' ': null, '~': 'water', 'r': [null, 'rat']}}}}";

static void setup(void) {
    open_world(1);
    stock(pack);
}

/* The initial of each cell's terrain and, in capitals, of what stands there. */
static const char *sketch(kin_entity level) {
    static char text[128];
    char *end = text;
    kin_size size = kin_level_size(world, level);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const char *id = kin_proto_id(world, kin_terrain(world, level, x, y));
            *end++ = (char)(!*id ? '-' : strcmp(id, "water") == 0 ? '~' : *id);
            KIN_EACH_AT (world, e, level, x, y) *end++ = (char)(*id_of(e) - 'a' + 'A');
        }
        *end++ = '/';
    }
    *end = '\0';
    return text;
}

START_TEST(a_level_has_a_cell_for_each_character_before_and_after_a_save) {
    for (int loads = 0; loads < 2; loads++) {
        ck_assert_str_eq(sketch(kin_level_from(world, "cave", 1)), "wwww/wfGGfRw/wffR~R/");
        ck_assert_str_eq(sketch(kin_level_from(world, "pond", 1)), "-~/~-R/");
        save_and_load();
    }
}
END_TEST

START_TEST(a_map_rolls_at_its_depth_and_labels_the_last_cell) {
    kin_entity level = kin_level_from(world, "cave", 2), last = kin_labelled(world, "last");
    ck_assert_str_eq(sketch(level), "wwww/wfGGfTw/wffT~R/");
    ck_assert_str_eq(tree(last), "troll(gold)");
    ck_assert_int_eq(kin_where(world, last).y, 2);
    assert_ok(kin_destroy(world, level));
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

START_TEST(a_map_that_spawns_a_crowd_has_its_terrain_too) {
    kin_entity level = kin_level_from(world, "nest", 1);
    ck_assert_uint_eq(kin_count(world), 901);
    ck_assert_str_eq(kin_proto_id(world, kin_terrain(world, level, 1, 0)), "water");
}
END_TEST

START_TEST(a_vault_leaves_alone_the_cells_with_no_terrain) {
    kin_entity level = kin_level_new(world, 3, 3, proto("floor"));
    assert_ok(kin_stamp(world, "pond", KIN_ANY_DEPTH, level, 1, 1));
    ck_assert_str_eq(sketch(level), "fff/ff~/f~fR/");
}
END_TEST

START_TEST(a_vault_that_does_not_fit_changes_nothing) {
    static const int corners[][2] = {{2, 0}, {0, 2}, {-1, 0}, {0, -1}, {INT32_MAX, INT32_MAX}};
    kin_entity level = kin_level_new(world, 3, 3, proto("floor")), rat = spawn("rat");
    buffer before = saved();
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        ck_assert_int_eq(kin_stamp(world, "pond", 1, level, corners[i][0], corners[i][1]),
                         KIN_ERR_VALUE);
        assert_contains(kin_error(world), "pond: the map is 2 by 2");
    }
    ck_assert_int_eq(kin_stamp(world, "pond", 1, rat, 0, 0), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_stamp(world, "pond", 1, KIN_NO_ENTITY, 0, 0), KIN_ERR_DEAD);
    ck_assert_int_eq(kin_stamp(world, "lake", 1, level, 0, 0), KIN_ERR_NOT_FOUND);
    ck_assert(!kin_level_from(world, "cove", 1).bits);
    assert_contains(kin_error(world), "did you mean \"cave\"");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

START_TEST(a_map_tells_its_size) {
    ck_assert_int_eq(kin_map_size(world, "cave").width, 4);
    ck_assert_int_eq(kin_map_size(world, "cave").height, 3);
    ck_assert_int_eq(kin_map_size(world, "lake").width, 0);
    ck_assert_int_eq(kin_map_size(world, NULL).height, 0);
}
END_TEST

SUITE("maps", setup, close_world, a_level_has_a_cell_for_each_character_before_and_after_a_save,
      a_map_rolls_at_its_depth_and_labels_the_last_cell,
      a_vault_leaves_alone_the_cells_with_no_terrain, a_vault_that_does_not_fit_changes_nothing,
      a_map_that_spawns_a_crowd_has_its_terrain_too, a_map_tells_its_size)
