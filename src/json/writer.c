#include "json/writer.h"

#include "json/escape.h"
#include "json/number.h"

#include <math.h>
#include <string.h>

/* Any token but a string fits in this, along with the punctuation around it. */
enum { TOKEN_ROOM = NUMBER_TEXT_SIZE + 16, INDENT = 2 };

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

static inline void commit(json_writer *writer, const char *end, enum json_after after) {
    writer->used = (size_t)(end - writer->bytes);
    writer->after = after;
}

void json_start(json_writer *writer, kin_write_fn *write, void *user, json_style style) {
    /* The buffer at the end is large, and needs no clearing. */
    memset(writer, 0, offsetof(json_writer, bytes));
    writer->style = style;
    writer->write = write;
    writer->user = user;
}

bool json_flush(json_writer *writer) {
    if (writer->style.lines && writer->depth == 0 && writer->after == JSON_AFTER_VALUE) {
        char *out = room_for(writer, 1);
        *out++ = '\n';
        commit(writer, out, JSON_AFTER_OPENING);
    }
    drain(writer);
    return !writer->failed;
}

/* ---- Layout ---------------------------------------------------------------------------------- */

/* Starts a line at `out`, and leaves room for a token after it. */
static char *new_line(json_writer *writer, char *out, uint32_t depth) {
    size_t indent = writer->style.spaced ? (size_t)depth * INDENT : 0;
    *out++ = '\n';
    commit(writer, out, writer->after);
    out = room_for(writer, indent + TOKEN_ROOM);
    if (indent) memset(out, ' ', indent);
    return out + indent;
}

static inline bool gives_lines(const json_writer *writer) {
    return writer->depth <= writer->style.lines && writer->depth > 0;
}

/* Writes what comes before a key or a value, and returns where that goes. */
static inline char *begin_item(json_writer *writer) {
    char *out = room_for(writer, TOKEN_ROOM);
    if (writer->after == JSON_AFTER_KEY) return out;
    bool follows = writer->after == JSON_AFTER_VALUE;
    if (follows) *out++ = ',';
    if (gives_lines(writer)) return new_line(writer, out, writer->depth);
    if (follows && writer->style.spaced) *out++ = ' ';
    return out;
}

static inline void begin_level(json_writer *writer, char bracket) {
    char *out = begin_item(writer);
    *out++ = bracket;
    writer->depth++;
    commit(writer, out, JSON_AFTER_OPENING);
}

static inline void end_level(json_writer *writer, char bracket) {
    char *out = room_for(writer, TOKEN_ROOM);
    if (gives_lines(writer) && writer->after != JSON_AFTER_OPENING)
        out = new_line(writer, out, writer->depth - 1);
    *out++ = bracket;
    writer->depth--;
    commit(writer, out, JSON_AFTER_VALUE);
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
            commit(writer, out, writer->after);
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

/* Most strings are short and plain, and so fit in the room that every token has. */
static inline char *put_string(json_writer *writer, char *out, const char *string) {
    const unsigned char *text = (const unsigned char *)string;
    *out++ = '"';
    size_t size = 0;
    for (; size < NUMBER_TEXT_SIZE && escape_plain[text[size]]; size++) out[size] = string[size];
    out = text[size] ? put_text(writer, out + size, text + size) : out + size;
    *out++ = '"';
    return out;
}

void json_key(json_writer *writer, const char *key) {
    char *out = put_string(writer, begin_item(writer), key);
    *out++ = ':';
    if (writer->style.spaced) *out++ = ' ';
    commit(writer, out, JSON_AFTER_KEY);
}

void json_string(json_writer *writer, const char *string) {
    commit(writer, put_string(writer, begin_item(writer), string), JSON_AFTER_VALUE);
}

/* ---- Other values ---------------------------------------------------------------------------- */

void json_raw(json_writer *writer, const char *bytes, size_t size) {
    commit(writer, begin_item(writer), JSON_AFTER_VALUE);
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
    commit(writer, out + size, JSON_AFTER_VALUE);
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
    commit(writer, out, JSON_AFTER_VALUE);
}

void json_i64(json_writer *writer, int64_t value) {
    bool quoted = value > (int64_t)NUMBER_MAX_BARE || value < -(int64_t)NUMBER_MAX_BARE;
    char *out = begin_number(writer, quoted);
    end_number(writer, out + number_format_i64(value, out), quoted);
}

void json_u64(json_writer *writer, uint64_t value) {
    bool quoted = value > NUMBER_MAX_BARE;
    char *out = begin_number(writer, quoted);
    end_number(writer, out + number_format_u64(value, out), quoted);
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
