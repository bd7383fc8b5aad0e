/* The *amount* of a number is the number, and that of dice is their bonus: what "add" adds to. */
#ifndef TYPE_AMOUNT_H
#define TYPE_AMOUNT_H

#include "type/hold.h"
#include "type/number.h"

#include <math.h>
#include <stddef.h>

static inline number load_amount(const type *type, const void *value) {
    if (type->tag != TYPE_DICE) return load_number(type, value);
    return number_from_real((int32_t)load_u32((const char *)value + offsetof(kin_dice, bonus)));
}

/* Stores the nearest amount that the type has, whatever its bounds. */
static inline void hold_amount(const type *type, number wanted, void *value) {
    if (type->tag != TYPE_DICE) {
        number_hold_in_type(type, wanted, value);
        return;
    }
    double bonus = wanted.real < KIN_MAX_DICE_BONUS ? wanted.real : KIN_MAX_DICE_BONUS;
    if (bonus < -KIN_MAX_DICE_BONUS) bonus = -KIN_MAX_DICE_BONUS;
    store_u32((char *)value + offsetof(kin_dice, bonus), (uint32_t)(int32_t)bonus);
}

#endif
