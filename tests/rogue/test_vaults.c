/* Shared legends, nested and turned maps, layers, and the hook on moves. */
#include "rogue/keep.h"

static kin_entity on_cell(kin_entity level, int x, int y) {
    KIN_EACH_AT (world, e, level, x, y) return e;
    return KIN_NO_ENTITY;
}

static void assert_wards(kin_entity guard, kin_entity boss) {
    char wanted[64];
    unsigned uid = (unsigned)kin_uid(boss);
    snprintf(wanted, sizeof wanted, "{\"who\":\"@%u\",\"all\":[\"@%u\"]}", uid, uid);
    ck_assert_str_eq(field(guard, "Ward"), wanted);
}

START_TEST(each_nested_map_names_its_own_boss) {
    save_and_load();
    assert_ok(kin_collect(world));
    kin_entity level = kin_level_from(world, "hall", 1);
    for (int y = 0; y < 2; y++) assert_wards(on_cell(level, 0, y), on_cell(level, 1, y));
    ck_assert_str_eq(id_of(on_cell(level, 2, 0)), "rat");
    ck_assert(kin_proto_same(kin_terrain(world, level, 1, 0), proto("moss")));
    ck_assert(kin_terrain(world, level, 2, 1).bits);
}
END_TEST

START_TEST(a_map_is_mirrored_and_then_turned) {
    static const int boss[8][2] = {{1, 0}, {0, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {1, 0}, {0, 1}};
    for (int i = 0; i < 8; i++) {
        kin_entity level = kin_level_new(world, 2 - i % 2, 1 + i % 2, KIN_NO_PROTO);
        assert_fails(kin_stamp_turned(world, "den", 1, level, 0, 0, i + 1, false), KIN_ERR_VALUE,
                     "fit");
        assert_ok(kin_stamp_turned(world, "den", 1, level, 0, 0, i - 4, i >= 4));
        assert_entity(on_cell(level, boss[i][0], boss[i][1]), kin_labelled(world, "boss"));
    }
}
END_TEST

#define MAP(symbol)                                                                             \
    KEEP_WITH("", "'levels': {'wide': {'map': '..', 'legend': {'.': null}}, 'm': {'map': 'x', " \
                  "'legend': {'x': [null, " symbol "]}}}")

START_TEST(faulty_maps_do_not_load) {
    assert_refused(MAP("{'map': 'm'}"), "map m -> map m");
    assert_refused(MAP("{'map': 'wide'}"), "does not fit");
    assert_refused(MAP("{'proto': 'rat', 'label': 'boss', 'Ward': {'who': '@bos'}}"),
                   "did you mean");
    assert_refused(KEEP_WITH("", "'layers': {'notes': 'text'}"), "a layer");
}
END_TEST

START_TEST(patches_edit_legends) {
    const char *packs[] = {KEEP_WITH("", KEEP_TABLES),
                           "{'legends': {'cave': {'patch': true, '.': 'moss'}},"
                           " 'levels': {'hall': {'patch': true,"
                           "  'legend': {'r': {'remove': 'rat', 'append': 'bag'}}}}}"};
    assert_ok(try_packs(packs, 2));
    kin_entity level = kin_level_from(world, "hall", 1);
    ck_assert_str_eq(id_of(on_cell(level, 2, 0)), "bag");
    ck_assert(kin_proto_same(kin_terrain(world, level, 0, 2), proto("moss")));
}
END_TEST

START_TEST(layers_last_through_clones_saves_and_new_data) {
    kin_entity original = kin_level_new(world, 3, 2, proto("floor"));
    kin_layer(world, original, "scent", int16_t)[4] = INT16_MIN;
    kin_layer(world, original, "heat", double)[5] = -0.1;
    kin_layer(world, original, "seen", kin_proto)[1] = proto("moss");
    kin_cells_set_bits(kin_level_cells(world, original), 2, 1, 9);
    kin_entity level = kin_clone(world, original);
    assert_ok(kin_destroy(world, original));
    save_and_load();
    assert_refused(KEEP_WITH("", "'layers': {'scent': 'u8'}"), "cannot hold");
    stock(KEEP_WITH("", "'layers': {'scent': 'i64', 'seen': 'proto'}"));
    assert_contains(kin_warnings(world), "no layer \"heat\"");
    ck_assert_int_eq(kin_layer(world, level, "scent", int64_t)[4], INT16_MIN);
    ck_assert(kin_layer(world, level, "heat", double)[5] == -0.1);
    ck_assert(kin_proto_same(kin_layer(world, level, "seen", kin_proto)[1], proto("moss")));
    kin_cells cells = kin_level_cells(world, level);
    ck_assert(kin_cells_bits(cells, 2, 1) == 9 && !kin_cells_terrain(cells, 3, 0).bits);
    ck_assert(!kin_layer(world, level, "lit", bool) && !kin_layer(world, level, "scent", char));
    kin_layer(world, level, "seen", kin_proto)[0].bits = 999;
    buffer save = new_text();
    assert_fails(kin_save_to(world, buffer_write, &save), KIN_ERR_VALUE, "layer \"seen\"");
    buffer_free(&save);
}
END_TEST

static void drop_again(kin_world *in, kin_entity entity, kin_place from, kin_place to,
                       void *moves) {
    ++*(int *)moves;
    ck_assert(!from.holder.bits != !to.holder.bits);
    if (to.holder.bits) assert_ok(kin_take_out(in, entity));
}

START_TEST(the_hook_hears_of_each_change_of_place) {
    kin_entity rat = spawn("rat"), gem = spawn("gem");
    int moves = 0;
    assert_ok(kin_set_move_hook(world, drop_again, &moves));
    assert_ok(kin_put(world, gem, rat));
    assert_ok(kin_take_out(world, gem));
    ck_assert_int_eq(kin_put(world, gem, gem), KIN_ERR_CYCLE);
    ck_assert_int_eq(moves, 2);
}
END_TEST

START_TEST(a_comparison_leaves_out_several_components) {
    kin_entity a = spawn("rat"), b = spawn("rat");
    const char *const both[] = {"Stats", "Name"};
    assert_ok(kin_set_field(world, a, "Stats.power", "3"));
    assert_ok(kin_rename(world, b, "Nib"));
    ck_assert(kin_equal_except_names(world, a, b, both, 2) &&
              !kin_equal_except_names(world, a, b, both, 1));
}
END_TEST

static void build_hall(void) {
    (void)kin_level_from(world, "hall", 1);
}

static void roll_camp(void) {
    (void)kin_roll(world, "camp", 4, (kin_place){0}, NULL);
}

static void reload(void) {
    (void)try_pack(KEEP_WITH("", KEEP_TABLES));
}

START_TEST(a_failed_allocation_changes_nothing) {
    void (*const calls[])(void) = {build_hall, roll_camp, reload};
    kin_layer(world, kin_level_new(world, 2, 2, KIN_NO_PROTO), "scent", int16_t)[1] = 1;
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_ok(kin_set_available(world, proto("king"), true));
        buffer before = saved();
        for (size_t n = 1;; n++) {
            kin_clear_error(world);
            counter_fail_at(&memory, n);
            calls[i]();
            if (!counter_disarm(&memory)) break;
            ck_assert_int_eq(kin_error_status(world), KIN_ERR_MEMORY);
            assert_saves_as(&before);
        }
        assert_ok(kin_error_status(world));
        buffer_free(&before);
    }
}
END_TEST

SUITE("vaults", open_keep, close_world, each_nested_map_names_its_own_boss,
      a_map_is_mirrored_and_then_turned, faulty_maps_do_not_load, patches_edit_legends,
      layers_last_through_clones_saves_and_new_data, the_hook_hears_of_each_change_of_place,
      a_comparison_leaves_out_several_components, a_failed_allocation_changes_nothing)
