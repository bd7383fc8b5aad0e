/* Unique ids, slots, and what every call makes of a handle that names nothing. */
#include "store/cave.h"

static kin_entity handle(uint64_t uid, uint32_t slot) {
    return (kin_entity){uid << 24 | slot};
}

static void assert_reads_as_absent(kin_entity bad, kin_entity live) {
    char json[8] = "x";
    Creature view = {0};
    kin_place place = kin_where(world, bad);
    ck_assert(!kin_alive(world, bad) && !kin_parent(world, bad).bits);
    ck_assert(!kin_get(world, bad, Health) && !kin_get(world, bad, Brain));
    ck_assert(!kin_get(world, bad, Atlas) && !kin_owns(world, bad, Brain));
    ck_assert(!kin_as(world, bad, Creature, &view) && !view.Health);
    ck_assert_int_eq(kin_kind_of(world, bad), KIN_KIND_OTHER);
    ck_assert_str_eq(kin_name(world, bad), "");
    ck_assert(kin_get_field(world, bad, "Health", json, sizeof json) == 0 && !*json);
    ck_assert(!kin_equal(world, bad, bad) && !kin_equal(world, bad, live));
    ck_assert(!kin_equal(world, live, bad) && !kin_equal_except(world, bad, bad, Health));
    ck_assert(!place.holder.bits && !place.level.bits && !kin_level_size(world, bad).width);
    ck_assert(!kin_terrain(world, bad, 0, 0).bits && !kin_cell_bits(world, bad, 0, 0));
    KIN_EACH_IN (world, e, bad) ck_abort_msg("it holds something");
    KIN_EACH_AT (world, e, bad, 0, 0) ck_abort_msg("something stands on it");
}

static kin_visit never_visit(kin_world *visited, kin_entity entity, void *user) {
    (void)visited, (void)entity, (void)user;
    ck_abort_msg("an entity was visited");
    return KIN_STOP;
}

/* Another failure comes first, so that the status left by an earlier call proves nothing. */
#define assert_dead(call, noun)                 \
    do {                                        \
        kin_text_of(world, NULL);               \
        assert_fails(call, KIN_ERR_DEAD, noun); \
    } while (0)

static void assert_cannot_be_changed(kin_entity bad, kin_entity live, kin_entity level) {
    assert_dead(kin_mut(world, bad, Health) ? KIN_OK : kin_error_status(world), "entity");
    assert_dead(kin_set(world, bad, Health, {1, 1}), "entity");
    assert_dead(kin_set(world, bad, Atlas, {{1}}), "entity");
    assert_dead(kin_remove(world, bad, Flying), "entity");
    assert_dead(kin_revert(world, bad, Brain), "entity");
    assert_dead(kin_set_field(world, bad, "Health.hp", "1"), "entity");
    assert_dead(kin_rename(world, bad, "ghost"), "entity");
    assert_dead(kin_set_parent(world, bad, proto("bat")), "entity");
    assert_dead(STATUS_OF(kin_clone(world, bad)), "entity");
    assert_dead(kin_destroy(world, bad), "entity");
    assert_dead(kin_put(world, bad, live), "entity");
    assert_dead(kin_put(world, live, bad), "entity");
    assert_dead(kin_move(world, bad, level, 0, 0), "entity");
    assert_dead(kin_move(world, live, bad, 0, 0), "entity");
    assert_dead(kin_take_out(world, bad), "entity");
    assert_dead(kin_set_place(world, bad, (kin_place){.holder = live}), "entity");
    assert_dead(kin_set_terrain(world, bad, 0, 0, proto("item")), "entity");
    assert_dead(kin_set_cell_bits(world, bad, 0, 0, 1), "entity");
    assert_dead(kin_stamp(world, "cell", 1, bad, 0, 0), "entity");
    if (!bad.bits) return; /* below, none means nowhere, no label and the whole world */

    const kin_place places[] = {{.holder = bad}, {.level = bad}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_dead(kin_set_place(world, live, places[i]), "entity");
        assert_dead(STATUS_OF(kin_spawn_at(world, proto("coin"), places[i])), "entity");
        assert_dead(kin_roll(world, "loot", 1, places[i], NULL), "entity");
    }
    assert_dead(kin_set_label(world, "ghost", bad), "entity");
    assert_dead(kin_update(world, bad, never_visit, NULL), "entity");
}

