/* Whether two declarations of one name mean the same. Docs never count, and defaults count by their
 * effect, wherever they are written. */
#ifndef SCHEMA_AGREE_H
#define SCHEMA_AGREE_H

#include "schema/subject.h"

/* These report each way in which data differs from C. The order of fields and of requirements is
 * free. `node` is the declaration in data, and the subject is at the component. */
INTERNAL void component_check_agrees(subject *subject, const component *in_c,
                                     const component *in_data, const json_node *node);
INTERNAL void kind_check_agrees(reading *reading, const schema *schema, const kind *in_c,
                                const kind *in_data);

/* Whether they agree, and have their fields in one order too, so that a value suits both. */
INTERNAL bool components_match(const interner *interner, const component *a, const component *b);

#endif
