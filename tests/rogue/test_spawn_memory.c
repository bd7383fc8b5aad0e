/* Each allocation fails in turn: an error, no leak, and no trace in the world's save. */
#include "rogue/apothecary.h"

#define OGRE                                                                                \
    "'bag': {'contains': {'table': 'loot', 'count': [40, 50], 'label': 'prize'}},"          \
    "'ogre': {'Charges': {}, 'contains': [{'proto': 'rock', 'Worn': {}, 'label': 'club'}, " \
    "'bag']},"
#define LAIR                                                                                   \
    "'tables': {'loot': {'entries': ['fire', {'proto': 'maps', 'Health': {'hp': 3}, 'depth': " \
    "1}]},"                                                                                    \
    "           'foes': {'entries': {'proto': 'ogre', 'count': 2}}},"                          \
    "'levels': {'lair': {'map': ['.o', 'o.'], 'legend': {'.': 'rock', 'o': ['rock', 'ogre']}}}"

static const char pack[] = PACK_WITH(POTIONS SCROLLS OGRE, POTION_POOL(LOOKS) SCROLL_POOL, LAIR);

#define Glyph_FIELDS(F) F(text, symbol) F(text, color) F(bool, bold)
#define NEWER_COMPONENTS(C) C(Glyph)
KIN_DECLARE(NEWER_COMPONENTS)
KIN_DEFINE(newer, NEWER_COMPONENTS)

static kin_entity level;
static buffer old_save;
static int gains;

static void count_gain(kin_world *in, kin_entity entity, void *user) {
    (void)in, (void)entity, (void)user;
    gains++;
}

static void build(void) {
    open_world(5);
    stock(pack);
    level = kin_level_new(world, 4, 4, KIN_NO_PROTO);
    assert_ok(kin_set_label(world, "club", spawn("sleep")));
    assert_ok(kin_identify(world, proto("sleep")));
    assert_ok(kin_call(world, proto("fire"), "hot"));
    assert_ok(
        kin_set_hooks(world, Name, &(kin_hooks){.gained = count_gain, .changed = count_gain}));
}

/* Each try has a fresh world, so that room left by one hides no allocation from the next. */
static void fail_in_turn(void (*prepare)(void), kin_status (*operation)(void)) {
    for (size_t n = 1;; n++) {
        prepare();
        buffer before = saved();
        gains = 0;
        counter_fail_at(&memory, n);
        kin_status status = operation();
        bool refused = counter_disarm(&memory);
        if (refused) {
            ck_assert_msg(status == KIN_ERR_MEMORY, "allocation %zu: %.900s", n, kin_error(world));
            ck_assert_int_eq(gains, 0);
            assert_saves_as(&before);
        }
        buffer_free(&before);
        if (refused) continue;
        assert_ok(status);
        ck_assert_uint_gt(n, 1);
        return;
    }
}

static kin_status status_of(kin_entity entity) {
    return entity.bits ? KIN_OK : kin_error_status(world);
}

static kin_status spawn_ogre(void) {
    return status_of(kin_spawn(world, proto("ogre")));
}

static kin_status roll_foes(void) {
    return kin_roll(world, "foes", 1, (kin_place){.level = level, .x = 1}, NULL);
}

static kin_status build_lair(void) {
    return status_of(kin_level_from(world, "lair", 1));
}

static kin_status stamp_lair(void) {
    return kin_stamp(world, "lair", 1, level, 1, 1);
}

START_TEST(a_failed_spawn_leaves_no_half_built_kit) {
    fail_in_turn(build, spawn_ogre);
    fail_in_turn(build, roll_foes);
}
END_TEST

START_TEST(a_failed_map_leaves_no_level_and_no_terrain) {
    fail_in_turn(build, build_lair);
    fail_in_turn(build, stamp_lair);
}
END_TEST

static kin_status identify_fire(void) {
    return kin_identify(world, proto("fire"));
}

static kin_status forget_sleep(void) {
    return kin_forget(world, proto("sleep"));
}

static kin_status call_fire(void) {
    return kin_call(world, proto("fire"), "very hot");
}

START_TEST(a_failed_discovery_leaves_what_is_known) {
    fail_in_turn(build, identify_fire);
    fail_in_turn(build, forget_sleep);
    fail_in_turn(build, call_fire);
}
END_TEST

static kin_status load_pack(void) {
    return try_pack(pack);
}

static void build_with_ogre(void) {
    build();
    spawn("ogre");
}

static kin_status lose_the_ogre(void) {
    return try_pack(PACK(POTION("acid") SCROLL("doom"), POTION_POOL(LOOKS) SCROLL_POOL));
}

START_TEST(a_failed_deal_leaves_the_world) {
    fail_in_turn(open_default_world, load_pack);
}
END_TEST

START_TEST(a_failed_reload_leaves_kits_and_looks) {
    fail_in_turn(build_with_ogre, lose_the_ogre);
}
END_TEST

static void open_newer_world(void) {
    close_world();
    world =
        kin_world_new(&(kin_world_desc){.schema = &newer, .allocator = counter_allocator(&memory)});
}

static kin_status load_old_save(void) {
    return try_save(&old_save);
}

START_TEST(tables_maps_and_pools_come_whole_through_a_change_of_schema) {
    build();
    old_save = saved();
    kept_name fire = keep(shown("fire")), ogre = keep(tree(spawn("ogre")));
    fail_in_turn(open_newer_world, load_old_save);
    buffer converted = saved();
    assert_contains(converted.bytes, "\"syllables\":[\"ZAR\",\"MOK\",\"ULE\"]");
    ck_assert_str_eq(shown("fire"), fire.text);
    ck_assert_str_eq(kin_called(world, proto("fire")), "hot");
    ck_assert_str_eq(discoveries(), "sleep ");
    ck_assert_str_eq(keep(tree(spawn("ogre"))).text, ogre.text);
    ck_assert(
        kin_proto_same(kin_terrain(world, kin_level_from(world, "lair", 1), 1, 1), proto("rock")));
    ck_assert_uint_eq(count_of("ogre"), 3);
    buffer_free(&converted);
    buffer_free(&old_save);
}
END_TEST

SUITE("spawn memory", NULL, close_world, a_failed_spawn_leaves_no_half_built_kit,
      a_failed_map_leaves_no_level_and_no_terrain, a_failed_discovery_leaves_what_is_known,
      a_failed_deal_leaves_the_world, a_failed_reload_leaves_kits_and_looks,
      tables_maps_and_pools_come_whole_through_a_change_of_schema)
