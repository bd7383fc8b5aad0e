/* The inspector's model, driven by keys with no terminal. */
#include "support/suite.h"

#include "cli/inspect/captions.h"
#include "cli/inspect/inspector.h"
#include "support/counter.h"
#include "support/scratch.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static const char pack[] =
    "{\"components\": {"
    "  \"Health\": {\"fields\": {\"hp\": {\"type\": \"i32\", \"max\": 100}, \"max\": \"i32\"}},"
    "  \"Brain\": {\"policy\": \"copy\", \"fields\": {"
    "    \"mood\": {\"type\": \"enum\", \"values\": [\"asleep\", \"hunting\"]}}},"
    "  \"Notes\": {\"fields\": {\"n\": \"u8\","
    "    \"all\": {\"type\": \"array\", \"of\": \"f64\", \"size\": 500}}},"
    "  \"Glyph\": {\"fields\": {\"color\": \"text\"}}, \"Flying\": {}},"
    " \"kinds\": {\"Creature\": {\"requires\": [\"Health\"]}},"
    " \"prototypes\": {"
    "  \"beast\": {\"abstract\": true, \"kind\": \"Creature\", \"Health\": {\"hp\": 5},"
    "    \"Brain\": {}, \"Notes\": {}},"
    "  \"giant\": {\"abstract\": true, \"Health\": {\"max\": 50}},"
    "  \"bat\": {\"parent\": \"beast\", \"Name\": {\"text\": \"bat\"}, \"Flying\": {}},"
    "  \"troll\": {\"parent\": \"beast\", \"mixins\": [\"giant\"], \"Health\": {\"hp\": 90},"
    "    \"Name\": {\"text\": \"Cave Troll\"}, \"contains\": [\"cure\"]},"
    "  \"door\": {\"Health\": {}},"
    "  \"potion\": {\"abstract\": true},"
    "  \"cure\": {\"parent\": \"potion\", \"Name\": {\"text\": \"cure\"}}},"
    " \"appearances\": {\"potions\": {\"of\": \"potion\", \"looks\": ["
    "  {\"Name\": {\"text\": \"murky\"}, \"Glyph\": {\"color\": \"brown\"}}]}}}";

static counter memory;
static kin_world *world;
static kin_entity door, bat, troll; /* @1, @2 and @3; the troll holds @4 */
static inspector it;
static heap own_heap;
static buffer text, before;

static void load(const char *json) {
    kin_source source = {"pack.json", json, strlen(json)};
    kin_status status = kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1});
    ck_assert_msg(status == KIN_OK, "%s", kin_error(world));
}

static kin_entity spawn(const char *id) {
    return kin_spawn(world, kin_proto_find(world, id));
}

static void restart(void) {
    if (it.world) inspector_free(&it);
    ck_assert(inspector_init(&it, world, scratch_path("save.json")));
}

static void setup(void) {
    memory = (counter){0};
    own_heap = heap_from((kin_allocator){0});
    text = before = (buffer){.heap = &own_heap};
    world = kin_world_new(&(kin_world_desc){.allocator = counter_allocator(&memory)});
    load(pack);
    door = spawn("door");
    bat = spawn("bat");
    troll = spawn("troll");
    it.world = NULL;
    restart();
}