/* The entity in slot 0 is all that a handle could be taken for: an owner, a holder and a level. */
START_TEST(zero_stale_and_forged_entities_are_absent_from_every_call) {
    kin_entity replaced = spawn("goblin"), other = spawn("bat"), freed = spawn("bat");
    assert_ok(kin_destroy(world, replaced));
    kin_entity level = kin_level_from(world, "cell", 1);
    assert_ok(kin_set_parent(world, level, proto("goblin")));
    assert_ok(kin_set(world, level, Health, {5, 5}));
    assert_ok(kin_set(world, level, Atlas, {{5}}));
    assert_ok(kin_set_cell_bits(world, level, 0, 0, 5));
    assert_ok(kin_put(world, spawn("coin"), level));
    assert_ok(kin_move(world, other, level, 0, 0));
    assert_ok(kin_destroy(world, freed));

    uint64_t uid = kin_uid(level);
    const kin_entity bad[] = {KIN_NO_ENTITY,
                              replaced,
                              freed,
                              handle(0, 1),
                              handle(0, 2),
                              handle(uid, 1),
                              handle(uid, 2),
                              handle(uid, 1024),
                              handle(uid, 0xffffff),
                              handle(uid + 99, 0),
                              handle(uid | (uint64_t)1 << 39, 0),
                              {UINT64_MAX}};
    for (int loads = 0; loads < 2; loads++) {
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            assert_reads_as_absent(bad[i], level);
            assert_changes_nothing(assert_cannot_be_changed(bad[i], other, level));
        }
        save_and_load();
    }
}
END_TEST

START_TEST(the_zero_handle_is_dead_while_slot_zero_is_free) {
    kin_entity first = spawn("goblin"), level = kin_level_from(world, "cell", 1);
    assert_ok(kin_set(world, first, Health, {1, 1}));
    assert_ok(kin_destroy(world, first));
    assert_reads_as_absent(KIN_NO_ENTITY, level);
    assert_changes_nothing(assert_cannot_be_changed(KIN_NO_ENTITY, level, level));
}
END_TEST

static void assert_proto_is_absent(kin_proto bad) {
    char json[8];
    ck_assert(!*kin_proto_id(world, bad) && !*kin_proto_name(world, bad));
    ck_assert(!kin_proto_parent(world, bad).bits && !kin_proto_spawnable(world, bad));
    ck_assert(!kin_proto_is(world, bad, bad) && !kin_proto_is(world, proto("bat"), bad));
    ck_assert(!kin_proto_get(world, bad, Health));
    ck_assert_uint_eq(kin_proto_get_field(world, bad, "Health", json, sizeof json), 0);
}

static void assert_proto_is_refused(kin_proto bad, kin_entity live, kin_entity level) {
    assert_dead(STATUS_OF(kin_spawn(world, bad)), "prototype");
    assert_dead(STATUS_OF(kin_spawn_at(world, bad, (kin_place){.holder = live})), "prototype");
    assert_dead(kin_proto_set(world, bad, Health, {1, 1}), "prototype");
    assert_dead(kin_proto_set_field(world, bad, "Health.hp", "1"), "prototype");
    assert_dead(kin_proto_remove(world, bad, Health), "prototype");
    assert_dead(kin_proto_revert(world, bad, Health), "prototype");
    assert_dead(kin_proto_rename(world, bad, "ghost"), "prototype");
    assert_dead(kin_proto_set_parent(world, bad, proto("bat")), "prototype");
    if (!bad.bits) return; /* below, none means no parent and no terrain */

    assert_dead(kin_proto_set_parent(world, proto("coin"), bad), "prototype");
    assert_dead(STATUS_OF(kin_proto_new(world, "orphan", bad)), "prototype");
    assert_dead(kin_set_parent(world, live, bad), "prototype");
    assert_dead(STATUS_OF(kin_level_new(world, 1, 1, bad)), "prototype");
    assert_dead(kin_set_terrain(world, level, 0, 0, bad), "prototype");
    assert_fails(kin_set(world, live, Attack, {.ammo = bad}), KIN_ERR_VALUE, "Attack.ammo");
}

