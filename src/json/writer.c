#include "json/writer.h"

#include "json/digits.h"
#include "json/escape.h"
#include "json/number.h"

#include <math.h>
#include <string.h>

/* Any token but a string fits in this, along with the punctuation around it. */
enum { TOKEN_ROOM = NUMBER_TEXT_SIZE + 16, SHORT_STRING = 32, INDENT = 2 };

/* ---- The buffer ------------------------------------------------------------------------------ */

/* A token is written through a local pointer, which writer_advance() takes back. */
static inline void writer_advance(json_writer *writer, char *end, enum json_after after) {
    writer->at = end;
    writer->after = after;
}

/* Hands over all that lies before `out`, and returns the start of the empty buffer. */
COLD static char *drain(json_writer *writer, const char *out) {
    if (out > writer->start && !writer->failed)
        writer->failed = !writer->write(writer->user, writer->start, (size_t)(out - writer->start));
    return writer->start;
}

/* Where to go on from `out`, with room for a token. */
static inline char *make_room(json_writer *writer, char *out) {
    return out < writer->limit ? out : drain(writer, out);
}

void json_use_buffer(json_writer *writer, char *bytes, size_t size) {
    writer->start = writer->at = bytes;
    writer->limit = bytes + size - TOKEN_ROOM;
}

void json_start(json_writer *writer, kin_write_fn *write, void *user, json_style style) {
    *writer = (json_writer){.style = style,
                            .compact_from = style.spaced ? UINT32_MAX : style.lines + 1U,
                            .write = write,
                            .user = user};
    json_use_buffer(writer, writer->own, sizeof writer->own);
}

bool json_flush(json_writer *writer) {
    char *out = make_room(writer, writer->at);
    if (writer->style.lines && writer->depth == 0 && writer->after == JSON_AFTER_VALUE) {
        *out++ = '\n';
        writer->after = JSON_AFTER_OPENING;
    }
    writer->at = drain(writer, out);
    return !writer->failed;
}

/* ---- Layout ---------------------------------------------------------------------------------- */

/* Starts a line at `out`, and leaves room for a token after it. */
static char *new_line(json_writer *writer, char *out, uint32_t depth) {
    *out++ = '\n';
    for (uint32_t indent = writer->style.spaced ? depth * INDENT : 0; indent > 0; indent--) {
        out = make_room(writer, out);
        *out++ = ' ';
    }
    return make_room(writer, out);
}

static inline bool gives_lines(const json_writer *writer) {
    return writer->depth <= writer->style.lines && writer->depth > 0;
}

COLD static char *begin_any_item(json_writer *writer) {
    char *out = make_room(writer, writer->at);
    if (writer->after == JSON_AFTER_KEY) return out;
    bool follows = writer->after == JSON_AFTER_VALUE;
    if (follows) *out++ = ',';
    if (gives_lines(writer)) return new_line(writer, out, writer->depth);
    if (follows && writer->style.spaced) *out++ = ' ';
    return out;
}

static inline char *begin_simple_item(json_writer *writer) {
    char *out = writer->at;
    if (writer->after == JSON_AFTER_VALUE) *out++ = ',';
    return out;
}

/* Writes what comes before a key or a value, and returns where that goes. */
static inline char *begin_item(json_writer *writer) {
    return json_is_simple(writer) ? begin_simple_item(writer) : begin_any_item(writer);
}

static inline void begin_level(json_writer *writer, char bracket) {
    char *out = begin_item(writer);
    *out++ = bracket;
    json_count_levels(writer, 1);
    writer->depth++;
    writer_advance(writer, out, JSON_AFTER_OPENING);
}

COLD static char *begin_any_closer(json_writer *writer) {
    char *out = make_room(writer, writer->at);
    bool is_empty = writer->after == JSON_AFTER_OPENING;
    return gives_lines(writer) && !is_empty ? new_line(writer, out, writer->depth - 1) : out;
}

static inline void end_level(json_writer *writer, char bracket) {
    char *out = json_is_simple(writer) ? writer->at : begin_any_closer(writer);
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
    const char *limit = writer->limit;
    for (;; text++) {
        while (out < limit && escape_plain[*text]) *out++ = (char)*text++;
        out = make_room(writer, out);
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

NOINLINE static void put_any_string(json_writer *writer, const char *string, enum json_after as) {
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
    if (!json_is_simple(writer)) return false;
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
    char *out = begin_item(writer);
    for (size_t some = 0; size > 0; bytes += some, size -= some, out += some) {
        out = make_room(writer, out);
        some = (size_t)(writer->limit - out) < size ? (size_t)(writer->limit - out) : size;
        memcpy(out, bytes, some);
    }
    writer_advance(writer, out, JSON_AFTER_VALUE);
}

void json_null(json_writer *writer) {
    json_raw(writer, "null", 4);
}

void json_bool(json_writer *writer, bool value) {
    char *out = begin_item(writer);
    memcpy(out, value ? "true" : "false", 5);
    writer_advance(writer, out + (value ? 4 : 5), JSON_AFTER_VALUE);
}

NOINLINE static void put_any_integer(json_writer *writer, bool negative, uint64_t magnitude) {
    char *out = begin_item(writer);
    if (magnitude > NUMBER_MAX_BARE) *out++ = '"';
    if (negative) *out++ = '-';
    out = digits_put(out, magnitude);
    if (magnitude > NUMBER_MAX_BARE) *out++ = '"';
    writer_advance(writer, out, JSON_AFTER_VALUE);
}

void json_u64(json_writer *writer, uint64_t value) {
    if (json_is_simple(writer) && value < DIGITS_SMALL)
        writer_advance(writer, digits_put_small(begin_simple_item(writer), (uint32_t)value),
                       JSON_AFTER_VALUE);
    else
        put_any_integer(writer, false, value);
}

void json_i64(json_writer *writer, int64_t value) {
    if (value >= 0)
        json_u64(writer, (uint64_t)value);
    else
        put_any_integer(writer, true, 0 - (uint64_t)value);
}

static void put_any_real(json_writer *writer, double value, bool single) {
    char *out = begin_item(writer);
    if (!isfinite(value)) *out++ = '"';
    out += single ? number_format_f32((float)value, out) : number_format_f64(value, out);
    if (!isfinite(value)) *out++ = '"';
    writer_advance(writer, out, JSON_AFTER_VALUE);
}

void json_f64(json_writer *writer, double value) {
    put_any_real(writer, value, false);
}

void json_f32(json_writer *writer, float value) {
    put_any_real(writer, value, true);
}
