/* How long pointers and handles keep their meaning. */
#include "store/cave.h"

START_TEST(an_inherited_pointer_outlasts_edits_that_leave_its_value_alone) {
    kin_entity chief = spawn("chief");
    const Stats *stats = GET(chief, Stats);
    const Health *health = GET(chief, Health);
    assert_ok(kin_proto_rename(world, proto("chief"), "boss"));
    assert_ok(kin_proto_set(world, proto("monster"), Flying, {0}));
    assert_ok(kin_proto_set_field(world, proto("giant"), "Satchel.capacity", "1"));
    assert_ok(kin_proto_set_parent(world, proto("coin"), proto("bag")));
    assert_ok(kin_proto_set_field(world, proto("chief"), "Health.hp", "10"));
    assert_ok(kin_proto_set_field(world, proto("monster"), "Health.hp", "3"));
    ck_assert(stats == GET(chief, Stats) && stats->power == 5);
    ck_assert(health == GET(chief, Health) && health->hp == 10);
}
END_TEST

START_TEST(an_inherited_pointer_outlasts_identification) {
    stock("{'prototypes': {'potion': {'abstract': true},"
          "  'cure': {'parent': 'potion', 'Name': {'text': 'cure'}, 'Stats': {'power': 4}}},"
          " 'appearances': {'potions': {'of': 'potion', 'looks': ["
          "  {'Name': {'text': 'red'}, 'Satchel': {'capacity': 7}}]}}}");
    kin_entity cure = spawn("cure");
    const Stats *true_value = GET(cure, Stats);
    const Satchel *from_look = GET(cure, Satchel);
    assert_ok(kin_identify(world, proto("cure")));
    ck_assert_str_eq(kin_name(world, cure), "cure");
    assert_ok(kin_forget(world, proto("cure")));
    ck_assert(true_value == GET(cure, Stats) && true_value->power == 4);
    ck_assert(from_look == GET(cure, Satchel) && from_look->capacity == 7);
}
END_TEST

START_TEST(handles_mean_the_same_after_a_load) {
    kin_proto goblin = proto("goblin"), made = kin_proto_new(world, "aardvark", goblin);
    buffer save = saved();
    kin_proto later = kin_proto_new(world, "later", goblin);
    kin_text fire = text_of("fire");
    kin_list list = kin_list_of(world, char, "abc", 3);
    assert_ok(try_save(&save));
    ck_assert(kin_proto_same(goblin, proto("goblin")) && kin_proto_same(made, proto("aardvark")));
    ck_assert_str_eq(kin_string(world, fire), "fire");
    ck_assert_uint_eq(kin_list_count(world, list), 3);

    assert_ok(kin_collect(world));
    ck_assert(kin_proto_new(world, "other", goblin).bits);
    ck_assert(!kin_proto_new(world, "later", goblin, KIN_VALUE(Health, {0, 0})).bits);
    ck_assert_str_eq(kin_proto_id(world, later), "");
    ck_assert(kin_proto_same(later, kin_proto_new(world, "later", goblin)));
    buffer_free(&save);
}
END_TEST

START_TEST(saves_that_are_loaded_in_turn_get_their_own_handles_back) {
    buffer cave = saved();
    open_world(0);
    stock("{'prototypes': {'wall': {}}}");
    buffer other = saved();
    kin_proto wall = proto("wall");
    assert_ok(try_save(&cave));
    kin_proto bat = proto("bat");
    for (int round = 0; round < 3; round++) {
        assert_ok(try_save(&cave));
        ck_assert(kin_proto_same(bat, proto("bat")) && !*kin_proto_id(world, wall));
        assert_ok(try_save(&other));
        ck_assert(kin_proto_same(wall, proto("wall")) && !*kin_proto_id(world, bat));
        assert_ok(kin_collect(world));
    }
    buffer_free(&cave);
    buffer_free(&other);
}
END_TEST

START_TEST(a_handle_outlasts_upgrades_of_a_save_that_has_an_older_id) {
    const char *pack = "{\"prototypes\": {\"vampire\": {}},"
                       " \"renames\": {\"prototypes\": {\"bat\": \"vampire\"}}}";
    kin_entity bat = spawn("bat");
    assert_ok(kin_proto_set_field(world, proto("bat"), "Satchel.capacity", "9"));
    buffer save = saved();
    open_world(0);
    stock(pack);
    kin_proto vampire = proto("vampire");
    kin_source source = {"pack.json", pack, strlen(pack)};
    kin_load_desc upgrade = {{"save.json", save.bytes, save.size}, &source, 1, false, false};
    for (int round = 0; round < 3; round++) {
        assert_ok(kin_load_from(world, &upgrade));
        ck_assert(kin_proto_same(vampire, kin_parent(world, bat)));
        ck_assert_int_eq(GET(bat, Satchel)->capacity, 9);
    }
    buffer_free(&save);
}
END_TEST

START_TEST(a_failed_load_frees_the_text_that_it_read_and_no_other) {
    kin_text loose = text_of("loose");
    ck_assert_int_eq(try_pack("{'prototypes': {'a': {'parent': 'b'}}}"), KIN_ERR_DATA);
    size_t blocks = memory.live_blocks;
    ck_assert_int_eq(try_pack("{'prototypes': {'c': {'parent': 'd', 'Name': {'text': 'e'}}}}"),
                     KIN_ERR_DATA);
    ck_assert_uint_eq(memory.live_blocks, blocks);
    ck_assert_str_eq(kin_string(world, loose), "loose");
}
END_TEST

START_TEST(an_error_lasts_until_it_is_cleared) {
    kin_random(world, "dice", 2, 1);
    kin_random(world, "dice", 1, 2);
    ck_assert_int_eq(kin_error_status(world), KIN_ERR_VALUE);
    kin_clear_error(world);
    ck_assert(kin_error_status(world) == KIN_OK && !*kin_error(world));
}
END_TEST

SUITE("lifetimes", open_cave, close_world,
      an_inherited_pointer_outlasts_edits_that_leave_its_value_alone,
      an_inherited_pointer_outlasts_identification, handles_mean_the_same_after_a_load,
      saves_that_are_loaded_in_turn_get_their_own_handles_back,
      a_handle_outlasts_upgrades_of_a_save_that_has_an_older_id,
      a_failed_load_frees_the_text_that_it_read_and_no_other, an_error_lasts_until_it_is_cleared)
