/* Reading and writing through paths, and what a load does to them. */
#include "api/reflected.h"

static int64_t integer;
static double real;
static const char *text;

static kin_status set_int(kin_subject subject, const char *path, int64_t value) {
    return kin_path_set_int(world, subject, path_to(path), value);
}

static kin_status set_text(const char *path, const char *value) {
    return kin_path_set_text(world, thing, path_to(path), value);
}

static kin_status get_int(kin_subject subject, const char *path) {
    return kin_path_get_int(world, subject, path_to(path), &integer);
}

START_TEST(a_mistyped_path_differs_from_an_absent_component) {
    static const char *const wrong[][2] = {{"Helth.hp", "did you mean \"Health\""},
                                           {"Health.ph", "did you mean \"hp\""},
                                           {"health.hp", "\"Health\""},
                                           {"Thing.resist[fier]", "\"fire\""},
                                           {"Thing.pair[2]", "from 0 to 1"},
                                           {"Thing.effects[0].x", "no case"},
                                           {"", "component"}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        ck_assert_ptr_null(kin_path_new(world, wrong[i][0]));
        assert_fails(kin_error_status(world), KIN_ERR_SCHEMA, wrong[i][1]);
    }
    ck_assert_int_eq(kin_path_get_int(world, goblin, NULL, &integer), KIN_ERR_SCHEMA);
    assert_fails(kin_path_set_int(world, goblin, NULL, 1), KIN_ERR_SCHEMA, "NULL");
    ck_assert_int_eq(get_int(thing, "Health.hp"), KIN_ERR_NOT_FOUND);
    assert_fails(set_int(thing, "Health.hp", 1), KIN_ERR_NOT_FOUND, "@2 has no Health");
    assert_fails(set_int(proto_named("thing"), "Health.hp", 1), KIN_ERR_NOT_FOUND, "thing has no");
    ck_assert_int_eq(get_int(thing, "Thing.resist[cut]"), KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(get_int(thing, "Thing.effects[0].whom"), KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(get_int(goblin, "Name.text"), KIN_ERR_VALUE);

    assert_ok(set_int(goblin, "Health.hp", 1));
    assert_ok(kin_destroy(world, (kin_entity){goblin}));
    assert_ok(set_int(spawn_named("goblin"), "Health.hp", 2));
    ck_assert_int_eq(get_int(goblin, "Health.hp"), KIN_ERR_DEAD);
    ck_assert_int_eq(set_int(goblin, "Health.hp", 3), KIN_ERR_DEAD);
}
END_TEST

/* The first round copies the component, and the second finds it owned. */
START_TEST(integers_keep_to_their_types_and_bounds) {
    for (int round = 0; round < 2; round++) {
        assert_fails(set_int(goblin, "Health.max", 0), KIN_ERR_VALUE, "at least 1");
        assert_fails(set_int(goblin, "Health.max", 256), KIN_ERR_VALUE, "found 256");
        assert_fails(set_int(goblin, "Health.hp", INT32_MIN - 1LL), KIN_ERR_VALUE, "i32");
        assert_fails(set_int(thing, "Thing.grams", -1), KIN_ERR_VALUE, "found -1");
        assert_fails(set_int(thing, "Thing.damage", 2), KIN_ERR_VALUE, "Thing.damage");
        assert_fails(set_int(thing, "Thing.lit", 2), KIN_ERR_VALUE, "bool");
        assert_ok(set_int(goblin, "Health.max", 255));
        assert_ok(set_int(goblin, "Health.hp", INT32_MIN));
        assert_ok(set_int(thing, "Thing.pair[1]", -2));
        assert_ok(set_int(thing, "Thing.grams", INT64_MAX));
    }
    assert_same_text(json_at(goblin, "Health"), "{\"hp\":-2147483648,\"max\":255}");
    assert_same_text(json_at(thing, "Thing.pair"), "[0,-2]");
    ck_assert(get_int(thing, "Thing.grams") == KIN_OK && integer == INT64_MAX);
    ck_assert(get_int(proto_named("goblin"), "Health.hp") == KIN_OK && integer == 10);
}
END_TEST

START_TEST(paths_reach_inside_maps_lists_variants_and_optionals) {
    ck_assert_int_eq(get_int(thing, "Thing.charges"), KIN_ERR_NOT_FOUND);
    assert_ok(set_int(thing, "Thing.charges", 0));
    ck_assert(get_int(thing, "Thing.charges") == KIN_OK && integer == 0);
    assert_ok(set_int(thing, "Thing.resist[cut]", -4));
    assert_same_text(json_at(thing, "Thing.resist"), "{\"cut\":-4,\"fire\":50}");

    kin_path *heal = path_to("Thing.effects[0].by"), *slow = path_to("Thing.effects[1].by");
    assert_fails(kin_path_set_real(world, thing, heal, 0.25), KIN_ERR_VALUE, "found 0.25");
    assert_ok(kin_path_set_real(world, thing, slow, 0.25));
    ck_assert(kin_path_get_real(world, thing, slow, &real) == KIN_OK && real == 0.25);
    ck_assert_int_eq(kin_path_get_int(world, thing, slow, &integer), KIN_ERR_VALUE);
    ck_assert_int_ne(set_int(thing, "Thing.effects[2].by", 1), KIN_OK);
    ck_assert_int_ne(set_int(thing, "Thing.effects[0].whom", 0), KIN_OK);
}
END_TEST

START_TEST(text_names_values_and_ids) {
    assert_ok(set_text("Thing.damage", "fire"));
    ck_assert(get_int(thing, "Thing.damage") == KIN_OK && integer == 1);
    assert_ok(set_text("Thing.loot", "pests"));
    assert_ok(kin_path_get_text(world, thing, path_to("Thing.loot"), &text));
    assert_same_text(text, "pests");
    assert_ok(set_text("Thing.breed", "bat"));
    assert_ok(set_text("Thing.breed", ""));
    ck_assert(kin_path_get_text(world, thing, path_to("Thing.breed"), &text) == KIN_OK && !*text);
    assert_fails(set_text("Thing.loot", "pets"), KIN_ERR_VALUE, "\"pests\"?");
    assert_fails(set_text("Thing.damage", ""), KIN_ERR_VALUE, "unknown value");
    assert_fails(set_text("Thing.grams", "1"), KIN_ERR_VALUE, "found text");
    assert_fails(set_text("Thing.loot", NULL), KIN_ERR_VALUE, "NULL");
    assert_ok(kin_path_set_text(world, goblin, path_to("Name.text"), "Grik"));
    assert_same_text(kin_name(world, (kin_entity){goblin}), "Grik");
}
END_TEST

START_TEST(components_are_copied_set_removed_and_reverted) {
    kin_path *health = path_to("Health"), *hp = path_to("Health.hp");
    ck_assert_int_eq(kin_path_ownership(world, goblin, health), KIN_INHERITS);
    *(int32_t *)kin_path_mut(world, goblin, hp, type_at("Health.hp")) = 4;
    ck_assert_int_eq(kin_path_ownership(world, goblin, health), KIN_OWNS_COPY);
    ck_assert_int_eq(kin_path_ownership(world, thing, health), KIN_LACKS);
    ck_assert_ptr_null(kin_path_mut(world, thing, hp, type_at("Health.hp")));
    ck_assert_ptr_null(kin_path_mut(world, goblin, hp, type_at("Health.max")));
    const char *inner = "Thing.resist[fire]";
    ck_assert_ptr_null(kin_path_mut(world, thing, path_to(inner), type_at(inner)));

    kin_value value;
    assert_ok(kin_path_get(world, goblin, health, &value));
    assert_ok(kin_path_set(world, thing, health, &value));
    assert_ok(kin_path_set(world, proto_named("bat"), health, &value));
    ck_assert_int_eq(kin_path_ownership(world, thing, health), KIN_OWNS_SET);
    assert_same_text(json_at(spawn_named("bat"), "Health.hp"), "4");
    assert_fails(kin_path_set(world, thing, path_to("Thing"), &value), KIN_ERR_VALUE, "own type");
    assert_fails(kin_path_set(world, thing, health, NULL), KIN_ERR_VALUE, "NULL");

    assert_fails(kin_path_remove(world, goblin, hp), KIN_ERR_VALUE, "whole component");
    const kin_subject both[] = {proto_named("bat"), goblin};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(kin_path_remove(world, both[i], health));
        assert_same_text(json_at(both[i], "Health"), "");
        ck_assert_int_eq(kin_path_ownership(world, both[i], health), i ? KIN_REMOVED : KIN_LACKS);
        assert_ok(kin_path_revert(world, both[i], health));
        assert_same_text(json_at(both[i], "Health.hp"), "10");
    }
}
END_TEST

START_TEST(a_bare_value_is_read_through_the_path_of_a_whole_component) {
    kin_entity entity = {goblin};
    kin_proto giant = kin_proto_new(world, "giant", KIN_NO_PROTO);
    assert_ok(kin_proto_set_field(world, giant, "Health.hp", "{\"scale\": 3}"));
    assert_ok(kin_proto_set_field(world, giant, "Flying", "{}"));
    assert_ok(kin_mix(world, entity, giant, KIN_NO_ENTITY));
    assert_same_text(json_at(goblin, "Health.hp"), "30");

    kin_path *health = path_to("Health");
    kin_type type = type_at("Health");
    int32_t bare[2] = {0};
    ck_assert(kin_path_bare(world, goblin, health, type, bare) == KIN_OK && bare[0] == 10);
    ck_assert_int_eq(kin_path_bare(world, goblin, path_to("Flying"), type_at("Flying"), bare),
                     KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(kin_path_bare(world, goblin, path_to("Thing"), type, bare), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_path_bare(world, goblin, path_to("Health.hp"), type_at("Health.hp"), bare),
                     KIN_ERR_VALUE);
    ck_assert_int_eq(kin_path_bare(world, goblin, health, type, NULL), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_path_bare(world, goblin, NULL, type, bare), KIN_ERR_SCHEMA);
    ck_assert_int_eq(kin_path_bare(world, giant.bits, health, type, bare), KIN_ERR_DEAD);
}
END_TEST

START_TEST(a_path_follows_a_load_or_fails_cleanly) {
    kin_path *hp = path_to("Health.hp"), *max = path_to("Health.max");
    kin_type old = type_at("Health.hp");
    assert_ok(kin_path_set_int(world, goblin, hp, 7));
    assert_ok(
        load_data("\"Armour\": {}, \"Health\": {\"fields\": {\"a\": \"i64\", \"hp\": \"f32\"}},",
                  GOBLIN_HEALTH));
    ck_assert(kin_path_get_int(world, goblin, hp, &integer) == KIN_OK && integer == 7);
    assert_ok(kin_path_set_int(world, goblin, hp, 8));
    assert_same_text(json_at(goblin, "Health"), "{\"a\":0,\"hp\":8}");
    ck_assert_int_eq(kin_path_get_int(world, goblin, max, &integer), KIN_ERR_SCHEMA);
    assert_fails(kin_path_set_int(world, goblin, max, 1), KIN_ERR_SCHEMA, "no field \"max\"");

    kin_type_info info;
    ck_assert(!kin_type_describe(world, old, &info) && !kin_type_members(world, old, NULL, 0));
    ck_assert_ptr_null(kin_path_mut(world, goblin, hp, old));
    assert_fails(kin_path_set(world, goblin, hp, &(kin_value){old, &(int32_t){1}}), KIN_ERR_VALUE,
                 "before a load");
    assert_ok(load_data(HEALTH, GOBLIN_HEALTH));
    ck_assert(kin_path_get_int(world, goblin, max, &integer) == KIN_OK && integer == 9);
    kin_path_free(hp);
    kin_path_free(NULL);
}
END_TEST

START_TEST(a_path_serves_another_world) {
    kin_path *hp = path_to("Health.hp");
    kin_world *first = world;
    world = kin_world_new(NULL);
    assert_ok(load_data("\"Armour\": {}," HEALTH, GOBLIN_HEALTH));
    kin_subject other = spawn_named("goblin");
    for (int64_t i = 1; i <= 2; i++) {
        assert_ok(kin_path_set_int(world, other, hp, i));
        ck_assert(kin_path_get_int(world, other, hp, &integer) == KIN_OK && integer == i);
    }
    kin_world_free(world);
    world = first;
}
END_TEST

SUITE("reflect_paths", open_world, close_world, a_mistyped_path_differs_from_an_absent_component,
      integers_keep_to_their_types_and_bounds, paths_reach_inside_maps_lists_variants_and_optionals,
      text_names_values_and_ids, components_are_copied_set_removed_and_reverted,
      a_bare_value_is_read_through_the_path_of_a_whole_component,
      a_path_follows_a_load_or_fails_cleanly, a_path_serves_another_world)
