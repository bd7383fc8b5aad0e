/* UTF-8, and the other encodings that editors save in. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/buffer.h"

/* Decodes the character at `text`, and returns its length in bytes. Returns 0 if `size` is 0 or
 * the bytes are invalid: overlong, a surrogate, too large or cut short. */
INTERNAL size_t utf8_decode(const char *text, size_t size, uint32_t *character);

/* Writes a character, with no NUL, and returns its length. */
INTERNAL size_t utf8_encode(uint32_t character, char text[4]);

/* Whether the byte goes on a character, and so does not start one. */
static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Whether a terminal may act on the character: C0, DEL, C1, and those that reorder text. */
INTERNAL bool utf8_is_control(uint32_t c);

INTERNAL bool utf8_valid(const char *text, size_t size);

/* If `text` is UTF-16 or UTF-32, with a BOM or plainly so without, rewrites it as
 * UTF-8. What cannot be converted becomes an invalid byte, for the reader to report in its place.
 * False if memory runs out. */
INTERNAL bool utf8_from_wide(buffer *text);

#endif
