#include "schema/scalar.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* The least double that rounds to an infinite float. */
#define F32_OVERFLOW 0x1.ffffffp127

uint64_t load_unsigned(const type *type, const void *value) {
    uint16_t half;
    uint64_t full;
    switch (type->size) {
    case 1: return *(const uint8_t *)value;
    case 2: memcpy(&half, value, sizeof half); return half;
    case 4: return load_u32(value);
    default: memcpy(&full, value, sizeof full); return full;
    }
}

static void store_unsigned(const type *type, uint64_t bits, void *value) {
    uint16_t half = (uint16_t)bits;
    switch (type->size) {
    case 1: *(uint8_t *)value = (uint8_t)bits; break;
    case 2: memcpy(value, &half, sizeof half); break;
    case 4: store_u32(value, (uint32_t)bits); break;
    default: memcpy(value, &bits, sizeof bits); break;
    }
}

static uint64_t top_bit(const type *type) {
    return (uint64_t)1 << ((type->size * 8 - 1) & 63);
}

int64_t load_signed(const type *type, const void *value) {
    uint64_t extended = (load_unsigned(type, value) ^ top_bit(type)) - top_bit(type);
    int64_t result;
    memcpy(&result, &extended, sizeof result);
    return result;
}

double load_real(const type *type, const void *value) {
    if (type->tag == TYPE_F32) {
        float narrow;
        memcpy(&narrow, value, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, value, sizeof wide);
    return wide;
}

number number_from_real(double real) {
    number result = {.real = real, .negative = signbit(real) != 0};
    result.whole = isfinite(real) && real == floor(real);
    result.huge = result.whole && fabs(real) >= 0x1p64;
    if (result.whole && !result.huge) result.magnitude = (uint64_t)fabs(real);
    return result;
}

number load_number(const type *type, const void *value) {
    if (type_is_signed(type)) {
        int64_t integer = load_signed(type, value);
        uint64_t magnitude = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
        return (number){.real = (double)integer,
                        .magnitude = magnitude,
                        .negative = integer < 0,
                        .whole = true};
    }
    if (type->tag == TYPE_F32 || type->tag == TYPE_F64)
        return number_from_real(load_real(type, value));
    uint64_t magnitude = load_unsigned(type, value);
    return (number){.real = (double)magnitude, .magnitude = magnitude, .whole = true};
}

/* The largest magnitude that an integer or a bool holds on one side of zero. */
static uint64_t largest(const type *type, bool negative) {
    if (type_is_signed(type)) return negative ? top_bit(type) : top_bit(type) - 1;
    if (negative) return 0;
    return type->tag == TYPE_BOOL ? 1 : top_bit(type) - 1 + top_bit(type);
}

bool store_integer(const type *type, number whole, void *value) {
    if (!whole.whole || whole.huge || whole.magnitude > largest(type, whole.negative)) return false;
    store_unsigned(type, whole.negative ? 0 - whole.magnitude : whole.magnitude, value);
    return true;
}

bool store_real(const type *type, double real, void *value) {
    if (type->tag == TYPE_F64) {
        memcpy(value, &real, sizeof real);
        return true;
    }
    if (isfinite(real) && fabs(real) >= F32_OVERFLOW) return false;
    float narrow = (float)real;
    memcpy(value, &narrow, sizeof narrow);
    return true;
}

range_text range_of(const type *type) {
    if (type->tag == TYPE_F32) return (range_text){"a number within +-3.4028235e+38 (f32)"};
    if (type->tag == TYPE_F64)
        return (range_text){"a number within +-1.7976931348623157e+308 (f64)"};
    range_text range;
    snprintf(range.text, sizeof range.text, "an integer from %s%" PRIu64 " to %" PRIu64 " (%s)",
             type_is_signed(type) ? "-" : "", largest(type, true), largest(type, false),
             type_tag_name(type->tag));
    return range;
}
