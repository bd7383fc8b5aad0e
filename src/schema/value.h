/* Checking, comparing and writing values. The game can write any bytes through a pointer, so each
 * of these is safe on a value with wild handles, enums and bools in it. */
#ifndef SCHEMA_VALUE_H
#define SCHEMA_VALUE_H

#include "base/intern.h"
#include "schema/schema.h"
#include "json/writer.h"

/* What the handles in values refer to. */
typedef struct value_context {
    heap *heap;
    interner *interner;
    const schema *schema;
    const names *prototypes; /* by kin_proto.bits */
    /* Whether `proto` descends from the prototype with this id, and is not that one itself. */
    bool (*descends)(const void *user, kin_proto proto, const char *ancestor);
    const void *user;
} value_context;

/* The elements of an array or a list. A list with a wild handle, or of another type, has none. */
INTERNAL list_view value_items(const interner *interner, const type *type, const void *value);

static inline const void *list_item(list_view list, uint32_t index) {
    return list.items + (size_t)index * list.item_size;
}

/* Whether a list of this many elements keeps to KIN_MAX_LIST and KIN_MAX_LIST_SIZE. */
static inline bool list_fits(const type *element, uint64_t count) {
    return count <= KIN_MAX_LIST && count * element->size <= KIN_MAX_LIST_SIZE;
}

/* The most elements for which list_fits() holds. */
static inline uint32_t list_limit(const type *element) {
    uint32_t by_size = KIN_MAX_LIST_SIZE / element->size;
    return by_size < KIN_MAX_LIST ? by_size : KIN_MAX_LIST;
}

/* The id of a prototype; NULL if the handle is zero or wild. */
static inline const char *context_proto_id(const value_context *context, kin_proto proto) {
    const names *ids = context->prototypes;
    return proto.bits && ids && proto.bits < ids->count ? ids->at[proto.bits] : NULL;
}

/* Whether a value can be saved and read back: bools, enums, JSON and the handles of text, lists
 * and prototypes are sound. Any entity handle is. `what` is the value's path. */
INTERNAL bool value_check(const value_context *context, const type *type, const void *value,
                          const char *what, message *message);

/* False where value_check() has nothing to look at. */
static inline bool type_needs_check(const type *type) {
    return type->holds & (TYPE_BIT(TYPE_BOOL) | TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_TEXT) |
                          TYPE_BIT(TYPE_JSON) | TYPE_BIT(TYPE_PROTO) | TYPE_BIT(TYPE_LIST));
}

/* Whether a value keeps to every `min`, `max` and `ancestor` in its type. NaN keeps to no bound. */
INTERNAL bool value_in_bounds(const value_context *context, const type *type, const void *value,
                              const char *what, message *message);

/* Whether two values would be saved alike: padding is ignored, NaN equals NaN, and 0 is not -0. */
INTERNAL bool value_equal(const interner *interner, const type *type, const void *a, const void *b);

/* Equal values hash alike. */
INTERNAL uint64_t value_hash(const interner *interner, const type *type, const void *value,
                             uint64_t seed);

/* Marks the text and lists in a value, for interner_sweep(). */
INTERNAL void value_mark(interner *interner, const type *type, const void *value);

/* Marks those in every default. */
INTERNAL void schema_mark(interner *interner, const schema *schema);

typedef struct writing {
    value_context context;
    json_writer *json;
    bool slots; /* write an entity as "@17:3", as a save does, and not as "@17" */
} writing;

/* Writes every field. What value_check() would refuse comes out as null or as empty. It writes to
 * nothing in the domain, unless memory runs out, which only a `json` field needs: then it sets
 * `failed` in the heap and in the writer. */
INTERNAL void value_write(writing *writing, const type *type, const void *value);

/* A value as JSON for a message, cut short with "..." if it is long. */
typedef struct excerpt {
    char text[120];
    size_t size;
} excerpt;

INTERNAL excerpt value_excerpt(const value_context *context, const type *type, const void *value);

#endif
