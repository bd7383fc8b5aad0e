/* The one way that a string is spelt in compact form. The writer and the scanner share it, because
 * a checksum must come out the same from both. */
#ifndef JSON_ESCAPE_H
#define JSON_ESCAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ESCAPE_SIZE = 6 };

/* 1 for the ASCII bytes that stand for themselves in a string. */
extern const uint8_t escape_plain[256];

/* True for the quote, the backslash, and the control characters: C0, DEL and C1. */
static inline bool escape_needed(uint32_t character) {
    return character < 0xa0 && !escape_plain[character];
}

/* Writes the escape for a character that needs one, with no NUL, and returns its length. */
size_t escape_write(uint32_t character, char text[ESCAPE_SIZE]);

/* The character that a backslash and `letter` stand for, or 0 if they are not a whole escape. */
uint32_t escape_meaning(char letter);

/* The value of a hexadecimal digit, or -1. */
int escape_hex_value(char digit);

/* Turns a quoted string in compact form into the text that it means, in place, and returns that. */
char *escape_undo(char *quoted);

#endif
