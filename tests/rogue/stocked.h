/* The components of the tests that declare none in C, and a view of what an entity holds. */
#ifndef TESTS_ROGUE_STOCKED_H
#define TESTS_ROGUE_STOCKED_H

#include "store/fixture.h"

#define COMPONENTS                                                              \
    "'components': {"                                                           \
    " 'Health': {'fields': {'hp': {'type': 'u8', 'default': 10, 'max': 200}}}," \
    " 'Glyph': {'fields': {'color': 'text', 'symbol': 'text'}},"                \
    " 'Charges': {'policy': 'copy', 'fields': {'left': 'i32'}},"                \
    " 'Worn': {'policy': 'instance'}},"                                         \
    "'kinds': {'Creature': {'requires': ['Health']}},"

static inline void describe_tree(kin_entity entity, buffer *out) {
    const char *separator = "(";
    buffer_add_string(out, id_of(entity));
    KIN_EACH_IN (world, item, entity) {
        buffer_add_string(out, separator);
        describe_tree(item, out);
        separator = " ";
    }
    if (*separator == ' ') buffer_add_string(out, ")");
}

/* Such as "ogre(club bag(rock rock))". Lasts until the next call. */
static inline const char *tree(kin_entity entity) {
    static char text[1024];
    buffer out = new_text();
    describe_tree(entity, &out);
    snprintf(text, sizeof text, "%s", buffer_string(&out));
    buffer_free(&out);
    return text;
}

#endif
