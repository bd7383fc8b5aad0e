#include "base/utf8.h"

enum { BYTE_ORDER_MARK = 0xfeff, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00 };

static bool is_character(uint32_t code) {
    return code < HIGH_SURROGATE || (code > 0xdfff && code <= 0x10ffff);
}

static size_t encoded_length(uint32_t character) {
    if (character < 0x80) return 1;
    if (character < 0x800) return 2;
    return character < 0x10000 ? 3 : 4;
}

size_t utf8_decode(const char *text, size_t size, uint32_t *character) {
    if (size == 0) return 0;
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *character = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    if (length > size) return 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (!is_character(code) || encoded_length(code) != length) return 0;
    *character = code;
    return length;
}

size_t utf8_encode(uint32_t character, char text[4]) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = encoded_length(character);
    for (size_t i = length - 1; i > 0; i--) {
        text[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    text[0] = (char)(lead[length] | character);
    return length;
}

bool utf8_is_control(uint32_t c) {
    if (c < 0xa0) return c < 0x20 || c >= 0x7f;
    /* Changes of direction, and the line and paragraph separators. */
    return c == 0x61c || c == 0x200e || c == 0x200f || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

bool utf8_valid(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t character;
        size_t length = utf8_decode(text + at, size - at, &character);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

/* ---- UTF-16 and UTF-32 ----------------------------------------------------------------------- */

typedef struct wide_text {
    const unsigned char *bytes;
    size_t size;
    size_t width; /* of a code unit, in bytes */
    bool big_endian;
} wide_text;

static const uint32_t no_unit = UINT32_MAX;

static uint32_t peek_unit(const wide_text *text) {
    if (text->size < text->width) return no_unit;
    uint32_t unit = 0;
    for (size_t i = 0; i < text->width; i++)
        unit = unit << 8 | text->bytes[text->big_endian ? i : text->width - 1 - i];
    return unit;
}

static uint32_t take_unit(wide_text *text) {
    uint32_t unit = peek_unit(text);
    size_t length = text->size < text->width ? text->size : text->width;
    text->bytes += length;
    text->size -= length;
    return unit;
}

static uint32_t take_code(wide_text *text) {
    uint32_t unit = take_unit(text);
    bool pair = text->width == 2 && (unit & ~0x3ffU) == HIGH_SURROGATE &&
                (peek_unit(text) & ~0x3ffU) == LOW_SURROGATE;
    return pair ? 0x10000 + ((unit & 0x3ff) << 10) + (take_unit(text) & 0x3ff) : unit;
}

static bool is_ascii(uint32_t unit) {
    return unit > 0 && unit < 0x80;
}

/* A data file starts with two ASCII characters, and in UTF-8 they have no zero byte. */
static bool starts_plausibly(wide_text text) {
    uint32_t first = take_unit(&text);
    if (first == BYTE_ORDER_MARK) return true;
    return is_ascii(first) && (text.size == 0 || is_ascii(peek_unit(&text)));
}

static bool convert(wide_text wide, buffer *out) {
    if (!buffer_reserve(out, wide.size / wide.width)) return false;
    if (peek_unit(&wide) == BYTE_ORDER_MARK) take_unit(&wide);
    while (wide.size) {
        uint32_t code = take_code(&wide);
        char bytes[4] = "\xff";
        if (!buffer_add(out, bytes, is_character(code) ? utf8_encode(code, bytes) : 1))
            return false;
    }
    return true;
}

static bool replace_with_utf8(buffer *text, wide_text wide) {
    buffer narrow = {.heap = text->heap};
    bool converted = convert(wide, &narrow);
    buffer_free(converted ? text : &narrow);
    if (converted) *text = narrow;
    return converted;
}

bool utf8_from_wide(buffer *text) {
    /* UTF-32 comes first, because its little-endian BOM begins with that of UTF-16. */
    static const wide_text encodings[] = {{.width = 4},
                                          {.width = 4, .big_endian = true},
                                          {.width = 2},
                                          {.width = 2, .big_endian = true}};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        wide_text wide = encodings[i];
        wide.bytes = (const unsigned char *)buffer_string(text);
        wide.size = text->size;
        if (starts_plausibly(wide)) return replace_with_utf8(text, wide);
    }
    return true;
}
