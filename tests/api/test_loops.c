/* Loops over components, kinds and terms, and what their bodies may do. */
#include "store/cave.h"

/* The slots that a loop visits, each followed by a space. */
static char visit_log[256];

static void visit(kin_entity entity) {
    size_t size = strlen(visit_log);
    snprintf(visit_log + size, sizeof visit_log - size, "%u ", kin_slot(entity));
}

#define assert_visits(wanted, ...)           \
    do {                                     \
        visit_log[0] = '\0';                 \
        __VA_ARGS__;                         \
        ck_assert_str_eq(visit_log, wanted); \
    } while (0)

static void populate(void) {
    static const char *const ids[] = {"coin", "bat", "goblin", "bag", "bat", "chief"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) spawn(ids[i]);
}

START_TEST(a_loop_goes_in_slot_order_over_owned_and_inherited_alike) {
    populate();
    assert_ok(kin_destroy(world, kin_find(world, 1)));
    assert_ok(kin_set(world, kin_create(world), Flying, {0}));
    assert_ok(kin_remove(world, kin_find(world, 2), Flying));
    for (int loads = 0; loads < 2; loads++) {
        assert_visits("0 4 ", KIN_EACH (world, e, Flying) visit(e));
        assert_visits("1 2 4 5 ", KIN_EACH (world, e, Creature) visit(e));
        assert_visits("0 1 2 3 4 5 ", KIN_EACH_ENTITY (world, e) visit(e));
        assert_visits("", KIN_EACH (world, e, Turn) visit(e));
        save_and_load();
    }
}
END_TEST

START_TEST(a_loop_over_an_empty_world_visits_nothing) {
    assert_visits("", KIN_EACH (world, e, Name) visit(e));
    assert_visits("", KIN_EACH_WHERE (world, e, KIN_WITHOUT(Name)) visit(e));
}
END_TEST

START_TEST(terms_ask_for_components_and_kinds_or_their_absence) {
    populate();
    assert_visits("2 5 ", KIN_EACH_WHERE (world, e, KIN_WITH(Health), KIN_WITH(Stats)) visit(e));
    assert_visits("2 5 ",
                  KIN_EACH_WHERE (world, e, KIN_WITH(Creature), KIN_WITHOUT(Flying)) visit(e));
    assert_visits("0 3 ", KIN_EACH_WHERE (world, e, KIN_WITHOUT(Creature)) visit(e));
    assert_visits("", KIN_EACH_WHERE (world, e, KIN_WITH(Name), KIN_WITHOUT(Name)) visit(e));
}
END_TEST

#define SKIP_2_STOP_AT_5(e)             \
    {                                   \
        if (kin_slot(e) == 2) continue; \
        if (kin_slot(e) == 5) break;    \
        visit(e);                       \
    }

START_TEST(break_and_continue_work_in_every_loop) {
    populate();
    spawn("bat");
    assert_visits("1 4 ", KIN_EACH (world, e, Health) SKIP_2_STOP_AT_5(e));
    assert_visits("1 4 ", KIN_EACH_AS (world, e, view, Creature) SKIP_2_STOP_AT_5(e));
    assert_visits("1 4 ", KIN_EACH_WHERE (world, e, KIN_WITH(Brain)) SKIP_2_STOP_AT_5(e));
    assert_visits("0 1 3 4 ", KIN_EACH_ENTITY (world, e) SKIP_2_STOP_AT_5(e));
}
END_TEST

START_TEST(loops_nest_and_break_leaves_only_the_inner_one) {
    populate();
    assert_visits(
        "1 2 4 2 ", KIN_EACH (world, flier, Flying) {
            visit(flier);
            KIN_EACH (world, walker, Stats) {
                visit(walker);
                break;
            }
        });
}
END_TEST

START_TEST(the_body_may_destroy_and_spawn_and_neither_is_visited) {
    kin_entity bats[6];
    spawn_crowd("bat", bats, COUNT_OF(bats));
    assert_ok(kin_destroy(world, bats[4]));
    assert_visits(
        "0 1 5 ", KIN_EACH (world, e, Flying) {
            visit(e);
            if (kin_slot(e) == 1) assert_ok(kin_destroy(world, e));
            if (kin_slot(e) != 0) continue;
            assert_ok(kin_destroy(world, bats[2]));
            assert_ok(kin_destroy(world, bats[3]));
            for (int i = 0; i < 4; i++) spawn("bat");
        });
    assert_visits("0 2 3 4 5 6 ", KIN_EACH (world, e, Flying) visit(e));
}
END_TEST

