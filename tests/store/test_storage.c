/* The store's short cuts give the same results as its long ways: runs of slots in a loop, the
 * component mask of a prototype in a spawn, and the masks that tell a destroy which columns to
 * clear. */
#include "store/cave.h"

enum { CROWD = 3 * KIN_PAGE_ + 100, WIDE = 150, FEW = 40 };

static kin_entity crowd[CROWD];

static uint32_t below(uint32_t bound) {
    return (uint32_t)kin_random(world, "test", 0, (int32_t)bound - 1);
}

static void change(kin_entity entity, uint32_t how) {
    if (how == 0) kin_destroy(world, entity);
    if (how == 1) kin_mut(world, entity, Health);
    if (how == 2) kin_set_parent(world, entity, kin_proto_find(world, "coin"));
    if (how == 3) kin_set_parent(world, entity, kin_proto_find(world, "bat"));
}

/* The first creature in the crowd from `*next` on. */
static kin_entity due(uint32_t *next, Creature *view) {
    while (*next < CROWD)
        if (kin_as(world, crowd[(*next)++], Creature, view)) return crowd[*next - 1];
    return KIN_NO_ENTITY;
}

START_TEST(a_loop_over_long_uniform_stretches_sees_each_break_in_them) {
    for (int round = 0; round < 40; round++) {
        KIN_EACH_ENTITY (world, e) kin_destroy(world, e);
        spawn_crowd("goblin", crowd, CROWD);
        for (uint32_t stretches = below(4); stretches > 0; stretches--) {
            uint32_t how = below(4), unit = below(2) ? KIN_BLOCK_ : 1, at = below(CROWD / unit);
            for (uint32_t i = at * unit; i < (at + 5) * unit && i < CROWD; i++)
                change(crowd[i], how);
        }

        uint32_t next = 0;
        Creature wanted;
        KIN_EACH_AS (world, e, found, Creature) {
            if (!kin_same(e, due(&next, &wanted)) || memcmp(&found, &wanted, sizeof found) != 0)
                ck_abort_msg("round %d, slot %u", round, kin_slot(e));
            if (below(700) == 0) change(crowd[(next + below(200)) % CROWD], below(4));
            if (below(3000) == 0) spawn("bat");
        }
        ck_assert(!due(&next, &wanted).bits);
    }
}
END_TEST

START_TEST(a_spawn_follows_each_edit_of_a_prototype_that_was_spawned_before) {
    kin_entity first = spawn("coin");
    assert_ok(kin_proto_set(world, proto("item"), Flying, {0}));
    ck_assert_ptr_nonnull(kin_get(world, spawn("coin"), Flying));
    ck_assert_ptr_nonnull(kin_get(world, spawn("coin"), Flying));

    assert_ok(kin_proto_set(world, proto("coin"), Brain, {.mood = Mood_hunting}));
    ck_assert(kin_owns(world, spawn("coin"), Brain) && kin_owns(world, spawn("coin"), Brain));

    assert_ok(kin_destroy(world, first));
    kin_entity blank = kin_create(world);
    ck_assert(!kin_get(world, blank, Flying) && !kin_get(world, blank, Brain));
}
END_TEST

static const char *wide_name(uint32_t number) {
    static char name[16];
    snprintf(name, sizeof name, "C%u", number);
    return name;
}

static void stock_wide_schema(void) {
    buffer pack = new_text();
    buffer_printf(&pack, "{'prototypes': {'low': {'C0': {}}, 'high': {'C0': {}, 'C149': {}}},");
    buffer_printf(&pack, "'components': {");
    for (uint32_t i = 0; i < WIDE; i++) buffer_printf(&pack, "'%s': {},", wide_name(i));
    buffer_printf(&pack, "}}");
    stock(pack.bytes);
    buffer_free(&pack);
}

START_TEST(a_destroy_leaves_nothing_in_any_of_many_columns) {
    stock_wide_schema();
    spawn_crowd("high", crowd, FEW);
    for (int step = 0; step < 2000; step++) {
        kin_entity *entity = &crowd[below(FEW)];
        if (below(4)) {
            if (kin_set_field(world, *entity, wide_name(below(WIDE)), "{}") != KIN_OK)
                ck_abort_msg("%s", kin_error(world));
            continue;
        }
        kin_destroy(world, *entity);
        kin_entity blank = kin_create(world);
        for (uint32_t i = 0; i < WIDE; i++)
            if (*field(blank, wide_name(i))) ck_abort_msg("step %d left %s", step, wide_name(i));
        kin_destroy(world, blank);

        kin_entity other = crowd[below(FEW)];
        bool clones = kin_alive(world, other) && below(2);
        *entity = clones ? kin_clone(world, other) : spawn(below(2) ? "low" : "high");
    }
    ck_assert_uint_eq(kin_count(world), FEW);
}
END_TEST

SUITE("storage", open_cave, close_world, a_loop_over_long_uniform_stretches_sees_each_break_in_them,
      a_spawn_follows_each_edit_of_a_prototype_that_was_spawned_before,
      a_destroy_leaves_nothing_in_any_of_many_columns)
