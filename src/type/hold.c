#include "type/hold.h"

#include "type/number.h"

#include <float.h>
#include <math.h>

void number_hold_in_type(const type *type, number wanted, void *value) {
    if (!type_is(type, TYPES_INTEGER)) {
        double most = type->tag == TYPE_F32 ? FLT_MAX : DBL_MAX;
        if (fabs(wanted.real) > most) wanted.real = copysign(most, wanted.real);
        store_number(type, wanted, value);
    } else if (!store_number(type, wanted, value)) {
        number edge = {.whole = true, .negative = wanted.real < 0};
        uint64_t span = UINT64_MAX >> (64 - 8 * type->size);
        if (type->tag <= TYPE_I64)
            edge.magnitude = span / 2 + edge.negative;
        else if (!edge.negative)
            edge.magnitude = span;
        store_number(type, isnan(wanted.real) ? number_from_real(0) : edge, value);
    }
}

static void hold_in_bounds(const type *type, void *value) {
    if (type->min && !number_at_most(type, type->min, value)) memcpy(value, type->min, type->size);
    if (type->max && !number_at_most(type, value, type->max)) memcpy(value, type->max, type->size);
}

static bool visit_to_hold(walker *walker, const type *type, void *value, const trail *at) {
    if (type_is(type, TYPES_NUMBER))
        hold_in_bounds(type, value);
    else if (!type->ops->check_bounds(walker->context, type, value, at, NULL))
        memset(value, 0, type->size);
    return true;
}

bool value_hold(const value_context *context, const type *type, void *value) {
    walker walker = {context, TYPES_BOUNDED, visit_to_hold, .rewrites = true};
    value_walk(&walker, type, value, TRAIL_START(""));
    return !context->heap->failed;
}
