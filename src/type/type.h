/* What a field can be. A type describes plain bytes, laid out as a C compiler would; what does not
 * fit in them is in the interner. Each family of types has a file that fills one table of
 * operations (type/ops.h), and the rest of the library goes through that table. */
#ifndef TYPE_TYPE_H
#define TYPE_TYPE_H

#include "base/names.h"

#include <string.h>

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
    TYPE_JSON,
    TYPE_ENTITY,
    TYPE_PROTO,
    TYPE_ENUM,
    TYPE_RECORD,
    TYPE_ARRAY,
    TYPE_LIST,
    /* A game may declare a type with the name of one of these, and its own then wins. */
    TYPE_SET,
    TYPE_MAP,
    TYPE_OPTIONAL,
    TYPE_VARIANT,
    TYPE_DICE,
    TYPE_TABLE,
    TYPE_LEVEL,
    TYPE_TAGS
} type_tag;

#define TYPE_BIT(tag) ((uint32_t)1 << (tag))

/* Sets of tags. A *boxed* value is the handle of an interned list of rows. */
#define TYPES_INTEGER (TYPE_BIT(TYPE_U64 + 1) - TYPE_BIT(TYPE_I8))
#define TYPES_NUMBER (TYPE_BIT(TYPE_F64 + 1) - TYPE_BIT(TYPE_I8))
#define TYPES_BOXED (TYPE_BIT(TYPE_OPTIONAL + 1) - TYPE_BIT(TYPE_LIST))
#define TYPES_ID (TYPE_BIT(TYPE_TABLE) | TYPE_BIT(TYPE_LEVEL))
#define TYPES_TEXT (TYPE_BIT(TYPE_TEXT) | TYPE_BIT(TYPE_JSON) | TYPES_ID)
#define TYPES_KEY (TYPES_INTEGER | TYPE_BIT(TYPE_TEXT) | TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_PROTO))
/* Those for which some bytes are no value. */
#define TYPES_CHECKED                                                                         \
    (TYPE_BIT(TYPE_TAGS) - 1 - TYPES_NUMBER - TYPE_BIT(TYPE_ENTITY) - TYPE_BIT(TYPE_RECORD) - \
     TYPE_BIT(TYPE_ARRAY))
/* Not a tag: it stands for any type that has a `min`, a `max` or an `ancestor`. */
#define TYPES_BOUNDED TYPE_BIT(TYPE_TAGS)

typedef struct field {
    const struct type *type;
    uint32_t offset;
    uint32_t first_leaf; /* in a record, counted from its own first */
} field;

typedef struct type {
    const struct type_ops *ops;
    type_tag tag;
    uint32_t size, align;
    uint32_t holds;      /* type_bits() of this type and of all within it */
    uint32_t leaf_count; /* the sum over its fields for a record, else 1 */
    const void *initial; /* the default value; never NULL */
    uint32_t expansion;  /* the bytes that the default stands for, with all that it refers to */

    /* The types within: a record's fields, a variant's cases (each a record), a map's key and
     * element, or the one element of the rest. Only through a boxed type can they lead back. */
    field *fields;
    uint32_t field_count;
    names names;     /* of a record's fields, a variant's cases, an enum's values or the units */
    uint32_t stride; /* the size of one row of an array or a boxed value */
    uint32_t length; /* array */

    const char *name;        /* if it is a named type */
    const struct type *base; /* the named type that it adds options to, and shares fields with */
    const char *doc;         /* or NULL, as are the next five */
    const void *min, *max;   /* number: values of this type */
    const double *units;     /* number: how much each of `names` is */
    const char *ancestor;    /* proto: the id that it must descend from */
    const char *tag_key;     /* variant: the key that names its case */
    const char *case_name;   /* a record that is a case */
    bool required;
    uint32_t values_in_c;  /* enum: if C declares it as open, how many values it had then; else 0 */
    uint32_t number;       /* among its schema's types */
    uint8_t default_depth; /* the value_depth() of `initial` */
    uint8_t depth;         /* of the types inside one another, down to the first box */
    bool in_c;             /* it is named, and C declares it */
    bool incomplete;       /* an error in its declaration may have cost it names */
} type;

/* The names of all the tags, by number: "i32", "record", ... */
INTERNAL names type_tag_names(void);

static inline const char *type_tag_name(type_tag tag) {
    return type_tag_names().at[tag];
}

/* A type with no options and a default of zero. One that has fields then needs laying out. */
INTERNAL type type_of_tag(type_tag tag);

/* One that lasts, for the entities that a save names outside any value. */
INTERNAL const type *entity_type(void);

/* Places the fields, whose own sizes are settled, and sets the size or the stride. False if the
 * value, or one row of it, would be larger than KIN_MAX_COMPONENT_SIZE. */
INTERNAL bool type_lay_out(type *type);

/* Fills `value` with the default that a laid-out type has if it gives none of its own. */
INTERNAL void type_implied_default(const type *type, void *value);

static inline uint32_t type_bits(const type *type) {
    return TYPE_BIT(type->tag) | (type->min || type->max || type->ancestor ? TYPES_BOUNDED : 0);
}

/* Whether the type is among a set of tags; and whether it, or any within it, is. */
static inline bool type_is(const type *type, uint32_t tags) {
    return TYPE_BIT(type->tag) & tags;
}

static inline bool type_holds(const type *type, uint32_t tags) {
    return type->holds & tags;
}

/* What an array, a list, a set, a map or an optional is `of`; NULL for any other. */
static inline const type *type_element(const type *type) {
    return type_is(type, TYPES_BOXED | TYPE_BIT(TYPE_ARRAY))
               ? type->fields[type->field_count - 1].type
               : NULL;
}

/* The type that has the fields or the values, under any options added to it. */
static inline const type *type_origin(const type *type) {
    while (type->base) type = type->base;
    return type;
}

/* A *leaf* is a field that is not a record, found by going down through records. Leaves are
 * numbered in order, and each is inherited and edited on its own. */
INTERNAL field type_leaf(const type *record, uint32_t leaf);

/* The number of the field that the leaf is, or lies within. */
INTERNAL uint32_t type_field_of_leaf(const type *record, uint32_t leaf);

/* "i32", "list of array of 3 f32", ... */
typedef struct type_text {
    char text[128];
} type_text;
INTERNAL type_text type_spell(const type *type);

/* An enum, a variant's case, or the bits of a handle other than an entity. */
static inline uint32_t load_u32(const void *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits;
}

static inline void store_u32(void *value, uint32_t bits) {
    memcpy(value, &bits, sizeof bits);
}

#endif