START_TEST(the_body_may_make_the_store_grow) {
    static kin_entity crowd[3000];
    populate();
    assert_visits(
        "1 2 4 5 ", KIN_EACH_AS (world, e, creature, Creature) {
            ck_assert_ptr_eq(creature.Brain, GET(e, Brain));
            visit(e);
            spawn_crowd("bat", crowd, COUNT_OF(crowd));
        });
}
END_TEST

START_TEST(a_view_shows_what_the_body_did_to_entities_ahead) {
    kin_entity goblins[4];
    spawn_crowd("goblin", goblins, COUNT_OF(goblins));
    int powers = 0;
    KIN_EACH_AS (world, e, stats, Stats) {
        powers = powers * 10 + stats->power;
        if (kin_slot(e) == 0) MUT(goblins[1], Stats)->power = 7;
        if (kin_slot(e) == 1) assert_ok(kin_proto_set(world, proto("goblin"), Stats, {.power = 8}));
        if (kin_slot(e) == 2) assert_ok(kin_set(world, goblins[3], Stats, {.power = 9}));
    }
    ck_assert_int_eq(powers, 2789);
}
END_TEST

START_TEST(a_loop_goes_on_across_a_reload_and_is_safe_across_a_load) {
    static kin_entity crowd[3000];
    buffer empty = saved();
    populate();
    assert_visits(
        "1 2 4 5 ", KIN_EACH_AS (world, e, health, Health) {
            ck_assert_ptr_eq(health, GET(e, Health));
            visit(e);
            stock(CAVE);
        });
    spawn_crowd("chart", crowd, COUNT_OF(crowd));
    assert_visits(
        "2000 ", KIN_EACH (world, e, Atlas) {
            if (kin_slot(e) < 2000) continue;
            visit(e);
            assert_ok(try_save(&empty));
        });
    buffer_free(&empty);
}
END_TEST

/* ---- Bodies that do anything, over several pages of slots ------------------------------------ */

enum { SLOTS = 2200 };

static kin_entity slots[SLOTS];
static uint64_t newest; /* when the loop began */
static uint32_t next_slot;
static kin_entity levels[2], walked; /* `walked` is the level that the loop is over, or none */

static uint32_t below(uint32_t bound) {
    return (uint32_t)kin_random(world, "test", 0, (int32_t)bound - 1);
}

static void meddle(uint32_t near) {
    uint32_t slot = below(4) ? (near + SLOTS - 2 + below(8)) % SLOTS : below(SLOTS);
    kin_entity entity = slots[slot];
    switch (below(walked.bits ? 12 : 8)) {
    case 0: kin_destroy(world, entity); break;
    case 1: kin_remove(world, entity, Stats); break;
    case 2: kin_set(world, entity, Stats, {.power = (int32_t)slot}); break;
    case 3: kin_revert(world, entity, Stats); break;
    case 4: kin_mut(world, entity, Stats); break;
    case 5:
        kin_set_parent(world, entity, kin_proto_find(world, below(2) ? "bat" : "goblin"));
        break;
    case 6:
        if (kin_count(world) == SLOTS + (walked.bits ? 2 : 0)) break;
        entity = kin_spawn(world, kin_proto_find(world, "goblin"));
        slots[kin_slot(entity)] = entity;
        break;
    case 7: break;
    case 8: kin_put(world, entity, walked); break;
    default: kin_move(world, entity, levels[below(2)], (int)below(9), (int)below(9));
    }
}

/* The next entity that has Stats now, and that was there when the loop began. */
static kin_entity due(void) {
    while (next_slot < SLOTS) {
        kin_entity entity = slots[next_slot++];
        if (kin_uid(entity) <= newest && kin_get(world, entity, Stats) &&
            (!walked.bits || kin_same(kin_where(world, entity).level, walked)))
            return entity;
    }
    return KIN_NO_ENTITY;
}

static void check_and_meddle(kin_entity entity, const Stats *view) {
    if (!kin_same(entity, due()) || view != kin_get(world, entity, Stats))
        ck_abort_msg("in slot %u", kin_slot(entity));
    for (uint32_t count = below(3); count > 0; count--) meddle(kin_slot(entity));
}

static void begin_round(void) {
    next_slot = 0;
    KIN_EACH_ENTITY (world, e)
        if (kin_uid(e) > newest) newest = kin_uid(e);
}

START_TEST(a_loop_visits_whatever_has_the_component_when_its_turn_comes) {
    spawn_crowd("goblin", slots, SLOTS);
    for (int round = 0; round < 30; round++) {
        begin_round();
        if (round % 2) {
            KIN_EACH_AS (world, e, stats, Stats) check_and_meddle(e, stats);
        } else {
            KIN_EACH_WHERE (world, e, KIN_WITH(Stats)) check_and_meddle(e, GET(e, Stats));
        }
        ck_assert(!due().bits && kin_count(world) > SLOTS / 2);
    }
}
END_TEST

