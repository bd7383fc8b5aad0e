/* Numbers to text. Integers and reals of everyday size are done by hand, exactly. For the rest, the
 * C library supplies digits, and its decimal point, which follows the locale, is never used. */
#include "json/number.h"

#include "json/digits.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Integers -------------------------------------------------------------------------------- */

/* Writes the digits and a NUL, and returns where the NUL is. */
static char *put_integer(char *out, uint64_t value) {
    out = digits_put(out, value);
    *out = '\0';
    return out;
}

size_t number_format_u64(uint64_t value, char text[NUMBER_TEXT_SIZE]) {
    return (size_t)(put_integer(text, value) - text);
}

size_t number_format_i64(int64_t value, char text[NUMBER_TEXT_SIZE]) {
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    text[0] = '-';
    return (size_t)(put_integer(text + (value < 0), magnitude) - text);
}

/* ---- The shortest digits of a real ----------------------------------------------------------- */

/* A positive, finite double or float: `significand` x 2^`exponent`. */
typedef struct binary {
    double value;
    uint64_t significand; /* as wide as the type's, and meaningless if the value is subnormal */
    int exponent;
    bool single, subnormal;
    bool power_of_two; /* so the gap to the value below is half the gap to the one above */
} binary;

/* `digits` x 10^`exponent`. */
typedef struct decimal_digits {
    uint64_t digits;
    int exponent;
} decimal_digits;

static binary take_apart(double value, bool single) {
    const uint64_t leading_one = (uint64_t)1 << (DBL_MANT_DIG - 1);
    int unused_bits = single ? DBL_MANT_DIG - FLT_MANT_DIG : 0;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits % leading_one;
    int power = (int)(bits / leading_one) - (DBL_MAX_EXP - 1);
    return (binary){.value = value,
                    .significand = (leading_one + fraction) >> unused_bits,
                    .exponent = power - (DBL_MANT_DIG - 1) + unused_bits,
                    .single = single,
                    .subnormal = value < (single ? (double)FLT_MIN : DBL_MIN),
                    .power_of_two = fraction == 0};
}

/* Steele and White's method: adds digits until no other value is as near to them. `rest` is the
 * fraction still to be written, and `below` and `above` are half the gaps to the neighbours, all in
 * units of 2^-`shift`. A step multiplies by ten as five and a shift, which keeps them in 64 bits.
 * False if the value is too large or too small for that. */
static bool shortest_by_hand(const binary *real, decimal_digits *out) {
    int shift = 2 - real->exponent;
    if (real->exponent > 0 || shift > 63) return false;
    uint64_t one = (uint64_t)1 << shift;
    uint64_t rest = (real->significand << 2) & (one - 1);
    uint64_t below = real->power_of_two ? 1 : 2;
    uint64_t above = 2;
    *out = (decimal_digits){.digits = (real->significand << 2) >> shift};
    while (rest >= below && one - rest >= above) {
        rest *= 5;
        below *= 5;
        above *= 5;
        one >>= 1;
        out->digits = out->digits * 10 + (rest >> --shift);
        out->exponent--;
        rest &= one - 1;
    }
    bool up_is_nearer = rest > one - rest || (rest == one - rest && out->digits % 2 == 1);
    if (rest >= below || (one - rest < above && up_is_nearer)) out->digits++;
    return true;
}

static decimal_digits round_to_digits(double value, int count) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*e", count - 1, value);
    const char *exponent = strrchr(text, 'e');
    decimal_digits rounded = {.exponent = (int)strtol(exponent + 1, NULL, 10) - (count - 1)};
    rounded.digits = (uint64_t)(text[0] - '0');
    for (const char *at = exponent - (count - 1); at < exponent; at++)
        rounded.digits = rounded.digits * 10 + (uint64_t)(*at - '0');
    return rounded;
}

static bool reads_back(const binary *real, decimal_digits candidate) {
    char text[2 * NUMBER_TEXT_SIZE];
    char *out = put_integer(text, candidate.digits);
    *out++ = 'e';
    number_format_i64(candidate.exponent, out);
    return (real->single ? (double)strtof(text, NULL) : strtod(text, NULL)) == real->value;
}

static decimal_digits shortest_by_trial(const binary *real) {
    /* Any shorter form of a normal value shows up at this length, followed by zeros. */
    int count = real->single ? FLT_DIG : DBL_DIG;
    int enough = real->single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (count = real->subnormal ? 1 : count; count < enough; count++) {
        decimal_digits candidate = round_to_digits(real->value, count);
        if (reads_back(real, candidate)) return candidate;
        /* The wider gap above can hold a decimal when the nearer one below falls outside. */
        candidate.digits++;
        if (real->power_of_two && reads_back(real, candidate)) return candidate;
    }
    return round_to_digits(real->value, enough);
}

/* ---- Laying out a real ----------------------------------------------------------------------- */

static char *put_bytes(char *out, const char *bytes, int count) {
    memcpy(out, bytes, (size_t)count);
    return out + count;
}

static char *put_zeros(char *out, int count) {
    memset(out, '0', (size_t)count);
    return out + count;
}

/* Puts a point after `before` of the digits, unless none would follow it. */
static char *put_with_point(char *out, const char *digits, int count, int before) {
    out = put_bytes(out, digits, before);
    if (before == count) return out;
    *out++ = '.';
    return put_bytes(out, digits + before, count - before);
}

static char *put_decimal(char *out, decimal_digits value) {
    char digits[NUMBER_TEXT_SIZE];
    int count = (int)(put_integer(digits, value.digits) - digits);
    int power = count - 1 + value.exponent; /* of the first digit */
    while (count > 1 && digits[count - 1] == '0') count--;

    if (power < -4 || power >= 16) {
        out = put_with_point(out, digits, count, 1);
        out = put_bytes(out, power < 0 ? "e-" : "e+", 2);
        return put_integer(put_zeros(out, abs(power) < 10), (uint64_t)abs(power));
    }
    if (power < 0) return put_bytes(put_zeros(put_bytes(out, "0.", 2), -power - 1), digits, count);
    if (power >= count) return put_zeros(put_bytes(out, digits, count), power + 1 - count);
    return put_with_point(out, digits, count, power + 1);
}

static char *put_word(char *out, const char *word) {
    return put_bytes(out, word, (int)strlen(word));
}

static char *put_real(char *out, double value, bool single) {
    if (isnan(value)) return put_word(out, "NaN");
    if (isinf(value)) return put_word(out, value < 0 ? "-Infinity" : "Infinity");
    if (value == 0) return put_word(out, signbit(value) ? "-0.0" : "0");
    if (value < 0) *out++ = '-';
    binary real = take_apart(value < 0 ? -value : value, single);
    decimal_digits shortest;
    if (!shortest_by_hand(&real, &shortest)) shortest = shortest_by_trial(&real);
    return put_decimal(out, shortest);
}

static size_t format_real(double value, bool single, char *text) {
    char *end = put_real(text, value, single);
    *end = '\0';
    return (size_t)(end - text);
}

size_t number_format_f64(double value, char text[NUMBER_TEXT_SIZE]) {
    return format_real(value, false, text);
}

size_t number_format_f32(float value, char text[NUMBER_TEXT_SIZE]) {
    return format_real(value, true, text);
}
