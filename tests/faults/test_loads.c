/* Out of memory while a world is made, loaded, reloaded, upgraded or saved. */
#include "faults/each_allocation.h"

static void empty_world(void) {
    world = new_world();
}

/* Leaves the sample game in a file and its backup, and goes on so that the world differs. */
static void play_past_a_save(void) {
    static char *save;
    play_with_hooks();
    if (!save) save = saved_text();
    scratch_write("game.json", save);
    scratch_write("game.json.bak", save);
    assert_ok(kin_destroy(world, labelled("boss")));
}

START_TEST(a_world_is_made_whole_or_not_at_all) {
    size_t n = 1;
    for (;; n++) {
        counter_fail_at(&memory, n);
        world = new_world();
        if (!counter_disarm(&memory)) break;
        ck_assert_msg(!world && !memory.live_blocks, "allocation %zu", n);
    }
    ck_assert(n > 10 && sample_play(world));
    end_sample();
}
END_TEST

static kin_status load_pack(void) {
    return kin_load_pack(world, SAMPLE_PACK);
}

START_TEST(a_first_pack_loads_whole_or_not_at_all) {
    FAIL_EACH(empty_world, load_pack);
}
END_TEST

static void write_faulty_folder(void) {
    empty_world();
    scratch_write("pack/a.json", "{\"prototypes\": {\"a\": {\"Helth\": {}}}}");
    scratch_write("pack/more/b.json", "{\"prototypes\": {\"b\": {\"parent\": \"b\"}}}");
    scratch_write_bytes("pack/more/c.json", "\xff\xfe{\0", 4);
}

static kin_status load_folder(void) {
    return kin_load_pack(world, scratch_path("pack"));
}

START_TEST(a_report_of_errors_is_whole_or_says_that_memory_ran_out) {
    fail_each("load_folder", write_faulty_folder, load_folder, KIN_ERR_DATA);
}
END_TEST

static kin_status reload(void) {
    return kin_load_pack(world, SAMPLE_UPDATE);
}

START_TEST(a_reload_is_all_or_nothing) {
    FAIL_EACH(play_with_hooks, reload);
}
END_TEST

static kin_status load(void) {
    return kin_load(world, scratch_path("game.json"));
}

START_TEST(a_load_is_all_or_nothing) {
    FAIL_EACH(play_past_a_save, load);
}
END_TEST

static kin_status upgrade(void) {
    return kin_upgrade(world, scratch_path("game.json"), &(const char *){SAMPLE_UPDATE}, 1);
}

START_TEST(an_upgrade_is_all_or_nothing) {
    FAIL_EACH(play_past_a_save, upgrade);
}
END_TEST

static kin_status heal_all(kin_world *next, const kin_world *saved, uint32_t from, void *user) {
    (void)saved, (void)from, (void)user;
    kin_status status = KIN_OK;
    KIN_EACH (next, entity, Health)
        if (status == KIN_OK) status = kin_set_field(next, entity, "Health.hp", "99");
    return status;
}

static void later_game(void) {
    world = kin_world_new(&(kin_world_desc){.schema = &sample_schema,
                                            .allocator = counter_allocator(&memory),
                                            .game_version = 9,
                                            .migrate = heal_all});
}

/* It has another schema, its members out of order, and a reference that needs a second reading. */
static kin_status load_edited(void) {
    return kin_load_from(world, &(kin_load_desc){.save.path = "tests/fuzz/seeds/save/edited.json",
                                                 .accept_edits = true});
}

START_TEST(so_is_the_conversion_and_migration_of_an_edited_save) {
    FAIL_EACH(later_game, load_edited);
}
END_TEST

static void cut_the_save(void) {
    play_past_a_save();
    scratch_write_bytes("game.json", scratch_read("game.json", NULL), 200);
}

START_TEST(want_of_memory_is_never_taken_for_damage) {
    fail_each("load", cut_the_save, load, KIN_ERR_DAMAGED);
}
END_TEST

static kin_status save(void) {
    const char *old = scratch_read("game.json", NULL);
    kin_status status = kin_save(world, scratch_path("game.json"));
    ck_assert((strcmp(scratch_read("game.json", NULL), old) == 0) == (status != KIN_OK));
    assert_same_text(scratch_read("game.json.bak", NULL), old);
    ck_assert_uint_eq(scratch_count(), 2);
    return status;
}

static kin_status write_schema(void) {
    buffer text = new_text();
    kin_status status = kin_write_schema(world, buffer_write, &text);
    buffer_free(&text);
    return status;
}

START_TEST(a_failed_save_leaves_the_files_as_they_were) {
    FAIL_EACH(play_past_a_save, save);
    FAIL_EACH(empty_world, write_schema);
}
END_TEST

SUITE("memory for loads", NULL, NULL, a_world_is_made_whole_or_not_at_all,
      a_first_pack_loads_whole_or_not_at_all,
      a_report_of_errors_is_whole_or_says_that_memory_ran_out, a_reload_is_all_or_nothing,
      a_load_is_all_or_nothing, an_upgrade_is_all_or_nothing,
      so_is_the_conversion_and_migration_of_an_edited_save,
      want_of_memory_is_never_taken_for_damage, a_failed_save_leaves_the_files_as_they_were)
