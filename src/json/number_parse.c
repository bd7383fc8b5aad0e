/* Text to numbers. The C library is asked only about hard cases, and only ever sees digits and an
 * exponent: with no decimal point, the locale has nothing to change. */
#include "json/number.h"

#include "base/heap.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 800, /* no halfway point between two doubles has more than 768 */
    SAFE_DIGITS = 19,  /* always fit in 64 bits */
    EXACT_POWERS = 22  /* of ten, in a double */
};

/* Further out than any text is long, so an exponent can stop counting here. */
#define FAR_EXPONENT INT64_C(100000000000000000)

/* The number `digits` x 10^`exponent`. The digits neither start nor end in a zero, so zero has
 * none. Past MOST_DIGITS, a single 1 stands for all the rest. */
typedef struct decimal {
    bool negative;
    size_t count;
    int64_t exponent;
    char digits[MOST_DIGITS + 2 + NUMBER_TEXT_SIZE]; /* with room for "e" and the exponent */
} decimal;

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/* ---- Text to a decimal ----------------------------------------------------------------------- */

static const char *read_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

/* Reads digits with at most one point among them. NULL if there is no digit. */
static const char *read_decimal_digits(const char *at, const char *end, decimal *out) {
    const char *start = at;
    const char *point = NULL;
    const char *first = NULL;
    const char *last = NULL;
    for (; at < end && (is_digit(*at) || (*at == '.' && !point)); at++) {
        if (*at == '.') point = at;
        if (*at == '.' || *at == '0') continue;
        if (!first) first = at;
        last = at;
    }
    if (at - start == (point != NULL)) return NULL;
    if (!point) point = at;

    out->count = 0;
    out->exponent = 0;
    if (!first) return at;
    const char *digit = first;
    for (; digit <= last && out->count < MOST_DIGITS; digit++)
        if (digit != point) out->digits[out->count++] = *digit;
    if (digit <= last) out->digits[out->count++] = '1';
    int64_t before_point = point - first + (point < first);
    out->exponent = before_point - (int64_t)out->count;
    return at;
}

/* NULL if there is no digit. */
static const char *read_exponent(const char *at, const char *end, decimal *out) {
    bool negative = false;
    at = read_sign(at, end, &negative);
    if (at == end || !is_digit(*at)) return NULL;
    int64_t exponent = 0;
    for (; at < end && is_digit(*at); at++)
        if (exponent < FAR_EXPONENT) exponent = exponent * 10 + (*at - '0');
    if (out->count > 0) out->exponent += negative ? -exponent : exponent;
    return at;
}

static bool read_decimal(const char *text, size_t size, decimal *out) {
    if (size == 0) return false;
    const char *at = text;
    const char *end = text + size;
    while (at < end && is_space(*at)) at++;
    while (at < end && is_space(end[-1])) end--;
    at = read_decimal_digits(read_sign(at, end, &out->negative), end, out);
    if (at && at < end && (*at == 'e' || *at == 'E')) at = read_exponent(at + 1, end, out);
    return at && at == end;
}

/* ---- A decimal to binary --------------------------------------------------------------------- */

/* The magnitude of a whole number. False if it needs more than 64 bits. */
static bool to_integer(const decimal *value, uint64_t *out) {
    int64_t length = (int64_t)value->count + value->exponent;
    uint64_t sum = 0;
    for (int64_t i = 0; i < length; i++) {
        unsigned digit = i < (int64_t)value->count ? (unsigned)(value->digits[i] - '0') : 0;
        if (i >= SAFE_DIGITS && sum > (UINT64_MAX - digit) / 10) return false;
        sum = sum * 10 + digit;
    }
    *out = sum;
    return true;
}

/* If the digits and the power of ten are both exact as doubles, one operation rounds correctly. */
static bool to_double_quickly(const decimal *value, double *out) {
    static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (FLT_EVAL_METHOD != 0 || value->count > SAFE_DIGITS) return false;
    if (value->exponent < -EXACT_POWERS || value->exponent > EXACT_POWERS) return false;
    uint64_t digits = 0;
    for (size_t i = 0; i < value->count; i++)
        digits = digits * 10 + (unsigned)(value->digits[i] - '0');
    if (digits > NUMBER_MAX_BARE) return false;
    *out = value->exponent < 0 ? (double)digits / powers[-value->exponent]
                               : (double)digits * powers[value->exponent];
    return true;
}

/* The magnitude, as text for strtod(). */
static const char *spell_out(decimal *value) {
    if (value->count == 0) return "0";
    value->digits[value->count] = 'e';
    number_format_i64(value->exponent, value->digits + value->count + 1);
    return value->digits;
}

/* Rounding to a double and then to a float goes wrong only if the first lands just halfway. */
static bool is_between_two_floats(double value) {
    const uint64_t half = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits & (2 * half - 1)) == half;
}

/* Most numbers are a few digits and nothing else. */
static bool parse_small_integer(const char *text, size_t size, number *out) {
    bool negative = size > 1 && text[0] == '-';
    if (size == 0 || size > DBL_DIG) return false;
    int64_t sum = 0;
    for (size_t i = negative; i < size; i++) {
        if (!is_digit(text[i])) return false;
        sum = sum * 10 + (text[i] - '0');
    }
    *out = (number){.real = negative ? -(double)sum : (double)sum,
                    .magnitude = (uint64_t)sum,
                    .negative = negative,
                    .whole = true};
    return true;
}

NOINLINE static bool parse_any_number(const char *text, size_t size, number *out) {
    decimal value;
    if (!read_decimal(text, size, &value)) return false;
    *out = (number){.negative = value.negative, .whole = value.exponent >= 0};
    out->huge = out->whole && !to_integer(&value, &out->magnitude);
    if (!to_double_quickly(&value, &out->real)) out->real = strtod(spell_out(&value), NULL);
    if (value.negative) out->real = -out->real;
    return true;
}

bool number_parse(const char *text, size_t size, number *out) {
    return parse_small_integer(text, size, out) || parse_any_number(text, size, out);
}

float number_parse_f32(const char *text, size_t size) {
    decimal value;
    if (!read_decimal(text, size, &value)) return 0;
    double wide = 0;
    bool quick = to_double_quickly(&value, &wide) && !is_between_two_floats(wide);
    float magnitude = quick ? (float)wide : strtof(spell_out(&value), NULL);
    return value.negative ? -magnitude : magnitude;
}
