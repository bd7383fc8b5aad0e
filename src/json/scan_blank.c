/* What lies between tokens: white space and, in forgiving mode, comments and invisible spaces.
 * The run is empty throughout, as none of it belongs in the compact form. */
#include "json/syntax_error.h"

enum { CONTROL_Z = 0x1a };

static void drop(scanner *scanner, size_t size) {
    scanner->run = scanner->at += size;
}

static void drop_character(scanner *scanner, size_t size) {
    scanner_pass_character(scanner, size);
    scanner->run = scanner->at;
}

/* Drops spaces, tabs and line feeds, as far as the bytes at hand go. */
static inline void drop_layout(scanner *scanner) {
    const char *at = scanner->at, *end = scanner->end;
    for (;; at++) {
        while (end - at >= 4 && memcmp(at, "    ", 4) == 0) at += 4;
        while (at < end && *at == ' ') at++;
        if (at == end || (*at != '\n' && *at != '\t')) break;
        if (*at == '\t') continue;
        scanner->line++;
        scanner->column_base = scanner->start_offset + (uint64_t)(at - scanner->start);
    }
    scanner->run = scanner->at = at;
}

/* The byte after the next, or SCANNER_END. */
static int second_byte(scanner *scanner) {
    return scanner_ahead(scanner, 2) >= 2 ? (unsigned char)scanner->at[1] : SCANNER_END;
}

static void drop_line_end(scanner *scanner) {
    bool is_pair = *scanner->at == '\r' && second_byte(scanner) == '\n';
    drop(scanner, is_pair ? 2 : 1);
    scanner->line++;
    scanner->column_base = scanner_location(scanner).offset - 1;
}

static bool drop_comment(scanner *scanner, bool is_block) {
    json_location opening = scanner_location(scanner);
    drop(scanner, 2);
    for (;;) {
        int byte = scanner_peek(scanner);
        bool ends_line = byte == '\n' || byte == '\r';
        if (!is_block && (ends_line || byte == SCANNER_END)) return true;
        if (byte == SCANNER_END) return syntax_error_unclosed(scanner, opening, "*/", "comment");
        if (is_block && byte == '*' && second_byte(scanner) == '/') break;
        uint32_t character = 0;
        size_t size = byte < 0x80 ? 1 : scanner_peek_character(scanner, &character);
        if (size == 0 && scanner->report) return syntax_error_in_encoding(scanner);
        if (ends_line)
            drop_line_end(scanner);
        else
            drop_character(scanner, size ? size : 1);
    }
    drop(scanner, 2);
    return true;
}

/* These come along with text that is pasted from a web page, or joined from several files. */
static bool is_invisible_space(uint32_t character) {
    return character == 0xa0 || (character >= 0x2000 && character <= 0x200d) ||
           character == 0x202f || character == 0x2060 || character == 0x3000 || character == 0xfeff;
}

/* Drops one thing that only forgiving mode takes for blank. False if none, or on failure. */
static bool drop_forgiven(scanner *scanner, int byte) {
    if (byte == '/' && second_byte(scanner) == '/') return drop_comment(scanner, false);
    if (byte == '/' && second_byte(scanner) == '*') return drop_comment(scanner, true);
    if (byte == CONTROL_Z && second_byte(scanner) == SCANNER_END) {
        drop(scanner, 1);
        return true;
    }
    uint32_t character = 0;
    size_t size = byte >= 0x80 ? scanner_peek_character(scanner, &character) : 0;
    if (size == 0 || !is_invisible_space(character)) return false;
    drop_character(scanner, size);
    return true;
}

static int drop_anything(scanner *scanner) {
    for (;;) {
        drop_layout(scanner);
        int byte = scanner_peek(scanner);
        if (byte == '\n' || byte == '\r') {
            drop_line_end(scanner);
        } else if (byte != ' ' && byte != '\t') {
            bool unusual = byte == '/' || byte == CONTROL_Z || byte >= 0x80;
            if (unusual && scanner->options.forgiving && drop_forgiven(scanner, byte)) continue;
            return scanner->failed ? SCANNER_END : byte;
        }
    }
}

int scan_blank(scanner *scanner) {
    scanner_flush(scanner);
    drop_layout(scanner);
    return scanner_at_token(scanner) ? *scanner->at : drop_anything(scanner);
}
