/* Saves from an earlier version of the program: its schema, and its own migration step. */
#include "upgrade/program.h"

#define OLD_SCHEMA                                                                                \
    "'components': {'Health': {'fields': {'hp': 'i32', 'max': 'i32', 'luck': 'u8'}},"             \
    " 'Brain': {'fields': {'mood': {'type': 'enum', 'values': ['asleep', 'hunting', 'bored']}}}," \
    " 'Glyph': {'fields': {'color': 'text'}}, 'Gold': {'fields': {'coins': 'i32'}}},"
#define OLD_DATA                                                                               \
    "{" OLD_SCHEMA "'kinds': {'Shiny': {'requires': ['Gold']}},"                               \
    " 'prototypes': {'bat': {'Health': {'hp': 10, 'max': 10}, 'Brain': {'mood': 'hunting'}},"  \
    "  'chest': {'kind': 'Shiny', 'Gold': {}, 'contains': [{'table': 'loot'}]},"               \
    "  'potion': {'abstract': true}, 'fire': {'parent': 'potion'}},"                           \
    " 'tables': {'loot': {'entries': [{'proto': 'bat', 'Health': {'hp': 1}}]}},"               \
    " 'levels': {'cave': {'map': ['.b'], 'legend': {'.': 'potion', 'b': ['potion', 'bat']}}}," \
    " 'appearances': {'potions': {'of': 'potion', 'looks': [{'Glyph': {'color': 'red'}},"      \
    "  {'Glyph': {'color': 'blue'}, 'Health': {'luck': 1}}]}}}"
#define NEW_DATA(more)                                                                      \
    "{'prototypes': {'bat': {'kind': 'Creature', 'Health': {'hp': 30, 'max': 30, 'regen': " \
    "5}}}," more "}"

static buffer old_save;
static kin_entity bat;
static struct {
    int calls;
    uint32_t from;
} migrated;

static void play_old_version(void) {
    open_program((kin_world_desc){.seed = 5, .game_version = 3});
    stock(OLD_DATA);
    bat = spawn_with("bat", "Health.hp", "3");
    edit_entity(bat, "Health.luck", "7");
    edit_entity(bat, "Brain.mood", "asleep");
    migrated.calls = 0;
}

/* Saves the world, and starts a program with nothing loaded. */
static void restart(uint32_t version, kin_migrate_fn *migrate) {
    buffer_free(&old_save);
    old_save = saved();
    open_program((kin_world_desc){.schema = &game, .game_version = version, .migrate = migrate});
}

static void finish(void) {
    buffer_free(&old_save);
    close_world();
}

START_TEST(a_save_is_converted_to_the_programs_schema) {
    restart(3, NULL);
    assert_ok(load_into(world, &old_save, NULL));
    const Health *health = kin_get(world, bat, Health);
    ck_assert(health->hp == 3 && health->max == 10 && health->regen == 2);
    ck_assert_int_eq(kin_get(world, bat, Brain)->mood, Mood_asleep);
    ck_assert_int_eq(kin_proto_get(world, proto("bat"), Brain)->mood, Mood_hunting);
    ck_assert_uint_eq(kin_seed(world), 5);
    assert_says(kin_warnings(world), "field Health.luck is dropped");
    assert_says(kin_changes(world), "changed field Health.hp from i32 to i16\n");

    buffer converted = saved();
    assert_loads_as(world, &converted, NULL, &converted);
    ck_assert_str_eq(kin_changes(world), "");
    buffer_free(&converted);
}
END_TEST

START_TEST(without_packs_all_the_saves_data_stays) {
    char color[32];
    kin_proto_get_field(world, proto("fire"), "Glyph.color", color, sizeof color);
    restart(3, NULL);
    assert_ok(load_into(world, &old_save, NULL));
    ck_assert(!strstr(kin_changes(world), "kept") && !strstr(kin_changes(world), "dropped proto"));
    kin_entity chest = spawn("chest");
    ck_assert_str_eq(tree(chest), "chest(bat)");
    KIN_EACH_IN (world, pet, chest) ck_assert_int_eq(kin_get(world, pet, Health)->hp, 1);
    ck_assert_int_eq(kin_set_field(world, chest, "Gold", "null"), KIN_ERR_KIND);
    ck_assert_int_eq(kin_level_size(world, kin_level_from(world, "cave", 1)).width, 2);
    ck_assert_str_eq(field(spawn("fire"), "Glyph.color"), color);
}
END_TEST

START_TEST(with_packs_the_schema_and_the_data_change_together) {
    restart(3, NULL);
    assert_ok(
        load_into(world, &old_save, NEW_DATA("'renames': {'fields': {'Health.luck': null}}")));
    const Health *health = kin_get(world, bat, Health);
    ck_assert(health->hp == 3 && health->max == 30 && health->regen == 5);
    ck_assert(kin_kind_of(world, bat) == KIN_KIND_Creature && !has_proto("chest"));
    ck_assert_str_eq(kin_warnings(world), "");
}
END_TEST

START_TEST(a_rename_moves_a_component_from_data_into_c) {
    edit_entity(bat, "Glyph.color", "grey");
    restart(3, NULL);
    assert_ok(load_into(world, &old_save,
                        NEW_DATA("'renames': {'components': {'Glyph': 'Loot'},"
                                 " 'fields': {'Loot.color': 'note'}}")));
    ck_assert_str_eq(kin_string(world, kin_get(world, bat, Loot)->note), "grey");
}
END_TEST

