/* What a running game sees of a reload and of a load: handles, hooks and loops. */
#include "upgrade/program.h"

#define PACK(prototypes, more) "{'prototypes': {" prototypes "}," more "}"
#define WITH_HP(id, hp) "'" id "': {'Health': {'hp': " #hp "}},"
#define FIRST \
    PACK(WITH_HP("bat", 1) WITH_HP("imp", 2) WITH_HP("orc", 3) WITH_HP("rat", 4) "'rock': {}", "")
#define SECOND                                                                                   \
    PACK(WITH_HP("ant", 9) WITH_HP("bat", 5) WITH_HP("grunt", 3) WITH_HP("rock", 6) "'rat': {}", \
         "'renames': {'prototypes': {'orc': 'grunt', 'imp': null}}")

static char heard[256];

static void open_game(void) {
    open_program((kin_world_desc){.schema = &game});
    stock(FIRST);
    heard[0] = '\0';
}

static void hear(const char *what, kin_entity entity, const Health *health) {
    size_t size = strlen(heard);
    snprintf(heard + size, sizeof heard - size, "%s @%d %d; ", what, (int)kin_uid(entity),
             health->hp);
}

static void gained(kin_world *in, kin_entity entity, void *user) {
    (void)user;
    hear("gained", entity, kin_get(in, entity, Health));
}

static void changed(kin_world *in, kin_entity entity, void *user) {
    (void)user;
    hear("changed", entity, kin_get(in, entity, Health));
    ck_assert_int_eq(load_into(in, NULL, FIRST), KIN_ERR_BUSY);
}

static void lost(kin_world *in, kin_entity entity, void *user) {
    (void)user;
    hear("lost", entity, kin_lost_value(in, Health));
}

static void populate_and_listen(void) {
    KIN_EACH_PROTO (world, each) kin_spawn(world, each);
    assert_ok(kin_set_hooks(world, Health, &(kin_hooks){gained, changed, lost, NULL}));
}

START_TEST(hooks_hear_what_a_reload_changed_and_nothing_else) {
    populate_and_listen();
    upgrade(SECOND);
    ck_assert_str_eq(heard, "changed @1 5; lost @2 2; lost @4 4; gained @5 6; ");
    heard[0] = '\0';
    upgrade(SECOND);
    spawn("ant");
    ck_assert_str_eq(heard, "gained @6 9; ");
}
END_TEST

START_TEST(hooks_hear_nothing_of_a_refused_reload) {
    populate_and_listen();
    const char *text = "{\"prototypes\": {\"bat\": {}}}";
    kin_source pack = {"a.json", text, strlen(text)};
    kin_load_desc strict = {.packs = &pack, .pack_count = 1, .strict = true};
    ck_assert_int_eq(kin_load_from(world, &strict), KIN_ERR_DATA);
    spawn("rock");
    ck_assert_str_eq(heard, "");
}
END_TEST

static kin_status spawn_a_bat(kin_world *now, const kin_world *save, uint32_t from, void *user) {
    (void)save, (void)from, (void)user;
    return kin_spawn(now, kin_proto_find(now, "bat")).bits ? KIN_OK : kin_error_status(now);
}

START_TEST(hooks_hear_nothing_of_a_load_an_upgrade_or_a_migration_but_stay_set) {
    spawn("bat");
    buffer save = saved();
    open_program((kin_world_desc){.schema = &game, .game_version = 1, .migrate = spawn_a_bat});
    stock(FIRST);
    populate_and_listen();
    assert_ok(load_into(world, &save, NULL));
    assert_ok(load_into(world, &save, SECOND));
    ck_assert_str_eq(heard, "");
    spawn("ant");
    ck_assert_str_eq(heard, "gained @3 9; ");
    buffer_free(&save);
}
END_TEST

