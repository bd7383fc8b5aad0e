/* Named types, components and kinds from their declarations, in data or in C, and back to data. */
#ifndef SCHEMA_DECLARE_H
#define SCHEMA_DECLARE_H

#include "base/vec.h"
#include "schema/schema.h"
#include "type/reading.h"

typedef enum patching { NOT_A_PATCH, PATCH, PATCH_IF_PRESENT } patching;

/* One member of a "types" or a "components" section. */
typedef struct declaration {
    const char *name;
    position at;
    const json_tree *tree;
    const json_node *node;
    patching patch;
    bool is_component;
} declaration;

/* Adds declarations that may refer to one another in any order, and then their patches. The caller
 * rules out a name given twice. If C declares a name too, it checks instead that the two agree in
 * all but docs and the order of fields. Whatever is faulty is still added, with `json` for what
 * could not be read. False if memory or the budget runs out; the schema is then fit only to be
 * freed. */
INTERNAL bool schema_read(reading *reading, schema *schema, const declaration *declarations,
                          uint32_t count);

/* Adds one member of a "kinds" section, likewise. */
INTERNAL void kind_read(reading *reading, schema *schema, const char *name, position at,
                        const json_node *node);

/* These write the value of such a member. Reading it and writing it again gives the same text. */
INTERNAL void named_type_write(writing *writing, const type *type);
INTERNAL void component_write(writing *writing, const component *component);
INTERNAL void kind_write(writing *writing, const kind *kind);

/* Adds the C declarations, which may be NULL, to a schema fresh from schema_init(), and checks the
 * layout against the compiler's. Errors are reported as KIN_ERR_SCHEMA. */
INTERNAL bool schema_declare(schema *schema, report *report, interner *interner,
                             const kin_schema *declarations);

/* If `saved` has all that `program` declares, the same in layout, policy and options (docs aside),
 * renumbers `saved` so that those come first as its declared ones, and returns true. Else, or if
 * memory runs out, it changes nothing. Both are in the terms of `context`. */
INTERNAL bool schema_adopt(schema *saved, const schema *program, const value_context *context);

#endif
