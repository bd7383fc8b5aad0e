/* Matching text that is just as the writer wrote it: compact, and in plain ASCII. This reads the
 * commonest records with no tree. Nothing here reports: where the text is anything else, a function
 * returns false, and the caller takes the record as a tree after all. */
#ifndef JSON_VERBATIM_H
#define JSON_VERBATIM_H

#include "json/escape.h"
#include "json/reader.h"

typedef struct verbatim {
    const char *at, *end;
} verbatim;

/* The bytes from the reader's next value on: enough for any short record. */
static inline verbatim verbatim_begin(json_reader *reader) {
    enum { SHORT_RECORD = 2048 };
    scanner_ahead(&reader->scanner, SHORT_RECORD);
    return (verbatim){reader->scanner.at, reader->scanner.end};
}

/* Moves the reader past the one whole value that has been matched. */
static inline void verbatim_commit(json_reader *reader, const verbatim *text) {
    reader->scanner.at = text->at;
}

static inline bool verbatim_match(verbatim *text, const char *literal) {
    size_t size = strlen(literal);
    if ((size_t)(text->end - text->at) < size || memcmp(text->at, literal, size) != 0) return false;
    text->at += size;
    return true;
}

/* This key, with its colon. */
static inline bool verbatim_key(verbatim *text, const char *key) {
    if (!verbatim_match(text, "\"")) return false;
    const char *at = text->at;
    for (; escape_plain[(unsigned char)*key] && at < text->end && *at == *key; key++) at++;
    text->at = at;
    return !*key && verbatim_match(text, "\":");
}

typedef struct verbatim_word {
    char text[256];
} verbatim_word;

static inline bool verbatim_string(verbatim *text, verbatim_word *word) {
    if (!verbatim_match(text, "\"")) return false;
    const char *at = text->at;
    size_t size = 0, left = (size_t)(text->end - at);
    size_t most = left < sizeof word->text ? left : sizeof word->text - 1;
    for (; size < most && escape_plain[(unsigned char)at[size]]; size++)
        word->text[size] = at[size];
    word->text[size] = '\0';
    text->at += size;
    return verbatim_match(text, "\"");
}

/* One digit or more. Past 19 of them, `value` means nothing. */
static inline bool verbatim_digits(verbatim *text, uint64_t *value) {
    const char *start = text->at, *at = start;
    uint64_t sum = 0;
    for (; at < text->end && *at >= '0' && *at <= '9'; at++) sum = sum * 10 + (uint64_t)(*at - '0');
    *value = sum;
    text->at = at;
    return at > start;
}

/* An integer with no sign. Whatever is matched next shows that it ends there. */
static inline bool verbatim_natural(verbatim *text, uint64_t *value) {
    enum { DIGITS_THAT_FIT = 19 };
    const char *start = text->at;
    return verbatim_digits(text, value) &&
           text->at - start <= (*start == '0' ? 1 : DIGITS_THAT_FIT);
}

static inline bool verbatim_real(verbatim *text, json_text *numeral) {
    const char *start = text->at;
    uint64_t unused;
    verbatim_match(text, "-");
    bool matches = verbatim_natural(text, &unused) &&
                   (!verbatim_match(text, ".") || verbatim_digits(text, &unused)) &&
                   (!(verbatim_match(text, "e+") || verbatim_match(text, "e-")) ||
                    verbatim_digits(text, &unused));
    *numeral = (json_text){start, (size_t)(text->at - start)};
    return matches;
}

#endif
