/* Making a change again, to a value other than the one that it was made to. */
#ifndef TYPE_REBASE_H
#define TYPE_REBASE_H

#include "type/value.h"

/* Does to `value` what turned `from` into `to`. A number, or the bonus of dice, moves by the
 * difference, and is held at the edge of its type. A list, a set or a map gains and loses the same
 * elements. It goes on within a record, a map's keys, an optional, and a variant that kept its
 * case. Anything else that differs becomes as in `to`. False if memory runs out. */
INTERNAL bool value_rebase(const value_context *context, const type *type, const void *from,
                           const void *to, void *value);

#endif
