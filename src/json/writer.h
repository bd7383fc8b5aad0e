/* Streams JSON to a callback, without allocating. The writer supplies commas and colons. Once the
 * callback has failed it is not called again, so a caller need check only json_flush(). */
#ifndef JSON_WRITER_H
#define JSON_WRITER_H

#include "base/heap.h"

#include <string.h>

/* Zero gives the compact form, on one line. */
typedef struct json_style {
    uint8_t lines; /* in this many outer levels, each member or element gets a line of its own */
    bool spaced;   /* for people: indent those lines, and put a space after commas and colons */
} json_style;

enum { JSON_WRITER_BUFFER = 256 };

/* A writer points into itself, so it cannot be copied or moved once it is started. */
typedef struct json_writer {
    bool failed;
    uint32_t deepest; /* the most levels that have been open at once */

    /* The rest is private. */
    enum json_after { JSON_AFTER_OPENING, JSON_AFTER_KEY, JSON_AFTER_VALUE } after;
    json_style style;
    uint32_t depth;
    uint32_t compact_from; /* the least depth at which there is no white space */
    kin_write_fn *write;
    void *user;
    char *start, *at, *limit; /* the buffer; up to `limit`, it has room for a token */
    char own[JSON_WRITER_BUFFER];
} json_writer;

INTERNAL void json_start(json_writer *writer, kin_write_fn *write, void *user, json_style style);

/* For a long document: gives a writer that has just started a larger buffer than its own. */
INTERNAL void json_use_buffer(json_writer *writer, char *bytes, size_t size);

/* Hands over all that is written so far. False if the callback has ever failed. With `lines`, a
 * finished document ends in a newline. */
INTERNAL bool json_flush(json_writer *writer);

INTERNAL void json_begin_object(json_writer *writer);
INTERNAL void json_end_object(json_writer *writer);
INTERNAL void json_begin_array(json_writer *writer);
INTERNAL void json_end_array(json_writer *writer);

/* Writes the key and its colon. */
INTERNAL void json_key(json_writer *writer, const char *key);

/* The common case: the next token fits, and gets no white space. */
static inline bool json_is_simple(const json_writer *writer) {
    return writer->at < writer->limit && writer->depth >= writer->compact_from;
}

/* json_key() for a literal of a few plain letters, which is then copied in one move. */
#define JSON_KEY(writer, literal) json_quoted_key(writer, literal, "\"" literal "\":")

static inline void json_quoted_key(json_writer *writer, const char *key, const char *quoted) {
    if (!json_is_simple(writer)) {
        json_key(writer, key);
        return;
    }
    char *out = writer->at;
    size_t size = strlen(quoted);
    if (writer->after == JSON_AFTER_VALUE) *out++ = ',';
    memcpy(out, quoted, size + 1);
    writer->at = out + size;
    writer->after = JSON_AFTER_KEY;
}

/* Takes valid UTF-8. Control characters, DEL and C1 included, are escaped. */
INTERNAL void json_string(json_writer *writer, const char *string);

INTERNAL void json_null(json_writer *writer);
INTERNAL void json_bool(json_writer *writer, bool value);

/* Beyond NUMBER_MAX_BARE, these write a decimal string. */
INTERNAL void json_i64(json_writer *writer, int64_t value);
INTERNAL void json_u64(json_writer *writer, uint64_t value);

/* Unless finite, these write "NaN", "Infinity" or "-Infinity". */
INTERNAL void json_f64(json_writer *writer, double value);
INTERNAL void json_f32(json_writer *writer, float value);

/* Writes a value that is already in compact form. */
INTERNAL void json_raw(json_writer *writer, const char *bytes, size_t size);

/* Counts toward `deepest` the levels within such a value. */
static inline void json_count_levels(json_writer *writer, uint32_t levels) {
    if (writer->depth + levels > writer->deepest) writer->deepest = writer->depth + levels;
}

#endif
