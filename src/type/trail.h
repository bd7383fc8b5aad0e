/* The way down to part of a value, such as `Bag.items[2].count`. Each step lives on the stack of a
 * walk, and the text is put together only for a message. */
#ifndef TYPE_TRAIL_H
#define TYPE_TRAIL_H

#include "base/report.h"
#include "type/type.h"

struct value_context;

typedef enum trail_sort {
    TRAIL_TO_FIELD,
    TRAIL_TO_KEY,
    TRAIL_TO_INDEX,
    TRAIL_TO_NEGATIVE,
    TRAIL_TO_LEAF
} trail_sort;

typedef struct trail {
    const struct trail *above;
    union {
        const char *name; /* of a field or a key */
        uint64_t index;   /* or an integer key's magnitude */
        const type *record;
    } to;
    trail_sort sort;
    uint32_t leaf; /* of that record */
} trail;

#define TRAIL_START(what) TRAIL_FIELD(NULL, what)
#define TRAIL_FIELD(above, field) (&(const trail){above, {.name = field}, TRAIL_TO_FIELD, 0})
#define TRAIL_KEY(above, key) (&(const trail){above, {.name = key}, TRAIL_TO_KEY, 0})
#define TRAIL_ITEM(above, row) (&(const trail){above, {.index = row}, TRAIL_TO_INDEX, 0})
#define TRAIL_LEAF(above, of, leaf) (&(const trail){above, {.record = of}, TRAIL_TO_LEAF, leaf})

/* The step to a map's key, which has this type. */
INTERNAL trail trail_key(const struct value_context *context, const type *type, const void *key,
                         const trail *above);

/* A path that reads back, unless it is cut short for its length. */
typedef struct trail_text {
    char text[256];
} trail_text;
INTERNAL trail_text trail_spell(const trail *at);

/* These set a message, which may be NULL, to the trail, a colon and the cause. They return false.
 */
INTERNAL bool trail_message(message *why, const trail *at, const char *format, ...) PRINTF_LIKE(3);
INTERNAL bool trail_message_from(message *why, const trail *at, const char *format,
                                 va_list arguments);
INTERNAL bool trail_too_deep(message *why, const trail *at);
/* Only the first time does it give any text, since all that comes after fails for the same cause.
 */
INTERNAL bool trail_over_budget(message *why, const trail *at, budget *budget);

#endif
