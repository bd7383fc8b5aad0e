#include "reading.h"
#include "support/suite.h"
#include "json/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static number parsed(const char *text) {
    number value = {0};
    if (!number_parse(text, strlen(text), &value)) ck_abort_msg("refused %s", text);
    return value;
}

static float parsed_f32(const char *text) {
    return number_parse_f32(text, strlen(text));
}

START_TEST(an_integer_is_exact_however_it_is_spelt) {
    static const char *const tens[] = {"10",      "10.0",   "1e1", "0.01E+3",
                                       "1000e-2", " +10\t", "010", "10."};
    for (size_t i = 0; i < COUNT_OF(tens); i++) {
        number ten = parsed(tens[i]);
        ck_assert(ten.whole && !ten.huge && !ten.negative && ten.magnitude == 10 && ten.real == 10);
    }
    ck_assert_uint_eq(parsed("-9007199254740993").magnitude, 9007199254740993);
    ck_assert_uint_eq(parsed("1.8446744073709551615e19").magnitude, UINT64_MAX);
    ck_assert(parsed("18446744073709551616").huge && parsed("1e20").huge);
    ck_assert(!parsed("1.00000000000000000000001").whole && !parsed(".5").whole);
}
END_TEST

START_TEST(extremes_keep_their_meaning) {
    ck_assert(signbit(parsed("-0").real) && signbit(parsed("-0.0").real));
    ck_assert(signbit(parsed_f32("-0.0")));
    ck_assert(parsed("0e99999999999999999999").whole && parsed("0.0e-5").whole);
    number vast = parsed("-1e99999999999999999999");
    ck_assert(vast.huge && vast.negative && isinf(vast.real));
    number tiny = parsed("1e-99999999999999999999");
    ck_assert(!tiny.whole && tiny.real == 0);
    ck_assert(isinf(parsed_f32("1e39")));
}
END_TEST

START_TEST(only_a_whole_decimal_number_is_accepted) {
    static const char *const texts[] = {"",    " ",     "-",   ".",    "+.",  "e5",  "1e", "1e+",
                                        "1,5", "1.2.3", "1 2", "0x10", "inf", "NaN", "--1"};
    number value;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!number_parse(texts[i], strlen(texts[i]), &value), "took %s", texts[i]);
    ck_assert(number_parse("1.59", 3, &value) && value.real == 1.5);
}
END_TEST

START_TEST(the_last_digit_of_a_long_number_breaks_a_tie) {
    char text[2100];
    (void)snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    ck_assert(parsed(text).whole && parsed(text).real == 9007199254740992.0);
    (void)snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    ck_assert(!parsed(text).whole && parsed(text).real == 9007199254740994.0);
    (void)snprintf(text, sizeof text, "0.%02000de2000", 7);
    ck_assert_uint_eq(parsed(text).magnitude, 7);
}
END_TEST

START_TEST(a_float_is_rounded_once) {
    ck_assert(parsed_f32("16777217.0000000001") == 16777218.0F);
    ck_assert(parsed_f32("16777217") == 16777216.0F);
    ck_assert(parsed_f32("7.038531e-26") == 7.038531e-26F);
}
END_TEST

START_TEST(parsing_agrees_with_the_c_library) {
    uint64_t seed = 3;
    for (int i = 0; i < 100000; i++) {
        char text[64];
        uint64_t digits = next_random(&seed) >> (i % 64);
        int exponent = (int)(next_random(&seed) % 80) - 40;
        (void)snprintf(text, sizeof text, "%d.%" PRIu64 "e%d", i % 3, digits, exponent);
        if (parsed(text).real != strtod(text, NULL) || parsed_f32(text) != strtof(text, NULL))
            ck_abort_msg("misread %s", text);
    }
}
END_TEST

