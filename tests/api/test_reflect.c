/* Listing, describing and finding through reflection. */
#include "api/reflected.h"

static const char *found[8];

static const char *joined(size_t count) {
    static char text[256];
    size_t used = 0;
    text[0] = '\0';
    for (size_t i = 0; i < count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, i ? " %s" : "%s", found[i]);
    return text;
}

static const char *listed(kin_listing listing) {
    return joined(kin_names(world, listing, found, 8));
}

START_TEST(all_that_a_world_defines_is_listed) {
    assert_ok(kin_set_label(world, "dead", (kin_entity){thing}));
    assert_ok(kin_set_label(world, "hero", (kin_entity){goblin}));
    assert_ok(kin_destroy(world, (kin_entity){thing}));
    assert_same_text(listed(KIN_ALL_COMPONENTS), "Name Health Flying Thing");
    assert_same_text(listed(KIN_ALL_KINDS), "Bird");
    assert_same_text(listed(KIN_ALL_TYPES), "Damage Effect");
    assert_same_text(listed(KIN_ALL_PROTOTYPES), "bat goblin thing");
    assert_same_text(listed(KIN_ALL_TABLES), "pests");
    assert_same_text(listed(KIN_ALL_MAPS), "den");
    assert_same_text(listed(KIN_ALL_LABELS), "hero");
    assert_same_text(joined(kin_requirements(world, "Bird", found, 8)), "Name Flying");
    ck_assert_uint_eq(kin_requirements(world, "Fish", found, 8), 0);
    kin_pack_info pack;
    ck_assert_uint_eq(kin_packs(world, &pack, 1), 1);
    assert_same_text(pack.version, "1.2");

    found[1] = "untouched";
    ck_assert_uint_eq(kin_names(world, KIN_ALL_COMPONENTS, found, 1), 4);
    assert_same_text(found[1], "untouched");
}
END_TEST

START_TEST(entities_and_prototypes_say_what_they_have) {
    assert_same_text(joined(kin_components_of(world, goblin, found, 8)), "Name Health");
    assert_same_text(joined(kin_components_of(world, proto_named("bat"), found, 8)),
                     "Name Health Flying");
    assert_same_text(kin_kind_name(world, spawn_named("bat")), "Bird");
    assert_same_text(kin_kind_name(world, proto_named("bat")), "Bird");
    const kin_subject forged[] = {0, 999, goblin + 5, UINT64_MAX};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_uint_eq(kin_components_of(world, forged[i], found, 8), 0);
        assert_same_text(kin_kind_name(world, forged[i]), "");
    }
}
END_TEST

START_TEST(types_give_their_layout_and_options) {
    kin_type_info info;
    kin_member members[3];
    ck_assert_uint_eq(kin_type_members(world, type_at("Health"), members, 3), 2);
    ck_assert(kin_type_describe(world, members[1].type, &info));
    ck_assert(members[1].offset == 4 && info.family == KIN_IS_U8 && info.size == 1 && !info.max);
    ck_assert(*(const uint8_t *)info.min == 1 && *(const uint8_t *)info.initial == 9);

    ck_assert(kin_type_describe(world, type_at("Thing.resist"), &info));
    ck_assert(info.family == KIN_IS_MAP && info.of_offset + 8 == info.row_size);
    ck_assert(kin_type_describe(world, info.key, &info));
    assert_same_text(info.name, "Damage");

    kin_type effect = kin_type_find(world, "Effect");
    ck_assert(kin_type_describe(world, effect, &info) && info.member_count == 3);
    assert_same_text(info.tag, "does");
    ck_assert_uint_eq(kin_type_members(world, type_at("Thing.grams"), members, 3), 1);
    ck_assert(members[0].amount == 1000 && !members[0].type && !kin_type_find(world, "Nothing"));

    kin_path_info about;
    assert_ok(kin_path_describe(world, path_to("Flying"), &about));
    ck_assert(!about.in_c && strcmp(about.policy, "copy") == 0);
}
END_TEST

START_TEST(rows_are_read_and_made) {
    kin_path *path = path_to("Thing.resist");
    kin_value map;
    kin_type_info info;
    const void *rows;
    assert_ok(kin_path_get(world, thing, path, &map));
    ck_assert(kin_type_describe(world, map.type, &info));
    ck_assert_uint_eq(kin_value_rows(world, &map, &rows), 1);
    ck_assert_int_eq(*(const int64_t *)((const char *)rows + info.of_offset), 50);

    static const struct {
        uint32_t key;
        int64_t amount;
    } given[] = {{1, 7}, {0, 8}, {1, 9}}, wild = {2, 0};
    uint32_t handle;
    assert_ok(kin_value_of_rows(world, map.type, given, 3, &handle));
    assert_ok(kin_path_set(world, thing, path, &(kin_value){map.type, &handle}));
    assert_same_text(json_at(thing, "Thing.resist"), "{\"cut\":8,\"fire\":9}");

    assert_ok(kin_value_of_rows(world, map.type, &wild, 1, &handle));
    assert_fails(kin_path_set(world, thing, path, &(kin_value){map.type, &handle}), KIN_ERR_VALUE,
                 "Thing.resist");
    assert_fails(kin_value_of_rows(world, type_at("Thing.charges"), given, 2, &handle),
                 KIN_ERR_LIMIT, "at most 1");
    assert_fails(kin_value_of_rows(world, type_at("Health"), given, 1, &handle), KIN_ERR_VALUE,
                 "wanted a list");
    assert_fails(kin_value_of_rows(world, map.type, NULL, 1, &handle), KIN_ERR_VALUE, "NULL");
}
END_TEST