START_TEST(a_reload_keeps_every_handle_and_those_it_drops_stay_dead) {
    kin_proto orc = proto("orc"), imp = proto("imp"), rock = proto("rock");
    kin_entity bat = spawn("bat"), doomed = spawn("imp");
    kin_text text = kin_text_of(world, "held by the game alone");
    const char *string = kin_string(world, text), *id = kin_proto_id(world, orc);
    kin_proto both[] = {orc, rock};
    kin_list list = kin_list_of(world, kin_proto, both, 2);
    assert_ok(kin_set(world, bat, Loot, {orc, list, text, doomed}));
    upgrade(SECOND);

    ck_assert(kin_proto_same(proto("grunt"), orc) && kin_proto_same(proto("rock"), rock));
    const Loot *loot = kin_get(world, bat, Loot);
    ck_assert(kin_proto_same(loot->best, orc) && kin_same(loot->owner, doomed));
    ck_assert(loot->all.bits == list.bits && loot->note.bits == text.bits);
    ck_assert_str_eq(string, "held by the game alone");
    ck_assert_str_eq(id, "orc");

    upgrade(PACK(WITH_HP("bat", 1) WITH_HP("imp", 2) WITH_HP("newt", 1), ""));
    ck_assert(kin_slot(spawn("imp")) == kin_slot(doomed) && !kin_alive(world, doomed));
    ck_assert_str_eq(kin_proto_id(world, imp), "");
    ck_assert(!kin_spawn(world, imp).bits && kin_error_status(world) == KIN_ERR_DEAD);
}
END_TEST

START_TEST(a_refused_reload_ends_no_pointer) {
    kin_entity bat = spawn("bat"), rat = spawn("rat");
    const Health *inherited = kin_get(world, bat, Health), *own = kin_mut(world, rat, Health);
    assert_upgrade_refused(PACK("'bat': {'parent': 'bat'}", ""), "cycle");
    ck_assert(inherited == kin_get(world, bat, Health) && own == kin_get(world, rat, Health));
    ck_assert(inherited->hp == 1 && own->hp == 4);
}
END_TEST

START_TEST(a_loop_goes_on_after_a_reload_in_its_body) {
    KIN_EACH_PROTO (world, each) kin_spawn(world, each);
    KIN_EACH_AS (world, e, health, Health) {
        hear("saw", e, health);
        stock(SECOND);
    }
    ck_assert_str_eq(heard, "saw @1 1; saw @3 3; saw @5 6; ");
}
END_TEST

START_TEST(a_loop_over_contents_goes_on_after_a_reload_in_its_body) {
    kin_entity bag = kin_create(world);
    KIN_EACH_PROTO (world, each) kin_spawn_at(world, each, (kin_place){.holder = bag});
    int visits = 0;
    KIN_EACH_IN (world, e, bag) {
        ck_assert(kin_alive(world, e));
        visits++;
        stock(SECOND);
    }
    ck_assert_int_eq(visits, 4);
}
END_TEST

START_TEST(a_loop_outlives_a_reload_that_destroys_all_it_had_yet_to_visit) {
    for (int i = 0; i < 5000; i++) spawn("imp");
    int visits = 0;
    KIN_EACH (world, e, Health) {
        if (++visits == 3000) stock(SECOND);
    }
    ck_assert_int_eq(visits, 3000);
}
END_TEST

START_TEST(a_wild_value_refuses_a_reload_that_has_to_convert_it) {
    kin_entity bat = spawn_with("bat", "Loot", "{}");
    kin_mut(world, bat, Loot)->best.bits = 77777;
    ck_assert_int_eq(load_into(world, NULL, SECOND), KIN_ERR_DATA);
    assert_says(kin_error(world), "@1: Loot.best");
    ck_assert_int_eq(kin_get(world, bat, Health)->hp, 1);
}
END_TEST

START_TEST(a_load_replaces_the_whole_world) {
    kin_entity bat = spawn("bat");
    buffer save = saved();
    upgrade(SECOND);
    kin_entity ant = spawn("ant");
    assert_ok(kin_set_label(world, "queen", ant));
    assert_loads_as(world, &save, NULL, &save);
    ck_assert(kin_alive(world, bat) && !kin_alive(world, ant) && !has_proto("ant"));
    ck_assert_str_eq(kin_changes(world), "");
    buffer_free(&save);
}
END_TEST

SUITE("running", open_game, close_world, hooks_hear_what_a_reload_changed_and_nothing_else,
      hooks_hear_nothing_of_a_refused_reload,
      hooks_hear_nothing_of_a_load_an_upgrade_or_a_migration_but_stay_set,
      a_reload_keeps_every_handle_and_those_it_drops_stay_dead, a_refused_reload_ends_no_pointer,
      a_loop_goes_on_after_a_reload_in_its_body,
      a_loop_over_contents_goes_on_after_a_reload_in_its_body,
      a_loop_outlives_a_reload_that_destroys_all_it_had_yet_to_visit,
      a_wild_value_refuses_a_reload_that_has_to_convert_it, a_load_replaces_the_whole_world)