START_TEST(zero_dropped_and_forged_prototypes_are_absent_from_every_call) {
    kin_entity live = spawn("goblin"), level = kin_level_from(world, "cell", 1);
    stock(CAVE_WITH("'wisp': {'Health': {}},"));
    kin_proto dropped = proto("wisp");
    stock(CAVE);
    stock(CAVE_WITH("'newt': {'Health': {}},"));
    ck_assert(kin_proto_new(world, "toad", proto("bat")).bits);

    const kin_proto bad[] = {KIN_NO_PROTO, dropped, {1000}, {0x1000001}, {UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_proto_is_absent(bad[i]);
        assert_changes_nothing(assert_proto_is_refused(bad[i], live, level));
    }
}
END_TEST

/* More often than a version of 20 bits could count. */
START_TEST(a_stale_handle_stays_dead_however_often_its_slot_is_reused) {
    kin_proto goblin = proto("goblin");
    kin_entity first = spawn("goblin"), latest = first;
    for (uint64_t uid = 2; uid < (1 << 20) + 10; uid++) {
        kin_entity previous = latest;
        kin_destroy(world, previous);
        latest = kin_spawn(world, goblin);
        if (!kin_same(latest, handle(uid, 0)) || kin_alive(world, first) ||
            kin_alive(world, previous) || kin_get(world, first, Health))
            ck_abort_msg("at entity %d", (int)uid);
    }
    save_and_load();
    ck_assert(kin_alive(world, latest));
    assert_reads_as_absent(first, latest);
}
END_TEST

START_TEST(a_load_does_not_reuse_the_ids_of_the_dead) {
    kin_entity kept = spawn("goblin"), last = spawn("bat");
    assert_ok(kin_destroy(world, last));
    save_and_load();
    assert_entity(kept, handle(1, 0));
    assert_entity(spawn("bat"), handle(3, 1));
    assert_entity(kin_find(world, 1), kept);
    ck_assert(!kin_find(world, 2).bits && !kin_find(world, 0).bits);
    ck_assert(!kin_find(world, UINT64_MAX).bits);
}
END_TEST

START_TEST(a_spawn_takes_the_smallest_free_slot_before_and_after_a_load) {
    static const uint32_t holes[] = {0, 63, 64, 1023, 1024, 4095, 4096, 4999};
    static kin_entity crowd[5000];
    spawn_crowd("coin", crowd, COUNT_OF(crowd));
    for (int loads = 0; loads < 2; loads++) {
        for (size_t i = 0; i < COUNT_OF(holes); i++)
            assert_ok(kin_destroy(world, crowd[holes[i * 3 % COUNT_OF(holes)]]));
        if (loads) save_and_load();
        for (size_t i = 0; i < COUNT_OF(holes); i++) {
            crowd[holes[i]] = i % 2 ? kin_create(world) : kin_clone(world, crowd[1]);
            ck_assert_uint_eq(kin_slot(crowd[holes[i]]), holes[i]);
        }
    }
    ck_assert_uint_eq(kin_slot(spawn("coin")), COUNT_OF(crowd));
    ck_assert_uint_eq(kin_count(world), COUNT_OF(crowd) + 1);
}
END_TEST

START_TEST(when_ids_run_out_nothing_more_is_made_and_nothing_wraps) {
    const uint64_t last_uid = ((uint64_t)1 << 40) - 1;
    stock(CAVE_WITH("'purse': {'contains': ['coin']},"));
    kin_entity first = spawn("goblin");
    assert_ok(try_edited("\"next_uid\":2", "\"next_uid\":1099511627775"));
    assert_changes_nothing(
        assert_fails(STATUS_OF(kin_spawn(world, proto("purse"))), KIN_ERR_LIMIT, "unique id"));
    kin_entity last = spawn("bat");
    assert_entity(last, handle(last_uid, 1));
    MUT(first, Brain)->target = last;

    save_and_load();
    assert_entity(GET(first, Brain)->target, last);
    assert_ok(kin_destroy(world, first));
    assert_fails(STATUS_OF(kin_spawn(world, proto("bat"))), KIN_ERR_LIMIT, "unique id");
    assert_fails(STATUS_OF(kin_create(world)), KIN_ERR_LIMIT, "unique id");
    assert_fails(STATUS_OF(kin_clone(world, last)), KIN_ERR_LIMIT, "unique id");
    assert_fails(STATUS_OF(kin_level_from(world, "cell", 1)), KIN_ERR_LIMIT, "unique id");
    ck_assert_int_eq(GET(last, Health)->hp, 3);
}
END_TEST

/* On the C library's allocator, which does not fill what it hands out. */
START_TEST(when_slots_run_out_a_spawn_waits_for_a_free_one) {
    close_world();
    world = kin_world_new(&(kin_world_desc){.schema = &cave_schema});
    kin_entity last = KIN_NO_ENTITY;
    for (size_t i = 0; i < KIN_MAX_ENTITIES; i++) last = kin_create(world);
    assert_entity(last, handle(KIN_MAX_ENTITIES, KIN_MAX_ENTITIES - 1));
    assert_fails(STATUS_OF(kin_create(world)), KIN_ERR_LIMIT, "full");

    assert_ok(kin_set(world, last, Health, {4, 4}));
    assert_ok(kin_put(world, last, handle(1, 0)));
    size_t visits = 0;
    KIN_EACH (world, e, Health) visits += kin_same(kin_where(world, e).holder, handle(1, 0));
    ck_assert_uint_eq(visits, 1);
    assert_ok(kin_destroy(world, last));
    assert_entity(kin_create(world), handle(KIN_MAX_ENTITIES + 1, KIN_MAX_ENTITIES - 1));
}
END_TEST

START_TEST(a_reference_that_is_dead_stays_dead_after_a_load) {
    kin_entity gone = spawn("coin");
    assert_ok(kin_destroy(world, gone));
    kin_entity heir = spawn("coin"), hunter = spawn("goblin");
    const kin_entity dead[] = {gone, handle(0, 1), handle(kin_uid(heir), 1), {UINT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(dead); i++) {
        MUT(hunter, Brain)->target = dead[i];
        save_and_load();
        spawn("coin");
        ck_assert_msg(!kin_alive(world, GET(hunter, Brain)->target), "reference %zu", i);
    }
}
END_TEST

SUITE("handles", open_cave, close_world, zero_stale_and_forged_entities_are_absent_from_every_call,
      the_zero_handle_is_dead_while_slot_zero_is_free,
      zero_dropped_and_forged_prototypes_are_absent_from_every_call,
      a_stale_handle_stays_dead_however_often_its_slot_is_reused,
      a_load_does_not_reuse_the_ids_of_the_dead,
      a_spawn_takes_the_smallest_free_slot_before_and_after_a_load,
      when_ids_run_out_nothing_more_is_made_and_nothing_wraps,
      when_slots_run_out_a_spawn_waits_for_a_free_one,
      a_reference_that_is_dead_stays_dead_after_a_load)
