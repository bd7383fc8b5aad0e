/* The world into which a test opens a released save, and ways to look at it. */
#ifndef TESTS_SAVE_RELEASED_H
#define TESTS_SAVE_RELEASED_H

#include "support/suite.h"

#include <kindred.h>
#include <stdio.h>

#define assert_ok(call) ck_assert_msg((call) == KIN_OK, "%.900s", kin_error(world))

static kin_world *world;

static inline void close_save(void) {
    kin_world_free(world);
    world = NULL;
}

static inline void new_world(const kin_schema *schema) {
    close_save();
    world = kin_world_new(&(kin_world_desc){.schema = schema});
}

static inline kin_entity labelled(const char *label) {
    return kin_labelled(world, label);
}

static inline kin_proto proto_of(const char *id) {
    return kin_proto_find(world, id);
}

/* Holds the text that a helper returns, until the next call of any. */
static char found[512];

static inline const char *contents(kin_entity holder) {
    int size = 0;
    found[0] = '\0';
    KIN_EACH_IN (world, item, holder)
        size += snprintf(found + size, sizeof found - (size_t)size, "%s;",
                         kin_proto_id(world, kin_parent(world, item)));
    return found;
}

#endif
