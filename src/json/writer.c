#include "json/writer.h"

#include "json/digits.h"
#include "json/escape.h"
#include "json/number.h"

#include <math.h>
#include <string.h>

/* Any token but a string fits in this, along with the punctuation around it. */
enum { TOKEN_ROOM = NUMBER_TEXT_SIZE + 16, SHORT_STRING = 32, INDENT = 2 };

/* A fast path that leaves its hard cases to such a function needs no stack frame. */
#ifdef __GNUC__
#define NOT_INLINE __attribute__((noinline))
#else
#define NOT_INLINE
#endif

/* ---- The buffer ------------------------------------------------------------------------------ */

/* A token is written through a local pointer, which room_for() gives and commit() takes back. */

COLD static void drain(json_writer *writer) {
    if (writer->used && !writer->failed)
        writer->failed = !writer->write(writer->user, writer->bytes, writer->used);
    writer->used = 0;
}

static inline char *room_for(json_writer *writer, size_t size) {
    if (writer->used > JSON_WRITER_BUFFER - size) drain(writer);
    return writer->bytes + writer->used;
}

static inline void writer_advance(json_writer *writer, const char *end, enum json_after after) {
    writer->used = (size_t)(end - writer->bytes);
    writer->after = after;
}

void json_start(json_writer *writer, kin_write_fn *write, void *user, json_style style) {
    /* The buffer at the end is large, and needs no clearing. */
    memset(writer, 0, offsetof(json_writer, bytes));
    writer->style = style;
    writer->compact_from = style.spaced ? UINT32_MAX : style.lines + 1U;
    writer->write = write;
    writer->user = user;
}

bool json_flush(json_writer *writer) {
    if (writer->style.lines && writer->depth == 0 && writer->after == JSON_AFTER_VALUE) {
        char *out = room_for(writer, 1);
        *out++ = '\n';
        writer_advance(writer, out, JSON_AFTER_OPENING);
    }
    drain(writer);
    return !writer->failed;
}

/* ---- Layout ---------------------------------------------------------------------------------- */

/* Starts a line at `out`, and leaves room for a token after it. */
static char *new_line(json_writer *writer, char *out, uint32_t depth) {
    size_t indent = writer->style.spaced ? (size_t)depth * INDENT : 0;
    *out++ = '\n';
    writer_advance(writer, out, writer->after);
    out = room_for(writer, indent + TOKEN_ROOM);
    if (indent) memset(out, ' ', indent);
    return out + indent;
}

static inline bool gives_lines(const json_writer *writer) {
    return writer->depth <= writer->style.lines && writer->depth > 0;
}

/* The common case: the token fits, and gets no white space. */
static inline bool is_simple(const json_writer *writer) {
    return writer->used <= JSON_WRITER_BUFFER - TOKEN_ROOM && writer->depth >= writer->compact_from;
}

COLD static char *begin_any_item(json_writer *writer) {
    char *out = room_for(writer, TOKEN_ROOM);
    if (writer->after == JSON_AFTER_KEY) return out;
    bool follows = writer->after == JSON_AFTER_VALUE;
    if (follows) *out++ = ',';
    if (gives_lines(writer)) return new_line(writer, out, writer->depth);
    if (follows && writer->style.spaced) *out++ = ' ';
    return out;
}

static inline char *begin_simple_item(json_writer *writer) {
    char *out = writer->bytes + writer->used;
    if (writer->after == JSON_AFTER_VALUE) *out++ = ',';
    return out;
}

/* Writes what comes before a key or a value, and returns where that goes. */
static inline char *begin_item(json_writer *writer) {
    return is_simple(writer) ? begin_simple_item(writer) : begin_any_item(writer);
}

static inline void begin_level(json_writer *writer, char bracket) {
    char *out = begin_item(writer);
    *out++ = bracket;
    writer->depth++;
    writer_advance(writer, out, JSON_AFTER_OPENING);
}

COLD static char *begin_any_closer(json_writer *writer) {
    char *out = room_for(writer, TOKEN_ROOM);
    bool is_empty = writer->after == JSON_AFTER_OPENING;
    return gives_lines(writer) && !is_empty ? new_line(writer, out, writer->depth - 1) : out;
}

static inline void end_level(json_writer *writer, char bracket) {
    char *out = is_simple(writer) ? writer->bytes + writer->used : begin_any_closer(writer);
    *out++ = bracket;
    writer->depth--;
    writer_advance(writer, out, JSON_AFTER_VALUE);
}

void json_begin_object(json_writer *writer) {
    begin_level(writer, '{');
}

void json_end_object(json_writer *writer) {
    end_level(writer, '}');
}

void json_begin_array(json_writer *writer) {
    begin_level(writer, '[');
}

void json_end_array(json_writer *writer) {
    end_level(writer, ']');
}

/* ---- Strings --------------------------------------------------------------------------------- */

