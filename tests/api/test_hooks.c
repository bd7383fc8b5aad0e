/* When hooks run, and what they may do. */
#include "store/cave.h"

/* Such as "+1 ~1 -1 ": gained, changed and lost, with the entity's unique id. */
static char heard[256];

static void note(char sign, kin_entity entity) {
    size_t size = strlen(heard);
    snprintf(heard + size, sizeof heard - size, "%c%d ", sign, (int)kin_uid(entity));
}

/* Defines a hook whose body has `entity`. */
#define HOOK(name, ...)                                                  \
    static void name(kin_world *hooked, kin_entity entity, void *user) { \
        ck_assert(hooked == world && user == heard && entity.bits);      \
        __VA_ARGS__;                                                     \
    }

HOOK(gained, note('+', entity))
HOOK(changed, note('~', entity))
HOOK(lost, note('-', entity))

#define listen_to(T, ...) \
    assert_ok(kin_set_hooks(world, T, &(kin_hooks){__VA_ARGS__, .user = heard}))
#define listen_to_all_of(T) listen_to(T, .gained = gained, .changed = changed, .lost = lost)

#define assert_heard(wanted, ...)        \
    do {                                 \
        heard[0] = '\0';                 \
        __VA_ARGS__;                     \
        ck_assert_str_eq(heard, wanted); \
    } while (0)

START_TEST(an_inherited_component_is_gained_and_lost_with_its_entity) {
    kin_entity bat;
    listen_to_all_of(Flying);
    assert_heard("+1 ", bat = spawn("bat"));
    assert_heard("+2 ", kin_clone(world, bat));
    assert_heard("-1 ", kin_destroy(world, bat));
    assert_heard("", kin_destroy(world, spawn("goblin")));
    assert_heard("", close_world());
}
END_TEST

START_TEST(changed_follows_a_set_a_revert_or_an_edit_but_no_write_through_a_pointer) {
    kin_entity goblin = spawn("goblin");
    assert_ok(kin_set(world, goblin, Stats, {0}));
    listen_to_all_of(Stats);
    assert_heard("~1 ", kin_set(world, goblin, Stats, {0}));
    assert_heard("~1 ", kin_revert(world, goblin, Stats));
    assert_heard("", kin_revert(world, goblin, Stats));
    assert_heard("", MUT(goblin, Stats)->power++);
    assert_heard("~1 ", kin_set_field(world, goblin, "Stats.power", "4"));
    assert_heard("-1 ", kin_remove(world, goblin, Stats));
    assert_heard("", kin_remove(world, goblin, Stats));
    assert_heard("+1 ", kin_revert(world, goblin, Stats));
}
END_TEST

START_TEST(a_prototype_edit_is_heard_by_those_that_it_changes) {
    kin_entity goblin = spawn("goblin"), owner = spawn("goblin");
    spawn("chief"), spawn("bat");
    MUT(owner, Stats);
    listen_to_all_of(Stats);
    assert_heard("~1 ~3 ", kin_proto_set_field(world, proto("goblin"), "Stats.power", "4"));
    assert_heard("", kin_proto_rename(world, proto("goblin"), "imp"));
    assert_heard("+4 ", kin_proto_set_field(world, proto("monster"), "Stats.power", "1"));
    assert_heard("-3 ", kin_proto_remove(world, proto("chief"), Stats));
    assert_heard("~1 ", kin_set_parent(world, goblin, proto("bat")));
    assert_heard("~1 ~4 ", kin_proto_set_parent(world, proto("bat"), proto("goblin")));
}
END_TEST

START_TEST(a_load_replays_nothing_and_keeps_the_hooks) {
    kin_entity goblin = spawn("goblin");
    MUT(goblin, Stats);
    buffer save = saved();
    spawn("goblin");
    listen_to_all_of(Stats);
    assert_heard("", assert_ok(try_save(&save)));
    assert_heard("~1 ", kin_set(world, goblin, Stats, {0}));
    buffer_free(&save);
}
END_TEST

