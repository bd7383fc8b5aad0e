/* What a JSON Schema says of a world's components, and of the types within them. */
#ifndef CLI_JSON_SCHEMA_TYPES_H
#define CLI_JSON_SCHEMA_TYPES_H

#include "cli/viewer.h"
#include "schema/schema.h"

/* Writes members of "definitions": one for each component, and those that they refer to. */
void json_schema_components(writing *writing, viewer *viewer);

void json_schema_refer_to_component(json_writer *json, uint32_t component);

#endif
