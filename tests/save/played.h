/* The sample game in a world whose allocations are counted, and its saves as text. */
#ifndef TESTS_SAVE_PLAYED_H
#define TESTS_SAVE_PLAYED_H

#include "base/buffer.h"
#include "save/sample.h"
#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

DEFINE_SAMPLE_SCHEMA

static counter memory;
static kin_world *world;

#define assert_ok(call) ck_assert_msg((call) == KIN_OK, "%.900s", kin_error(world))

static inline kin_world *new_world(void) {
    return kin_world_new(
        &(kin_world_desc){.schema = &sample_schema, .allocator = counter_allocator(&memory)});
}

static inline void play_sample(void) {
    world = new_world();
    ck_assert_msg(sample_play(world), "%.900s", kin_error(world));
}

static inline void end_sample(void) {
    kin_world_free(world);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
}

static inline buffer new_text(void) {
    static heap plain;
    plain = heap_from((kin_allocator){0});
    return (buffer){.heap = &plain};
}

/* The caller frees it. */
static inline char *saved_text(void) {
    buffer text = new_text();
    assert_ok(kin_save_to(world, buffer_write, &text));
    return text.bytes;
}

static inline void assert_saves_as(const char *wanted) {
    char *found = saved_text();
    assert_same_text(found, wanted);
    free(found);
}

static inline kin_status load_bytes(const char *bytes, size_t size, bool accept_edits) {
    return kin_load_from(
        world, &(kin_load_desc){.save = {"save.json", bytes, size}, .accept_edits = accept_edits});
}

static inline kin_status load_text(const char *text, bool accept_edits) {
    return load_bytes(text, strlen(text), accept_edits);
}

/* Loads the world's own save, which must then save as the same bytes. */
static inline void save_and_load(void) {
    char *text = saved_text();
    assert_ok(load_text(text, false));
    assert_saves_as(text);
    free(text);
}

static inline kin_entity labelled(const char *label) {
    return kin_labelled(world, label);
}

static inline kin_proto proto_of(const char *id) {
    return kin_proto_find(world, id);
}

#endif
