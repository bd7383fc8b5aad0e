/* Field types. One description drives reading, writing, comparing, converting and editing. */
#ifndef SCHEMA_TYPE_H
#define SCHEMA_TYPE_H

#include "base/names.h"

typedef enum type_tag {
    TYPE_BOOL,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_U8,
    TYPE_U16,
    TYPE_U32,
    TYPE_U64,
    TYPE_F32,
    TYPE_F64,
    TYPE_TEXT,
    TYPE_JSON, /* a kin_text; zero is null */
    TYPE_ENTITY,
    TYPE_PROTO,
    TYPE_ENUM, /* a uint32_t */
    TYPE_RECORD,
    TYPE_ARRAY,
    TYPE_LIST
} type_tag;

#define TYPE_BIT(tag) ((uint32_t)1 << (tag))

typedef struct field {
    const struct type *type;
    uint32_t offset;
    uint32_t first_leaf; /* counted from the record's own first */
} field;

/* Laid out as a C compiler would. A record with no fields takes one byte, which means nothing. */
typedef struct type {
    type_tag tag;
    uint32_t size, align;
    uint32_t holds;      /* the TYPE_BITs of this type and of all within it */
    uint32_t leaf_count; /* the sum over its fields for a record, else 1 */
    bool bounded;        /* it, or a type within it, has `min`, `max` or `ancestor` */
    bool incomplete;     /* record: a fault in its declaration may have cost it fields */
    const void *initial; /* the default value; never NULL */
    const char *doc;     /* or NULL */

    const void *min, *max;      /* number: values of this type, or NULL */
    const char *ancestor;       /* proto: the id that it must descend from, or NULL */
    names names;                /* enum: its values; record: its fields */
    const field *fields;        /* record */
    const struct type *element; /* array, list */
    uint32_t length;            /* array */
} type;

/* "i32", "record", ... */
INTERNAL const char *type_tag_name(type_tag tag);

/* The names of all the tags, by number. */
INTERNAL names type_tag_names(void);

/* Makes a zeroed type one of `tag`, with a default of zero. A record or an array then needs laying
 * out, and a default of its own. */
INTERNAL void type_init(type *type, type_tag tag);

/* Places `fields`, one for each of the record's names, whose types are set. False if the record
 * would be larger than KIN_MAX_COMPONENT_SIZE; it can then be laid out again. */
INTERNAL bool type_set_fields(type *record, field *fields);

/* `length` is 0 for a list. An array's elements must fit in KIN_MAX_COMPONENT_SIZE. */
INTERNAL void type_set_element(type *sequence, const type *element, uint32_t length);

static inline bool type_is_signed(const type *type) {
    return type->tag >= TYPE_I8 && type->tag <= TYPE_I64;
}

static inline bool type_is_integer(const type *type) {
    return type->tag >= TYPE_I8 && type->tag <= TYPE_U64;
}

static inline bool type_is_number(const type *type) {
    return type->tag >= TYPE_I8 && type->tag <= TYPE_F64;
}

#endif
