/* Whether two declarations of one name mean the same. Docs never count, and defaults count by their
 * effect, wherever they are written. */
#ifndef SCHEMA_AGREE_H
#define SCHEMA_AGREE_H

#include "schema/schema.h"
#include "type/reading.h"

#define AS_IN_C "as declared in C"

/* A type, or a component's record, that is declared again. */
typedef struct repeated_type {
    const type *first, *again;
    const char *where; /* the first is: AS_IN_C, say */
    policy first_policy, policy;
} repeated_type;

/* These report each way in which the second declaration differs. The order of fields and of
 * requirements is free. `node` is that declaration, and the reading's subject names it. */
INTERNAL void types_check_agree(reading *reading, const repeated_type *repeat,
                                const json_node *node);
INTERNAL void kind_check_agrees(reading *reading, const schema *schema, const kind *in_c,
                                const kind *in_data);

/* Whether they agree, with the same names and one order too, so that a value suits both. If `a` is
 * an open enum, `b` may have more values. */
INTERNAL bool types_match(const value_context *context, const type *a, const type *b);

#endif
