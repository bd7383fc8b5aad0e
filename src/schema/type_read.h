/* Reading types, in two steps, since they may refer to one another in any order. The first reads
 * their shapes; the second lays them out and reads the options that are values. A type with an
 * error becomes `json`. A function that returns NULL or false ran out of memory. */
#ifndef SCHEMA_TYPE_READ_H
#define SCHEMA_TYPE_READ_H

#include "schema/agree.h"
#include "schema/declare.h"
#include "schema/subject.h"
#include "type/ops.h"

enum { MAX_TYPE_NAMES = 65536 }; /* an enum's values, a variant's cases, or units */

/* The keys of a type: a type_option's is the number of its bit. */
enum {
    KEY_OF,
    KEY_SIZE,
    KEY_VALUES,
    KEY_FIELDS,
    KEY_MIN,
    KEY_MAX,
    KEY_UNITS,
    KEY_KEY,
    KEY_CASES,
    KEY_TAG,
    KEY_OPEN,
    KEY_TYPE,
    KEY_DEFAULT,
    KEY_DOC,
    KEY_REQUIRED,
    TYPE_KEYS
};

/* What the second step needs of one type. */
typedef struct unfinished {
    const json_tree *tree;
    const json_node *node, *options[TYPE_KEYS];
    const char *subject;
    uint32_t field_count; /* toward KIN_MAX_FIELDS, if a patch can add to it */
    uint32_t nesting;
    uint32_t level; /* of JSON, at which a save declares it */
    bool is_component;
    unsigned char *initial;
    enum { UNSEEN, UNDER_WAY, SEEN } laid_out, measured;
} unfinished;

typedef struct type_reader {
    reading *reading;
    schema *schema;
    uint32_t first; /* the number of the first type that is unfinished */
    VEC(unfinished *) unfinished;
    VEC(repeated_type) repeated;
    index_vec order; /* of the unfinished, each after those that lie in its own bytes */
    const type *any; /* a stand-in for any field */
    arena arena;

    subject subject;
    uint32_t depth;       /* of the types around the current one */
    uint32_t level;       /* of JSON, at which a save declares the current one */
    uint32_t field_count; /* so far in this definition, at any depth */
} type_reader;

/* The levels of JSON from a type's declaration down to those of the types within it. */
static inline uint32_t declaration_levels(type_tag tag) {
    return tag == TYPE_VARIANT ? 3 : tag == TYPE_RECORD ? 2 : 1;
}

/* For a type that this reader has made. */
static inline unfinished *notes_of(const type_reader *reader, const type *type) {
    return reader->unfinished.at[type->number - reader->first];
}

/* For any type; NULL if it was finished before. */
static inline unfinished *unfinished_of(const type_reader *reader, const type *type) {
    return type->number < reader->first ? NULL : notes_of(reader, type);
}

/* A type that is declared at `node`, and has yet to be read. */
INTERNAL type *type_reader_add(type_reader *reader, type_tag tag, const json_node *node);

/* Makes it the `json` that stands in for a type with an error. Returns true. */
INTERNAL bool type_stand_in(type_reader *reader, type *type);

/* Reads the shape of a type from type_reader_add(). */
INTERNAL bool type_read_into(type_reader *reader, const json_node *node, type *type);

/* These add the members of "fields", "values" and "cases". Those of a `patch` may be there already,
 * and must be if C declares the type and does not leave it open. */
INTERNAL bool type_read_fields(type_reader *reader, type *record, const json_node *fields,
                               const char *tag_key, bool patch);
INTERNAL bool type_read_values(type_reader *reader, type *choice, const json_node *values,
                               bool patch);
INTERNAL bool type_read_cases(type_reader *reader, type *variant, const json_node *cases,
                              bool patch);

/* Reports and clears the options that are not among `suitable`. */
INTERNAL void type_check_options(reading *reading, const type *type, unsigned suitable,
                                 const json_node *options[TYPE_KEYS]);

/* Reports a name that cannot be a component's or a field's. */
INTERNAL bool check_path_step(reading *reading, position at, const char *name, const char *noun);

/* The second step. */
INTERNAL bool types_finish(type_reader *reader);

/* Its parts: these read a laid-out type's other options, and then every default. */
INTERNAL void type_read_options(type_reader *reader, type *type);
INTERNAL bool types_read_defaults(type_reader *reader);

/* Points the reading's messages at one type's declaration. */
INTERNAL unfinished *type_reader_visit(type_reader *reader, const type *type);

#endif
