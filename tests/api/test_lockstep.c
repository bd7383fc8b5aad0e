/* A copy, and a world that is restored, play on exactly as a world that was never copied. */
#include "save/twins.h"

static const char PACK[] =
    "{\"components\": {\"Health\": {\"fields\": {\"hp\": \"i32\", \"max\": \"i32\"}},"
    " \"Brain\": {\"policy\": \"copy\", \"fields\": {\"iq\": \"i32\"}},"
    " \"Gear\": {\"fields\": {\"tags\": {\"type\": \"set\", \"of\": \"text\"},"
    "  \"wear\": {\"type\": \"array\", \"of\": \"u64\", \"size\": 3}}}},"
    "\"prototypes\": {\"floor\": {\"abstract\": true}, \"bag\": {},"
    " \"rat\": {\"Name\": {\"text\": \"rat\"}, \"Health\": {\"hp\": 5}, \"Brain\": {\"iq\": 2},"
    "  \"contains\": [\"bag\"]},"
    " \"orc\": {\"parent\": \"rat\", \"contains\": {\"append\": [\"heal\"], \"remove\": "
    "[\"bag\"]}},"
    " \"hydra\": {\"unique\": true, \"Health\": {\"hp\": 9}, \"contains\": [\"harm\"]},"
    " \"potion\": {\"abstract\": true}, \"heal\": {\"parent\": \"potion\"},"
    " \"harm\": {\"parent\": \"potion\", \"Name\": {\"text\": \"harm\"}},"
    " \"giant\": {\"abstract\": true, \"Name\": {\"text\": {\"wrap\": \"giant {}\"}},"
    "  \"Health\": {\"hp\": {\"scale\": 2}}, \"Gear\": {\"tags\": {\"append\": [\"big\"]}}},"
    " \"plus\": {\"abstract\": true, \"secret\": true, \"Brain\": {\"iq\": {\"add\": 1}}},"
    " \"numb\": {\"abstract\": true, \"Health\": null, \"Brain\": null}},"
    "\"layers\": {\"scent\": \"u8\"},"
    "\"tables\": {\"loot\": {\"entries\": [\"heal\", \"harm\", \"hydra\"]}},"
    "\"appearances\": {\"potions\": {\"of\": \"potion\", \"looks\":"
    " [{\"Name\": {\"text\": \"murky\"}}, {\"Name\": {\"text\": \"fizzy\"}}]}},"
    "\"levels\": {\"den\": {\"map\": [\"o.\", \"r?\"], \"legend\": {\".\": \"floor\","
    " \"o\": [\"floor\", \"orc\"], \"r\": [\"floor\", \"rat\"], \"?\": [{\"table\": \"loot\"}]}}}}";

static const char *const IDS[] = {"rat",  "orc",   "hydra", "heal", "harm",
                                  "made", "giant", "plus",  "numb"};
static const char *const EDITS[][2] = {{"Health.hp", "11"},        {"Health", "null"},
                                       {"Brain.iq", "9"},          {"Brain", "null"},
                                       {"Gear.tags", "[\"odd\"]"}, {"Name.text", "\"Sting\""},
                                       {"Gear.wear", "[1,2,3]"}};

static counter memory;
static uint64_t dice;

static uint32_t below(size_t bound) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice >> 33) % bound);
}

static kin_status load_data(kin_world *world) {
    kin_source pack = {"pack", PACK, sizeof PACK - 1};
    return kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1});
}

static kin_entity any_entity(const kin_world *world) {
    uint32_t left = below(kin_count(world) + 1);
    KIN_EACH_ENTITY (world, entity)
        if (left-- == 0) return entity;
    return KIN_NO_ENTITY;
}

static bool leave_scent(kin_world *world, kin_entity level) {
    uint8_t *scent = kin_layer(world, level, "scent", uint8_t);
    return scent && ++scent[below(4)];
}

