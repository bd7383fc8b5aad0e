/* Numbers to text. Reals of everyday size are done by hand: C libraries differ on which way a tie
 * goes, and are many times slower. For the rest, printf() supplies digits, and its decimal point,
 * which follows the locale, is never used. */
#include "json/number.h"

#include "json/digits.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Integers -------------------------------------------------------------------------------- */

size_t number_format_u64(uint64_t value, char text[NUMBER_TEXT_SIZE]) {
    char *end = digits_put(text, value);
    *end = '\0';
    return (size_t)(end - text);
}

size_t number_format_i64(int64_t value, char text[NUMBER_TEXT_SIZE]) {
    if (value >= 0) return number_format_u64((uint64_t)value, text);
    char *end = digits_put(text + 1, 0 - (uint64_t)value);
    *text = '-';
    *end = '\0';
    return (size_t)(end - text);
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
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", candidate.digits, candidate.exponent);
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

static size_t lay_out_decimal(char *text, decimal_digits value) {
    char digits[NUMBER_TEXT_SIZE], *out = text;
    int count = (int)number_format_u64(value.digits, digits);
    int power = count - 1 + value.exponent; /* of the first digit */
    while (count > 1 && digits[count - 1] == '0') count--;

    bool scientific = power < -4 || power >= 16;
    int units = scientific ? 0 : power; /* the digit before the point, which may be a zero added */
    for (int i = units < 0 ? units : 0; i < count || i <= units; i++) {
        if (i == units + 1) *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    *out = '\0';
    if (scientific) out += snprintf(out, sizeof "e+308", "e%+03d", power % 1000);
    return (size_t)(out - text);
}

static size_t format_real(double value, bool single, char *text) {
    const char *word = isnan(value) ? "NaN" : NULL;
    if (isinf(value)) word = value < 0 ? "-Infinity" : "Infinity";
    if (value == 0) word = signbit(value) ? "-0.0" : "0";
    if (word) return strlen(memcpy(text, word, strlen(word) + 1));
    binary real = take_apart(fabs(value), single);
    decimal_digits shortest;
    if (!shortest_by_hand(&real, &shortest)) shortest = shortest_by_trial(&real);
    text[0] = '-';
    return (value < 0) + lay_out_decimal(text + (value < 0), shortest);
}

size_t number_format_f64(double value, char text[NUMBER_TEXT_SIZE]) {
    return format_real(value, false, text);
}

size_t number_format_f32(float value, char text[NUMBER_TEXT_SIZE]) {
    return format_real(value, true, text);
}