START_TEST(a_loop_over_a_level_visits_what_stands_there_when_its_turn_comes) {
    spawn_crowd("goblin", slots, SLOTS);
    for (int i = 0; i < 2; i++) levels[i] = kin_level_new(world, 9, 9, KIN_NO_PROTO);
    for (uint32_t i = 0; i < SLOTS / 4; i++)
        kin_move(world, slots[below(SLOTS)], levels[i % 2], 4, 4);
    for (int round = 0; round < 30; round++) {
        walked = levels[round % 2];
        begin_round();
        KIN_EACH_ON (world, e, stats, Stats, walked) check_and_meddle(e, stats);
        ck_assert(next_slot > SLOTS / 2 && !due().bits);
        if (round % 10 == 3) save_and_load();
    }
    walked = KIN_NO_ENTITY;
}
END_TEST

START_TEST(a_loop_over_a_level_ends_with_the_level_and_is_empty_for_any_other_handle) {
    populate();
    kin_entity level = kin_level_new(world, 3, 3, KIN_NO_PROTO), bag = kin_find(world, 4);
    for (uint64_t uid = 6; uid > 1; uid--)
        assert_ok(kin_move(world, kin_find(world, uid), level, 1, 1));
    assert_ok(kin_put(world, kin_find(world, 3), bag));
    assert_visits("1 4 5 ", KIN_EACH_ON (world, e, view, Creature, level) visit(e));
    assert_visits("", KIN_EACH_ON (world, e, view, Creature, bag) visit(e));
    assert_visits("", KIN_EACH_ON (world, e, view, Creature, KIN_NO_ENTITY) visit(e));
    assert_visits(
        "1 ", KIN_EACH_ON (world, e, view, Creature, level) {
            visit(e);
            assert_ok(kin_sleep(world, level));
        });
    assert_ok(kin_wake(world, level));
    assert_visits(
        "1 4 ", KIN_EACH_ON (world, e, view, Creature, level) {
            visit(e);
            if (kin_slot(e) == 4) assert_ok(kin_destroy(world, level));
        });
}
END_TEST

static void check_span(kin_entity first, const Stats *stats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kin_entity entity = kin_span_entity(world, first, i);
        if (!kin_same(entity, due()) || stats[i].power != GET(entity, Stats)->power)
            ck_abort_msg("in slot %u", kin_slot(entity));
    }
}

START_TEST(spans_are_arrays_of_what_a_loop_would_visit) {
    spawn_crowd("goblin", slots, SLOTS);
    for (int i = 0; i < 1100; i++) MUT(slots[i], Stats)->power = i;
    size_t longest = 0;
    for (int round = 0; round < 30; round++) {
        begin_round();
        KIN_EACH_SPAN (world, first, stats, count, Stats) {
            check_span(first, stats, count);
            if (count > longest) longest = count;
            for (uint32_t times = round ? below(3) : 0; times > 0; times--) meddle(next_slot);
        }
        ck_assert(!due().bits);
    }
    ck_assert_uint_eq(longest, 1024);
}
END_TEST

START_TEST(writing_a_span_copies_what_is_inherited) {
    kin_entity goblins[5];
    spawn_crowd("goblin", goblins, COUNT_OF(goblins));
    for (int i = 0; i < 5; i++)
        if (i != 3) MUT(goblins[i], Health)->hp = i;
    assert_ok(kin_destroy(world, goblins[1]));
    assert_visits(
        "0 2 ", KIN_EACH_SPAN (world, first, view, count, Creature) {
            visit(first);
            Health *health = present(kin_span_mut(world, first, count, Health));
            for (size_t i = 0; i < count; i++) health[i].hp = view.Health[i].hp + 100;
        });
    for (int i = 2; i < 5; i++)
        ck_assert_int_eq(GET(goblins[i], Health)->hp, i == 3 ? 110 : 100 + i);
    ck_assert(!kin_span_mut(world, goblins[0], 2, Health) &&
              !kin_span_mut(world, goblins[2], 3, Flying));
    ck_assert(!kin_span_mut(world, goblins[2], SIZE_MAX, Health));
    ck_assert_int_eq(PROTO_GET("goblin", Health)->hp, 10);
    ck_assert(!kin_span_entity(world, goblins[4], 1).bits &&
              !kin_span_entity(world, goblins[0], 1 << 20).bits);
}
END_TEST

