/* Strings, numbers and literals: checked more strictly than cJSON would, and respelt if need be. */
#include "base/utf8.h"
#include "json/escape.h"
#include "json/syntax_error.h"

#include <string.h>

/* ---- Strings --------------------------------------------------------------------------------- */

enum { FIRST_HIGH_SURROGATE = 0xd800, FIRST_LOW_SURROGATE = 0xdc00, SURROGATES_END = 0xe000 };

/* Passes `size` bytes, and puts `character` in the compact form in their place. */
static void respell(scanner *scanner, size_t size, uint32_t character) {
    char text[ESCAPE_SIZE];
    size_t length =
        escape_needed(character) ? escape_write(character, text) : utf8_encode(character, text);
    scanner_omit(scanner, size);
    scanner_emit(scanner, text, length);
}

/* Reads \uXXXX, and returns how many of its six bytes are there and right. */
static size_t read_code_unit(const char *text, size_t size, uint32_t *unit) {
    *unit = 0;
    if (size < 1 || text[0] != '\\') return 0;
    if (size < 2 || text[1] != 'u') return 1;
    size_t used = 2;
    for (; used < ESCAPE_SIZE && used < size && escape_hex_value(text[used]) >= 0; used++)
        *unit = *unit * 16 + (uint32_t)escape_hex_value(text[used]);
    return used;
}

static bool scan_surrogates(scanner *scanner, uint32_t high) {
    size_t pair_size = 2 * (size_t)ESCAPE_SIZE;
    size_t left = scanner_ahead(scanner, pair_size) - ESCAPE_SIZE;
    uint32_t low = 0;
    size_t good = read_code_unit(scanner->at + ESCAPE_SIZE, left, &low);
    if (high >= FIRST_LOW_SURROGATE || good < ESCAPE_SIZE || low < FIRST_LOW_SURROGATE ||
        low >= SURROGATES_END)
        return syntax_error_lone_surrogate(scanner, good < ESCAPE_SIZE && good == left);
    respell(scanner, pair_size,
            0x10000 + ((high - FIRST_HIGH_SURROGATE) << 10) + (low - FIRST_LOW_SURROGATE));
    return true;
}

static bool scan_escape(scanner *scanner) {
    size_t left = scanner_ahead(scanner, ESCAPE_SIZE);
    uint32_t character = left >= 2 ? escape_meaning(scanner->at[1]) : 0;
    if (character) {
        respell(scanner, 2, character);
        return true;
    }
    size_t good = read_code_unit(scanner->at, left, &character);
    if (good < ESCAPE_SIZE) return syntax_error_in_escape(scanner, good);
    if (character == 0)
        return syntax_error_plain(scanner, "a character", "\\u0000", "text cannot hold a NUL");
    if (character >= FIRST_HIGH_SURROGATE && character < SURROGATES_END)
        return scan_surrogates(scanner, character);
    respell(scanner, ESCAPE_SIZE, character);
    return true;
}

static bool scan_character(scanner *scanner) {
    uint32_t character = 0;
    size_t size = scanner_peek_character(scanner, &character);
    if (size == 0) return syntax_error_in_encoding(scanner);
    if (character == '\n' || character == '\r')
        return syntax_error_plain(scanner, "a quote to close the string", "the end of the line",
                                  "inside a string, write a line break as \\n");
    if (character < ' ')
        return syntax_error_plain(scanner, "printable text in the string",
                                  character == '\t' ? "a tab" : NULL,
                                  character == '\t' ? "write it as \\t" : NULL);
    if (escape_needed(character)) {
        respell(scanner, size, character);
        scanner->column_base += size - 1;
    } else {
        scanner_pass_character(scanner, size);
    }
    return true;
}

/* The end of the bytes that stand for themselves. Testing the bound once for four pays well. */
static inline const char *pass_plain(const char *text, const char *end) {
    const unsigned char *at = (const unsigned char *)text;
    size_t left = (size_t)(end - text);
    for (; left >= 4; left -= 4, at += 4) {
        if (!escape_plain[at[0]]) return (const char *)at;
        if (!escape_plain[at[1]]) return (const char *)at + 1;
        if (!escape_plain[at[2]]) return (const char *)at + 2;
        if (!escape_plain[at[3]]) return (const char *)at + 3;
    }
    for (; left > 0 && escape_plain[*at]; left--) at++;
    return (const char *)at;
}

NOINLINE static bool scan_any_string(scanner *scanner, const char *plain_end) {
    json_location opening = scanner_location(scanner);
    for (scanner->at = plain_end;; scanner->at = pass_plain(scanner->at, scanner->end)) {
        int byte = scanner_peek(scanner);
        if (byte == '"') break;
        if (byte == SCANNER_END)
            return syntax_error_unclosed(scanner, opening, "a quote", "string");
        if (!(byte == '\\' ? scan_escape(scanner) : scan_character(scanner))) return false;
    }
    scanner->at++;
    return true;
}

bool scan_string(scanner *scanner) {
    const char *at = pass_plain(scanner->at + 1, scanner->end);
    if (at == scanner->end || *at != '"') return scan_any_string(scanner, at);
    scanner->at = at + 1;
    return true;
}

/* ---- Numbers and literals -------------------------------------------------------------------- */

static bool is_digit_byte(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool pass_either(scanner *scanner, char one, char other) {
    int byte = scanner_peek(scanner);
    if (byte != one && byte != other) return false;
    scanner->at++;
    return true;
}

/* False if there are none. */
static bool pass_digits(scanner *scanner) {
    if (!is_digit_byte(scanner_peek(scanner))) return false;
    while (is_digit_byte(scanner_peek(scanner))) scanner->at++;
    return true;
}

static bool pass_number(scanner *scanner) {
    pass_either(scanner, '-', '-');
    if (!pass_either(scanner, '0', '0') && !pass_digits(scanner)) return false;
    if (pass_either(scanner, '.', '.') && !pass_digits(scanner)) return false;
    if (!pass_either(scanner, 'e', 'E')) return true;
    pass_either(scanner, '+', '-');
    return pass_digits(scanner);
}

NOINLINE static bool scan_any_number(scanner *scanner) {
    json_location start = scanner_location(scanner);
    if (pass_number(scanner) && !scanner_in_word(scanner_peek(scanner))) return true;
    return syntax_error_in_word(scanner, start, "a number");
}

/* Most numbers are unsigned integers, with a comma or a bracket right behind. */
bool scan_number(scanner *scanner) {
    const char *at = scanner->at;
    if (*at == '0') {
        at++;
    } else {
        while (at < scanner->end && is_digit_byte(*at)) at++;
    }
    if (at == scanner->end || (*at != ',' && *at != '}' && *at != ']'))
        return scan_any_number(scanner);
    scanner->at = at;
    return true;
}

bool scan_literal(scanner *scanner, const char *literal) {
    json_location start = scanner_location(scanner);
    for (; *literal && scanner_peek(scanner) == *literal; literal++) scanner->at++;
    if (!*literal && !scanner_in_word(scanner_peek(scanner))) return true;
    return syntax_error_in_word(scanner, start, "a value");
}
