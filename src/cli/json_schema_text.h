/* Writing the fixed text of a JSON Schema from C strings. */
#ifndef CLI_JSON_SCHEMA_TEXT_H
#define CLI_JSON_SCHEMA_TEXT_H

#include "json/writer.h"

/* Writes any run of JSON tokens, such as `'items': {'type': 'string'`. Strings are in single
 * quotes, have no escapes and are short. `@name` stands for a reference to that definition. */
void emit(json_writer *json, const char *tokens);

/* Keys that begin with "//" or "$" are comments. */
#define COMMENT_KEY "'^(//|\\$)'"
#define COMMENTS "'patternProperties': {" COMMENT_KEY ": true}"

/* An object with no keys but comments and its `properties`. */
#define CLOSED "'type': 'object', " COMMENTS ", 'additionalProperties': false"

/* An object whose keys are the author's own. */
#define MAP_OF(item) "'type': 'object', " COMMENTS ", 'additionalProperties': " item

/* A list, or one value in its place. null is empty. */
#define LIST_OF(item) "'anyOf': [{'type': ['array', 'null'], 'items': " item "}, " item "]"

/* A number with no sign or exponent, as a regular expression. */
#define DIGITS "([0-9]+(\\.[0-9]*)?|\\.[0-9]+)"

#endif
