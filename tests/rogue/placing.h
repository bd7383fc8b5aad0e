/* The world that the tests of places share. Each program includes this once. */
#ifndef TESTS_PLACING_H
#define TESTS_PLACING_H

#include "support/counter.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define Weight_FIELDS(F) F(i32, grams)
#define Stack_FIELDS(F) F(i32, count)
#define PLACING_COMPONENTS(C) C(Weight) C(Stack)
KIN_DECLARE(PLACING_COMPONENTS)
KIN_DEFINE(placing_schema, PLACING_COMPONENTS)

static const char placing_pack[] = "{\"prototypes\": {\"wall\": {\"abstract\": true},"
                                   " \"floor\": {\"abstract\": true},"
                                   " \"coin\": {\"Weight\": {\"grams\": 5}}}}";

static counter memory;
static kin_world *world;

#define assert_ok(call) ck_assert_msg((call) == KIN_OK, "%s", kin_error(world))
#define assert_entity(found, wanted) ck_assert_uint_eq((found).bits, (wanted).bits)

static inline kin_status load_pack_text(const char *text) {
    kin_source pack = {"pack.json", text, strlen(text)};
    return kin_load_from(world, &(kin_load_desc){.packs = &pack, .pack_count = 1});
}

static inline void open_world(void) {
    memory = (counter){0};
    world = kin_world_new(&(kin_world_desc){
        .schema = &placing_schema, .seed = 7, .allocator = counter_allocator(&memory)});
    ck_assert_ptr_nonnull(world);
    assert_ok(load_pack_text(placing_pack));
}

static inline void close_world(void) {
    kin_world_free(world);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static inline kin_proto proto_named(const char *id) {
    return kin_proto_find(world, id);
}

/* These three make a coin. They assert only on failure, since a passing assertion is slow. */
static inline kin_entity coin(void) {
    kin_entity made = kin_spawn(world, proto_named("coin"));
    if (!made.bits) ck_abort_msg("%s", kin_error(world));
    return made;
}

static inline kin_entity coin_in(kin_entity holder) {
    kin_entity made = coin();
    if (kin_put(world, made, holder) != KIN_OK) ck_abort_msg("%s", kin_error(world));
    return made;
}

static inline kin_entity coin_at(kin_entity level, int x, int y) {
    kin_entity made = coin();
    if (kin_move(world, made, level, x, y) != KIN_OK) ck_abort_msg("%s", kin_error(world));
    return made;
}

static inline kin_entity floor_level(int width, int height) {
    kin_entity level = kin_level_new(world, width, height, proto_named("floor"));
    ck_assert_msg(level.bits != 0, "%s", kin_error(world));
    return level;
}

/* The entities that a loop or a pass has visited. */
typedef struct visit_log {
    kin_entity at[256];
    size_t count;
} visit_log;

static inline void trail_add(visit_log *seen, kin_entity entity) {
    if (seen->count == sizeof seen->at / sizeof *seen->at) ck_abort_msg("too many visits");
    seen->at[seen->count++] = entity;
}

static inline visit_log contents_of(kin_entity holder) {
    visit_log seen = {0};
    KIN_EACH_IN (world, e, holder) trail_add(&seen, e);
    return seen;
}

static inline visit_log within(kin_entity level, int x, int y, int width, int height) {
    visit_log seen = {0};
    KIN_EACH_WITHIN (world, e, level, x, y, width, height) trail_add(&seen, e);
    return seen;
}

static inline bool trail_is(visit_log seen, const kin_entity *wanted, size_t count) {
    return seen.count == count && memcmp(seen.at, wanted, count * sizeof *wanted) == 0;
}

#define assert_trail(seen, ...)                                 \
    ck_assert(trail_is(seen, (const kin_entity[]){__VA_ARGS__}, \
                       sizeof((const kin_entity[]){__VA_ARGS__}) / sizeof(kin_entity)))

static inline bool write_stream(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

/* The world's save, for free(). */
static inline char *saved_text(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    ck_assert_ptr_nonnull(file);
    assert_ok(kin_save_to(world, write_stream, file));
    ck_assert_int_eq(fclose(file), 0);
    return text;
}

static inline kin_status load_text(const char *text, bool edited) {
    return kin_load_from(
        world, &(kin_load_desc){.save = {"save.json", text, strlen(text)}, .accept_edits = edited});
}

static inline void assert_saves_as(const char *wanted) {
    char *text = saved_text();
    assert_same_text(text, wanted);
    free(text);
}

/* Replaces the world with its own save, which must then save to the same bytes. */
static inline void save_and_load(void) {
    char *text = saved_text();
    assert_ok(load_text(text, false));
    assert_saves_as(text);
    free(text);
}

#endif
