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

INTERNAL bool c_word_is(c_word word, const char *string);

/* The module that this one builds on, or NULL. */
static inline const kin_schema *c_base_module(const kin_schema *tables) {
    const kin_declaration_ *first = tables->declarations_;
    return first->sort == KIN_BASE_ ? (const void *)first->members() : NULL;
}

/* The compiler's size for the type that these are the members of. */
INTERNAL size_t c_size_of(const kin_member_ *members);

/* A declaration's row. */
typedef struct c_declared {
    c_word form; /* "enum", "map", "i32", ...; "record" for a component */
    c_word name;
    type_tag tag;          /* of an enum, a record, a variant or a handle; else TYPE_TAGS */
    const char *arguments; /* after the name */
} c_declared;

INTERNAL c_declared c_declared_in(const kin_declaration_ *row);

/* A component is a struct like any other, so it can serve as a record, though not by name. */
typedef enum c_source { C_UNKNOWN, C_BUILT_IN, C_NAMED, C_COMPONENT } c_source;

/* A type that a declaration mentions. */
typedef struct c_type {
    c_word name;
    c_source source;
    type_tag tag; /* as in c_declared, unless it is built in */
    const kin_member_ *members;
    size_t size; /* the compiler's */
} c_type;

/* A field, or a named type that is declared as one is. */
typedef struct c_field {
    c_word name;
    type_tag container;  /* an array, a list, a set, a map or an optional; else TYPE_TAGS */
    c_type key;          /* of a map */
    c_type base;         /* the container's element, or else the field's own type */
    const char *options; /* "" if there are none */
} c_field;

INTERNAL c_field c_field_of(const kin_schema *tables, const kin_member_ *row);
INTERNAL c_field c_declared_as_field(const kin_schema *tables, c_declared declared);

#endif