START_TEST(a_reload_is_heard_where_it_changes_something) {
    stock(CAVE_WITH("'a': {}, 'b': {'Stats': {}}, 'c': {'Stats': {}},"));
    spawn("a"), spawn("b"), spawn("c");
    kin_entity goblin = spawn("goblin");
    MUT(goblin, Stats);
    listen_to_all_of(Stats);
    assert_heard("+1 ~2 -3 ",
                 stock(CAVE_WITH("'a': {'Stats': {}}, 'b': {'Stats': {'power': 1}}, 'c': {},")));
    assert_heard("~4 ", kin_set(world, goblin, Stats, {0}));
}
END_TEST

START_TEST(a_refused_call_is_not_heard_then_or_later) {
    kin_entity coin = spawn("coin"), bare = spawn("coin");
    assert_ok(kin_remove(world, bare, Health));
    listen_to_all_of(Flying);
    assert_heard("", ck_assert_int_eq(kin_proto_set_parent(world, proto("coin"), proto("bat")),
                                      KIN_ERR_KIND));
    assert_heard("+1 ", kin_set(world, coin, Flying, {0}));
}
END_TEST

START_TEST(hooks_are_replaced_and_cleared) {
    listen_to_all_of(Flying);
    listen_to(Flying, .lost = lost);
    assert_heard("-1 ", kin_destroy(world, spawn("bat")));
    assert_ok(kin_set_hooks(world, Flying, NULL));
    assert_heard("", kin_destroy(world, spawn("bat")));
}
END_TEST

HOOK(expects_whole_kit, KIN_EACH_IN (world, item, entity) note('+', item))

START_TEST(a_hook_runs_once_the_whole_call_has_committed) {
    stock(CAVE_WITH("'purse': {'parent': 'bag', 'contains': ['coin', 'coin']},"));
    listen_to(Satchel, .gained = expects_whole_kit);
    assert_heard("+2 +3 ", spawn("purse"));
}
END_TEST

START_TEST(the_edits_of_a_spawn_entry_are_part_of_what_is_gained) {
    stock(CAVE_WITH("'nest': {'contains': [{'proto': 'goblin', 'Stats': {'power': 9}},"
                    " {'proto': 'goblin', 'Stats': null}, {'proto': 'bat', 'Stats': {}}]},"));
    listen_to_all_of(Stats);
    assert_heard("+2 +4 ", spawn("nest"));
    listen_to(Stats, .changed = changed, .lost = lost);
    assert_heard("", spawn("nest"));
}
END_TEST

static Atlas last_atlas;

HOOK(keeps_atlas, {
    for (int i = 0; i < 100; i++) kin_remove(world, spawn("goblin"), Stats);
    ck_assert(!kin_get(world, entity, Atlas) && !kin_lost_value(world, Stats));
    last_atlas = *(const Atlas *)present(kin_lost_value(world, Atlas));
})
HOOK(finds_no_atlas, ck_assert_ptr_null(kin_lost_value(world, Atlas)))

START_TEST(the_lost_value_is_there_inside_its_hook_and_nowhere_else) {
    kin_entity owner = spawn("chart"), heir = spawn("chart");
    MUT(owner, Atlas)->cells[99] = 5;
    listen_to(Atlas, .changed = finds_no_atlas, .lost = keeps_atlas);
    listen_to(Stats, .lost = finds_no_atlas);
    assert_ok(kin_destroy(world, owner));
    ck_assert_int_eq(last_atlas.cells[99], 5);
    assert_ok(kin_proto_set(world, proto("chart"), Atlas, {{[99] = 6}}));
    assert_ok(kin_proto_remove(world, proto("chart"), Atlas));
    ck_assert(last_atlas.cells[99] == 6 && kin_alive(world, heir));
    ck_assert_ptr_null(kin_lost_value(world, Atlas));
}
END_TEST

