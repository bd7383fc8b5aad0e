/* Comparing, checking and writing values of any type. The game can write any bytes through a
 * pointer, so each of these is safe on a value with wild handles, enums and bools in it. */
#ifndef TYPE_VALUE_H
#define TYPE_VALUE_H

#include "base/intern.h"
#include "base/report.h"
#include "type/trail.h"
#include "json/writer.h"

/* What the handles in values refer to. */
typedef struct value_context {
    heap *heap;
    interner *interner;
    const struct schema *schema;
    const names *prototypes; /* by kin_proto.bits */
    /* Whether `proto` descends from the prototype with this id, and is not that one itself. */
    bool (*descends)(const void *user, kin_proto proto, const char *ancestor);
    const void *user;
    budget *budget; /* or NULL */
} value_context;

/* The id of a prototype; NULL if the handle is zero or wild. */
static inline const char *context_proto_id(const value_context *context, kin_proto proto) {
    const names *ids = context->prototypes;
    return proto.bits && ids && proto.bits < ids->count ? ids->at[proto.bits] : NULL;
}

/* ---- Children -------------------------------------------------------------------------------- */

/* The values directly within a value, as rows of fields. A record is one row, and so is a variant,
 * whose one field is its case. A boxed value with a wild handle has none. */
typedef struct children {
    const unsigned char *bytes;
    const field *fields;
    uint32_t width, rows, stride;
} children;

#define CHILDREN_EACH(row, field, within)                                \
    for (uint32_t row = 0; row < (within).rows && (within).width; row++) \
        for (const struct field *field = (within).fields;                \
             field < (within).fields + (within).width; field++)

/* None if the type has no fields. */
INTERNAL children value_children(const interner *interner, const type *type, const void *value);

static inline const void *child_at(children within, uint32_t row, const field *field) {
    return within.bytes + (size_t)row * within.stride + field->offset;
}

/* The step from a value down to one of its children. */
INTERNAL trail child_trail(const value_context *context, const type *type, children within,
                           uint32_t row, const field *field, const trail *above);

/* How many levels the type puts around its children: the measure of KIN_MAX_VALUE_DEPTH. */
INTERNAL uint32_t type_nesting(const type *type);

/* How many such levels a value has, once value_charge() has passed it. A variant that holds no box
 * counts as its deepest case. */
INTERNAL uint32_t value_depth(const interner *interner, const type *type, const void *value);

/* ---- Comparing ------------------------------------------------------------------------------- */

typedef bool entity_match(void *user, kin_entity a, kin_entity b);

typedef struct comparer {
    const interner *interner;
    entity_match *same_entity; /* or NULL, to compare handles */
    void *user;
} comparer;

/* An order in which only values that would be saved alike are level: padding is ignored, NaN equals
 * NaN, and 0 is not -0. It depends on handles, so nothing that is saved or shown may follow it. */
INTERNAL int value_compare(const interner *interner, const type *type, const void *a,
                           const void *b);

static inline bool value_equal(const interner *interner, const type *type, const void *a,
                               const void *b) {
    return value_compare(interner, type, a, b) == 0;
}

/* value_equal(), with the caller's judgement of each pair of entities. */
INTERNAL bool value_equal_by(const interner *interner, const type *type, const void *a,
                             const void *b, entity_match *same_entity, void *user);

/* ---- Checking. `what` is the value's path, and `why` may be NULL. ---------------------------- */

typedef bool value_test(const value_context *context, const type *type, const void *value,
                        const trail *at, message *why);

/* Whether a value can be saved and read back. Any entity handle can. */
INTERNAL bool value_check(const value_context *context, const type *type, const void *value,
                          const char *what, message *why);

/* False where value_check() has nothing to look at. */
static inline bool type_needs_check(const type *type) {
    return type_holds(type, TYPES_CHECKED);
}

/* Whether a value keeps to every `min`, `max` and `ancestor` in its type. NaN keeps to no bound. */
INTERNAL bool value_in_bounds(const value_context *context, const type *type, const void *value,
                              const char *what, message *why);

/* Charges the context's budget for all that a value expands to, and adds that to `*size` unless
 * NULL. False if the budget runs out, or if it nests too deeply when it starts `depth` down. */
INTERNAL bool value_charge(const value_context *context, const type *type, const void *value,
                           uint32_t depth, const trail *at, uint64_t *size, message *why);

/* Marks the text and lists in a value, for interner_sweep(). */
INTERNAL void value_mark(interner *interner, const type *type, const void *value);

/* ---- Writing --------------------------------------------------------------------------------- */

typedef struct writing {
    value_context context;
    json_writer *json;
    bool slots;  /* write an entity as "@17:3", as a save does, and not as "@17" */
    bool exact;  /* use a save's `$` keys for what a data file has no way to say */
    bool labels; /* an entity may stand for a label: see type/roll.h */
    uint32_t depth;
} writing;

/* Writes every field. What value_check() would refuse comes out as null or as empty. It writes to
 * nothing in the context, unless memory runs out, which only a `json` field needs: then it sets
 * `failed` in the heap and in the writer. */
INTERNAL void value_write(writing *writing, const type *type, const void *value);

/* A value as JSON for a message, cut short with "..." if it is long. */
typedef struct excerpt {
    char text[120];
    size_t size;
} excerpt;
INTERNAL excerpt value_excerpt(const value_context *context, const type *type, const void *value);

#endif
