/* Holding a value at the edge of its type, or of its bounds. */
#ifndef TYPE_HOLD_H
#define TYPE_HOLD_H

#include "type/value.h"
#include "json/number.h"

/* Stores the nearest value that a type of number has, whatever its bounds. For an integer, `wanted`
 * is whole or not finite; NaN gives 0. */
INTERNAL void number_hold_in_type(const type *type, number wanted, void *value);

/* Brings all within a value inside its bounds. A number goes to the nearer one, and a prototype
 * that does not descend from its `of` becomes none, or leaves its set or map. False if memory runs
 * out. */
INTERNAL bool value_hold(const value_context *context, const type *type, void *value);

#endif
