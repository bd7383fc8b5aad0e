#include "json/syntax_error.h"

#include "base/utf8.h"
#include "json/indent.h"

#include <stdio.h>
#include <string.h>

enum { MOST_QUOTED = 32 };

/* What stands at the scanner's place. */
typedef struct found_text {
    json_location place;
    int byte;
    uint32_t character;         /* 0 at the end, and if the bytes are not UTF-8 */
    char word[MOST_QUOTED + 1]; /* the start of a bare word or number; else empty */
    char text[MOST_QUOTED + 32];
    bool cut_short;
} found_text;

/* `advice` may be NULL. */
static bool fail_syntax(scanner *scanner, const found_text *found, const char *wanted,
                        const char *advice) {
    if (scanner->failed) return false;
    scanner->failed = true;
    scanner->cut_short = found->cut_short;
    return scanner->report &&
           report_error(scanner->report, scanner->options.status,
                        scanner_position(scanner, found->place), "wanted %s, found %s%s%s", wanted,
                        found->text, advice ? "; " : "", advice ? advice : "");
}

/* ---- Saying what was found ------------------------------------------------------------------- */

PRINTF_LIKE(2) static void call_it(found_text *found, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(found->text, sizeof found->text, format, arguments);
    va_end(arguments);
}

static bool is_numeral(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_letter(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

/* Whether the last `size` bytes of the input are the start of a UTF-8 character. */
static bool is_cut_character(const char *text, size_t size) {
    unsigned char lead = (unsigned char)text[0];
    size_t length = 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
    if (lead < 0xc2 || lead > 0xf4 || size >= length) return false;
    for (size_t i = 1; i < size; i++)
        if (!utf8_continues(text[i])) return false;
    return true;
}

static void look_at_word(found_text *found, const char *text, size_t left) {
    size_t size = 0;
    while (size < left && size < MOST_QUOTED && scanner_in_word((unsigned char)text[size])) size++;
    memcpy(found->word, text, size);
    bool goes_on = size < left && scanner_in_word((unsigned char)text[size]);
    call_it(found, "%s%s", found->word, goes_on ? "..." : "");
}

static void look_at_string(found_text *found, const char *text, size_t left) {
    for (size_t i = 1; i < left && i <= MOST_QUOTED && text[i] != '\\' && text[i] != '\0'; i++) {
        if (text[i] != '"') continue;
        call_it(found, "the string %.*s", (int)i + 1, text);
        return;
    }
    call_it(found, "a string");
}

static void look_at_character(found_text *found, const char *text, size_t left) {
    size_t size = utf8_decode(text, left, &found->character);
    unsigned code = found->character;
    if (size == 0) {
        found->character = 0;
        found->cut_short = is_cut_character(text, left);
        call_it(found, "invalid UTF-8 (byte 0x%02X)", (unsigned)found->byte);
    } else if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
        call_it(found, "the control character U+%04X", code);
    } else if (code < 0x7f) {
        call_it(found, "\"%c\"", found->byte);
    } else {
        call_it(found, "\"%.*s\" (U+%04X)", (int)size, text, code);
    }
}

static found_text peek_ahead(scanner *scanner) {
    size_t left = scanner_ahead(scanner, MOST_QUOTED + 1);
    found_text found = {.place = scanner_location(scanner), .byte = scanner_peek(scanner)};
    if (found.byte == SCANNER_END) {
        found.cut_short = true;
        call_it(&found, "the end of the file");
    } else if (scanner_in_word(found.byte)) {
        look_at_word(&found, scanner->at, left);
    } else if (found.byte == '"') {
        look_at_string(&found, scanner->at, left);
    } else {
        look_at_character(&found, scanner->at, left);
    }
    return found;
}

/* ---- Guessing what was meant ----------------------------------------------------------------- */

static bool is_any_of(const char *word, const char *const *lower_case) {
    for (; *lower_case; lower_case++) {
        size_t i = 0;
        while (word[i] && (word[i] | 0x20) == (*lower_case)[i]) i++;
        if (!word[i] && !(*lower_case)[i]) return true;
    }
    return false;
}

static const char *advice_on_word(const char *word) {
    static const char *const yes[] = {"true", "yes", NULL};
    static const char *const no[] = {"false", "no", NULL};
    static const char *const nothing[] = {"null", "none", "nil", "undefined", NULL};
    static const char *const not_finite[] = {"nan", "inf", "infinity", NULL};
    const char *rest = word + (word[0] == '-' || word[0] == '+');
    if (is_any_of(word, yes)) return "write true, in lower case";
    if (is_any_of(word, no)) return "write false, in lower case";
    if (is_any_of(word, nothing)) return "write null, in lower case";
    if (is_any_of(rest, not_finite))
        return "write \"NaN\", \"Infinity\" or \"-Infinity\" in quotes";
    if (rest[0] == '0' && (rest[1] | 0x20) == 'x') return "write the number in decimal";

    bool numeric = rest[strspn(rest, "0123456789.eE+-")] == '\0' && !is_letter(rest[0]);
    const char *point = strchr(rest, '.');
    if (!numeric) return "text needs double quotes";
    if (word[0] == '+') return "leave out the plus sign";
    if (rest[0] == '0' && is_numeral(rest[1])) return "leave out the leading zero";
    if (point && (point == rest || !is_numeral(point[1])))
        return "a decimal point needs a digit on each side";
    return "if it is text, it needs double quotes";
}

/* For what is wrong wherever it stands; else `otherwise`. */
static const char *advice_on_character(const scanner *scanner, const found_text *found,
                                       const char *otherwise) {
    uint32_t character = found->character;
    if (character == '`') return "leave out a ``` fence, and put text in double quotes";
    if (character == '\'') return "use double quotes, not single ones";
    if ((character >= 0x2018 && character <= 0x201f) || character == 0xab || character == 0xbb)
        return "use straight double quotes (\"), not curly ones";
    if (character == '#' || character == '/')
        return scanner->options.forgiving ? "a comment starts with // or /*"
                                          : "comments are not allowed here";
    if (found->place.offset < 2 && (found->byte == 0 || found->byte >= 0xfe))
        return "if the file is UTF-16, save it as UTF-8";
    bool packed = character == '(' || character == 0x1f || strcmp(found->word, "PK") == 0;
    if (found->place.offset == 0 && packed) /* as zstd, gzip and zip begin */
        return "if the file is compressed, unpack it first";
    return otherwise;
}

/* Whether a digit and a comma come right before `place`. This moves the scanner. */
static bool follows_digit_and_comma(scanner *scanner, json_location place) {
    if (scanner->failed || place.offset < 2) return false;
    place.offset -= 2;
    scanner_seek(scanner, scanner->input, place);
    return scanner_ahead(scanner, 2) >= 2 && is_numeral(scanner->at[0]) && scanner->at[1] == ',';
}

bool syntax_error_plain(scanner *scanner, const char *wanted, const char *seen,
                        const char *advice) {
    found_text found = peek_ahead(scanner);
    if (seen) call_it(&found, "%s", seen);
    return fail_syntax(scanner, &found, wanted, advice);
}

/* ---- Where a token should start -------------------------------------------------------------- */

bool syntax_error_for_value(scanner *scanner, const char *wanted) {
    found_text found = peek_ahead(scanner);
    const char *advice = found.word[0] ? advice_on_word(found.word) : NULL;
    return fail_syntax(scanner, &found, wanted, advice_on_character(scanner, &found, advice));
}

bool syntax_error_for_key(scanner *scanner) {
    found_text found = peek_ahead(scanner);
    const char *advice = NULL;
    if (is_numeral(found.byte) && follows_digit_and_comma(scanner, found.place))
        advice = "a number has no commas, and its decimals follow a point, as in 1.5";
    return fail_syntax(scanner, &found, "a key in double quotes",
                       advice_on_character(scanner, &found, advice));
}

bool syntax_error_for_colon(scanner *scanner) {
    found_text found = peek_ahead(scanner);
    return fail_syntax(scanner, &found, "\":\" after the key",
                       advice_on_character(scanner, &found, NULL));
}

bool syntax_error_for_comma(scanner *scanner, char closer, uint32_t line) {
    found_text found = peek_ahead(scanner);
    const input *input = scanner->input;
    bool typed = scanner->options.forgiving && input->text && found.byte == SCANNER_END;
    uint32_t suspect = typed ? indent_find_strays(input->text, input->size).unclosed : 0;
    char unclosed[96];
    if (suspect)
        (void)snprintf(unclosed, sizeof unclosed,
                       "to judge by the indentation, a bracket on line %lu is not closed",
                       (unsigned long)suspect);
    else
        (void)snprintf(unclosed, sizeof unclosed, "the %s that opens on line %lu is not closed",
                       closer == '}' ? "object" : "array", (unsigned long)line);
    const char *advice = NULL;
    if (found.byte == SCANNER_END || found.byte == '}' || found.byte == ']' ||
        (found.byte == ':' && closer == ']')) {
        advice = unclosed;
    } else if (found.word[0] || found.byte == '"' || found.byte == '{' || found.byte == '[') {
        advice = "is a comma missing before it?";
    }
    return fail_syntax(scanner, &found, closer == '}' ? "\",\" or \"}\"" : "\",\" or \"]\"",
                       advice_on_character(scanner, &found, advice));
}

bool syntax_error_after_document(scanner *scanner) {
    found_text found = peek_ahead(scanner);
    found.cut_short = false;
    const char *advice = "a file holds one value";
    char overclosed[96];
    if (found.byte == '}' || found.byte == ']' || found.byte == ',') {
        const input *input = scanner->input;
        bool typed = scanner->options.forgiving && input->text;
        uint32_t suspect = typed ? indent_find_strays(input->text, input->size).overclosed : 0;
        (void)snprintf(overclosed, sizeof overclosed,
                       "to judge by the indentation, line %lu has a closing bracket too many",
                       (unsigned long)suspect);
        advice = suspect ? overclosed : "is there one closing bracket too many?";
    }
    return fail_syntax(scanner, &found, "the end of the file",
                       advice_on_character(scanner, &found, advice));
}

/* ---- Inside a token or a comment ------------------------------------------------------------- */

bool syntax_error_in_word(scanner *scanner, json_location start, const char *wanted) {
    bool cut_short = scanner_peek(scanner) == SCANNER_END;
    scanner_flush(scanner);
    if (scanner->failed) return false;
    scanner_seek(scanner, scanner->input, start);
    found_text found = peek_ahead(scanner);
    found.cut_short = cut_short;
    return fail_syntax(scanner, &found, wanted,
                       cut_short ? "the file ends too soon" : advice_on_word(found.word));
}

bool syntax_error_unclosed(scanner *scanner, json_location opening, const char *closer,
                           const char *what) {
    found_text found = peek_ahead(scanner);
    found.place = opening;
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "%s to close this %s", closer, what);
    return fail_syntax(scanner, &found, wanted, NULL);
}

bool syntax_error_in_encoding(scanner *scanner) {
    found_text found = peek_ahead(scanner);
    return fail_syntax(scanner, &found, "text", found.cut_short ? NULL : "save the file as UTF-8");
}

bool syntax_error_in_escape(scanner *scanner, size_t good) {
    found_text found = peek_ahead(scanner);
    size_t left = (size_t)(scanner->end - scanner->at);
    found.cut_short = good == left;
    bool shows = good < left && scanner->at[good] > ' ' && scanner->at[good] < 0x7f;
    call_it(&found, "%.*s", (int)good + shows, scanner->at);
    return fail_syntax(scanner, &found,
                       good > 1 ? "four hex digits after \\u" : "an escape such as \\n",
                       found.cut_short ? "the file ends too soon"
                                       : "write a backslash twice, as in \"C:\\\\games\"");
}

bool syntax_error_lone_surrogate(scanner *scanner, bool cut_short) {
    found_text found = peek_ahead(scanner);
    found.cut_short = cut_short;
    call_it(&found, "the lone surrogate %.6s", scanner->at);
    return fail_syntax(scanner, &found, "a character", "half of a pair has no UTF-8 form");
}
