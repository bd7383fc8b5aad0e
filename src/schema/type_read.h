/* Reading the types of one component's fields. A faulty type is reported, and read as `json`,
 * which takes any value. A function that returns NULL or false ran out of memory. */
#ifndef SCHEMA_TYPE_READ_H
#define SCHEMA_TYPE_READ_H

#include "schema/subject.h"

enum { MAX_ENUM_VALUES = 65536 };

typedef struct type_reader {
    reading *reading;
    schema *schema;
    subject subject;
    uint32_t depth;       /* of the records, arrays and lists around the current type */
    uint32_t field_count; /* so far, at any depth */
} type_reader;

/* A record from the value of "fields", which may be NULL. */
INTERNAL type *record_read(type_reader *reader, const json_node *fields);

/* Reports a name that cannot be a component's or a field's. */
INTERNAL bool check_path_step(reading *reading, position at, const char *name, const char *noun);

/* These take the value of an option, or NULL where it is absent. The default comes last. */
INTERNAL bool type_read_doc(type_reader *reader, type *type, const json_node *doc);
INTERNAL bool type_read_bounds(type_reader *reader, type *type, const json_node *min,
                               const json_node *max);
INTERNAL bool type_read_ancestor(type_reader *reader, type *type, const json_node *of);
INTERNAL bool type_read_default(type_reader *reader, type *type, const json_node *value);

#endif
