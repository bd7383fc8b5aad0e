/* Hooks by the name of a component; and each call of reflection when memory runs out. */
#include "api/reflected.h"
#include "base/buffer.h"

#include <stdlib.h>

#define WIDER_HEALTH                                                                          \
    "\"Armour\": {}, \"Health\": {\"fields\": {\"hp\": \"i64\", \"max\": {\"type\": \"u8\", " \
    "\"default\": 9}}},"

static void assert_heard(const char *wanted) {
    assert_same_text(heard, wanted);
    heard[0] = '\0';
}

/* The caller frees it. */
static char *saved(void) {
    heap plain = heap_from((kin_allocator){0});
    buffer text = {.heap = &plain};
    assert_ok(kin_save_to(world, buffer_write, &text));
    return text.bytes;
}

START_TEST(a_hook_hears_of_components_from_data_and_from_c) {
    kin_path *health = path_to("Health");
    assert_ok(watch_all(health));
    kin_path_free(health);
    kin_subject bat = spawn_named("bat");
    for (int i = 0; i < 2; i++) assert_ok(kin_path_set_int(world, bat, path_to("Health.hp"), i));
    assert_ok(kin_destroy(world, (kin_entity){bat}));
    assert_heard("+3 ~3 ~3 -3{\"hp\":1,\"max\":9} ");

    assert_ok(kin_path_watch(world, path_to("Health"), KIN_GAINED, NULL, NULL));
    assert_ok(kin_path_watch(world, path_to("Name"), KIN_CHANGED, note_event, heard));
    assert_ok(kin_rename(world, (kin_entity){spawn_named("bat")}, "Flit"));
    assert_heard("~4 ");
    assert_fails(watch_all(path_to("Health.hp")), KIN_ERR_VALUE, "whole component");
}
END_TEST

START_TEST(a_hook_stays_with_its_component_when_a_load_renumbers_it) {
    char *before = saved();
    assert_ok(watch_all(path_to("Health")));
    assert_ok(load_data(WIDER_HEALTH, GOBLIN_HEALTH "\"Armour\": {},"));
    assert_heard("");
    assert_ok(load_data(WIDER_HEALTH, "\"Health\": {\"hp\": 11},"));
    assert_heard("~1 ");
    ck_assert_int_eq(load_data(HEALTH, "\"Nothing\": {},"), KIN_ERR_DATA);
    assert_ok(kin_destroy(world, (kin_entity){goblin}));
    assert_heard("-1{\"hp\":11,\"max\":9} ");

    assert_ok(kin_load_from(world, &(kin_load_desc){.save = {"save", before, strlen(before)}}));
    free(before);
    assert_ok(kin_destroy(world, (kin_entity){goblin}));
    assert_heard("-1{\"hp\":10,\"max\":9} ");
}
END_TEST

START_TEST(a_hook_hears_of_its_component_going_and_coming_back) {
    assert_ok(watch_all(path_to("Health")));
    assert_ok(load_data("", ""));
    assert_heard("-1 ");
    assert_ok(kin_destroy(world, (kin_entity){spawn_named("bat")}));
    assert_heard("");
    assert_ok(load_data(WIDER_HEALTH, GOBLIN_HEALTH));
    assert_heard("+1 ");
}
END_TEST

static void destroy_the_loser(kin_world *in, kin_subject entity, kin_event event,
                              const kin_value *lost, void *user) {
    ck_assert(event == KIN_LOST && !lost && !user);
    ck_assert_int_eq(load_data("", ""), KIN_ERR_BUSY);
    assert_ok(kin_destroy(in, (kin_entity){entity}));
}

START_TEST(a_hook_that_a_reload_runs_may_change_the_world) {
    assert_ok(watch_all(path_to("Flying")));
    assert_ok(kin_path_watch(world, path_to("Health"), KIN_LOST, destroy_the_loser, NULL));
    spawn_named("bat");
    assert_ok(load_data("", ""));
    assert_heard("+3 -3{} ");
    ck_assert_uint_eq(kin_count(world), 1);
}
END_TEST

/* ---- Running out of memory ------------------------------------------------------------------- */

enum { CALLS = 13 };

static kin_status status_of(bool made) {
    return made ? KIN_OK : kin_error_status(world);
}

/* Makes one of the calls, with its `nth` allocation refused. */
static kin_status call_failing(int call, size_t nth) {
    kin_path *hp = path_to("Health.hp"), *key = path_to("Thing.resist[cut]");
    kin_path *charges = path_to("Thing.charges"), *name = path_to("Name.text");
    kin_path *whole = path_to("Thing");
    kin_part part = {path_to("Flying"), {type_at("Flying"), ""}};
    kin_type integer = type_at("Health.hp"), optional = type_at("Thing.charges");
    counter_fail_at(&memory, nth);
    switch (call) {
    case 0: return status_of(kin_path_new(world, "Thing.effects[0].by"));
    case 1: return status_of(kin_path_new(world, "Thing.efects"));
    case 2: return kin_path_set_int(world, goblin, hp, 1);
    case 3: return kin_path_set_int(world, proto_named("thing"), key, 1);
    case 4: return kin_path_set_real(world, thing, charges, 2);
    case 5: return kin_path_set_text(world, goblin, name, "a name that is new");
    case 6: return kin_path_set(world, proto_named("goblin"), part.component, &part.value);
    case 7: return status_of(kin_path_mut(world, goblin, hp, integer));
    case 8: return kin_value_of_rows(world, optional, &(int16_t){5}, 1, &(uint32_t){0});
    case 9: return status_of(kin_proto_make(world, "imp", 0, NULL, true, &part, 1));
    case 10: return kin_select(world, "Health", NULL, 0, &(size_t){0});
    case 11: return kin_path_watch(world, whole, KIN_LOST, note_event, heard);
    default: return load_data(WIDER_HEALTH, "\"Health\": {\"hp\": 11}, \"Flying\": {},");
    }
}

static void reopen_watched(void) {
    close_world();
    open_world();
    assert_ok(watch_all(path_to("Health")));
    assert_ok(watch_all(path_to("Flying")));
}

START_TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    char *before = saved();
    for (int call = 0; call < CALLS; call++)
        for (size_t nth = 1;; nth++) {
            reopen_watched();
            kin_status status = call_failing(call, nth);
            if (!counter_disarm(&memory)) {
                ck_assert_msg(nth > 1 && status == (call == 1 ? KIN_ERR_SCHEMA : KIN_OK),
                              "call %d gives %d after %zu allocations", call, status, nth - 1);
                break;
            }
            ck_assert_msg(status == KIN_ERR_MEMORY, "call %d gives %d at %zu", call, status, nth);
            kin_diagnostic error;
            ck_assert_uint_eq(kin_diagnostics(world, KIN_ERRORS, &error, 1), 1);
            assert_same_text(error.text, "out of memory");
            char *after = saved();
            assert_same_text(after, before);
            free(after);
            assert_ok(kin_destroy(world, (kin_entity){goblin}));
            assert_heard("-1{\"hp\":10,\"max\":9} ");
        }
    free(before);
}
END_TEST

SUITE("reflect_watches", open_world, close_world, a_hook_hears_of_components_from_data_and_from_c,
      a_hook_stays_with_its_component_when_a_load_renumbers_it,
      a_hook_hears_of_its_component_going_and_coming_back,
      a_hook_that_a_reload_runs_may_change_the_world,
      a_call_that_runs_out_of_memory_changes_nothing)