START_TEST(a_large_component_comes_one_to_a_span) {
    for (int i = 0; i < 3; i++) MUT(spawn("chart"), Atlas);
    assert_visits(
        "0 1 2 ", KIN_EACH_SPAN (world, first, atlas, count, Atlas) {
            ck_assert(count == 1 && atlas == GET(first, Atlas));
            visit(first);
        });
}
END_TEST

START_TEST(a_loop_finds_the_few_among_many_as_they_come_and_go) {
    static kin_entity crowd[5000];
    static const int terms[] = {KIN_WITH(Turn), KIN_WITHOUT(Flying)}; /* constant expressions */
    spawn_crowd("goblin", crowd, COUNT_OF(crowd));
    static const int chosen[] = {63, 64, 1023, 2048, 4100, 4999};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        assert_ok(kin_set(world, crowd[chosen[i]], Turn, {1}));
    assert_visits("63 64 1023 2048 4100 4999 ", KIN_EACH (world, e, Turn) visit(e));
    assert_ok(kin_remove(world, crowd[64], Turn));
    assert_ok(kin_destroy(world, crowd[2048]));
    assert_ok(kin_set(world, crowd[4100], Flying, {0}));
    assert_visits(
        "63 1023 3000 4999 ", KIN_EACH_WHERE (world, e, terms[0], terms[1]) {
            visit(e);
            assert_ok(kin_set(world, crowd[3000], Turn, {1}));
        });
    assert_visits(
        "63 65 1023 3000 4100 4999 ", KIN_EACH (world, e, Turn) {
            visit(e);
            assert_ok(kin_set(world, crowd[65], Turn, {1}));
        });
}
END_TEST

START_TEST(a_loop_crosses_any_number_of_empty_pages) {
    static kin_entity crowd[11 * KIN_PAGE_];
    spawn_crowd("goblin", crowd, COUNT_OF(crowd));
    for (size_t slot = KIN_PAGE_ - 1; slot < COUNT_OF(crowd); slot += KIN_PAGE_) {
        char expected[16];
        snprintf(expected, sizeof expected, "%zu ", slot);
        assert_ok(kin_set(world, crowd[slot], Turn, {1}));
        assert_visits(expected, KIN_EACH (world, e, Turn) visit(e));
        assert_visits(expected, KIN_EACH_WHERE (world, e, KIN_WITH(Turn)) visit(e));
        assert_ok(kin_remove(world, crowd[slot], Turn));
    }
}
END_TEST

START_TEST(the_terrain_of_a_view_reads_as_any_prototype_does) {
    kin_proto giant = proto("giant");
    kin_entity level = kin_level_new(world, 2, 2, giant);
    ck_assert(kin_proto_same(kin_cells_terrain(kin_level_cells(world, level), 1, 1), giant));
    ck_assert_int_eq(PROTO_GET("giant", Health)->max, 25);
    ck_assert(!kin_proto_get(world, giant, Stats) && !kin_spawn(world, giant).bits);
    assert_ok(kin_proto_set(world, giant, Stats, {.power = 4}));
    ck_assert_int_eq(PROTO_GET("giant", Stats)->power, 4);
    assert_ok(kin_proto_revert(world, giant, Stats));
    ck_assert(!kin_proto_get(world, giant, Stats));

    assert_ok(kin_mix(world, spawn("bat"), giant, KIN_NO_ENTITY));
    for (kin_proto forged = {0}; forged.bits < 100; forged.bits++)
        ck_assert(*kin_proto_id(world, forged) || !kin_proto_get(world, forged, Name));
}
END_TEST

SUITE("loops", open_cave, close_world,
      a_loop_over_a_level_visits_what_stands_there_when_its_turn_comes,
      a_loop_over_a_level_ends_with_the_level_and_is_empty_for_any_other_handle,
      spans_are_arrays_of_what_a_loop_would_visit, writing_a_span_copies_what_is_inherited,
      a_large_component_comes_one_to_a_span, a_loop_finds_the_few_among_many_as_they_come_and_go,
      a_loop_crosses_any_number_of_empty_pages, the_terrain_of_a_view_reads_as_any_prototype_does,
      a_loop_goes_in_slot_order_over_owned_and_inherited_alike,
      a_loop_over_an_empty_world_visits_nothing,
      terms_ask_for_components_and_kinds_or_their_absence, break_and_continue_work_in_every_loop,
      loops_nest_and_break_leaves_only_the_inner_one,
      the_body_may_destroy_and_spawn_and_neither_is_visited, the_body_may_make_the_store_grow,
      a_view_shows_what_the_body_did_to_entities_ahead,
      a_loop_goes_on_across_a_reload_and_is_safe_across_a_load,
      a_loop_visits_whatever_has_the_component_when_its_turn_comes)
