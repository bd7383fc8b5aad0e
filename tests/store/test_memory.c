/* Memory follows what is in use. */
#include "store/cave.h"

enum { KIB = 1024, MIB = 1024 * KIB };

/* The bytes of a world with this many types, and prototypes of one component each. */
static size_t bytes_with_types(int types, int protos) {
    buffer pack = new_text();
    buffer_printf(&pack, "{'components': {");
    for (int i = 0; i < types; i++) buffer_printf(&pack, "'C%d': {'fields': {'n': 'i32'}},", i);
    buffer_printf(&pack, "}, 'prototypes': {");
    for (int i = 0; i < protos; i++) buffer_printf(&pack, "'p%d': {'C%d': {}},", i, i % types);
    buffer_printf(&pack, "}}");
    open_world(0);
    stock(pack.bytes);
    buffer_free(&pack);
    return memory.live_bytes;
}

START_TEST(a_prototype_costs_only_the_components_that_it_has) {
    size_t narrow = bytes_with_types(10, 30000);
    ck_assert_uint_le(bytes_with_types(1000, 30000), narrow + narrow / 2);
}
END_TEST

START_TEST(a_child_shares_the_values_that_it_does_not_edit) {
    kin_proto child = kin_proto_new(world, "map", proto("chart"), KIN_VALUE(Flying, {0}));
    ck_assert_ptr_eq(kin_proto_get(world, child, Atlas), PROTO_GET("chart", Atlas));
}
END_TEST

static void label_many(bool clear) {
    for (int i = 0; i < 20000; i++) {
        char label[32];
        snprintf(label, sizeof label, "quest %d", i);
        kin_entity entity = kin_create(world);
        if (kin_set_label(world, label, entity) ||
            (clear ? kin_set_label(world, label, KIN_NO_ENTITY) : KIN_OK) ||
            kin_destroy(world, entity))
            ck_abort_msg("%s", kin_error(world));
    }
}

START_TEST(cleared_and_dead_labels_give_back_their_memory) {
    kin_entity hero = spawn("goblin");
    assert_ok(kin_set_label(world, "hero", hero));
    size_t before = memory.live_bytes;
    label_many(true);
    label_many(false);
    ck_assert_uint_le(memory.live_bytes, before + (size_t)32 * KIB);
    assert_entity(kin_labelled(world, "hero"), hero);
}
END_TEST

enum { LINKS = 100000 };

/* Each loss causes the next, with a value one higher. */
static void lose_again(kin_world *in, kin_entity entity, void *user) {
    int32_t *count = user;
    if (kin_lost_value(in, Stats)->power != (*count)++) ck_abort_msg("link %d", *count);
    if (*count == LINKS) return;
    kin_set(in, entity, Stats, {*count, 0});
    kin_remove(in, entity, Stats);
}

START_TEST(a_long_chain_of_hooks_runs_in_little_memory) {
    int32_t count = 0;
    kin_entity entity = kin_create(world);
    assert_ok(kin_set(world, entity, Stats, {0, 0}));
    assert_ok(kin_set_hooks(world, Stats, &(kin_hooks){.lost = lose_again, .user = &count}));
    size_t before = memory.peak_bytes = memory.live_bytes;
    assert_ok(kin_remove(world, entity, Stats));
    ck_assert_int_eq(count, LINKS);
    ck_assert_uint_le(memory.peak_bytes, before + (size_t)64 * KIB);
}
END_TEST

/* The counter sees whole blocks, of which the C library's allocator leaves most untouched. So this
 * compares many components with one. */
static size_t bytes_with_a_far_entity(int components, uint32_t slot) {
    bytes_with_types(components, 0);
    kin_entity entity = kin_create(world);
    for (int i = 0; i < components; i++) {
        char path[32];
        snprintf(path, sizeof path, "C%d.n", i);
        assert_ok(kin_set_field(world, entity, path, "7"));
    }
    char record[64];
    snprintf(record, sizeof record, "\"uid\":20000000,\"slot\":%u", slot);
    assert_ok(try_edited("\"next_uid\":2", "\"next_uid\":20000001"));
    assert_ok(try_edited("\"uid\":1,\"slot\":0", record));
    return memory.live_bytes;
}

START_TEST(a_column_costs_only_the_pages_in_use) {
    enum { FAR = MIB - 1 };
    size_t one = bytes_with_a_far_entity(1, FAR);
    ck_assert_uint_le(bytes_with_a_far_entity(300, FAR), one + (size_t)2 * MIB);

    kin_entity far = kin_find(world, 20000000);
    for (uint32_t slot = 0; slot < 3 * KIN_PAGE_; slot++) {
        kin_entity near = slot % 1000 ? kin_create(world) : kin_clone(world, far);
        if (kin_slot(near) != slot || (*field(near, "C299.n") == '7') != (slot % 1000 == 0))
            ck_abort_msg("slot %u", slot);
    }
    save_and_load();
    ck_assert_str_eq(field(far, "C299.n"), "7");
}
END_TEST

SUITE("memory", open_cave, close_world, a_prototype_costs_only_the_components_that_it_has,
      a_child_shares_the_values_that_it_does_not_edit,
      cleared_and_dead_labels_give_back_their_memory, a_long_chain_of_hooks_runs_in_little_memory,
      a_column_costs_only_the_pages_in_use)