/* One move, which the dice decide. It may well be refused. */
static int make_move(kin_world *world) {
    kin_entity a = any_entity(world), b = any_entity(world), source = KIN_NO_ENTITY;
    kin_proto proto = kin_proto_find(world, IDS[below(9)]),
              other = kin_proto_find(world, IDS[below(6)]);
    kin_proto mixin = kin_proto_find(world, IDS[6 + below(3)]);
    const char *const *edit = EDITS[below(sizeof EDITS / sizeof *EDITS)];
    switch (kin_count(world) < 4 ? 0 : below(27)) {
    case 0: return !kin_level_from(world, "den", 1).bits;
    case 1: return !kin_spawn_at(world, other, (kin_place){.holder = a}).bits;
    case 2: return (int)kin_mix(world, a, mixin, KIN_NO_ENTITY);
    case 3:
    case 4: return (int)kin_mix(world, a, mixin, b);
    case 5: mixin = kin_mixin(world, a, 0, &source); return (int)kin_unmix(world, a, mixin, source);
    case 6: return (int)kin_reveal(world, a);
    case 7:
    case 8: return (int)kin_set_field(world, a, edit[0], edit[1]);
    case 9: return (int)kin_put(world, a, b);
    case 10: return (int)kin_destroy(world, a);
    case 11: return !kin_clone(world, a).bits;
    case 12: return (int)kin_identify(world, other);
    case 13: return (int)kin_forget(world, other);
    case 14:
    case 15: return (int)kin_proto_set_field(world, proto, edit[0], edit[1]);
    case 16: return !kin_proto_new(world, "made", proto).bits;
    case 17: return (int)kin_proto_set_parent(world, other, proto);
    case 18: return (int)kin_set_available(world, other, below(2));
    case 19: return leave_scent(world, kin_where(world, a).level);
    case 20: return (int)kin_set_label(world, edit[0], a);
    case 21: return (int)kin_collect(world);
    case 22: return (int)kin_set_parent(world, a, other);
    case 23: return (int)kin_sleep(world, a);
    case 24: return (int)kin_wake(world, a);
    case 25: return (int)kin_call(world, other, "nick");
    default: return below(4) ? (int)kin_set_summary(world, edit[1]) : (int)load_data(world);
    }
}

static kin_world *new_game(void) {
    kin_world *world = kin_world_new(&(kin_world_desc){.allocator = counter_allocator(&memory)});
    assert_ok(world, load_data(world));
    return world;
}

static void wander_off(kin_world *world) {
    for (int i = 0; i < 4; i++) make_move(world);
}

/* Goes on with the copy or the original, while the other does something else and is freed. */
static kin_world *fork_and_choose(kin_world *world) {
    kin_world *copy = kin_world_copy(world);
    ck_assert_ptr_nonnull(copy);
    uint32_t choice = below(3);
    wander_off(choice ? world : copy);
    if (choice == 1) assert_ok(world, kin_restore(world, copy));
    kin_world_free(choice == 2 ? world : copy);
    return choice == 2 ? copy : world;
}

START_TEST(copies_and_restores_keep_in_step_with_a_world_that_has_neither) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        kin_world *plain = new_game(), *forked = new_game();
        dice = seed;
        for (int turn = 0; turn < 120; turn++) {
            uint64_t before = dice;
            int outcome = make_move(plain);
            dice = before;
            ck_assert_int_eq(make_move(forked), outcome);
            if (below(3)) continue;
            forked = fork_and_choose(forked);
            assert_same_worlds(forked, plain);
        }
        kin_world_free(plain);
        kin_world_free(forked);
        ck_assert_uint_eq(memory.live_blocks, 0);
    }
}
END_TEST

START_TEST(a_copy_that_runs_out_of_memory_leaves_nothing_behind) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        kin_world *world = new_game(), *copy = NULL;
        dice = seed;
        for (int turn = 0; turn < 150; turn++) make_move(world);
        for (size_t n = 1; !copy; n++) {
            counter_fail_at(&memory, n);
            copy = kin_world_copy(world);
            ck_assert(counter_disarm(&memory) == !copy);
        }
        assert_same_worlds(copy, world);
        kin_world_free(world);
        kin_world_free(copy);
        ck_assert_uint_eq(memory.live_blocks, 0);
    }
}
END_TEST

START_TEST(a_copy_gains_no_value_that_a_mixin_kept_its_original_from_copying) {
    kin_world *world = new_game();
    kin_proto bag = kin_proto_find(world, "bag");
    assert_ok(world,
              kin_mix(world, kin_spawn(world, bag), kin_proto_find(world, "numb"), KIN_NO_ENTITY));
    assert_ok(world, kin_proto_set_field(world, bag, "Brain.iq", "3"));
    kin_world *copy = kin_world_copy(world);
    assert_same_worlds(copy, world);
    kin_world_free(copy);
    kin_world_free(world);
}
END_TEST

START_TEST(a_copy_of_a_world_that_mostly_sleeps_has_all_that_is_awake) {
    kin_world *world = sample_game(&memory);
    kin_entity chest = kin_create(world);
    kin_proto bat = kin_proto_find(world, "bat");
    for (int i = 0; i < 9000; i++) kin_spawn_at(world, bat, (kin_place){.holder = chest});
    kin_entity last = kin_spawn(world, bat);
    assert_ok(world, kin_sleep(world, chest));
    kin_world *copy = kin_world_copy(world);
    ck_assert_int_eq(kin_get(copy, last, Health)->hp, 4);
    assert_ok(world, kin_wake(world, chest));
    assert_ok(copy, kin_wake(copy, chest));
    assert_same_worlds(copy, world);
    kin_world_free(world);
    kin_world_free(copy);
}
END_TEST

SUITE("lockstep", NULL, NULL, copies_and_restores_keep_in_step_with_a_world_that_has_neither,
      a_copy_that_runs_out_of_memory_leaves_nothing_behind,
      a_copy_gains_no_value_that_a_mixin_kept_its_original_from_copying,
      a_copy_of_a_world_that_mostly_sleeps_has_all_that_is_awake)
