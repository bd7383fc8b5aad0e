/* Text, lists, and collecting them; and the built-in Name. */
#include "store/cave.h"

START_TEST(equal_text_has_one_handle_and_zero_is_empty) {
    char given[] = "rusty";
    kin_text text = text_of(given);
    given[0] = 'd';
    ck_assert(text_of("rusty").bits == text.bits && text_of(given).bits != text.bits);
    ck_assert_str_eq(kin_string(world, text), "rusty");
    ck_assert(!text_of("").bits && !*kin_string(world, (kin_text){0}) && !*kin_error(world));
}
END_TEST

START_TEST(a_list_is_a_copy_that_reads_only_as_its_own_type) {
    int32_t given[] = {1, 2, 3};
    kin_list list = kin_list_of(world, int32_t, given, 3);
    given[2] = 9;
    const int32_t *items = present(kin_list_items(world, list, int32_t));
    ck_assert(kin_list_count(world, list) == 3 && items[0] == 1 && items[2] == 3);
    ck_assert_ptr_null(kin_list_items(world, list, int64_t));
    ck_assert_uint_eq(kin_list_of(world, int32_t, items, 3).bits, list.bits);
    ck_assert(!kin_list_of(world, int32_t, NULL, 0).bits && !*kin_error(world));
}
END_TEST

START_TEST(a_zero_forged_or_mistaken_handle_reads_as_empty) {
    uint32_t text = text_of("text").bits, list = kin_list_of(world, char, "list", 4).bits;
    const uint32_t handles[] = {0, text + (1U << 20), list + (1U << 20), UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        ck_assert_str_eq(kin_string(world, (kin_text){handles[i]}), "");
        ck_assert_uint_eq(kin_list_count(world, (kin_list){handles[i]}), 0);
        ck_assert_ptr_null(kin_list_items(world, (kin_list){handles[i]}, char));
    }
    ck_assert(!*kin_string(world, (kin_text){list}) && !kin_list_count(world, (kin_list){text}));
}
END_TEST

START_TEST(text_and_lists_are_taken_up_to_their_limits) {
    static char bytes[KIN_MAX_TEXT + 2];
    memset(bytes, 'x', KIN_MAX_TEXT + 1);
    assert_fails(STATUS_OF(text_of(bytes)), KIN_ERR_LIMIT, "1048576");
    assert_fails(STATUS_OF(text_of(NULL)), KIN_ERR_VALUE, "NULL");
    assert_fails(STATUS_OF(kin_list_of(world, char, bytes, KIN_MAX_LIST + 1)), KIN_ERR_LIMIT,
                 "list");
    assert_fails(STATUS_OF(text_of("\xed\xa0\x80")), KIN_ERR_VALUE, "UTF-8");
    assert_fails(STATUS_OF(kin_list_of(world, Atlas, (void *)bytes, SIZE_MAX / 2)), KIN_ERR_LIMIT,
                 "list");
    assert_fails(STATUS_OF(kin_list_of(world, char, NULL, 1)), KIN_ERR_VALUE, "NULL");
    ck_assert_uint_eq(kin_list_count(world, kin_list_of(world, char, bytes, KIN_MAX_LIST)),
                      KIN_MAX_LIST);

    kin_entity windy = kin_create(world);
    assert_ok(kin_rename(world, windy, bytes + 1));
    save_and_load();
    ck_assert_uint_eq(strlen(kin_name(world, windy)), KIN_MAX_TEXT);
    ck_assert_uint_eq(kin_get_field(world, windy, "Name.text", NULL, 0), KIN_MAX_TEXT + 2);
}
END_TEST

START_TEST(changing_one_entitys_list_leaves_its_clone_alone) {
    kin_entity first = spawn("goblin");
    assert_ok(kin_set_field(world, first, "Attack.tags", "[\"sharp\"]"));
    kin_entity second = kin_clone(world, first);
    assert_ok(kin_set_field(world, first, "Attack.tags", "{\"append\": [\"cursed\"]}"));
    ck_assert_str_eq(field(second, "Attack.tags"), "[\"sharp\"]");
}
END_TEST

START_TEST(collect_frees_what_nothing_refers_to_and_its_handles_stay_dead) {
    kin_entity goblin = spawn("goblin");
    kin_text first = text_of("name 0");
    size_t blocks = 0;
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < 200; i++) {
            char name[16];
            snprintf(name, sizeof name, "name %d", round * 200 + i);
            kin_rename(world, goblin, name);
            kin_set_field(world, goblin, "Attack.tags", name);
            kin_proto_rename(world, proto("bat"), name);
        }
        assert_ok(kin_collect(world));
        if (round == 0) blocks = memory.live_blocks;
        ck_assert_uint_eq(memory.live_blocks, blocks);
        ck_assert_str_eq(kin_string(world, first), "");
    }
    assert_fails(kin_set(world, goblin, Name, {.text = first}), KIN_ERR_VALUE, "stale");
}
END_TEST

