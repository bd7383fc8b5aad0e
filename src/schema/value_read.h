/* The parts of value_read() that the reading of edits shares. */
#ifndef SCHEMA_VALUE_READ_H
#define SCHEMA_VALUE_READ_H

#include "schema/reading.h"
#include "schema/trail.h"

/* value_read(), for a part of a value. */
INTERNAL bool value_read_at(reading *reading, const json_node *node, const type *type,
                            const trail *at, void *value);

/* The same, for any type but a record, an array or a list. */
INTERNAL bool scalar_read(reading *reading, const json_node *node, const type *type,
                          const trail *at, void *value);

/* reading_unwanted() with a trail. */
INTERNAL bool value_unwanted(reading *reading, const json_node *node, const trail *at,
                             const char *wanted);

/* The text of a number, bare or in quotes; empty for any other node. */
INTERNAL json_text numeral_of(const reading *reading, const json_node *node);

typedef bool field_visitor(reading *reading, const json_node *node, const field *field,
                           const trail *at, void *user);

/* Visits each member of an object that names a field of `record`, and reports the others. False if
 * any is wrong, or any visit fails. */
INTERNAL bool fields_read(reading *reading, const json_node *object, const type *record,
                          const trail *at, field_visitor *visit, void *user);

enum { SPLICE_REMOVE, SPLICE_APPEND };
INTERNAL const names *splice_keys(void);

/* Whether a node given for a list stands for "remove" and "append", rather than for elements. An
 * empty object does, and is an error. */
INTERNAL bool is_splice(const json_node *node, const type *list);

#endif
