#include "base/hash.h"
#include "save/twins.h"

#include <inttypes.h>
#include <kindred/reflect.h>

static counter memory;
static kin_world *world, *twin; /* nothing in the twin ever sleeps */
static kin_entity den, boss, pet;

static void setup(void) {
    world = sample_game(&memory);
    twin = sample_game(&memory);
    den = kin_labelled(world, "den");
    boss = kin_labelled(world, "boss");
    pet = kin_labelled(world, "pet");
}

static void teardown(void) {
    kin_world_free(world);
    kin_world_free(twin);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static void wake_and_compare(void) {
    ck_assert(kin_asleep(world, den));
    assert_ok(world, kin_wake(world, den));
    assert_same_worlds(world, twin);
}

START_TEST(sleepers_read_as_absent_and_come_back_with_their_handles) {
    assert_ok(world, kin_sleep(world, den));
    ck_assert(kin_alive(world, den) && !kin_alive(world, boss) && !kin_get(world, pet, Health));
    ck_assert(!kin_labelled(world, "boss").bits && kin_count(world) == 1);
    ck_assert(!kin_mut(world, pet, Health) && strstr(kin_error(world), "asleep"));
    KIN_EACH_WITHIN (world, each, den, 0, 0, 9, 9) ck_abort_msg("found @%d", (int)kin_uid(each));
    ck_assert(kin_same(kin_create(world), kin_create(twin)));
    kin_collect(world);
    wake_and_compare();
    ck_assert(kin_same(kin_labelled(world, "boss"), boss));
    ck_assert_str_eq(kin_name(world, pet), "Zoë \"\n\"");
}
END_TEST

START_TEST(nothing_goes_into_a_sleeping_root) {
    assert_ok(world, kin_sleep(world, den));
    kin_entity loose = kin_create(world);
    ck_assert_int_eq(kin_set_place(world, loose, (kin_place){.holder = den}), KIN_ERR_VALUE);
    assert_contains(kin_error(world), "is asleep");
    ck_assert_int_eq(kin_set_place(world, loose, (kin_place){.level = den}), KIN_ERR_VALUE);
    assert_ok(world, kin_set_place(world, den, (kin_place){.holder = loose}));
    ck_assert(kin_asleep(world, den) && !kin_equal(world, den, kin_create(world)));
}
END_TEST

START_TEST(sleep_takes_in_the_blocks_within_and_waking_wakes_them) {
    assert_ok(world, kin_sleep(world, boss));
    assert_ok(world, kin_sleep(world, den));
    wake_and_compare();
    assert_ok(world, kin_sleep(world, boss));
    assert_ok(world, kin_wake(world, den));
    assert_same_worlds(world, twin);
}
END_TEST

START_TEST(a_clone_and_a_destroy_take_in_the_sleepers) {
    assert_ok(world, kin_sleep(world, den));
    kin_entity copy = kin_clone(world, den);
    ck_assert(copy.bits && kin_same(copy, kin_clone(twin, den)) && !kin_alive(world, boss));
    wake_and_compare();
    assert_ok(world, kin_sleep(world, den));
    assert_ok(world, kin_destroy(world, den));
    kin_destroy(twin, den);
    assert_same_worlds(world, twin);
}
END_TEST

START_TEST(a_dead_label_does_not_pass_to_a_sleeper_in_its_slot) {
    for (kin_world *each = world; each; each = each == world ? twin : NULL) {
        kin_destroy(each, pet);
        kin_spawn_at(each, kin_proto_find(each, "coin"), (kin_place){.level = den});
    }
    assert_ok(world, kin_sleep(world, den));
    char *text = text_of_world(world);
    ck_assert(!strstr(text, "\"pet\":\"@") && strstr(text, "\"boss\":\"@"));
    free(text);
    wake_and_compare();
}
END_TEST

START_TEST(a_change_that_a_sleeper_cannot_bear_is_refused) {
    for (kin_world *each = world; each; each = each == world ? twin : NULL)
        kin_remove(each,
                   kin_spawn_at(each, kin_proto_find(each, "coin"), (kin_place){.level = den}),
                   Health);
    assert_ok(world, kin_sleep(world, den));
    kin_proto coin = kin_proto_find(world, "coin"), beast = kin_proto_find(world, "beast");
    kin_status wanted = kin_proto_set_parent(twin, coin, beast);
    ck_assert_int_eq(kin_proto_set_parent(world, coin, beast), wanted);
    wake_and_compare();
}
END_TEST

START_TEST(a_mixin_stays_on_while_its_source_or_its_wearer_sleeps) {
    kin_entity hero = KIN_NO_ENTITY, idol = KIN_NO_ENTITY;
    kin_proto giant = kin_proto_find(world, "giant");
    for (kin_world *each = world; each; each = each == world ? twin : NULL) {
        hero = kin_spawn(each, kin_proto_find(each, "bat"));
        idol = kin_create(each);
        assert_ok(each, kin_mix(each, hero, giant, pet));
        assert_ok(each, kin_mix(each, boss, giant, idol));
    }
    assert_ok(world, kin_sleep(world, den));
    const char *path = scratch_path("game.json"), *pack = SAMPLE_PACK;
    for (kin_world *each = world; each; each = each == world ? twin : NULL) {
        assert_ok(each, kin_save(each, path));
        assert_ok(each, kin_upgrade(each, path, &pack, 1));
        ck_assert(kin_proto_same(kin_mixin(each, hero, 0, NULL), giant));
        assert_ok(each, kin_destroy(each, idol));
    }
    wake_and_compare();
    ck_assert(!kin_mixin(world, boss, 0, NULL).bits);
    assert_ok(world, kin_sleep(world, den));
    assert_ok(world, kin_destroy(world, den));
    ck_assert(!kin_mixin(world, hero, 0, NULL).bits);
}
END_TEST

static int heard;

static void hear(kin_world *in, kin_entity entity, void *user) {
    (void)in, (void)entity, (void)user;
    heard++;
}

START_TEST(no_hook_hears_of_sleepers_until_they_are_destroyed) {
    kin_set_hooks(world, Brain, &(kin_hooks){.gained = hear, .changed = hear, .lost = hear});
    assert_ok(world, kin_sleep(world, den));
    assert_ok(world, kin_proto_set(world, kin_proto_find(world, "coin"), Brain, {0}));
    assert_ok(world, kin_wake(world, den));
    assert_ok(world, kin_sleep(world, den));
    ck_assert_int_eq(heard, 0);
    assert_ok(world, kin_load_pack(world, SAMPLE_UPDATE)); /* which cuts the one coin */
    ck_assert_int_eq(heard, 1);
}
END_TEST

/* ---- In lockstep ----------------------------------------------------------------------------- */

enum { LEVELS = 4, STEPS = 120, SEEDS = 12 };
static kin_entity levels[LEVELS];
static uint64_t luck;

static uint32_t draw(uint32_t bound) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(luck >> 33) % bound;
}

