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

static uint32_t below(uint32_t bound) {
    return (uint32_t)kin_random(world, "test", 0, (int32_t)bound - 1);
}

static void meddle(uint32_t near) {
    uint32_t slot = below(4) ? (near + SLOTS - 2 + below(8)) % SLOTS : below(SLOTS);
    kin_entity entity = slots[slot];
    switch (below(8)) {
    case 0: kin_destroy(world, entity); break;
    case 1: kin_remove(world, entity, Stats); break;
    case 2: kin_set(world, entity, Stats, {.power = (int32_t)slot}); break;
    case 3: kin_revert(world, entity, Stats); break;
    case 4: kin_mut(world, entity, Stats); break;
    case 5:
        kin_set_parent(world, entity, kin_proto_find(world, below(2) ? "bat" : "goblin"));
        break;
    case 6:
        if (kin_count(world) == SLOTS) break;
        entity = kin_spawn(world, kin_proto_find(world, "goblin"));
        slots[kin_slot(entity)] = entity;
        break;
    default: break;
    }
}

/* The next entity that has Stats now, and that was there when the loop began. */
static kin_entity due(void) {
    while (next_slot < SLOTS) {
        kin_entity entity = slots[next_slot++];
        if (kin_uid(entity) <= newest && kin_get(world, entity, Stats)) return entity;
    }
    return KIN_NO_ENTITY;
}

static void check_and_meddle(kin_entity entity, const Stats *view) {
    if (!kin_same(entity, due()) || view != kin_get(world, entity, Stats))
        ck_abort_msg("in slot %u", kin_slot(entity));
    for (uint32_t count = below(3); count > 0; count--) meddle(kin_slot(entity));
}

START_TEST(a_loop_visits_whatever_has_the_component_when_its_turn_comes) {
    spawn_crowd("goblin", slots, SLOTS);
    for (int round = 0; round < 30; round++) {
        next_slot = 0;
        KIN_EACH_ENTITY (world, e)
            if (kin_uid(e) > newest) newest = kin_uid(e);
        if (round % 2) {
            KIN_EACH_AS (world, e, stats, Stats) check_and_meddle(e, stats);
        } else {
            KIN_EACH_WHERE (world, e, KIN_WITH(Stats)) check_and_meddle(e, GET(e, Stats));
        }
        ck_assert(!due().bits && kin_count(world) > SLOTS / 2);
    }
}
END_TEST

SUITE("loops", open_cave, close_world, a_loop_goes_in_slot_order_over_owned_and_inherited_alike,
      a_loop_over_an_empty_world_visits_nothing,
      terms_ask_for_components_and_kinds_or_their_absence, break_and_continue_work_in_every_loop,
      loops_nest_and_break_leaves_only_the_inner_one,
      the_body_may_destroy_and_spawn_and_neither_is_visited, the_body_may_make_the_store_grow,
      a_view_shows_what_the_body_did_to_entities_ahead,
      a_loop_goes_on_across_a_reload_and_is_safe_across_a_load,
      a_loop_visits_whatever_has_the_component_when_its_turn_comes)
