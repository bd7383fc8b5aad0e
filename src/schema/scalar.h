/* Loading and storing single values, of any width, at any address. */
#ifndef SCHEMA_SCALAR_H
#define SCHEMA_SCALAR_H

#include "schema/type.h"
#include "json/number.h"

#include <string.h>

/* An enum, or the bits of a text, list or prototype handle. */
static inline uint32_t load_u32(const void *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits;
}

static inline void store_u32(void *value, uint32_t bits) {
    memcpy(value, &bits, sizeof bits);
}

/* An integer of any type, or a bool, widened. */
INTERNAL int64_t load_signed(const type *type, const void *value);
INTERNAL uint64_t load_unsigned(const type *type, const void *value);

/* An f32 or an f64. */
INTERNAL double load_real(const type *type, const void *value);

/* Any number or bool, exactly. */
INTERNAL number load_number(const type *type, const void *value);

INTERNAL number number_from_real(double real);

/* Stores a number in an integer or a bool. False, storing nothing, unless it is whole and fits. */
INTERNAL bool store_integer(const type *type, number whole, void *value);

/* Stores the nearest f32 or f64. False, storing nothing, if a finite number would not stay so. */
INTERNAL bool store_real(const type *type, double real, void *value);

/* What a type of number holds: "an integer from 0 to 255 (u8)". */
typedef struct range_text {
    char text[96];
} range_text;

INTERNAL range_text range_of(const type *type);

#endif
