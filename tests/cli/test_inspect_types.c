/* The inspector inside maps, sets, lists and variants, and along references. */
#include "support/suite.h"

#include "inspecting.h"
#include "support/text.h"

static const char pack[] =
    "{\"types\": {\"Effect\": {\"type\": \"variant\", \"tag\": \"does\", \"cases\": {"
    "   \"sleep\": {}, \"heal\": {\"amount\": \"dice\"}, \"summon\": {\"what\": \"proto\"}}}},"
    " \"components\": {"
    "  \"Resist\": {\"fields\": {\"to\": {\"type\": \"map\", \"of\": \"i8\"}}},"
    "  \"Use\": {\"fields\": {\"worn\": {\"type\": \"optional\", \"of\": \"Effect\"},"
    "    \"all\": {\"type\": \"list\", \"of\": \"Effect\"},"
    "    \"tags\": {\"type\": \"set\", \"of\": \"text\"}}},"
    "  \"Mind\": {\"fields\": {\"foe\": \"entity\","
    "    \"friends\": {\"type\": \"list\", \"of\": \"entity\"}}}},"
    " \"prototypes\": {"
    "  \"door\": {\"Resist\": {\"to\": {\"fire\": 5}}, \"Use\": {\"tags\": [\"a\", \"b\"],"
    "    \"worn\": \"heal\", \"all\": [\"sleep\", {\"does\": \"summon\", \"what\": \"bat\"}]}},"
    "  \"bat\": {\"parent\": \"door\", \"Name\": {\"text\": \"bat\"},"
    "    \"Resist\": {\"to\": {\"cold\": 100}}},"
    "  \"troll\": {\"Name\": {\"text\": \"Cave Troll\"}}, \"cure\": {}}}";

static void setup(void) {
    inspecting_setup();
    inspector_free(&it);
    it.world = NULL;
    load_json(pack);
    kin_set_field(world, door, "Mind", "{\"foe\": \"@3\", \"friends\": [\"@2\", \"@4\"]}");
    kin_set_field(world, bat, "Mind.friends", "[\"@3\"]");
    restart();
}

static const char *field_of(kin_entity entity, const char *path) {
    static char json[256];
    kin_get_field(world, entity, path, json, sizeof json);
    return json;
}

START_TEST(each_key_has_a_row_and_a_source) {
    press("j");
    ck_assert_str_eq(shown("Resist.to[fire]"), "5|door");
    ck_assert_str_eq(shown("Resist.to[cold]"), "100|bat");
    press("\n{\"add\": 1}\n");
    ck_assert_str_eq(shown("Resist.to[cold]"), "101|own");
    ck_assert_str_eq(shown("Resist.to[fire]"), "5|own (copy)");
    press("d");
    ck_assert_str_eq(sheet_current(&it.sheet)->path, "Resist.to");
    press("\n{\"a]\": 2}\n");
    press_on("Resist.to[\"a]\"]", "\n3\n");
    ck_assert_str_eq(field_of(bat, "Resist.to"), "{\"a]\":3,\"cold\":101}");
}
END_TEST

START_TEST(a_variant_is_edited_by_field_and_by_case) {
    ck_assert_str_eq(shown("Use.worn"), "\"heal\"|door");
    press_on("Use.worn.amount", "\n2d6\n");
    ck_assert_str_eq(field_of(door, "Use.worn.amount"), "\"2d6\"");
    press_on("Use.worn", "\nsu\t\n");
    ck_assert_str_eq(shown("Use.worn.what"), "null|own");
    press_on("Use.worn", "\nnull\n");
    ck_assert_str_eq(shown("Use.worn"), "null|own");
}
END_TEST

START_TEST(a_list_or_a_set_unfolds_to_its_elements) {
    uint32_t folded = it.sheet.rows.count;
    press_on("Use.all", "l");
    press_on("Use.all[1]", "l");
    press_on("Use.all[1].what", "\ntroll\n");
    ck_assert_str_eq(shown("Use.all[1].what"), "troll \"Cave Troll\"|own");
    press_on("Use.all[0]", "d");
    ck_assert_str_eq(field_of(door, "Use.all"), "[{\"does\":\"summon\",\"what\":\"troll\"}]");
    press("hh");
    ck_assert_uint_eq(it.sheet.rows.count, folded);

    press_on("Use.tags", "l");
    press_on("Use.tags[a]", "d");
    press_on("Use.tags[b]", "\n{\"append\": \"c\"}\n");
    ck_assert_str_eq(field_of(door, "Use.tags"), "[\"b\",\"c\"]");
    press_on("Use.worn", "d");
    assert_contains(footer_message(), "Only a key or an element");
}
END_TEST