START_TEST(a_selection_meets_every_term) {
    kin_subject bats[2000], got[2000];
    for (size_t i = 0; i < 2000; i++) bats[i] = spawn_named("bat");
    size_t count;
    assert_ok(kin_select(world, "Bird, Health", got, 2000, &count));
    ck_assert(count == 2000 && memcmp(bats, got, sizeof got) == 0);
    assert_ok(kin_select(world, " Health !Bird", got, 2000, &count));
    ck_assert(count == 1 && got[0] == goblin);
    assert_ok(kin_select(world, "", NULL, 0, &count));
    ck_assert_uint_eq(count, 2002);
    assert_fails(kin_select(world, "Health !Brid", got, 2000, &count), KIN_ERR_SCHEMA, "\"Bird\"?");
    ck_assert_uint_eq(count, 0);
}
END_TEST

START_TEST(places_fill_arrays) {
    kin_subject den = kin_level_from(world, "den", 0).bits, got[2];
    ck_assert_uint_eq(kin_occupants(world, den, -5, -5, 50, 50, got, 1), 2);
    assert_ok(kin_put(world, (kin_entity){thing}, (kin_entity){goblin}));
    ck_assert(kin_contents(world, goblin, got, 2) == 1 && got[0] == thing);
    ck_assert_uint_eq(kin_occupants(world, goblin, 0, 0, 1, 1, got, 2), 0);
}
END_TEST

START_TEST(a_layer_comes_with_its_type) {
    static const char text[] = "{\"layers\": {\"heat\": \"f32\"}}";
    kin_source pack = {"layers.json", text, sizeof text - 1};
    assert_ok(kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1}));
    assert_same_text(listed(KIN_ALL_LAYERS), "heat");
    kin_entity level = kin_level_new(world, 2, 2, KIN_NO_PROTO);
    kin_family family;
    const void *heat = kin_level_layer(world, level.bits, "heat", &family);
    ck_assert(heat && heat == kin_layer(world, level, "heat", float) && family == KIN_IS_F32);
    ck_assert_ptr_null(kin_level_layer(world, level.bits, "haet", &family));
    assert_fails(kin_error_status(world), KIN_ERR_NOT_FOUND, "\"heat\"?");
}
END_TEST

START_TEST(references_are_found_at_any_depth) {
    assert_ok(kin_path_set_int(world, thing, path_to("Thing.effects[1].whom"), (int64_t)goblin));
    assert_ok(kin_path_set_text(world, proto_named("thing"), path_to("Thing.breed"), "bat"));
    kin_subject heir = spawn_named("thing");
    kin_reference got[2];
    ck_assert(kin_referrers(world, goblin, got, 2) == 1 && got[0].entity == thing);
    assert_same_text(got[0].path, "Thing.effects[1].whom");
    size_t count = kin_referrers(world, proto_named("bat"), got, 2);
    ck_assert(count > 0 && got[count - 1].entity == heir);
    ck_assert_uint_eq(kin_referrers(world, thing, got, 2) + kin_referrers(world, 0, got, 2), 0);
}
END_TEST

START_TEST(diagnostics_give_file_line_column_and_text) {
    kin_diagnostic got[2];
    ck_assert_int_eq(load_data(HEALTH, "\"Health\": {\"ph\": 1}, \"flying\": {},"), KIN_ERR_DATA);
    ck_assert_uint_eq(kin_diagnostics(world, KIN_ERRORS, got, 2), 1);
    ck_assert(strcmp(got->file, "data.json") == 0 && got->line == 5 && got->column == 38);
    assert_same_text(got->text, "goblin: Health has no field \"ph\"; did you mean \"hp\"?");
    ck_assert_uint_eq(kin_diagnostics(world, KIN_WARNINGS, got, 2), 1);
    assert_contains(got->text, "\"flying\"");

    kin_clear_error(world);
    assert_ok(load_data(HEALTH, ""));
    ck_assert_uint_eq(kin_diagnostics(world, KIN_ERRORS, got, 2), 0);
    ck_assert_uint_eq(kin_diagnostics(world, KIN_WARNINGS, got, 2), 0);
}
END_TEST