static kin_status play_on_level(kin_world *in, kin_entity level, kin_proto proto, uint32_t choice) {
    kin_entity made = kin_spawn_at(in, proto, (kin_place){.level = level});
    if (choice % 2 && kin_get(in, made, Name)) kin_mut(in, made, Name);
    if (choice % 3 == 0) kin_set_field(in, made, "Glyph.color", "\"red\"");
    if (choice % 5 == 0) kin_set_label(in, "latest", made);
    if (choice % 7 == 0)
        KIN_EACH_WITHIN (in, each, level, 0, 0, 9, 9) return kin_destroy(in, each);
    return made.bits ? KIN_OK : kin_error_status(in);
}

static kin_status change_all(kin_world *in, kin_proto proto, uint32_t choice) {
    switch (choice % 10) {
    case 0: return kin_identify(in, proto);
    case 1: return kin_forget(in, proto);
    case 2: return kin_proto_rename(in, proto, choice % 3 ? "odd" : "even");
    case 3: return kin_proto_set(in, proto, Brain, {choice % 4 ? Mood_hunting : Mood_asleep, den});
    case 4: return kin_proto_revert(in, proto, Brain);
    case 5: return kin_proto_set_field(in, proto, "Health.max", "{\"add\": 1}");
    case 6:
        return kin_proto_set_parent(in, proto, kin_proto_find(in, choice % 3 ? "beast" : "rock"));
    case 7: return kin_load_pack(in, choice % 3 ? SAMPLE_PACK : SAMPLE_UPDATE);
    case 8: return kin_collect(in);
    default: break;
    }
    const char *path = scratch_path(in == world ? "slot" : "twin.json"), *pack = SAMPLE_PACK;
    assert_ok(in, kin_save_with(in, &(kin_save_desc){.path = path, .folder = in == world}));
    return choice % 3 ? kin_load(in, path) : kin_upgrade(in, path, &pack, 1);
}

