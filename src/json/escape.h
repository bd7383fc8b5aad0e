/* The one way that a string is spelt in compact form. The writer and the scanner share it, because
 * a checksum must come out the same from both. */
#ifndef JSON_ESCAPE_H
#define JSON_ESCAPE_H

#include "base/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ESCAPE_SIZE = 6 };

/* 1 for the ASCII bytes that stand for themselves in a string. */
/* clang-format off */
static const uint8_t escape_plain[256] = {
    [0x20] = 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, /* not the quote */
    [0x30] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    [0x40] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    [0x50] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, /* not the backslash */
    [0x60] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    [0x70] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, /* not DEL */
};
/* clang-format on */

/* True for the quote, the backslash, and the control characters: C0, DEL and C1. */
static inline bool escape_needed(uint32_t character) {
    return character < 0xa0 && !escape_plain[character];
}

/* Writes the escape for a character that needs one, with no NUL, and returns its length. */
INTERNAL size_t escape_write(uint32_t character, char text[ESCAPE_SIZE]);

/* The character that a backslash and `letter` stand for, or 0 if they are not a whole escape. */
INTERNAL uint32_t escape_meaning(char letter);

/* The value of a hexadecimal digit, or -1. */
INTERNAL int escape_hex_value(char digit);

/* Turns a quoted string in compact form into the text that it means, in place, and returns that. */
INTERNAL char *escape_undo(char *quoted);

#endif
