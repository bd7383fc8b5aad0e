/* Components and kinds from their declarations, in data or in C, and back to data. */
#ifndef SCHEMA_DECLARE_H
#define SCHEMA_DECLARE_H

#include "schema/reading.h"

/* Adds one member of a "components" or "kinds" section; read all components before any kind. If C
 * declares that name too, it checks instead that the two agree in all but docs and the order of
 * fields. A faulty component is still added, with a field of unknown type as `json`, so that its
 * uses bring no further errors. The caller rules out a name given twice in data. */
INTERNAL void component_read(reading *reading, schema *schema, const char *name, position at,
                             const json_node *node);
INTERNAL void kind_read(reading *reading, schema *schema, const char *name, position at,
                        const json_node *node);

/* These write the value of such a member. Reading it and writing it again gives the same text. */
INTERNAL void component_write(writing *writing, const component *component);
INTERNAL void kind_write(writing *writing, const kind *kind);

/* Adds the C declarations, which may be NULL, to a schema fresh from schema_init(), and checks the
 * layout against the compiler's. Faults are reported as KIN_ERR_SCHEMA. */
INTERNAL bool schema_declare(schema *schema, report *report, interner *interner,
                             const kin_schema *declarations);

/* If `saved` has every component and kind that `program` declares, the same in layout, policy and
 * options (docs aside), renumbers `saved` so that they come first as its declared ones, and returns
 * true. Else, or if memory runs out, it changes nothing. The two share `pool`. */
INTERNAL bool schema_adopt(schema *saved, const schema *program, const interner *interner);

#endif