static void step_both(void) {
    static const char *const ids[] = {"bat", "orc", "bag", "coin", "cure", "bane", "blink", "pet"};
    const char *id = ids[draw(sizeof ids / sizeof *ids)];
    kin_entity level = levels[draw(LEVELS)];
    uint32_t choice = draw(2100);
    kin_proto proto = kin_proto_find(world, id), other = kin_proto_find(twin, id);
    if (draw(2)) {
        assert_ok(world, kin_wake(world, level));
        ck_assert_int_eq(play_on_level(world, level, proto, choice),
                         play_on_level(twin, level, other, choice));
        if (draw(4)) assert_ok(world, kin_sleep(world, level));
    } else {
        bool slept = kin_asleep(world, level);
        ck_assert_int_eq(change_all(world, proto, choice), change_all(twin, other, choice));
        ck_assert(kin_asleep(world, level) == slept);
    }
}

START_TEST(a_world_that_sleeps_at_random_ends_equal_to_one_that_never_slept) {
    for (luck = 0; luck < SEEDS;) {
        uint64_t seed = luck;
        teardown();
        setup();
        for (int i = 0; i < LEVELS; i++) {
            levels[i] = kin_level_from(world, "den", i + 1);
            kin_level_from(twin, "den", i + 1);
        }
        for (int step = 0; step < STEPS; step++) step_both();
        for (int i = 0; i < LEVELS; i++) assert_ok(world, kin_wake(world, levels[i]));
        assert_same_worlds(world, twin);
        luck = seed + 1;
    }
}
END_TEST

static const char BARE_MOD[] = "{\"prototypes\": {\"acorn\": {}}}";

static kin_status reload_with_mod(kin_world *in, kin_entity unused) {
    (void)unused;
    kin_source packs[] = {{.path = SAMPLE_PACK}, {"mod", BARE_MOD, sizeof BARE_MOD - 1}};
    return kin_load_from(in, &(kin_load_desc){.packs = packs, .pack_count = 2});
}

START_TEST(new_data_reaches_one_block_at_a_time) {
    enum { CHESTS = 40, EACH = 1024 };
    size_t start = memory.live_bytes, awake = 0;
    for (int i = 0; i < CHESTS; i++) {
        kin_place in = {.holder = kin_create(world)};
        for (int j = 0; j < EACH; j++)
            kin_mut(world, kin_spawn_at(world, kin_proto_find(world, "bat"), in), Health);
        if (i == 0) awake = CHESTS * (memory.live_bytes - start);
        assert_ok(world, kin_sleep(world, in.holder));
    }
    memory.peak_bytes = start = memory.live_bytes;
    assert_ok(world, reload_with_mod(world, den));
    ck_assert_uint_lt(memory.peak_bytes - start, awake / 2);
}
END_TEST

