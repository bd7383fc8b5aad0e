/* The inside of a conversion: how each part of an old type becomes part of a new one. */
#ifndef UPGRADE_MAPPING_H
#define UPGRADE_MAPPING_H

#include "upgrade/convert.h"

typedef enum method {
    METHOD_REFUSE, /* no value of the old type has a place in the new */
    METHOD_COPY,   /* the same bytes mean the same */
    METHOD_NUMBER, /* between numbers and bools */
    METHOD_NAME,   /* between enums and text */
    METHOD_PROTO,
    METHOD_FIELDS,
    METHOD_ITEMS, /* between arrays and lists */
    METHOD_WRAP   /* to a list of one */
} method;

typedef struct mapping {
    const type *from, *to; /* `to` is NULL for a field that is dropped */
    method method;
    const char *path;      /* under the new names */
    uint32_t field;        /* its number in the new record, if it is a field */
    struct mapping *parts; /* one for each old field, or one for the element */
} mapping;

/* What becomes of one old leaf. */
typedef struct conversion_step {
    const mapping *mapping;
    uint32_t old_offset, new_offset;
} conversion_step;

/* Fills in a mapping that has its types and its path. False if memory runs out. */
INTERNAL bool map_types(converter *converter, mapping *map);

/* Converts a value that belongs to no entity or edit. */
INTERNAL bool map_value(converter *converter, const mapping *map, const void *old, void *value);

/* "i32", "list of array of 3 f32", ... */
typedef struct type_text {
    char text[256];
} type_text;

INTERNAL type_text type_spell(const type *type);

#endif
