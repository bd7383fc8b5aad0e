/* A world whose components come from data, for the tests of reflection. */
#ifndef TESTS_API_REFLECTED_H
#define TESTS_API_REFLECTED_H

#include "support/counter.h"
#include "support/suite.h"
#include "support/text.h"

#include <kindred/reflect.h>
#include <stdio.h>
#include <string.h>

static counter memory;
static kin_world *world;
static kin_subject goblin, thing;

#define assert_ok(call) ck_assert_msg((call) == KIN_OK, "%.900s", kin_error(world))
#define assert_fails(call, status, words)         \
    do {                                          \
        ck_assert_int_eq(call, status);           \
        assert_contains(kin_error(world), words); \
    } while (0)

#define HEALTH                                                                            \
    "\"Health\": {\"fields\": {\"hp\": \"i32\", \"max\": {\"type\": \"u8\", \"min\": 1, " \
    "\"default\": 9}}},"
#define GOBLIN_HEALTH "\"Health\": {\"hp\": 10},"

/* The two arguments go first among the components, and among those of a goblin. */
static inline kin_status load_data(const char *components, const char *of_goblin) {
    char text[2048];
    int size = snprintf(
        text, sizeof text,
        "{\"pack\": {\"id\": \"base\", \"version\": \"1.2\"},\n"
        "\"types\": {\"Damage\": {\"type\": \"enum\", \"values\": [\"cut\", \"fire\"]},"
        " \"Effect\": {\"type\": \"variant\", \"tag\": \"does\", \"cases\": {\"sleep\": {},"
        "  \"heal\": {\"by\": \"i32\"}, \"slow\": {\"by\": \"f32\", \"whom\": \"entity\"}}}},\n"
        "\"components\": {%s \"Flying\": {\"policy\": \"copy\"}, \"Thing\": {\"fields\": {"
        " \"resist\": {\"type\": \"map\", \"key\": \"Damage\", \"of\": \"i64\"},"
        " \"effects\": {\"type\": \"list\", \"of\": \"Effect\"},"
        " \"charges\": {\"type\": \"optional\", \"of\": \"i16\"},"
        " \"pair\": {\"type\": \"array\", \"of\": \"i16\", \"size\": 2},"
        " \"grams\": {\"type\": \"u64\", \"units\": {\"kg\": 1000}, \"doc\": \"mass\"},"
        " \"damage\": \"Damage\", \"breed\": \"proto\", \"owner\": \"entity\","
        " \"loot\": \"table\", \"lit\": \"bool\"}}},\n"
        "\"kinds\": {\"Bird\": {\"requires\": [\"Name\", \"Flying\"]}},\n"
        "\"prototypes\": {\"goblin\": {%s \"Name\": {\"text\": \"goblin\"}},"
        " \"bat\": {\"parent\": \"goblin\", \"kind\": \"Bird\", \"Flying\": {}},"
        " \"thing\": {\"Thing\": {\"resist\": {\"fire\": 50},"
        "  \"effects\": [{\"does\": \"heal\", \"by\": 3}, {\"does\": \"slow\", \"by\": 0.5}]}}},\n"
        "\"tables\": {\"pests\": {\"entries\": [{\"proto\": \"bat\"}]}},\n"
        "\"levels\": {\"den\": {\"map\": [\"gg\"], \"legend\": {\"g\": [\"thing\", \"goblin\"]}}}}",
        components, of_goblin);
    kin_source pack = {"data.json", text, (size_t)size};
    return kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1});
}

static inline kin_subject proto_named(const char *id) {
    return kin_proto_find(world, id).bits;
}

static inline kin_subject spawn_named(const char *id) {
    return kin_spawn(world, kin_proto_find(world, id)).bits;
}

static inline void open_world(void) {
    world = kin_world_new(&(kin_world_desc){.allocator = counter_allocator(&memory)});
    assert_ok(load_data(HEALTH, GOBLIN_HEALTH));
    goblin = spawn_named("goblin");
    thing = spawn_named("thing");
}

static inline void close_world(void) {
    kin_world_free(world);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static inline kin_path *path_to(const char *text) {
    kin_path *path = kin_path_new(world, text);
    ck_assert_msg(path, "%.900s", kin_error(world));
    return path;
}

static inline kin_type type_at(const char *text) {
    kin_path_info info;
    assert_ok(kin_path_describe(world, path_to(text), &info));
    return info.type;
}

/* The value as JSON, or "". It lasts until the next call. */
static inline const char *json_at(kin_subject subject, const char *text) {
    static char json[512];
    kin_value value;
    kin_path_get(world, subject, path_to(text), &value);
    kin_value_json(world, &value, json, sizeof json);
    return json;
}

/* What the hook has heard: +, ~ or -, the unique id, and any lost value. */
static char heard[512];

static inline void note_event(kin_world *in, kin_subject entity, kin_event event,
                              const kin_value *lost, void *user) {
    char json[128] = "";
    if (lost) kin_value_json(in, lost, json, sizeof json);
    size_t used = strlen(user);
    snprintf((char *)user + used, sizeof heard - used, "%c%u%s ", " +~ -"[event],
             (unsigned)kin_uid((kin_entity){entity}), json);
}

static inline kin_status watch_all(const kin_path *path) {
    heard[0] = '\0';
    return kin_path_watch(world, path, KIN_GAINED | KIN_CHANGED | KIN_LOST, note_event, heard);
}

#endif
