/* Two schemas in one program. */
#include "store/cave.h"
#include "store/stranger.h"

START_TEST(a_component_of_another_schema_is_neither_read_nor_written) {
    kin_entity heir = spawn("goblin"), owner = spawn("goblin");
    assert_ok(kin_set(world, owner, Health, {1, 2}));
    assert_ok(kin_set(world, owner, Stats, {3, 4}));
    assert_changes_nothing(assert_schema_is_foreign(world, heir));
    assert_changes_nothing(assert_schema_is_foreign(world, owner));
    save_and_load();
    assert_changes_nothing(assert_schema_is_foreign(world, owner));
    ck_assert_int_eq(GET(owner, Stats)->power, 3);
    assert_schema_works_at_home();
}
END_TEST

SUITE("schemas", open_cave, close_world, a_component_of_another_schema_is_neither_read_nor_written)
