/* What spares a world of many prototypes from going over them again must not show. */
#include "store/fixture.h"

#include <kindred/reflect.h>

static uint64_t luck;

static int below(int count) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (int)((luck >> 33) % (uint64_t)count);
}

static kin_proto numbered(int number) {
    char id[16];
    snprintf(id, sizeof id, "p%d", number);
    return kin_proto_find(world, id);
}

static void assert_listed_by_id(size_t count) {
    static const char *ids[3000];
    size_t seen = 0;
    ck_assert_uint_eq(kin_names(world, KIN_ALL_PROTOTYPES, ids, COUNT_OF(ids)), count);
    KIN_EACH_PROTO (world, each) {
        if (seen == count || kin_proto_id(world, each) != ids[seen] ||
            (seen && strcmp(ids[seen - 1], ids[seen]) >= 0))
            ck_abort_msg("number %zu of %zu is out of order", seen, count);
        seen++;
    }
    ck_assert_uint_eq(seen, count);
}

START_TEST(prototypes_are_listed_by_id_in_whatever_order_they_were_made) {
    for (uint32_t made = 1; made <= 2500; made++) {
        char id[16];
        snprintf(id, sizeof id, "%u", made * 2654435761U);
        assert_ok(STATUS_OF(kin_proto_new(world, id, KIN_NO_PROTO)));
        if (made % 256 <= 1) assert_listed_by_id(made);
    }
    kin_world *copy = kin_world_copy(world);
    assert_ok(kin_restore(world, copy));
    kin_world_free(copy);
    assert_listed_by_id(2500);
    save_and_load();
    assert_listed_by_id(2500);
}
END_TEST

static bool climbs_to(kin_proto from, kin_proto to) {
    while (from.bits && from.bits != to.bits) from = kin_proto_parent(world, from);
    return from.bits != 0;
}

START_TEST(ancestors_and_values_follow_each_change_of_parent) {
    enum { COUNT = 80 };
    buffer pack = new_text();
    buffer_add_string(&pack,
                      "{'components': {'Depth': {'fields': {'n': {'type': 'i32', 'max': 80}}}},"
                      "'prototypes': {'p0': {'Depth': {'n': {'add': 1}}},");
    for (int i = 1; i < COUNT; i++)
        buffer_printf(&pack, "'p%d': {'parent': 'p%d', 'Depth': {'n': {'add': %d}}},", i, i - 1, 1);
    buffer_add_string(&pack, "'full': {'Depth': {'n': 80}}}}");
    stock(pack.bytes);
    buffer_free(&pack);
    for (int step = 0; step < 300; step++) {
        kin_proto child = numbered(below(COUNT)), parent = numbered(below(COUNT + 1));
        kin_status wanted = climbs_to(parent, child) ? KIN_ERR_CYCLE : KIN_OK;
        ck_assert_int_eq(kin_proto_set_parent(world, child, parent), wanted);
        ck_assert_int_eq(kin_proto_set_parent(world, child, proto("full")), KIN_ERR_VALUE);
        kin_proto tried = numbered(below(COUNT));
        int depth = 0;
        char json[16];
        KIN_EACH_PROTO (world, each) {
            depth += climbs_to(tried, each);
            if (kin_proto_is(world, tried, each) != climbs_to(tried, each))
                ck_abort_msg("step %d: wrong about an ancestor", step);
        }
        kin_proto_get_field(world, tried, "Depth.n", json, sizeof json);
        ck_assert_int_eq(strtol(json, NULL, 10), depth);
    }
}
END_TEST

