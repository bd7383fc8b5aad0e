/* Numbers to and from text, exactly and in any locale. */
#ifndef JSON_NUMBER_H
#define JSON_NUMBER_H

#include "base/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Integers beyond this travel as strings: a reader that uses doubles would round them. */
#define NUMBER_MAX_BARE ((uint64_t)1 << 53)

typedef struct number {
    double real;        /* the nearest double, with its sign if zero; infinite if too large */
    uint64_t magnitude; /* exact, if `whole` and not `huge` */
    bool negative;      /* the text has a minus sign, as -0 does */
    bool whole;         /* the text means an integer, however it is spelt: 10, 10.0, 1e1 */
    bool huge;          /* whole, but its magnitude needs more than 64 bits */
} number;

/* Reads a decimal number that fills `text`: JSON's form, and also what people put in quotes
 * (surrounding spaces, "+1", ".5", "5.", "007"). `text` need not end in a NUL. */
INTERNAL bool number_parse(const char *text, size_t size, number *out);

/* The float nearest to text that number_parse() accepts, rounded once. */
INTERNAL float number_parse_f32(const char *text, size_t size);

/* These write a NUL-terminated number and return its length. A real is the shortest text that
 * reads back exactly, as in 3, 0.1, 1e+16, 1e-05 and -0.0; or NaN, Infinity or -Infinity. */
enum { NUMBER_TEXT_SIZE = 32 };
INTERNAL size_t number_format_u64(uint64_t value, char text[NUMBER_TEXT_SIZE]);
INTERNAL size_t number_format_i64(int64_t value, char text[NUMBER_TEXT_SIZE]);
INTERNAL size_t number_format_f64(double value, char text[NUMBER_TEXT_SIZE]);
INTERNAL size_t number_format_f32(float value, char text[NUMBER_TEXT_SIZE]);

#endif
