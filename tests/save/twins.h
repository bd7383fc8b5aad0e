/* What the tests of sleep and of folders share: a game of the sample, and its save as text. */
#ifndef TESTS_SAVE_TWINS_H
#define TESTS_SAVE_TWINS_H

#include "save/sample.h"
#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

DEFINE_SAMPLE_SCHEMA

#define assert_ok(world, call) ck_assert_msg((call) == KIN_OK, "%s", kin_error(world))

static inline kin_world *sample_world(counter *memory) {
    return kin_world_new(&(kin_world_desc){
        .schema = &sample_schema, .seed = 5, .allocator = counter_allocator(memory)});
}

static inline kin_world *sample_game(counter *memory) {
    kin_world *world = sample_world(memory);
    ck_assert_msg(sample_play(world), "%s", kin_error(world));
    return world;
}

typedef struct saved_text {
    char *bytes;
    size_t size;
} saved_text;

static inline bool saved_text_add(void *user, const char *bytes, size_t size) {
    saved_text *text = user;
    char *grown = realloc(text->bytes, text->size + size + 1);
    if (!grown) return false;
    text->bytes = grown;
    memcpy(grown + text->size, bytes, size);
    grown[text->size += size] = '\0';
    return true;
}

/* The caller frees it. */
static inline char *text_of_world(kin_world *world) {
    saved_text text = {0};
    assert_ok(world, kin_save_to(world, saved_text_add, &text));
    return text.bytes;
}

static inline void assert_world_is(kin_world *world, const char *wanted) {
    char *found = text_of_world(world);
    assert_same_text(found, wanted);
    free(found);
}

static inline void assert_same_worlds(kin_world *world, kin_world *twin) {
    char *wanted = text_of_world(twin);
    assert_world_is(world, wanted);
    free(wanted);
}

#endif