START_TEST(new_packs_can_mend_what_the_schema_alone_refuses) {
    open_with("{" OLD_SCHEMA "'prototypes': {'bat': {'Brain': {'mood': 'bored'}}}}");
    bat = spawn("bat");
    restart(0, NULL);
    ck_assert_int_eq(load_into(world, &old_save, NULL), KIN_ERR_DATA);
    assert_says(kin_error(world), "bat: Brain.mood");
    assert_ok(load_into(world, &old_save, NEW_DATA("")));
    ck_assert(kin_alive(world, bat));
}
END_TEST

START_TEST(a_kind_that_c_makes_stricter_is_met_with_defaults) {
    open_with("{'kinds': {'Creature': {}}, 'prototypes': {'ghost': {'kind': 'Creature'}}}");
    restart(0, NULL);
    assert_ok(load_into(world, &old_save, NULL));
    assert_says(kin_warnings(world), "ghost is a Creature, which now requires Health");
    ck_assert_ptr_nonnull(kin_get(world, spawn("ghost"), Health));
}
END_TEST

static kin_status luck_becomes_regen(kin_world *now, const kin_world *save, uint32_t from,
                                     void *user) {
    (void)user;
    migrated.calls++;
    migrated.from = from;
    char luck[8];
    KIN_EACH_ENTITY (save, e)
        if (kin_get_field(save, e, "Health.luck", luck, sizeof luck))
            kin_mut(now, e, Health)->regen = (uint8_t)strtol(luck, NULL, 10);
    return KIN_OK;
}

START_TEST(the_migration_runs_once_and_can_read_what_was_dropped) {
    restart(4, luck_becomes_regen);
    for (int with_packs = 0; with_packs <= 1; with_packs++) {
        migrated.calls = 0;
        assert_ok(load_into(world, &old_save, with_packs ? NEW_DATA("") : NULL));
        ck_assert(migrated.calls == 1 && migrated.from == 3);
        ck_assert_int_eq(kin_get(world, bat, Health)->regen, 7);
        assert_says(kin_changes(world), "dropped field Health.luck");
        upgrade(NEW_DATA(""));
        ck_assert_int_eq(migrated.calls, 1);
    }
}
END_TEST

START_TEST(the_migration_runs_under_an_unchanged_schema_too) {
    restart(3, luck_becomes_regen);
    assert_ok(load_into(world, &old_save, NULL));
    ck_assert_int_eq(migrated.calls, 0);
    restart(9, luck_becomes_regen);
    assert_ok(load_into(world, &old_save, NULL));
    ck_assert(migrated.calls == 1 && kin_get(world, bat, Health)->hp == 3);
}
END_TEST

START_TEST(a_program_with_no_version_leaves_the_migration_for_the_game) {
    restart(0, luck_becomes_regen);
    assert_ok(load_into(world, &old_save, NEW_DATA("")));
    restart(4, luck_becomes_regen);
    assert_ok(load_into(world, &old_save, NULL));
    ck_assert(migrated.calls == 1 && migrated.from == 3);
}
END_TEST

START_TEST(a_save_from_a_later_game_version_is_refused) {
    restart(2, luck_becomes_regen);
    ck_assert_int_eq(load_into(world, &old_save, NEW_DATA("")), KIN_ERR_VERSION);
    assert_says(kin_error(world), "save.json: error: the save is from game version 3");
}
END_TEST

static kin_status wreck_and_fail(kin_world *now, const kin_world *save, uint32_t from, void *user) {
    (void)save, (void)from, (void)user;
    ck_assert_int_eq(load_into(now, NULL, "{}"), KIN_ERR_BUSY);
    ck_assert_int_eq(kin_collect(now), KIN_ERR_BUSY);
    kin_proto_rename(now, kin_proto_find(now, "bat"), "wreck");
    kin_destroy(now, bat);
    return kin_destroy(now, bat);
}

START_TEST(a_failed_migration_fails_the_load_and_changes_nothing) {
    restart(4, wreck_and_fail);
    stock(NEW_DATA(""));
    kin_entity mine = spawn_with("bat", "Loot.note", "mine");
    const Loot *loot = kin_get(world, mine, Loot);
    buffer before = saved();
    ck_assert_int_eq(load_into(world, &old_save, NULL), KIN_ERR_DEAD);
    ck_assert_str_eq(kin_error(world),
                     "error: the game's migration from version 3 failed: entity @1 is not alive\n");
    ck_assert_str_eq(kin_string(world, loot->note), "mine");
    assert_saves_as(&before);
    buffer_free(&before);
}
END_TEST

SUITE("program", play_old_version, finish, a_save_is_converted_to_the_programs_schema,
      without_packs_all_the_saves_data_stays, with_packs_the_schema_and_the_data_change_together,
      a_rename_moves_a_component_from_data_into_c, new_packs_can_mend_what_the_schema_alone_refuses,
      a_kind_that_c_makes_stricter_is_met_with_defaults,
      the_migration_runs_once_and_can_read_what_was_dropped,
      the_migration_runs_under_an_unchanged_schema_too,
      a_program_with_no_version_leaves_the_migration_for_the_game,
      a_save_from_a_later_game_version_is_refused,
      a_failed_migration_fails_the_load_and_changes_nothing)
