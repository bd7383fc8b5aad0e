#include "base/buffer.h"

#include "base/os.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_BUFFER_CAPACITY = 32 };

static COLD bool buffer_grow(buffer *buffer, size_t extra) {
    if (extra >= (size_t)PTRDIFF_MAX - buffer->size) {
        buffer->heap->failed = true;
        return false;
    }
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_BUFFER_CAPACITY;
    if (capacity <= buffer->size + extra) capacity = buffer->size + extra + 1;

    char *bytes = heap_resize(buffer->heap, buffer->bytes, capacity, 1);
    if (!bytes) return false;
    bytes[buffer->size] = '\0';
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

bool buffer_reserve(buffer *buffer, size_t extra) {
    return extra < buffer->capacity - buffer->size || buffer_grow(buffer, extra);
}

bool buffer_add(buffer *buffer, const void *bytes, size_t size) {
    if (!buffer_reserve(buffer, size)) return false;
    if (size) memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return true;
}

bool buffer_add_string(buffer *buffer, const char *string) {
    return buffer_add(buffer, string, strlen(string));
}

bool buffer_printf(buffer *buffer, const char *format, ...) {
    os_locale locale = os_locale_enter();
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    if (length < 0) buffer->heap->failed = true; /* longer than an int can count */
    bool fits = length >= 0 && buffer_reserve(buffer, (size_t)length);
    if (fits) {
        va_start(arguments, format);
        (void)vsnprintf(buffer->bytes + buffer->size, (size_t)length + 1, format, arguments);
        va_end(arguments);
        buffer->size += (size_t)length;
    }
    os_locale_leave(locale);
    return fits;
}

/* How many bytes at the start of `text` need no escape. */
static size_t plain_length(const char *text, size_t size) {
    size_t plain = 0;
    for (;;) {
        uint32_t character;
        size_t length = utf8_decode(text + plain, size - plain, &character);
        if (length == 0 || utf8_is_control(character)) return plain;
        plain += length;
    }
}

static bool add_escape(buffer *buffer, uint32_t character) {
    switch (character) {
    case '\n': return buffer_add_string(buffer, "\\n");
    case '\r': return buffer_add_string(buffer, "\\r");
    case '\t': return buffer_add_string(buffer, "\\t");
    default: return buffer_printf(buffer, "\\u%04x", (unsigned)character);
    }
}

static bool add_with_escapes(buffer *buffer, const char *text, const char *end) {
    for (;;) {
        size_t plain = plain_length(text, (size_t)(end - text));
        if (!buffer_add(buffer, text, plain)) return false;
        text += plain;
        if (text == end) return true;

        uint32_t character;
        size_t length = utf8_decode(text, (size_t)(end - text), &character);
        bool added = length ? add_escape(buffer, character)
                            : buffer_printf(buffer, "\\x%02x", (unsigned)(unsigned char)*text);
        if (!added) return false;
        text += length ? length : 1;
    }
}

bool buffer_add_escaped(buffer *buffer, const char *string) {
    size_t before = buffer->size;
    if (add_with_escapes(buffer, string, string + strlen(string))) return true;
    buffer_cut(buffer, before);
    return false;
}

bool buffer_write(void *buffer, const char *bytes, size_t size) {
    return buffer_add(buffer, bytes, size);
}

const char *buffer_string(const buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_cut(buffer *buffer, size_t size) {
    if (size < buffer->size) buffer->size = size;
    if (buffer->bytes) buffer->bytes[buffer->size] = '\0';
}

void buffer_free(buffer *buffer) {
    heap_free(buffer->heap, buffer->bytes);
    *buffer = (struct buffer){.heap = buffer->heap};
}