START_TEST(a_selection_differs_key_by_key) {
    press("j ");
    press("g ");
    ck_assert_str_eq(shown("Resist.to"), "(differs)|inherited");
    ck_assert_str_eq(shown("Resist.to[fire]"), "5|inherited");
    saved(&before);
    press_on("Resist.to", "\n{\"cold\": {\"add\": 100}}\n");
    assert_contains(footer_message(), "on @2, so none is changed");
    assert_same_text(saved(&text), buffer_string(&before));
}
END_TEST

START_TEST(a_reference_is_shown_by_name_and_followed_there_and_back) {
    ck_assert_str_eq(shown("Mind.foe"), "Cave Troll @3|own");
    press_on("Mind.friends[0]", "f");
    ck_assert_uint_eq(sheet_target(&it.sheet), bat.bits);
    press_on("Use.all", "l");
    press_on("Use.all[1]", "l");
    press_on("Use.all[1].what", "f");
    ck_assert_uint_eq(sheet_target(&it.sheet), kin_proto_find(world, "bat").bits);
    press("bb");
    ck_assert_uint_eq(sheet_target(&it.sheet), door.bits);
    press("b");
    assert_contains(footer_message(), "nowhere to go back to");
}
END_TEST

START_TEST(going_back_returns_to_the_row) {
    press_on("Mind.foe", "fb");
    ck_assert_str_eq(sheet_current(&it.sheet)->path, "Mind.foe");
}
END_TEST

START_TEST(a_dead_reference_says_so_and_leads_nowhere) {
    kin_destroy(world, troll);
    restart();
    ck_assert_str_eq(shown("Mind.foe"), "(destroyed) @3|own");
    press("f");
    assert_contains(footer_message(), "destroyed");
    ck_assert_uint_eq(sheet_target(&it.sheet), door.bits);
}
END_TEST

START_TEST(what_refers_to_an_entity_is_listed_and_leads_to_the_field) {
    press("/@3\nw");
    ck_assert_uint_eq(it.sheet.rows.count, 2);
    ck_assert_str_eq(shown("Mind.foe"), "door @1|");
    ck_assert_str_eq(shown("Mind.friends[0]"), "bat @2|");
    press("xrd\n");
    ck_assert(!it.unsaved);
    ck_assert_uint_eq(sheet_target(&it.sheet), bat.bits);
    ck_assert_str_eq(sheet_current(&it.sheet)->path, "Mind.friends[0]");
    press("b");
    ck_assert_str_eq(shown("Mind.foe"), "door @1|");
    press("w");
    ck_assert_str_eq(shown("Name.text"), "\"Cave Troll\"|troll");
}
END_TEST

START_TEST(no_run_of_keys_within_values_spoils_the_world) {
    static const char keys[] = "jjjjjkhllllgG *\n\n\t\x1b\x1b"
                               "12pfffbwdrv7";
    uint32_t random = 1;
    for (int i = 0; i < 20000; i++) {
        random = random * 1664525 + 1013904223;
        inspector_press(&it, keys[(random >> 16) % (sizeof keys - 1)]);
    }
    ck_assert(it.unsaved);
    saved(&before);
    kin_load_desc desc = {.save = {"save.json", before.bytes, before.size}};
    ck_assert_int_eq(kin_load_from(world, &desc), KIN_OK);
}
END_TEST

SUITE("inspect types", setup, inspecting_teardown, each_key_has_a_row_and_a_source,
      a_variant_is_edited_by_field_and_by_case, a_list_or_a_set_unfolds_to_its_elements,
      a_selection_differs_key_by_key, a_reference_is_shown_by_name_and_followed_there_and_back,
      going_back_returns_to_the_row, a_dead_reference_says_so_and_leads_nowhere,
      what_refers_to_an_entity_is_listed_and_leads_to_the_field,
      no_run_of_keys_within_values_spoils_the_world)
