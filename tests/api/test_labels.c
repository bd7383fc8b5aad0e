#include "rogue/placing.h"

START_TEST(a_label_finds_its_latest_entity_until_cleared) {
    kin_entity a = coin(), b = coin();
    assert_ok(kin_set_label(world, "player", a));
    assert_entity(kin_labelled(world, "player"), a);
    assert_entity(kin_labelled(world, "Player"), KIN_NO_ENTITY);
    assert_ok(kin_set_label(world, "player", b));
    assert_entity(kin_labelled(world, "player"), b);
    assert_ok(kin_set_label(world, "player", KIN_NO_ENTITY));
    assert_ok(kin_set_label(world, "unused", KIN_NO_ENTITY));
    assert_entity(kin_labelled(world, "player"), KIN_NO_ENTITY);
}
END_TEST

START_TEST(a_dead_entity_loses_its_label) {
    kin_entity boss = coin();
    assert_ok(kin_set_label(world, "boss", boss));
    assert_ok(kin_destroy(world, boss));
    coin();
    assert_entity(kin_labelled(world, "boss"), KIN_NO_ENTITY);
    ck_assert_int_eq(kin_set_label(world, "boss", boss), KIN_ERR_DEAD);
    char *text = saved_text();
    ck_assert_ptr_null(strstr(text, "boss"));
    free(text);
}
END_TEST

START_TEST(any_text_is_a_label_across_a_load_and_a_reload) {
    static const char *const texts[] = {"player", "Player", " player", "$gold", "//", "\"\n\\é"};
    enum { COUNT = sizeof texts / sizeof *texts };
    kin_entity entities[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        entities[i] = coin();
        assert_ok(kin_set_label(world, texts[i], entities[i]));
    }
    save_and_load();
    assert_ok(load_pack_text(placing_pack));
    for (size_t i = 0; i < COUNT; i++) assert_entity(kin_labelled(world, texts[i]), entities[i]);
}
END_TEST

START_TEST(a_label_that_could_not_be_saved_is_refused) {
    kin_entity entity = coin();
    char text[KIN_MAX_ID + 2] = {0};
    memset(text, 'x', KIN_MAX_ID + 1);
    ck_assert_int_ne(kin_set_label(world, text, entity), KIN_OK);
    ck_assert_int_eq(kin_set_label(world, "", entity), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_set_label(world, NULL, entity), KIN_ERR_VALUE);
    ck_assert_int_eq(kin_set_label(world, "\xc3", entity), KIN_ERR_VALUE);
    assert_entity(kin_labelled(world, NULL), KIN_NO_ENTITY);

    assert_ok(kin_set_label(world, text + 1, entity));
    save_and_load();
    assert_entity(kin_labelled(world, text + 1), entity);
}
END_TEST

SUITE("labels", open_world, close_world, a_label_finds_its_latest_entity_until_cleared,
      a_dead_entity_loses_its_label, any_text_is_a_label_across_a_load_and_a_reload,
      a_label_that_could_not_be_saved_is_refused)
