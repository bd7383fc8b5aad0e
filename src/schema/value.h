/* Checking, comparing and writing values. The game can write any bytes through a pointer, so each
 * of these is safe on a value with wild handles, enums and bools in it. */
#ifndef SCHEMA_VALUE_H
#define SCHEMA_VALUE_H

#include "schema/pool.h"
#include "schema/schema.h"
#include "json/writer.h"

/* What the handles in values refer to. */
typedef struct domain {
    heap *heap;
    pool *pool;
    const schema *schema;
    const names *prototypes; /* by kin_proto.bits */
    /* Whether `proto` descends from the prototype with this id, and is not that one itself. */
    bool (*descends)(const void *user, kin_proto proto, const char *ancestor);
    const void *user;
} domain;

/* A whole message, such as `Bag.items[2].count: wanted at least 1, found 0`. */
typedef struct fault {
    char text[512];
} fault;

/* Whether a value can be saved and read back: bools, enums, JSON and the handles of text, lists
 * and prototypes are sound. Any entity handle is. `what` is the value's path. */
bool value_check(const domain *domain, const type *type, const void *value, const char *what,
                 fault *fault);

/* False where value_check() has nothing to look at. */
static inline bool type_needs_check(const type *type) {
    return type->holds & (TYPE_BIT(TYPE_BOOL) | TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_TEXT) |
                          TYPE_BIT(TYPE_JSON) | TYPE_BIT(TYPE_PROTO) | TYPE_BIT(TYPE_LIST));
}

/* Whether a value keeps to every `min`, `max` and `ancestor` in its type. NaN keeps to no bound. */
bool value_in_bounds(const domain *domain, const type *type, const void *value, const char *what,
                     fault *fault);

/* Whether two values would be saved alike: padding is ignored, NaN equals NaN, and 0 is not -0. */
bool value_equal(const pool *pool, const type *type, const void *a, const void *b);

/* Marks the text and lists in a value, for pool_sweep(). */
void value_mark(pool *pool, const type *type, const void *value);

/* Marks those in every default. */
void schema_mark(pool *pool, const schema *schema);

typedef struct writing {
    domain domain;
    json_writer *json;
    bool slots; /* write an entity as "@17:3", as a save does, and not as "@17" */
} writing;

/* Writes every field. What value_check() would refuse comes out as null or as empty. It writes to
 * nothing in the domain but its heap, which only a `json` field needs. */
void value_write(writing *writing, const type *type, const void *value);

#endif