static void teardown(void) {
    inspector_free(&it);
    kin_world_free(world);
    buffer_free(&text);
    buffer_free(&before);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static void press(const char *keys) {
    for (; *keys; keys++) inspector_press(&it, *keys);
}

static const sheet_row *go_to(const char *path) {
    it.in_sheet = true;
    for (it.sheet.cursor = 0; it.sheet.cursor < it.sheet.rows.count; it.sheet.cursor++)
        if (strcmp(sheet_path(&it.sheet, sheet_current(&it.sheet)), path) == 0) break;
    ck_assert_msg(it.sheet.cursor < it.sheet.rows.count, "no row for %s", path);
    return sheet_current(&it.sheet);
}

/* "value|source" */
static const char *shown(const char *path) {
    const sheet_row *row = go_to(path);
    buffer_cut(&text, 0);
    caption_value(&text, &it.sheet, row);
    buffer_add_string(&text, "|");
    sheet_add_source(&it.sheet, row, &text);
    return buffer_string(&text);
}

static void press_on(const char *path, const char *keys) {
    go_to(path);
    press(keys);
}

static const char *saved(buffer *out) {
    buffer_cut(out, 0);
    ck_assert_int_eq(kin_save_to(world, buffer_write, out), KIN_OK);
    return buffer_string(out);
}

static const char *message(void) {
    return buffer_string(&it.message);
}

START_TEST(each_field_says_where_it_comes_from) {
    press("/@3\n");
    ck_assert_str_eq(shown("Health.hp"), "90|troll");
    ck_assert_str_eq(shown("Health.max"), "50|mixin giant");
    ck_assert_str_eq(shown("Notes.n"), "0|default");
    ck_assert_str_eq(shown("Brain.mood"), "\"asleep\"|own (copy)");
    press_on("Health.hp", "\n7\n");
    ck_assert_str_eq(shown("Health.hp"), "7|own");
    ck_assert_str_eq(shown("Health.max"), "50|own (copy)");
}
END_TEST

START_TEST(a_look_is_the_source_until_it_is_lifted) {
    press("/@4\n");
    ck_assert_str_eq(shown("Name.text"), "\"murky\"|look");
    kin_identify(world, kin_proto_find(world, "cure"));
    restart();
    press("/@4\n");
    ck_assert_str_eq(shown("Name.text"), "\"cure\"|cure");
    ck_assert_str_eq(shown("Glyph.color"), "\"brown\"|look");
    press("p");
    press_on("Glyph.color", "\nred\n");
    assert_contains(message(), "its look covers it");
}
END_TEST

START_TEST(a_prototype_is_edited_and_reverted_for_all_its_entities) {
    press("2/beast\n");
    press_on("Health.hp", "\n{\"add\": 2}\n");
    ck_assert_str_eq(shown("Health.hp"), "7|own (play)");
    press_on("Notes", "x1/@2\n");
    ck_assert_str_eq(shown("Health.hp"), "7|play: beast");
    ck_assert_uint_eq(kin_get_field(world, bat, "Notes", NULL, 0), 0);
    press("p");
    ck_assert_str_eq(shown("Notes"), "removed|own (play)");
    press("r");
    press_on("Health.hp", "r");
    ck_assert_str_eq(shown("Health.hp"), "5|own");
    ck_assert_uint_ne(kin_get_field(world, bat, "Notes", NULL, 0), 0);
}
END_TEST

START_TEST(a_selection_shows_what_any_has_and_edits_all_that_have_it) {
    press("*");
    ck_assert_str_eq(shown("Flying"), "in 1 of 4|inherited");
    ck_assert_str_eq(shown("Health.hp"), "(differs)|inherited");
    press("\n9\n");
    ck_assert_str_eq(message(), "Set Health.hp on 3 of 4 entities.");
    ck_assert_str_eq(shown("Health.hp"), "9|own");
    press("aflying\n");
    ck_assert_str_eq(message(), "Added Flying on 3 of 4 entities.");
    ck_assert_str_eq(shown("Flying"), "in 4 of 4|own in 3");
}
END_TEST

START_TEST(a_change_that_one_entity_refuses_reaches_none) {
    kin_set_field(world, door, "Health.hp", "3");
    kin_set_field(world, bat, "Notes.n", "1");
    kin_set_field(world, troll, "Notes.n", "255");
    saved(&before);
    press("*");
    static const char *const attempts[][3] = {
        {"Health.hp", "\n{\"add\": 20}\n", "at most 100"},
        {"Health", "\n{\"hp\": {\"add\": 20}}\n", "at most 100"},
        {"Notes", "\n{\"n\": {\"add\": 1}}\n", "256"},
        {"Health", "x", "requires Health"}};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        press_on(attempts[i][0], attempts[i][1]);
        assert_contains(message(), attempts[i][2]);
        assert_same_text(saved(&text), buffer_string(&before));
        press("\x1b");
    }
    ck_assert(!it.unsaved);
}
END_TEST

START_TEST(a_change_that_runs_out_of_memory_reaches_none) {
    saved(&before);
    for (size_t failing = 1; !it.unsaved; failing++) {
        assert_same_text(saved(&text), buffer_string(&before));
        restart();
        press("*");
        press_on("Notes.n", "\n8");
        counter_fail_at(&memory, failing);
        press("\n");
        counter_disarm(&memory);
        if (!it.unsaved) assert_contains(message(), "out of memory");
    }
    restart();
    press("*");
    ck_assert_str_eq(shown("Notes.n"), "8|own");
}
END_TEST

START_TEST(a_refused_value_stays_to_be_put_right) {
    press_on("Health.hp", "\n420\n");
    ck_assert_int_eq(it.tone, TONE_ERROR);
    inspector_press(&it, PRESS_BACKSPACE);
    press("\n");
    ck_assert_str_eq(shown("Health.hp"), "42|own");
    press("aHelth\n");
    assert_contains(message(), "did you mean \"Health\"");
}
END_TEST

