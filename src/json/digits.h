/* Integers as decimal digits, two at a time. Each function returns the end of what it wrote, and
 * adds no NUL. They are inline because a save is mostly small integers. */
#ifndef JSON_DIGITS_H
#define JSON_DIGITS_H

#include <stdint.h>
#include <string.h>

enum { DIGITS_SMALL = 100000000 };

/* Two digits of a value below 100, or four of one below 10,000, with any leading zeros. */
static inline char *digits_put_two(char *out, uint32_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    memcpy(out, pairs + 2 * (size_t)value, 2);
    return out + 2;
}

static inline char *digits_put_four(char *out, uint32_t value) {
    return digits_put_two(digits_put_two(out, value / 100), value % 100);
}

static inline char *digits_put_up_to_two(char *out, uint32_t value) {
    if (value >= 10) return digits_put_two(out, value);
    *out = (char)('0' + value);
    return out + 1;
}

static inline char *digits_put_up_to_four(char *out, uint32_t value) {
    if (value < 100) return digits_put_up_to_two(out, value);
    return digits_put_two(digits_put_up_to_two(out, value / 100), value % 100);
}

/* `value` is below DIGITS_SMALL. */
static inline char *digits_put_small(char *out, uint32_t value) {
    if (value < 10000) return digits_put_up_to_four(out, value);
    return digits_put_four(digits_put_up_to_four(out, value / 10000), value % 10000);
}

static inline char *digits_put(char *out, uint64_t value) {
    uint32_t eights[2];
    size_t count = 0;
    for (; value >= DIGITS_SMALL; value /= DIGITS_SMALL)
        eights[count++] = (uint32_t)(value % DIGITS_SMALL);
    out = digits_put_small(out, (uint32_t)value);
    while (count > 0) {
        uint32_t eight = eights[--count];
        out = digits_put_four(digits_put_four(out, eight / 10000), eight % 10000);
    }
    return out;
}

#endif
