/* Checking that the compiler laid a type out as the library does. */
#ifndef SCHEMA_C_LAYOUT_H
#define SCHEMA_C_LAYOUT_H

#include "schema/schema.h"
#include "type/reading.h"

/* Reports the first difference in a component or a named type, which `schema` has without error. */
INTERNAL void c_check_layout(reading *reading, const schema *schema, const kin_schema *tables,
                             const kin_declaration_ *row);

#endif