START_TEST(a_new_parent_is_held_to_what_other_definitions_need) {
    stock("{'components': {'Bow': {'fields': {'ammo': {'type': 'proto', 'of': 'ammo'}}}},"
          "'prototypes': {'ammo': {}, 'dart': {'parent': 'ammo'}, 'arrow': {'parent': 'dart'},"
          " 'bow': {'Bow': {'ammo': 'arrow'}}, 'coin': {}, 'purse': {'contains': 'coin'}}}");
    assert_fails(kin_proto_set_parent(world, proto("dart"), proto("coin")), KIN_ERR_VALUE,
                 "wanted a descendant of \"ammo\"");
    kin_world *copy = kin_world_copy(world);
    assert_ok(kin_restore(world, copy));
    kin_world_free(copy);
    assert_fails(kin_proto_set_parent(world, proto("coin"), proto("purse")), KIN_ERR_CYCLE,
                 "without end");
    assert_ok(kin_proto_set_parent(world, proto("bow"), proto("purse")));
    spawn("bow");
    ck_assert_uint_eq(count_of("coin"), 1);
}
END_TEST

static buffer sequence_of(kin_proto proto) {
    static char json[4096];
    buffer copy = new_text();
    kin_proto_get_field(world, proto, "Log.all", json, sizeof json);
    buffer_add_string(&copy, json);
    return copy;
}

/* An edit has one prototype with no children resolved alone, with no help from the others. */
START_TEST(deep_mixins_apply_alike_to_many_prototypes_and_to_one) {
    enum { MIXINS = 300, USERS = 300 };
    buffer pack = new_text();
    buffer_add_string(
        &pack, "{'components': {'Log': {'fields': {'all': {'type': 'list', 'of': "
               "'i32'}}}}, 'prototypes': {'m0': {'abstract': true},"
               "'r0': {}, 'r1': {'mixins': 'm20'}, 'r2': {'parent': 'r1', 'mixins': 'm90'},");
    for (int i = 1; i < MIXINS; i++) {
        int near = below(40) ? i - 1 : below(i);
        buffer_printf(&pack, "'m%d': {'abstract': true, 'Log': {'all': {'append': %d}},", i, i);
        if (below(3))
            buffer_printf(&pack, "'mixins': ['m%d', 'm%d']},", near, near ? below(near) : i - 1);
        else
            buffer_printf(&pack, "'parent': 'm%d'},", near);
    }
    for (int i = 0; i < USERS; i++)
        buffer_printf(&pack, "'p%d': {'parent': 'r%d', 'mixins': ['m%d', 'm%d']},", i, below(3),
                      below(MIXINS), below(MIXINS));
    buffer_add_string(&pack, "}}");
    stock(pack.bytes);
    buffer_free(&pack);
    for (int i = 0; i < USERS; i++) {
        buffer together = sequence_of(numbered(i));
        assert_ok(kin_proto_rename(world, numbered(i), "alone"));
        assert_ok(kin_proto_revert(world, numbered(i), Name));
        buffer alone = sequence_of(numbered(i));
        assert_same_text(buffer_string(&together), buffer_string(&alone));
        buffer_free(&together);
        buffer_free(&alone);
    }
}
END_TEST

START_TEST(an_error_down_a_chain_is_blamed_once_on_each_edit_that_makes_it) {
    buffer pack = new_text();
    buffer_add_string(&pack,
                      "{'components': {'Size': {'fields': {'n': {'type': 'i32', 'min': 0}}}},"
                      "'prototypes': {'p0': {'abstract': true},");
    for (int i = 1; i < 200; i++)
        buffer_printf(&pack, "'p%d': {'parent': 'p%d', 'abstract': %s, 'Size': {%s}},", i, i - 1,
                      i % 2 ? "true" : "false", i == 5 || i == 101 ? "'n': -1" : "");
    buffer_add_string(&pack, "}}");
    ck_assert_int_eq(try_pack(pack.bytes), KIN_ERR_DATA);
    buffer_free(&pack);
    ck_assert_uint_eq(error_count(), 2);
    assert_contains(kin_error(world), ", through p5: ");
    assert_contains(kin_error(world), ", through p101: ");
}
END_TEST

SUITE("many prototypes", open_default_world, close_world,
      prototypes_are_listed_by_id_in_whatever_order_they_were_made,
      ancestors_and_values_follow_each_change_of_parent,
      a_new_parent_is_held_to_what_other_definitions_need,
      deep_mixins_apply_alike_to_many_prototypes_and_to_one,
      an_error_down_a_chain_is_blamed_once_on_each_edit_that_makes_it)