/* The released save has every feature, and the new data lacks some or all of what it uses. */
START_TEST(sleepers_keep_and_convert_what_they_would_awake) {
    static const char *const roots[] = {"cave", "chest", "revealed", "town"};
    static const char other[] =
        "{\"components\": {\"Life\": {\"fields\": {\"hp\": \"f32\", \"max\": \"text\"}}},"
        "\"prototypes\": {\"rat\": {\"unique\": true}}, \"layers\": {\"slope\": \"u8\"},"
        "\"renames\": {\"components\": {\"Health\": \"Life\"}}}";
    const kin_source packs[] = {{"bare", BARE_MOD, sizeof BARE_MOD - 1},
                                {"other", other, sizeof other - 1}};
    for (size_t i = 0; i < sizeof packs / sizeof *packs; i++) {
        kin_world *both[] = {kin_world_new(NULL), kin_world_new(NULL)};
        for (int awake = 0; awake < 2; awake++) {
            kin_world *in = both[awake];
            assert_ok(in, kin_load(in, "saves/format-2.json"));
            for (int root = 0; root < 4; root++)
                (awake ? kin_wake : kin_sleep)(in, kin_labelled(in, roots[root]));
            assert_ok(in, kin_load_accept_loss(
                              in, &(kin_load_desc){.packs = &packs[i], .pack_count = 1}));
        }
        ck_assert_uint_eq(kin_count(both[0]), 2);
        ck_assert_uint_eq(kin_diagnostics(both[0], KIN_WARNINGS, NULL, 0),
                          kin_diagnostics(both[1], KIN_WARNINGS, NULL, 0));
        assert_ok(both[0], kin_wake(both[0], kin_labelled(both[0], "town")));
        assert_ok(both[0], kin_wake(both[0], kin_labelled(both[0], "cave")));
        assert_same_worlds(both[0], both[1]);
        kin_world_free(both[0]);
        kin_world_free(both[1]);
    }
}
END_TEST

/* ---- Failing --------------------------------------------------------------------------------- */

static void fail_each_allocation(kin_status (*call)(kin_world *world, kin_entity root)) {
    char *before = text_of_world(world);
    for (size_t n = 1;; n++) {
        counter_fail_at(&memory, n);
        kin_status status = call(world, den);
        if (!counter_disarm(&memory)) {
            ck_assert(status == KIN_OK && n > 3);
            break;
        }
        ck_assert_int_eq(status, KIN_ERR_MEMORY);
        assert_world_is(world, before);
    }
    free(before);
}

START_TEST(without_memory_nothing_changes_and_a_level_sleeps_on) {
    assert_ok(world, kin_sleep(world, boss));
    fail_each_allocation(kin_sleep);
    fail_each_allocation(kin_wake);
    assert_same_worlds(world, twin);
    assert_ok(world, kin_sleep(world, den));
    fail_each_allocation(reload_with_mod);
    fail_each_allocation(kin_destroy);
}
END_TEST

static kin_status load_edited(const saved_text *text, bool accept_edits) {
    return kin_load_from(world, &(kin_load_desc){.save = {.text = text->bytes, .size = text->size},
                                                 .accept_edits = accept_edits});
}

/* Makes an edited save compact, and gives it the checksum that fits. */
static void forge_checksum(saved_text *text) {
    char *end = text->bytes;
    for (const char *at = end; *at; at++)
        if (*at != '\n') *end++ = *at;
    char *value = end - strlen("\"0123456789abcdef\"}");
    size_t hashed = (size_t)(value - text->bytes);
    text->size = (size_t)(end - text->bytes);
    snprintf(value, text->size - hashed + 1, "\"%016" PRIx64 "\"}",
             hash_bytes(text->bytes, hashed, 0));
}

/* Replaces one piece of the sleeping block in the world's own save. As an edit, that is refused by
 * the load; behind a good checksum, by the waking. */