HOOK(drops_a_bat, note('(', entity); spawn("bat"); note(')', entity))

START_TEST(the_hooks_that_a_hook_sets_off_run_after_it_returns) {
    kin_entity bag = spawn("bag");
    assert_ok(kin_put(world, spawn("bag"), bag));
    listen_to(Satchel, .lost = drops_a_bat);
    listen_to_all_of(Flying);
    assert_heard("(1 )1 (2 )2 +3 +4 ", kin_destroy(world, bag));
}
END_TEST

HOOK(destroys, assert_ok(kin_destroy(world, entity)))

START_TEST(a_gain_that_an_earlier_hook_undoes_is_not_heard_nor_is_its_loss) {
    listen_to(Health, .gained = destroys, .lost = lost);
    listen_to_all_of(Flying);
    assert_heard("-1 ", ck_assert(!kin_alive(world, spawn("bat"))));
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

static void destroys_the_target(kin_world *hooked, kin_entity entity, void *user) {
    (void)entity, (void)user;
    kin_destroy(hooked, ((const Brain *)present(kin_lost_value(hooked, Brain)))->target);
}

START_TEST(a_chain_of_hooks_may_be_any_length) {
    static kin_entity chain[100000];
    spawn_crowd("bat", chain, COUNT_OF(chain));
    for (size_t i = 1; i < COUNT_OF(chain); i++) MUT(chain[i - 1], Brain)->target = chain[i];
    listen_to(Brain, .lost = destroys_the_target);
    assert_ok(kin_destroy(world, chain[0]));
    ck_assert_uint_eq(kin_count(world), 0);
}
END_TEST

HOOK(oversteps, {
    buffer save = saved();
    assert_fails(kin_collect(world), KIN_ERR_BUSY, "hook");
    assert_fails(try_pack(CAVE), KIN_ERR_BUSY, "hook");
    assert_fails(try_save(&save), KIN_ERR_BUSY, "hook");
    buffer_free(&save);
    assert_ok(kin_set_hooks(world, Health, NULL));
})

START_TEST(a_hook_may_save_but_not_load_or_collect_and_its_failures_are_its_own) {
    listen_to(Health, .gained = oversteps);
    listen_to_all_of(Flying);
    assert_heard("+1 ", spawn("bat"));
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_BUSY);
    assert_ok(kin_collect(world));
}
END_TEST

START_TEST(a_loop_survives_what_hooks_do_in_its_body) {
    kin_entity bats[4];
    spawn_crowd("bat", bats, COUNT_OF(bats));
    MUT(bats[0], Brain)->target = bats[2];
    listen_to(Brain, .lost = destroys_the_target);
    listen_to(Flying, .lost = lost);
    assert_heard("-1 -3 -2 -4 ", KIN_EACH (world, e, Flying) assert_ok(kin_destroy(world, e)));
}
END_TEST

SUITE("hooks", open_cave, close_world, an_inherited_component_is_gained_and_lost_with_its_entity,
      changed_follows_a_set_a_revert_or_an_edit_but_no_write_through_a_pointer,
      a_prototype_edit_is_heard_by_those_that_it_changes,
      a_load_replays_nothing_and_keeps_the_hooks, a_reload_is_heard_where_it_changes_something,
      a_refused_call_is_not_heard_then_or_later, hooks_are_replaced_and_cleared,
      a_hook_runs_once_the_whole_call_has_committed,
      the_edits_of_a_spawn_entry_are_part_of_what_is_gained,
      the_lost_value_is_there_inside_its_hook_and_nowhere_else,
      the_hooks_that_a_hook_sets_off_run_after_it_returns,
      a_gain_that_an_earlier_hook_undoes_is_not_heard_nor_is_its_loss,
      a_chain_of_hooks_may_be_any_length,
      a_hook_may_save_but_not_load_or_collect_and_its_failures_are_its_own,
      a_loop_survives_what_hooks_do_in_its_body)