START_TEST(the_offered_value_means_what_is_there) {
    static const char *const names[] = {"12", "null", "[a", "\"\\\"quoted\\\"\"", "\"a\\nb\"", "é"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_int_eq(kin_set_field(world, door, "Name.text", names[i]), KIN_OK);
        restart();
        saved(&before);
        press_on("Name.text", "\n\n");
        ck_assert(!it.unsaved);
        press("\n\x01\n"); /* moving the cursor makes it an edit */
        ck_assert(it.unsaved);
        assert_same_text(saved(&text), buffer_string(&before));
    }
}
END_TEST

START_TEST(tab_completes_names) {
    press("jaGl\t\n");
    ck_assert_str_eq(message(), "Added Glyph.");
    press_on("Brain.mood", "\n\t\n");
    ck_assert_str_eq(shown("Brain.mood"), "\"hunting\"|own");
}
END_TEST

START_TEST(a_search_looks_inside_what_is_folded) {
    press("-");
    ck_assert_uint_eq(it.entities.rows.count, 3);
    press("/MURK\n");
    ck_assert_uint_eq(it.entities.rows.count, 2);
    ck_assert_uint_eq(it.entities.matches, 1);
    press("\x1b");
    ck_assert_uint_eq(it.entities.rows.count, 4);
    ck_assert_str_eq(shown("Name.text"), "\"murky\"|look");
    press("/Flying\n");
    ck_assert_uint_eq(outline_current(&it.entities)->id, kin_slot(bat));
    press("/nothing\n\t\nxra p*");
    ck_assert_ptr_null(outline_current(&it.entities));
    ck_assert(!it.unsaved);
}
END_TEST

START_TEST(a_failed_save_keeps_the_changes_for_another_file) {
    scratch_write("save.json/in-the-way", "");
    const char *taken = scratch_write("taken.json", "mine");
    press_on("Health.hp", "\n1\nqs");
    ck_assert(!it.done && it.unsaved);
    assert_contains(message(), "Not saved");
    press("S");
    press(taken);
    press("\n\x15");
    ck_assert_str_eq(scratch_read("taken.json", NULL), "mine");
    press(scratch_path("other.json"));
    press("\nq");
    ck_assert(it.done);
    assert_same_text(scratch_read("other.json", NULL), saved(&text));
}
END_TEST

START_TEST(trees_may_be_very_deep) {
    enum { DEPTH = 10000 };
    buffer_add_string(&text, "{\"prototypes\": {\"p0\": {\"Name\": {\"text\": \"root\"}}");
    for (int i = 1; i < DEPTH; i++) buffer_printf(&text, ",\"p%d\":{\"parent\":\"p%d\"}", i, i - 1);
    buffer_add_string(&text, "}}");
    load(buffer_string(&text));
    kin_entity holder = troll;
    for (int i = 0; i < DEPTH; i++)
        holder = kin_spawn_at(world, kin_proto_find(world, "p9999"), (kin_place){.holder = holder});
    restart();
    press("G");
    ck_assert_uint_eq(outline_current(&it.entities)->depth, DEPTH);
    ck_assert_str_eq(shown("Name.text"), "\"root\"|p0");
    press("\tp");
    ck_assert_uint_eq(outline_current(&it.prototypes)->depth, DEPTH - 1);
}
END_TEST

START_TEST(no_run_of_keys_spoils_the_world) {
    static const char keys[] = "jjjkhlgG  *-+/\n\n\n\t\t\x1b\x1b\x03"
                               "12parxe?q059\"{";
    uint32_t random = 1;
    for (int i = 0; i < 50000; i++) {
        random = random * 1664525 + 1013904223;
        int key = keys[(random >> 16) % (sizeof keys - 1)];
        inspector_press(&it, i % 7 ? key : PRESS_NOTHING + key % 11);
    }
    ck_assert(it.unsaved);
    saved(&before);
    kin_load_desc desc = {.save = {"save.json", before.bytes, before.size}};
    ck_assert_int_eq(kin_load_from(world, &desc), KIN_OK);
}
END_TEST

SUITE("inspect", setup, teardown, each_field_says_where_it_comes_from,
      a_look_is_the_source_until_it_is_lifted,
      a_prototype_is_edited_and_reverted_for_all_its_entities,
      a_selection_shows_what_any_has_and_edits_all_that_have_it,
      a_change_that_one_entity_refuses_reaches_none, a_change_that_runs_out_of_memory_reaches_none,
      a_refused_value_stays_to_be_put_right, the_offered_value_means_what_is_there,
      tab_completes_names, a_search_looks_inside_what_is_folded,
      a_failed_save_keeps_the_changes_for_another_file, trees_may_be_very_deep,
      no_run_of_keys_spoils_the_world)
