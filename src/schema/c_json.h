/* Declarations in C, restated as they would be in a data file, so that one reader serves both. */
#ifndef SCHEMA_C_JSON_H
#define SCHEMA_C_JSON_H

#include "schema/reading.h"

/* Appends the JSON for a component or a kind to `json`. It reports what cannot be restated, and
 * leaves that out; all other faults are the reader's to find. */
INTERNAL void c_restate(reading *reading, const kin_schema *tables,
                        const kin_declaration_ *declaration, const char *name, buffer *json);

#endif
