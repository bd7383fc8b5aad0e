/* What a save says of itself: its packs and its summary, which a peek reads alone. */
#include "api/world.h"
#include "save/played.h"

#include <sys/stat.h>

#define SUMMARY "{\"hero\":\"Zoë \\\"\\n\",\"turns\":[18446744073709551615,1.50]}"

static kin_save_info info;

static kin_status peek_bytes(const char *text, size_t size) {
    return kin_peek(world, &(kin_source){"save.json", text, size}, &info);
}

static const char *summary(void) {
    char *text = saved_text();
    assert_ok(peek_bytes(text, strlen(text)));
    free(text);
    return info.summary;
}

START_TEST(a_summary_lasts_through_loads_upgrades_and_reloads) {
    ck_assert_str_eq(summary(), "null");
    assert_ok(kin_set_summary(world, " " SUMMARY "\n"));
    const char *path = scratch_path("game.json"), *pack = SAMPLE_PACK;
    assert_ok(kin_save(world, path));
    assert_ok(kin_load_pack(world, pack));
    ck_assert_str_eq(summary(), SUMMARY);
    for (int upgrade = 0; upgrade < 2; upgrade++) {
        assert_ok(kin_set_summary(world, "7"));
        assert_ok(upgrade ? kin_upgrade(world, path, &pack, 1) : kin_load(world, path));
        ck_assert_str_eq(summary(), SUMMARY);
    }
    save_and_load();
}
END_TEST

START_TEST(a_bad_summary_is_refused_and_the_old_one_stays) {
    char text[KIN_MAX_SUMMARY + 2];
    snprintf(text, sizeof text, "\"%*s\"", KIN_MAX_SUMMARY - 2, "");
    assert_ok(kin_set_summary(world, text));
    save_and_load();
    assert_ok(kin_set_summary(world, "1"));

    snprintf(text, sizeof text, "\"%*s\"", KIN_MAX_SUMMARY - 1, "");
    ck_assert_int_eq(kin_set_summary(world, text), KIN_ERR_LIMIT);
    memset(text, 0, sizeof text);
    memset(text, ']', (size_t)2 * (KIN_MAX_JSON_DEPTH + 1));
    memset(text, '[', KIN_MAX_JSON_DEPTH + 1);
    ck_assert_int_eq(kin_set_summary(world, text), KIN_ERR_LIMIT);
    static const char *const bad[] = {NULL, "", "Zoe", "{\"a\":", "2 3", "\"\xff\""};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(kin_set_summary(world, bad[i]), KIN_ERR_VALUE);
    ck_assert_str_eq(summary(), "1");
}
END_TEST

START_TEST(packs_are_listed_in_order_whatever_schema_loads_them) {
    ck_assert(heading_add_pack(&world->heap, &world->state.heading, "frost", "1.2") &&
              heading_add_pack(&world->heap, &world->state.heading, "base", ""));
    char *text = saved_text();
    kin_world_free(world);
    world = kin_world_new(NULL);
    assert_ok(load_text(text, false));
    free(text);
    summary();
    ck_assert(info.format_version == 2 && info.pack_count == 2);
    ck_assert_str_eq(info.packs[0].id, "frost");
    ck_assert_str_eq(info.packs[0].version, "1.2");
    ck_assert_str_eq(info.packs[1].id, "base");
}
END_TEST

START_TEST(a_peek_reads_the_heading_and_no_more) {
    assert_ok(kin_set_summary(world, SUMMARY));
    char *text = saved_text();
    size_t heading = (size_t)(strstr(text, ",\n\"seed\"") - text);
    for (size_t size = 0; size < heading; size++)
        ck_assert_int_eq(peek_bytes(text, size), KIN_ERR_DAMAGED);
    assert_ok(peek_bytes(text, heading));
    ck_assert_str_eq(info.summary, SUMMARY);
    assert_saves_as(text);
    free(text);
}
END_TEST

START_TEST(a_peek_takes_format_1_and_any_order_of_members) {
    assert_ok(kin_peek(world, &(kin_source){.path = "saves/format-1.json"}, &info));
    ck_assert(info.format_version == 1 && info.game_version == 3 && info.pack_count == 0);
    ck_assert_str_eq(info.summary, "null");
    const char *sorted = "{\"entities\": [{}], \"format_version\": 2, \"game_version\": 9, "
                         "\"kindred\": \"save\", \"packs\": [], \"seed\": 0, \"summary\": [ 1 ]}";
    assert_ok(peek_bytes(sorted, strlen(sorted)));
    ck_assert(info.game_version == 9 && strcmp(info.summary, "[1]") == 0);
}
END_TEST

START_TEST(a_peek_says_why_it_fails_and_waits_for_nothing) {
    const char *newer = "{\"kindred\":\"save\",\"format_version\":99}";
    ck_assert_int_eq(peek_bytes(newer, strlen(newer)), KIN_ERR_VERSION);
    ck_assert_int_eq(peek_bytes("{}", 2), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "not a kindred save");
    ck_assert_int_eq(peek_bytes((char[64]){0}, 64), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), "zero bytes");
    kin_source slot = {.path = scratch_path("slot")};
    ck_assert_int_eq(kin_peek(world, &slot, &info), KIN_ERR_NOT_FOUND);
    ck_assert_int_eq(mkfifo(slot.path, 0600), 0);
    ck_assert_int_eq(kin_peek(world, &slot, &info), KIN_ERR_IO);
    ck_assert(kin_peek(world, NULL, &info) == KIN_ERR_VALUE &&
              kin_peek(world, &slot, NULL) == KIN_ERR_VALUE);
}
END_TEST

START_TEST(the_game_chooses_how_many_backups_are_kept) {
    kin_save_desc desc = {.path = scratch_path("game.json"), .backups = KIN_NO_BACKUPS};
    for (int i = 0; i < 2; i++) assert_ok(kin_save_with(world, &desc));
    ck_assert_uint_eq(scratch_count(), 1);
    desc.backups = 3;
    for (int i = 0; i < 5; i++) assert_ok(kin_save_with(world, &desc));
    ck_assert_uint_eq(scratch_count(), 4);

    remove(desc.path);
    scratch_write("game.json.bak", "{");
    ck_assert_int_eq(kin_load(world, desc.path), KIN_ERR_NOT_FOUND);
    assert_contains(kin_error(world), "game.json.bak2");
    desc.backups = KIN_MAX_BACKUPS + 1;
    ck_assert(kin_save_with(world, &desc) == KIN_ERR_VALUE &&
              kin_save_with(world, NULL) == KIN_ERR_VALUE);
}
END_TEST

SUITE("heading", play_sample, end_sample, a_summary_lasts_through_loads_upgrades_and_reloads,
      a_bad_summary_is_refused_and_the_old_one_stays,
      packs_are_listed_in_order_whatever_schema_loads_them, a_peek_reads_the_heading_and_no_more,
      a_peek_takes_format_1_and_any_order_of_members,
      a_peek_says_why_it_fails_and_waits_for_nothing, the_game_chooses_how_many_backups_are_kept)
