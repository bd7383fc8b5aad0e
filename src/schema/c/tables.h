/* Taking apart the tables that KIN_DEFINE makes, in which arguments are text, as written. */
#ifndef SCHEMA_C_TABLES_H
#define SCHEMA_C_TABLES_H

#include "type/type.h"

/* A run of bytes within a table's text. */
typedef struct c_word {
    const char *bytes;
    size_t size;
} c_word;

/* Returns the first argument, without surrounding spaces, and moves `*text` to the next. */
INTERNAL c_word c_next_argument(const char **text);

/* A row of a component's or a record's table. */
typedef struct c_field {
    c_word name;
    type_tag tag;
    const char *options; /* "" if there are none */

    /* The type at the bottom: the element of an array or a list, and else the field's own. */
    c_word base_name;
    bool base_known;
    type_tag base_tag;
    const kin_member_ *base_members; /* of an enum or a record */
    bool base_named;  /* it is a named type, and not a component that serves as a record */
    size_t base_size; /* the compiler's */
} c_field;

INTERNAL c_field c_field_of(const kin_schema *tables, const kin_member_ *row);

/* The compiler's size for the type that these are the members of. */
INTERNAL size_t c_size_of(const kin_member_ *members);

#endif