static void assert_cannot_wake(const char *text, const char *piece, const char *other,
                               const char *message) {
    const char *at = strstr(strstr(text, "\"body\":"), piece);
    saved_text edited = {0};
    ck_assert(at && saved_text_add(&edited, text, (size_t)(at - text)) &&
              saved_text_add(&edited, other, strlen(other)));
    ck_assert(saved_text_add(&edited, at + strlen(piece), strlen(at + strlen(piece))));
    ck_assert_int_eq(load_edited(&edited, true), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), message);
    forge_checksum(&edited);
    assert_ok(world, load_edited(&edited, false));
    char *before = text_of_world(world);
    ck_assert_int_eq(kin_wake(world, den), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), message);
    assert_contains(kin_error(world), "the block that sleeps within @");
    ck_assert_int_eq(reload_with_mod(world, den), KIN_ERR_DAMAGED);
    assert_contains(kin_error(world), message);
    assert_world_is(world, before);
    free(before);
    free(edited.bytes);
}

START_TEST(a_block_that_reaches_outside_itself_does_not_wake) {
    char awake[64], root[64];
    kin_entity loose = kin_create(world);
    snprintf(awake, sizeof awake, "\"holds\":[\"@%d:%d\",", (int)kin_uid(loose),
             (int)kin_slot(loose));
    snprintf(root, sizeof root, "\"holds\":[\"@%d:%d\",", (int)kin_uid(den), (int)kin_slot(den));
    assert_ok(world, kin_sleep(world, den));
    char *text = text_of_world(world);
    assert_cannot_wake(text, "\"holds\":[", awake, "an entity of this block");
    assert_cannot_wake(text, "\"holds\":[", root, "placed twice");
    assert_cannot_wake(text, "\"prototype\":\"orc\"", "\"prototype\":\"ork\"", "did you mean");
    assert_cannot_wake(text, "\"entities\":[", "\"entities\":[{\"uid\":2,\"slot\":1},", "slot");
    free(text);
}
END_TEST

START_TEST(an_edited_block_may_have_its_members_in_any_order) {
    assert_ok(world, kin_sleep(world, den));
    char *text = text_of_world(world);
    const char *first = strstr(text, "\"body\":{") + strlen("\"body\":{");
    const char *last = strstr(first, ",\"contents\":"), *end = strstr(last, "}}\n");
    saved_text edited = {0};
    ck_assert(saved_text_add(&edited, text, (size_t)(first - text)) &&
              saved_text_add(&edited, last + 1, (size_t)(end - last - 1)) &&
              saved_text_add(&edited, ",", 1) &&
              saved_text_add(&edited, first, (size_t)(last - first)) &&
              saved_text_add(&edited, end, strlen(end)));
    assert_ok(world, load_edited(&edited, true));
    assert_world_is(world, text);
    wake_and_compare();
    free(edited.bytes);
    free(text);
}
END_TEST

SUITE("sleep", setup, teardown, sleepers_read_as_absent_and_come_back_with_their_handles,
      nothing_goes_into_a_sleeping_root, sleep_takes_in_the_blocks_within_and_waking_wakes_them,
      a_clone_and_a_destroy_take_in_the_sleepers,
      a_dead_label_does_not_pass_to_a_sleeper_in_its_slot,
      a_change_that_a_sleeper_cannot_bear_is_refused,
      a_mixin_stays_on_while_its_source_or_its_wearer_sleeps,
      no_hook_hears_of_sleepers_until_they_are_destroyed,
      a_world_that_sleeps_at_random_ends_equal_to_one_that_never_slept,
      new_data_reaches_one_block_at_a_time, sleepers_keep_and_convert_what_they_would_awake,
      without_memory_nothing_changes_and_a_level_sleeps_on,
      a_block_that_reaches_outside_itself_does_not_wake,
      an_edited_block_may_have_its_members_in_any_order)
