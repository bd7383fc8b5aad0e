/* Declarations in C, restated as they would be in a data file, so that one reader serves both. */
#ifndef SCHEMA_C_RESTATE_H
#define SCHEMA_C_RESTATE_H

#include "schema/c/tables.h"
#include "type/reading.h"

/* Appends the name that data knows a named type by. */
INTERNAL void c_type_name(c_word word, buffer *name);

/* Appends the JSON for a declaration to `json`. It reports what cannot be restated, and
 * leaves that out; all other errors are the reader's to find. */
INTERNAL void c_restate(reading *reading, const kin_schema *tables, const kin_declaration_ *row,
                        const char *name, buffer *json);

#endif
