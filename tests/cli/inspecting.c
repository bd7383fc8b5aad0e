#include "inspecting.h"

#include "cli/inspect/captions.h"
#include "support/scratch.h"
#include "support/suite.h"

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

counter memory;
kin_world *world;
kin_entity door, bat, troll;
inspector it;
static heap own_heap;
buffer text, before;

void load_json(const char *json) {
    kin_source source = {"pack.json", json, strlen(json)};
    kin_status status = kin_load_from(world, &(kin_load_desc){.packs = &source, .pack_count = 1});
    ck_assert_msg(status == KIN_OK, "%s", kin_error(world));
}

static kin_entity spawn(const char *id) {
    return kin_spawn(world, kin_proto_find(world, id));
}

void restart(void) {
    if (it.world) inspector_free(&it);
    ck_assert(inspector_init(&it, world, counter_allocator(&memory), scratch_path("save.json")));
}

void inspecting_setup(void) {
    memory = (counter){0};
    own_heap = heap_from((kin_allocator){0});
    text = before = (buffer){.heap = &own_heap};
    world = kin_world_new(&(kin_world_desc){.allocator = counter_allocator(&memory)});
    load_json(pack);
    door = spawn("door");
    bat = spawn("bat");
    troll = spawn("troll");
    it.world = NULL;
    restart();
}

void inspecting_teardown(void) {
    inspector_free(&it);
    kin_world_free(world);
    buffer_free(&text);
    buffer_free(&before);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

void press(const char *keys) {
    for (; *keys; keys++) inspector_press(&it, *keys);
}

static const sheet_row *go_to(const char *path) {
    it.in_sheet = true;
    for (it.sheet.cursor = 0; it.sheet.cursor < it.sheet.rows.count; it.sheet.cursor++)
        if (strcmp(sheet_current(&it.sheet)->path, path) == 0) break;
    ck_assert_msg(it.sheet.cursor < it.sheet.rows.count, "no row for %s", path);
    return sheet_current(&it.sheet);
}

const char *shown(const char *path) {
    const sheet_row *row = go_to(path);
    buffer_cut(&text, 0);
    caption_value(&text, &it.sheet, row);
    buffer_add_string(&text, "|");
    caption_source(&text, &it.sheet, row);
    return buffer_string(&text);
}

void press_on(const char *path, const char *keys) {
    go_to(path);
    press(keys);
}

const char *saved(buffer *out) {
    buffer_cut(out, 0);
    ck_assert_int_eq(kin_save_to(world, buffer_write, out), KIN_OK);
    return buffer_string(out);
}

const char *footer_message(void) {
    return buffer_string(&it.message);
}