START_TEST(collect_keeps_all_that_the_world_refers_to) {
    kin_entity sage = spawn("goblin");
    assert_ok(kin_set_field(world, sage, "Attack.tags", "[\"in a list\"]"));
    assert_ok(
        kin_set_field(world, sage, "Lore", "{\"words\": [\"in an\", \"array\"], \"extra\": [1]}"));
    assert_ok(kin_set_field(world, sage, "Glyph.symbol", "declared in data"));
    assert_ok(
        kin_proto_set_field(world, proto("giant"), "Attack.tags", "{\"append\": [\"mixed in\"]}"));
    assert_ok(kin_proto_set_field(world, proto("item"), "Lore.words", "[\"made\", \"in play\"]"));
    assert_ok(kin_proto_rename(world, proto("coin"), "hides the name from the file"));
    const char *id = kin_proto_id(world, kin_proto_new(world, "made_in_play", KIN_NO_PROTO));
    assert_changes_nothing(assert_ok(kin_collect(world)));
    ck_assert_str_eq(id, "made_in_play");
    assert_ok(kin_proto_revert(world, proto("coin"), Name));
    ck_assert_str_eq(kin_proto_name(world, proto("coin")), "coin");
}
END_TEST

START_TEST(a_reload_keeps_the_handles_of_text_lists_and_prototypes) {
    kin_text text = text_of("held by the game alone");
    kin_list list = kin_list_of(world, kin_text, &text, 1);
    kin_proto bat = proto("bat");
    const char *id = kin_proto_id(world, bat);
    stock(CAVE_WITH("'ant': {},"));
    ck_assert_str_eq(kin_string(world, text), "held by the game alone");
    ck_assert(kin_list_count(world, list) == 1 && kin_proto_same(proto("bat"), bat));
    ck_assert_str_eq(id, "bat");
}
END_TEST

START_TEST(renaming_a_prototype_renames_all_but_the_custom_named) {
    kin_entity plain = spawn("goblin"), heir = spawn("chief"), named = spawn("goblin");
    assert_ok(kin_rename(world, named, "Snaga"));
    assert_ok(kin_proto_rename(world, proto("goblin"), "cave goblin"));
    save_and_load();
    ck_assert_str_eq(kin_name(world, plain), "cave goblin");
    ck_assert_str_eq(kin_name(world, heir), "cave goblin");
    ck_assert_str_eq(kin_name(world, named), "Snaga");
    ck_assert_str_eq(kin_proto_id(world, kin_parent(world, plain)), "goblin");
    assert_ok(kin_revert(world, named, Name));
    ck_assert_str_eq(kin_name(world, named), "cave goblin");
}
END_TEST

START_TEST(setting_text_and_not_plural_clears_the_plural) {
    static const char wanted[] = "{\"text\":\"boss\",\"plural\":\"\",\"description\":\"Green.\"}";
    stock(
        CAVE_WITH("'a': {'parent': 'goblin'}, 'b': {'parent': 'goblin'}, 'c': {'parent': 'goblin'},"
                  "'d': {'parent': 'goblin', 'Name': {'text': 'boss'}},"));
    Name name = *PROTO_GET("goblin", Name);
    name.text = text_of("boss");
    kin_entity renamed = spawn("goblin"), edited = spawn("goblin");
    assert_ok(kin_rename(world, renamed, "boss"));
    assert_ok(kin_set_field(world, edited, "Name.text", "boss"));
    assert_ok(kin_proto_rename(world, proto("a"), "boss"));
    assert_ok(kin_proto_set_field(world, proto("b"), "Name.text", "boss"));
    assert_ok(kin_proto_set(world, proto("c"), Name, name));
    const kin_entity all[] = {renamed, edited, spawn("a"), spawn("b"), spawn("c"), spawn("d")};
    for (size_t i = 0; i < COUNT_OF(all); i++) ck_assert_str_eq(field(all[i], "Name"), wanted);
}
END_TEST

START_TEST(a_plural_given_after_a_rename_is_saved_exactly) {
    assert_ok(kin_proto_rename(world, proto("bat"), "mouse"));
    assert_ok(kin_proto_set_field(world, proto("bat"), "Name.plural", "mice"));
    save_and_load();
    ck_assert_str_eq(field(spawn("bat"), "Name.plural"), "\"mice\"");
}
END_TEST

START_TEST(a_name_that_could_not_be_saved_is_refused) {
    kin_entity bat = spawn("bat");
    assert_fails(kin_rename(world, bat, NULL), KIN_ERR_VALUE, "NULL");
    assert_fails(kin_rename(world, bat, "\xff\x1b[2J"), KIN_ERR_VALUE, "UTF-8");
    ck_assert_ptr_null(strpbrk(kin_error(world), "\xff\x1b"));
    assert_fails(kin_proto_rename(world, proto("bat"), NULL), KIN_ERR_VALUE, "NULL");
    assert_fails(kin_proto_rename(world, proto("bat"), "\xff"), KIN_ERR_VALUE, "UTF-8");
    ck_assert_str_eq(kin_name(world, bat), "bat");
}
END_TEST

SUITE("text", open_cave, close_world, equal_text_has_one_handle_and_zero_is_empty,
      a_list_is_a_copy_that_reads_only_as_its_own_type,
      a_zero_forged_or_mistaken_handle_reads_as_empty, text_and_lists_are_taken_up_to_their_limits,
      changing_one_entitys_list_leaves_its_clone_alone,
      collect_frees_what_nothing_refers_to_and_its_handles_stay_dead,
      collect_keeps_all_that_the_world_refers_to,
      a_reload_keeps_the_handles_of_text_lists_and_prototypes,
      renaming_a_prototype_renames_all_but_the_custom_named,
      setting_text_and_not_plural_clears_the_plural, a_plural_given_after_a_rename_is_saved_exactly,
      a_name_that_could_not_be_saved_is_refused)
