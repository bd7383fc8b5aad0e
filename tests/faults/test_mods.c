/* Out of memory while packs with manifests are ordered, read and taken away. */
#include "faults/each_allocation.h"

static const char *const texts[] = {
    "{\"when\": [\"a\"], \"prototypes\": {\"old\": {\"patch\": true, \"contains\": {\"append\": "
    "\"club\"}}}}",
    "{\"pack\": {\"id\": \"a\", \"requires\": {\"base\": 1}}, \"prototypes\": {\"dodo\": {},"
    " \"club\": {\"replace\": true, \"Health\": {\"hp\": 1}},"
    " \"monk\": {\"parent\": \"guard\", \"contains\": {\"remove\": [\"club\", \"dodo\"]}}}}",
    "{\"pack\": {\"id\": \"b\", \"after\": \"base\"}, \"prototypes\": {\"club\": {\"replace\": "
    "true}},"
    " \"tables\": {\"arms\": {\"patch\": true, \"entries\": {\"remove\": \"club\", \"append\": "
    "\"guard\"}}}}",
    "{\"pack\": {\"id\": \"base\", \"version\": 1}, \"tables\": {\"arms\": {\"entries\": "
    "\"club\"}},"
    " \"prototypes\": {\"club\": {}, \"guard\": {\"contains\": \"club\"}},"
    " \"renames\": {\"prototypes\": {\"old\": \"guard\", \"dodo\": null}}}"};

static kin_status load_last(size_t count, const char *save) {
    kin_source packs[COUNT_OF(texts)];
    for (size_t i = 0; i < count; i++) {
        const char *text = texts[COUNT_OF(texts) - count + i];
        packs[i] = (kin_source){"pack.json", text, strlen(text)};
    }
    return kin_load_from(world,
                         &(kin_load_desc){.save.path = save, .packs = packs, .pack_count = count});
}

static void empty_world(void) {
    world = new_world();
}

static kin_status load_mods(void) {
    return load_last(COUNT_OF(texts), NULL);
}

static void play_with_mods(void) {
    empty_world();
    assert_ok(load_mods());
    ck_assert(kin_spawn(world, kin_proto_find(world, "monk")).bits);
    assert_ok(kin_save(world, scratch_path("game.json")));
}

static kin_status drop_mods(void) {
    return load_last(1, scratch_path("game.json"));
}

START_TEST(mods_load_whole_or_not_at_all) {
    FAIL_EACH(empty_world, load_mods);
}
END_TEST

START_TEST(an_upgrade_without_them_is_all_or_nothing) {
    FAIL_EACH(play_with_mods, drop_mods);
}
END_TEST

SUITE("memory for mods", NULL, NULL, mods_load_whole_or_not_at_all,
      an_upgrade_without_them_is_all_or_nothing)
