/* The way down to part of a value, such as `Bag.items[2].count`. Each step lives on the stack of a
 * walk, and the text is put together only for a message. */
#ifndef SCHEMA_TRAIL_H
#define SCHEMA_TRAIL_H

#include "schema/value.h"

typedef struct trail {
    const struct trail *above;
    const char *name; /* NULL for an element */
    uint32_t index;
} trail;

#define TRAIL_START(what) (&(const trail){NULL, what, 0})
#define TRAIL_FIELD(above, name) (&(const trail){above, name, 0})
#define TRAIL_ITEM(above, index) (&(const trail){above, NULL, index})

typedef struct trail_text {
    char text[256];
} trail_text;

INTERNAL trail_text trail_spell(const trail *at);

/* Sets a fault, which may be NULL, to the trail, a colon and the message. Returns false. */
INTERNAL bool trail_message(message *message, const trail *at, const char *format, ...)
    PRINTF_LIKE(3);

#endif