/* Writes any text, and leaves room for a token after it. */
static char *put_text(json_writer *writer, char *out, const unsigned char *text) {
    const char *limit = writer->bytes + JSON_WRITER_BUFFER - TOKEN_ROOM;
    for (;; text++) {
        while (out < limit && escape_plain[*text]) *out++ = (char)*text++;
        if (out >= limit) {
            writer_advance(writer, out, writer->after);
            drain(writer);
            out = writer->bytes;
        }
        if (*text == '\0') return out;
        bool is_c1 = text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0;
        if (is_c1) {
            out += escape_write(*++text, out);
        } else if (*text < 0x80 && escape_needed(*text)) {
            out += escape_write(*text, out);
        } else {
            *out++ = (char)*text;
        }
    }
}

NOT_INLINE static void put_any_string(json_writer *writer, const char *string, enum json_after as) {
    char *out = begin_item(writer);
    *out++ = '"';
    out = put_text(writer, out, (const unsigned char *)string);
    *out++ = '"';
    if (as == JSON_AFTER_KEY) *out++ = ':';
    if (as == JSON_AFTER_KEY && writer->style.spaced) *out++ = ' ';
    writer_advance(writer, out, as);
}

/* Most strings are short and plain, and fit in the room that every token has. This gives up on any
 * other, and commits nothing. */
static inline bool put_simple_string(json_writer *writer, const char *string, enum json_after as) {
    if (!is_simple(writer)) return false;
    char *out = begin_simple_item(writer);
    *out++ = '"';
    size_t size = 0;
    char byte = string[0];
    for (; escape_plain[(unsigned char)byte] && size < SHORT_STRING; byte = string[++size])
        out[size] = byte;
    if (byte != '\0') return false;
    out += size;
    *out++ = '"';
    if (as == JSON_AFTER_KEY) *out++ = ':';
    writer_advance(writer, out, as);
    return true;
}

void json_key(json_writer *writer, const char *key) {
    if (!put_simple_string(writer, key, JSON_AFTER_KEY))
        put_any_string(writer, key, JSON_AFTER_KEY);
}

void json_string(json_writer *writer, const char *string) {
    if (!put_simple_string(writer, string, JSON_AFTER_VALUE))
        put_any_string(writer, string, JSON_AFTER_VALUE);
}

/* ---- Other values ---------------------------------------------------------------------------- */

void json_raw(json_writer *writer, const char *bytes, size_t size) {
    writer_advance(writer, begin_item(writer), JSON_AFTER_VALUE);
    while (size > 0) {
        char *out = room_for(writer, 1);
        size_t part = JSON_WRITER_BUFFER - writer->used;
        if (part > size) part = size;
        memcpy(out, bytes, part);
        writer->used += part;
        bytes += part;
        size -= part;
    }
}

static inline void put_literal(json_writer *writer, const char *literal, size_t size) {
    char *out = begin_item(writer);
    memcpy(out, literal, size);
    writer_advance(writer, out + size, JSON_AFTER_VALUE);
}

void json_null(json_writer *writer) {
    put_literal(writer, "null", 4);
}

void json_bool(json_writer *writer, bool value) {
    if (value) {
        put_literal(writer, "true", 4);
    } else {
        put_literal(writer, "false", 5);
    }
}

static inline char *begin_number(json_writer *writer, bool quoted) {
    char *out = begin_item(writer);
    if (quoted) *out++ = '"';
    return out;
}

static inline void end_number(json_writer *writer, char *out, bool quoted) {
    if (quoted) *out++ = '"';
    writer_advance(writer, out, JSON_AFTER_VALUE);
}

NOT_INLINE static void put_any_integer(json_writer *writer, bool negative, uint64_t magnitude) {
    bool quoted = magnitude > NUMBER_MAX_BARE;
    char *out = begin_number(writer, quoted);
    if (negative) *out++ = '-';
    end_number(writer, digits_put(out, magnitude), quoted);
}

void json_u64(json_writer *writer, uint64_t value) {
    if (is_simple(writer) && value < DIGITS_SMALL) {
        writer_advance(writer, digits_put_small(begin_simple_item(writer), (uint32_t)value),
                       JSON_AFTER_VALUE);
    } else {
        put_any_integer(writer, false, value);
    }
}

void json_i64(json_writer *writer, int64_t value) {
    if (value >= 0) {
        json_u64(writer, (uint64_t)value);
    } else {
        put_any_integer(writer, true, 0 - (uint64_t)value);
    }
}

void json_f64(json_writer *writer, double value) {
    bool quoted = !isfinite(value);
    char *out = begin_number(writer, quoted);
    end_number(writer, out + number_format_f64(value, out), quoted);
}

void json_f32(json_writer *writer, float value) {
    bool quoted = !isfinite(value);
    char *out = begin_number(writer, quoted);
    end_number(writer, out + number_format_f32(value, out), quoted);
}