START_TEST(integers_of_every_length_are_written) {
    char text[NUMBER_TEXT_SIZE];
    char wanted[NUMBER_TEXT_SIZE];
    uint64_t power = 1;
    for (int length = 1; length <= 20; length++, power *= 10) {
        const uint64_t values[] = {power - 1, power, UINT64_MAX / power};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            int size = snprintf(wanted, sizeof wanted, "%" PRIu64, values[i]);
            ck_assert_uint_eq(number_format_u64(values[i], text), (size_t)size);
            ck_assert_str_eq(text, wanted);
        }
    }
    ck_assert_uint_eq(number_format_i64(INT64_MIN, text), 20);
    ck_assert_str_eq(text, "-9223372036854775808");
}
END_TEST

START_TEST(reals_are_written_in_the_familiar_form) {
    static const char *const doubles[] = {"0",
                                          "-0.0",
                                          "3",
                                          "-2.5",
                                          "0.1",
                                          "0.30000000000000004",
                                          "0.0001",
                                          "1e-05",
                                          "1.5e-07",
                                          "9007199254740991",
                                          "9999999999999998",
                                          "1e+16",
                                          "1e+23",
                                          "5e-324",
                                          "5.684341886080802e-14",
                                          "2.2250738585072014e-308",
                                          "-1.7976931348623157e+308"};
    static const char *const floats[] = {"0.1",           "16777216", "123456790", "10000000000",
                                         "3.4028235e+38", "1e-45",    "1e-05",     "0.33333334"};
    char text[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(doubles); i++) {
        ck_assert_uint_eq(number_format_f64(strtod(doubles[i], NULL), text), strlen(doubles[i]));
        ck_assert_str_eq(text, doubles[i]);
    }
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        number_format_f32(strtof(floats[i], NULL), text);
        ck_assert_str_eq(text, floats[i]);
    }
    number_format_f32(INFINITY, text);
    ck_assert_str_eq(text, "Infinity");
}
END_TEST

static int significant_digits(const char *text) {
    int count = 0;
    int significant = 0;
    for (text += strspn(text, "0."); *text && *text != 'e'; text++) {
        count += *text != '.';
        if (*text > '0') significant = count;
    }
    return significant;
}

static double read_as(bool single, const char *text) {
    return single ? (double)parsed_f32(text) : parsed(text).real;
}

static void assert_shortest(double value, bool single) {
    char text[NUMBER_TEXT_SIZE];
    char other[64];
    single ? number_format_f32((float)value, text) : number_format_f64(value, text);
    if (read_as(single, text) != value) ck_abort_msg("%a does not come back from %s", value, text);
    int count = significant_digits(text);
    if (count < 2) return;
    (void)snprintf(other, sizeof other, "%.*e", count - 2, value);
    if (read_as(single, other) == value) ck_abort_msg("%s is shorter than %s", other, text);
}

START_TEST(every_real_comes_back_from_its_shortest_form) {
    for (int power = -1074; power < DBL_MAX_EXP; power++) assert_shortest(ldexp(1, power), false);
    for (int power = -149; power < FLT_MAX_EXP; power++) assert_shortest(ldexp(1, power), true);
    uint64_t seed = 4;
    for (int i = 0; i < 30000; i++) {
        double fraction = ldexp((double)(next_random(&seed) >> 11), -53);
        assert_shortest(ldexp(fraction, i % 2 ? i % 81 - 20 : i % 2090 - 1070), false);
        assert_shortest((double)(float)ldexp(fraction, i % 270 - 145), true);
    }
}
END_TEST

SUITE("json number", NULL, NULL, an_integer_is_exact_however_it_is_spelt,
      extremes_keep_their_meaning, only_a_whole_decimal_number_is_accepted,
      the_last_digit_of_a_long_number_breaks_a_tie, a_float_is_rounded_once,
      parsing_agrees_with_the_c_library, integers_of_every_length_are_written,
      reals_are_written_in_the_familiar_form, every_real_comes_back_from_its_shortest_form)
