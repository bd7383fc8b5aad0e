#include "save/twins.h"

static counter memory;
static kin_world *world;

static void setup(void) {
    world = sample_game(&memory);
    assert_ok(world, kin_mix(world, kin_labelled(world, "pet"), kin_proto_find(world, "giant"),
                             kin_labelled(world, "den")));
    kin_mut(world, kin_labelled(world, "pet"), Health)->max++;
    assert_ok(world, kin_sleep(world, kin_labelled(world, "boss")));
}

static void teardown(void) {
    kin_world_free(world);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static void play_on(kin_world *in) {
    kin_entity den = kin_labelled(in, "den");
    assert_ok(in, kin_wake(in, den));
    assert_ok(in, kin_roll(in, "loot", 2, (kin_place){.level = den}, NULL));
    assert_ok(in, kin_proto_rename(in, kin_proto_find(in, "bane"), "regret"));
    assert_ok(in, kin_destroy(in, kin_labelled(in, "pet")));
    ck_assert(kin_level_from(in, "den", 3).bits);
    assert_ok(in, kin_collect(in));
    assert_ok(in, kin_load_pack(in, SAMPLE_UPDATE));
}

START_TEST(a_copy_goes_on_as_its_original_would_and_outlives_it) {
    kin_text text = kin_text_of(world, "held by the game");
    kin_world *copy = kin_world_copy(world);
    ck_assert_str_eq(kin_string(copy, text), "held by the game");
    assert_same_worlds(copy, world);
    play_on(world);
    char *wanted = text_of_world(world);
    kin_world_free(world);
    world = copy;
    play_on(world);
    assert_world_is(world, wanted);
    free(wanted);
}
END_TEST

START_TEST(a_copy_knows_which_text_under_a_mixin_is_the_entitys_own) {
    kin_world *game = kin_world_new(NULL);
    assert_ok(
        game,
        kin_load_pack(
            game, scratch_write("named.json",
                                "{\"prototypes\": {\"sword\": {\"Name\": {\"text\": \"sword\"}}, "
                                "\"fiery\": {\"Name\": {\"text\": {\"wrap\": \"fiery {}\"}}}}}")));
    kin_proto sword = kin_proto_find(game, "sword");
    kin_entity sting = kin_spawn(game, sword);
    assert_ok(game, kin_set_field(game, sting, "Name.text", "\"Sting\""));
    assert_ok(game, kin_mix(game, sting, kin_proto_find(game, "fiery"), KIN_NO_ENTITY));
    assert_ok(game, kin_proto_rename(game, sword, "blade"));
    kin_world *copy = kin_world_copy(game);
    assert_same_worlds(copy, game);
    kin_world_free(copy);
    kin_world_free(game);
}
END_TEST

START_TEST(a_restore_undoes_everything_as_often_as_asked) {
    kin_entity pet = kin_labelled(world, "pet");
    kin_world *copy = kin_world_copy(world);
    char *before = text_of_world(world);
    for (int i = 0; i < 2; i++) {
        play_on(world);
        assert_ok(world, kin_restore(world, copy));
        assert_world_is(world, before);
        ck_assert_int_eq(kin_get(world, pet, Brain)->mood, Mood_hunting);
    }
    kin_world *stranger = kin_world_new(NULL);
    ck_assert_int_eq(kin_restore(world, stranger), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_restore(world, NULL), KIN_ERR_VALUE);
    kin_world_free(stranger);
    kin_world_free(copy);
    free(before);
}
END_TEST

START_TEST(without_memory_a_copy_and_a_restore_change_nothing) {
    kin_world *copy = NULL;
    for (size_t n = 1; !copy; n++) {
        counter_fail_at(&memory, n);
        copy = kin_world_copy(world);
        ck_assert(counter_disarm(&memory) ? !copy && kin_error_status(world) == KIN_ERR_MEMORY
                                          : copy != NULL);
    }
    play_on(world);
    char *before = text_of_world(world);
    for (size_t n = 1;; n++) {
        counter_fail_at(&memory, n);
        kin_status status = kin_restore(world, copy);
        if (!counter_disarm(&memory)) break;
        ck_assert_int_eq(status, KIN_ERR_MEMORY);
        assert_world_is(world, before);
    }
    assert_same_worlds(world, copy);
    kin_world_free(copy);
    free(before);
}
END_TEST

/* ---- Export and import ----------------------------------------------------------------------- */

static const char *export_den(void) {
    kin_entity pet = kin_labelled(world, "pet"), boss = kin_labelled(world, "boss");
    kin_set(world, boss, Brain, {Mood_hunting, pet});
    kin_set(world, pet, Brain, {Mood_hunting, kin_create(world)});
    assert_ok(world, kin_export(world, kin_labelled(world, "den"), scratch_path("bones.json")));
    ck_assert(kin_asleep(world, boss));
    return scratch_path("bones.json");
}

static kin_entity occupant(const kin_world *in, kin_entity level, int x, int y) {
    KIN_EACH_AT (in, each, level, x, y) return each;
    return KIN_NO_ENTITY;
}

static kin_entity import_into(kin_world *host, const char *path) {
    kin_entity root = kin_import(host, path, (kin_place){0});
    ck_assert_msg(root.bits, "%s", kin_error(host));
    return root;
}

START_TEST(an_export_is_a_save_of_the_tree_and_of_what_it_uses) {
    assert_ok(world, kin_export(world, kin_labelled(world, "pet"), scratch_path("pet.json")));
    assert_ok(world, kin_load(world, scratch_path("pet.json")));
    ck_assert(kin_count(world) == 1 && kin_proto_find(world, "beast").bits);
    ck_assert(!kin_proto_find(world, "rock").bits && !kin_labelled(world, "pet").bits);
}
END_TEST

START_TEST(newcomers_get_new_ids_and_their_references_follow) {
    const char *path = export_den();
    kin_entity old_boss = kin_labelled(world, "boss"), den = import_into(world, path);
    kin_entity pet = occupant(world, den, 0, 0), boss = occupant(world, den, 0, 1);
    ck_assert(kin_same(kin_labelled(world, "boss"), old_boss) && !kin_same(boss, old_boss));
    ck_assert(kin_same(kin_get(world, boss, Brain)->target, pet) &&
              !kin_get(world, pet, Brain)->target.bits);
    ck_assert_int_eq(kin_get(world, boss, Health)->hp, 9);
    ck_assert_str_eq(kin_proto_id(world, kin_parent(world, pet)), "pet.2");
    ck_assert(kin_asleep(world, old_boss) && !kin_asleep(world, boss));
}
END_TEST

START_TEST(an_import_follows_the_hosts_data_and_adds_only_what_it_lacks) {
    const char *path = export_den();
    kin_world *host = sample_world(&memory);
    assert_ok(
        host,
        kin_load_pack(
            host, scratch_write(
                      "host.json",
                      "{\"prototypes\": {\"bat\": {\"Name\": {\"text\": \"host's bat\"}}, "
                      "\"goblin\": {}}, \"renames\": {\"prototypes\": {\"orc\": \"goblin\"}}}")));
    assert_ok(host, kin_save(host, scratch_path("host.save")));
    assert_ok(host, kin_load(host, scratch_path("host.save")));
    kin_entity boss = occupant(host, import_into(host, path), 0, 1);
    assert_contains(kin_warnings(host), "\"Purse\"");
    ck_assert_str_eq(kin_proto_id(host, kin_parent(host, boss)), "goblin");
    ck_assert_str_eq(kin_name(host, kin_spawn(host, kin_proto_find(host, "bat"))), "host's bat");
    ck_assert(!kin_discovery(host, 0).bits);
    char *text = text_of_world(host);
    assert_contains(text, "\"gold\":7");
    assert_ok(host,
              kin_load_from(host, &(kin_load_desc){.save = {.text = text, .size = strlen(text)}}));
    free(text);
    kin_world_free(host);
}
END_TEST

START_TEST(a_failed_import_changes_nothing) {
    const char *path = export_den();
    assert_ok(world, kin_save(world, scratch_path("whole.json")));
    char *before = text_of_world(world), *bones = scratch_read("bones.json", NULL);
    ck_assert(!kin_import(world, scratch_path("whole.json"), (kin_place){0}).bits);
    assert_contains(kin_error(world), "wanted an export");
    ck_assert(!kin_import_from(world, &(kin_source){.text = bones, .size = strlen(bones) / 2},
                               (kin_place){0})
                   .bits);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_DAMAGED);
    for (size_t n = 1;; n++) {
        assert_world_is(world, before);
        counter_fail_at(&memory, n);
        kin_entity root = kin_import(world, path, (kin_place){0});
        if (!counter_disarm(&memory) || root.bits) {
            ck_assert(root.bits && n > 100);
            break;
        }
        ck_assert_int_eq(kin_error_status(world), KIN_ERR_MEMORY);
    }
    free(before);
}
END_TEST

SUITE("copies", setup, teardown, a_copy_goes_on_as_its_original_would_and_outlives_it,
      a_copy_knows_which_text_under_a_mixin_is_the_entitys_own,
      a_restore_undoes_everything_as_often_as_asked,
      without_memory_a_copy_and_a_restore_change_nothing,
      an_export_is_a_save_of_the_tree_and_of_what_it_uses,
      newcomers_get_new_ids_and_their_references_follow,
      an_import_follows_the_hosts_data_and_adds_only_what_it_lacks, a_failed_import_changes_nothing)