START_TEST(a_prototype_is_made_without_macros) {
    kin_part flying = {path_to("Flying"), {type_at("Flying"), ""}};
    kin_subject parent = proto_named("goblin");
    ck_assert(!kin_proto_make(world, "imp", parent, "Bird", false, NULL, 0));
    assert_fails(kin_error_status(world), KIN_ERR_KIND, "Flying");
    ck_assert(!kin_proto_make(world, "imp", parent, "Brid", false, &flying, 1));
    assert_fails(kin_error_status(world), KIN_ERR_SCHEMA, "\"Bird\"?");
    ck_assert(!kin_proto_make(world, "imp", goblin, NULL, false, NULL, 0));
    ck_assert(!kin_proto_make(world, "imp", 0, NULL, false, NULL, 1));
    ck_assert(kin_proto_make(world, "imp", parent, "Bird", false, &flying, 1));
    assert_same_text(json_at(spawn_named("imp"), "Health.hp"), "10");
}
END_TEST

START_TEST(a_result_that_is_not_wanted_may_be_null) {
    kin_subject level = kin_level_from(world, "den", 1).bits;
    ck_assert_uint_eq(kin_names(world, KIN_ALL_MAPS, NULL, 9) + kin_packs(world, NULL, 9), 2);
    ck_assert_uint_eq(kin_components_of(world, goblin, NULL, 9), 2);
    ck_assert_uint_eq(kin_occupants(world, level, 0, 0, 2, 1, NULL, 9), 2);
    assert_ok(kin_path_set_text(world, thing, path_to("Thing.breed"), "bat"));
    ck_assert_uint_eq(kin_referrers(world, proto_named("bat"), NULL, 9), 1);
    assert_ok(kin_select(world, "Health", NULL, 9, NULL));
    ck_assert_ptr_null(kin_level_layer(world, level, "mist", NULL));
    ck_assert_uint_eq(kin_diagnostics(world, KIN_ERRORS, NULL, 9), 1);

    kin_path *hp = path_to("Health.hp");
    assert_ok(kin_path_describe(world, hp, NULL));
    assert_ok(kin_path_get(world, goblin, hp, NULL));
    assert_ok(kin_path_get_int(world, goblin, hp, NULL));
    assert_ok(kin_path_get_real(world, goblin, hp, NULL));
    assert_ok(kin_path_get_text(world, goblin, path_to("Name.text"), NULL));

    kin_value effects;
    assert_ok(kin_path_get(world, thing, path_to("Thing.effects"), &effects));
    ck_assert(kin_type_describe(world, effects.type, NULL));
    ck_assert_uint_eq(kin_type_members(world, type_at("Health"), NULL, 9), 2);
    ck_assert_uint_eq(kin_value_rows(world, &effects, NULL), 2);
    ck_assert_uint_eq(kin_value_rows(world, NULL, NULL) + kin_value_json(world, NULL, NULL, 9), 0);
    assert_ok(kin_value_of_rows(world, effects.type, NULL, 0, NULL));
}
END_TEST

START_TEST(a_label_can_be_set_by_the_name_that_a_listing_gave) {
    char text[16];
    for (int i = 0; i < 200; i++) {
        snprintf(text, sizeof text, "label %d", i);
        assert_ok(kin_set_label(world, text, (kin_entity){goblin}));
    }
    const char *first;
    for (size_t left = 200; left > 0; left--) {
        ck_assert_uint_eq(kin_names(world, KIN_ALL_LABELS, &first, 1), left);
        assert_ok(kin_set_label(world, first, KIN_NO_ENTITY));
    }
}
END_TEST

START_TEST(a_type_means_the_same_in_a_copy) {
    kin_type stale = type_at("Health");
    assert_ok(load_data("\"Armour\": {}," HEALTH, GOBLIN_HEALTH));
    kin_world *copy = kin_world_copy(world);
    ck_assert_ptr_nonnull(kin_path_mut(copy, goblin, path_to("Health"), type_at("Health")));
    ck_assert(!kin_type_describe(copy, stale, NULL));
    kin_world_free(copy);
}
END_TEST

SUITE("reflect", open_world, close_world, all_that_a_world_defines_is_listed,
      entities_and_prototypes_say_what_they_have, types_give_their_layout_and_options,
      rows_are_read_and_made, a_selection_meets_every_term, places_fill_arrays,
      a_layer_comes_with_its_type, references_are_found_at_any_depth,
      diagnostics_give_file_line_column_and_text, a_prototype_is_made_without_macros,
      a_result_that_is_not_wanted_may_be_null, a_label_can_be_set_by_the_name_that_a_listing_gave,
      a_type_means_the_same_in_a_copy)
