/* Moves through JSON text a token at a time, counts lines and columns, and passes on the compact
 * form of what it has read. It knows tokens; the grammar is in reader.c.
 *
 * Most text is compact already, so nothing is copied token by token. The bytes from `run` to `at`
 * have been read and belong in the compact form as they are. They are passed on only when something
 * must be left out or respelt, or when the window moves. */
#ifndef JSON_SCANNER_H
#define JSON_SCANNER_H

#include "base/files.h"

#include <string.h>

typedef struct json_options {
    bool forgiving;    /* allow comments, trailing commas and invisible spaces */
    kin_status status; /* for syntax errors */
    /* Unless NULL, this gets the compact form of all that has been read, up to date after
     * json_sync(). */
    void (*tap)(void *user, const char *bytes, size_t size);
    void *user;
} json_options;

/* Where a value starts, for json_seek(). */
typedef struct json_location {
    uint64_t offset;
    uint32_t line, column;
} json_location;

enum { SCANNER_END = -1, SCANNER_WINDOW = 12 * 1024 };

typedef struct scanner {
    /* start <= run <= at <= end, in `window` for a file and in the input's own text otherwise. */
    const char *start, *run, *at, *end;
    uint64_t start_offset;
    uint64_t column_base; /* an offset on this line, less this, is its column */
    uint32_t line;
    bool last_window; /* the input stops at `end` */
    bool failed;      /* the cause is reported, or is that memory ran out */
    bool cut_short;
    buffer *copy; /* unless NULL, this gets the compact form too */
    const input *input;
    report *report;
    json_options options;
    char *window; /* SCANNER_WINDOW bytes on the heap, from the first time that a file is read */
} scanner;

/* ---- The input ------------------------------------------------------------------------------- */

/* With no `report`, the input must be in memory, and a comment may hold any bytes. */
INTERNAL void scanner_open(scanner *scanner, report *report, const input *input,
                           json_options options);

INTERNAL void scanner_close(scanner *scanner);

/* Also forgets a failure. */
INTERNAL void scanner_seek(scanner *scanner, const input *input, json_location place);

/* Moves the window up to `at`, and returns how many bytes it then holds. */
INTERNAL size_t scanner_refill(scanner *scanner);

/* How many bytes can be read at `at`: at least `wanted`, unless the input ends or fails first. */
static inline size_t scanner_ahead(scanner *scanner, size_t wanted) {
    size_t left = (size_t)(scanner->end - scanner->at);
    return left >= wanted ? left : scanner_refill(scanner);
}

/* The next byte, or SCANNER_END. */
static inline int scanner_peek(scanner *scanner) {
    return scanner_ahead(scanner, 1) ? (unsigned char)*scanner->at : SCANNER_END;
}

/* Decodes the next character and returns its length: 0 at the end or if it is not UTF-8. */
INTERNAL size_t scanner_peek_character(scanner *scanner, uint32_t *character);

static inline json_location scanner_location(const scanner *scanner) {
    uint64_t offset = scanner->start_offset + (uint64_t)(scanner->at - scanner->start);
    return (json_location){offset, scanner->line, (uint32_t)(offset - scanner->column_base)};
}

static inline position scanner_position(const scanner *scanner, json_location place) {
    return (position){scanner->input->path, place.line, place.column};
}

/* Passes a character of `size` bytes, which takes one column. */
static inline void scanner_pass_character(scanner *scanner, size_t size) {
    scanner->at += size;
    scanner->column_base += size - 1;
}

/* ---- The compact form ------------------------------------------------------------------------ */

/* Adds to the compact form. The run must be empty. */
INTERNAL void scanner_emit(scanner *scanner, const char *bytes, size_t size);

/* scanner_emit() for at most SHORT_RUN bytes, where that many can be read. The blanks of a data
 * file leave short runs, and a copy of a fixed size needs no call. */
enum { SHORT_RUN = 32 };

static inline void scanner_emit_short(scanner *scanner, const char *bytes, size_t size) {
    buffer *copy = scanner->copy;
    if (copy && !scanner->options.tap && copy->size + SHORT_RUN < copy->capacity &&
        copy->size + SHORT_RUN < KIN_MAX_FILE_SIZE) {
        char *end = copy->bytes + copy->size;
        copy->size += size;
        memcpy(end, bytes, SHORT_RUN);
        end[size] = '\0';
    } else if (size && (copy || scanner->options.tap)) {
        scanner_emit(scanner, bytes, size);
    }
}

/* Passes the run on, and so empties it. */
static inline void scanner_flush(scanner *scanner) {
    const char *run = scanner->run;
    scanner->run = scanner->at;
    if (run == scanner->at || (!scanner->copy && !scanner->options.tap)) return;
    size_t size = (size_t)(scanner->at - run);
    if (size <= SHORT_RUN && scanner->end - run >= SHORT_RUN)
        scanner_emit_short(scanner, run, size);
    else
        scanner_emit(scanner, run, size);
}

/* Passes `size` bytes that are no part of the compact form. */
static inline void scanner_omit(scanner *scanner, size_t size) {
    scanner_flush(scanner);
    scanner->run = scanner->at += size;
}

/* Starts to copy the compact form to `copy`, or with NULL finishes. */
static inline void scanner_copy_to(scanner *scanner, buffer *copy) {
    scanner_flush(scanner);
    scanner->copy = copy;
}

/* ---- Tokens ---------------------------------------------------------------------------------- */

/* scanner_token() for when there may be something to pass. */
INTERNAL int scan_blank(scanner *scanner);

/* Whether a byte cannot begin white space or a comment. */
static inline bool scanner_begins_token(char byte) {
    return (signed char)byte > ' ' && byte != '/';
}

static inline bool scanner_at_token(const scanner *scanner) {
    return scanner->at < scanner->end && scanner_begins_token(*scanner->at);
}

/* Passes white space and comments. Returns the first byte of the next token, or SCANNER_END at the
 * end and on failure. */
static inline int scanner_token(scanner *scanner) {
    const char *at = scanner->at;
    if (scanner->end - at < 2) return scan_blank(scanner);
    if (scanner_begins_token(at[0])) return at[0];
    if (at[0] != ' ' || !scanner_begins_token(at[1])) return scan_blank(scanner);
    scanner_omit(scanner, 1);
    return at[1];
}

/* Whether scanner_token() gives `byte`; quickest where that is likely. */
static inline bool scanner_token_is(scanner *scanner, char byte) {
    return (scanner->at < scanner->end && *scanner->at == byte) || scanner_token(scanner) == byte;
}

/* These check and pass the token that starts at `at`. They return false on a syntax error. */
INTERNAL bool scan_string(scanner *scanner);
INTERNAL bool scan_number(scanner *scanner);
INTERNAL bool scan_literal(scanner *scanner, const char *literal);

/* Whether the byte would go on a bare word or number, in the eyes of whoever typed it. */
static inline bool scanner_in_word(int byte) {
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
           byte == '_' || byte == '.' || byte == '-' || byte == '+' || byte == '%';
}

#endif
