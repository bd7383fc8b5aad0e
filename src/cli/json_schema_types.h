/* The part of a JSON Schema that follows from a world's components. */
#ifndef CLI_JSON_SCHEMA_TYPES_H
#define CLI_JSON_SCHEMA_TYPES_H

#include "schema/schema.h"

/* Writes members of "definitions": one for each component, and those that they refer to. */
void json_schema_components(writing *writing);

/* Writes members of "properties": the components whose policy is `last` or an earlier one. */
void json_schema_component_keys(writing *writing, policy last);

#endif
