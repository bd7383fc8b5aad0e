/* Out of memory while entities and prototypes change, with hooks listening. */
#include "faults/each_allocation.h"

enum { FIRST_OF_CROWD = 11 }; /* its unique id */

/* Fills the first block of slots, so that the next entity makes every table grow. */
static void crowd(void) {
    play_with_hooks();
    while (kin_count(world) < 62) ck_assert(kin_spawn(world, proto_of("bat")).bits);
}

/* A call, as a function with the name of what it does. */
#define CALL(name, expression)     \
    static kin_status name(void) { \
        return expression;         \
    }

CALL(spawn_with_kit, status_of(kin_spawn(world, proto_of("orc")).bits))
CALL(spawn_in_holder,
     status_of(kin_spawn_at(world, proto_of("orc"), (kin_place){.holder = labelled("pet")}).bits))
CALL(clone_holder, status_of(kin_clone(world, labelled("boss")).bits))
CALL(clone_level, status_of(kin_clone(world, labelled("den")).bits))
CALL(destroy_level, kin_destroy(world, labelled("den")))

START_TEST(spawning_cloning_and_destroying_are_all_or_nothing) {
    FAIL_EACH(crowd, spawn_with_kit);
    FAIL_EACH(crowd, spawn_in_holder);
    FAIL_EACH(crowd, clone_holder);
    FAIL_EACH(crowd, clone_level);
    FAIL_EACH(play_with_hooks, destroy_level);
}
END_TEST

CALL(new_level, status_of(kin_level_new(world, 40, 40, proto_of("rock")).bits))
CALL(level_from_map, status_of(kin_level_from(world, "den", 2).bits))
CALL(stamp_vault, kin_stamp(world, "den", 2, labelled("den"), 0, 0))
CALL(roll_table, kin_roll(world, "loot", 9, (kin_place){.holder = labelled("pet")}, NULL))

START_TEST(building_a_level_is_all_or_nothing) {
    FAIL_EACH(crowd, new_level);
    FAIL_EACH(crowd, level_from_map);
    FAIL_EACH(crowd, stamp_vault);
    FAIL_EACH(play_with_hooks, roll_table);
}
END_TEST

CALL(copy_on_write, status_of(kin_mut(world, kin_find(world, FIRST_OF_CROWD), Flying)))
CALL(set_component, kin_set(world, labelled("boss"), Flying, {0}))
CALL(set_by_name, kin_set_field(world, labelled("boss"), "Attack.tags", "{\"append\": [\"new\"]}"))
CALL(set_json, kin_set_field(world, labelled("boss"), "Lore", "{\"notes\": {\"a\": [1, 2]}}"))
CALL(remove_component, kin_remove(world, labelled("boss"), Attack))
CALL(revert_component, kin_revert(world, labelled("pet"), Brain))
CALL(rename_entity, kin_rename(world, labelled("boss"), "Grish"))
CALL(polymorph, kin_set_parent(world, labelled("den"), proto_of("orc")))

START_TEST(a_change_to_an_entity_is_all_or_nothing) {
    FAIL_EACH(crowd, copy_on_write);
    FAIL_EACH(play_with_hooks, set_component);
    FAIL_EACH(play_with_hooks, set_by_name);
    FAIL_EACH(play_with_hooks, set_json);
    FAIL_EACH(play_with_hooks, remove_component);
    FAIL_EACH(play_with_hooks, revert_component);
    FAIL_EACH(play_with_hooks, rename_entity);
    FAIL_EACH(play_with_hooks, polymorph);
}
END_TEST

CALL(make_proto, status_of(kin_proto_new(world, "imp", proto_of("orc"), KIN_OF_KIND(Creature),
                                         KIN_VALUE(Lore, {.age = 2}))
                               .bits))
CALL(edit_ancestor, kin_proto_set(world, proto_of("beast"), Health, {.hp = 2, .max = 40}))
CALL(edit_mixin,
     kin_proto_set_field(world, proto_of("giant"), "Attack.tags", "{\"append\": [\"a\"]}"))
CALL(add_copied_component, kin_proto_set(world, proto_of("potion"), Brain, {.mood = Mood_hunting}))
CALL(remove_from_proto, kin_proto_remove(world, proto_of("bat"), Attack))
CALL(revert_proto, kin_proto_revert(world, proto_of("bat"), Health))
CALL(rename_disguised, kin_proto_rename(world, proto_of("bane"), "poison"))
CALL(reparent_proto, kin_proto_set_parent(world, proto_of("bag"), proto_of("orc")))
CALL(break_kind, kin_proto_remove(world, proto_of("beast"), Brain))

START_TEST(a_prototype_edit_reaches_all_its_entities_or_none) {
    FAIL_EACH(crowd, make_proto);
    FAIL_EACH(crowd, edit_ancestor);
    FAIL_EACH(crowd, edit_mixin);
    FAIL_EACH(crowd, add_copied_component);
    FAIL_EACH(crowd, remove_from_proto);
    FAIL_EACH(crowd, revert_proto);
    FAIL_EACH(crowd, rename_disguised);
    FAIL_EACH(crowd, reparent_proto);
    fail_each("break_kind", crowd, break_kind, KIN_ERR_KIND);
}
END_TEST

CALL(identify, kin_identify(world, proto_of("bane")))
CALL(forget, kin_forget(world, proto_of("cure")))
CALL(nickname, kin_call(world, proto_of("blink"), "odd"))

START_TEST(identification_is_all_or_nothing) {
    FAIL_EACH(play_with_hooks, identify);
    FAIL_EACH(play_with_hooks, forget);
    FAIL_EACH(play_with_hooks, nickname);
}
END_TEST

static kin_visit pass_by(kin_world *in, kin_entity entity, void *user) {
    (void)in, (void)entity, (void)user;
    return KIN_VISIT_CONTENTS;
}

CALL(update, kin_update(world, KIN_NO_ENTITY, pass_by, NULL))

START_TEST(an_update_pass_that_cannot_begin_harms_nothing) {
    FAIL_EACH(play_with_hooks, update);
}
END_TEST

SUITE("memory for changes", NULL, NULL, spawning_cloning_and_destroying_are_all_or_nothing,
      building_a_level_is_all_or_nothing, a_change_to_an_entity_is_all_or_nothing,
      a_prototype_edit_reaches_all_its_entities_or_none, identification_is_all_or_nothing,
      an_update_pass_that_cannot_begin_harms_nothing)
