/* A growable string of bytes, always followed by a NUL. Start one as `{.heap = heap}`.
 * A call that returns false ran out of memory, and left the buffer as it was. What is added
 * must not lie in the buffer itself. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/heap.h"

typedef struct buffer {
    heap *heap;
    char *bytes;
    size_t size, capacity;
} buffer;

/* Makes room for `extra` more bytes and the NUL. */
INTERNAL bool buffer_reserve(buffer *buffer, size_t extra);

INTERNAL bool buffer_add(buffer *buffer, const void *bytes, size_t size);
INTERNAL bool buffer_add_string(buffer *buffer, const char *string);
INTERNAL bool buffer_printf(buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Adds text that is safe on a terminal: control characters (C0, DEL, C1, and those that reorder
 * text) and invalid UTF-8 become escapes. */
INTERNAL bool buffer_add_escaped(buffer *buffer, const char *string);

/* buffer_add() as a kin_write_fn. */
INTERNAL bool buffer_write(void *buffer, const char *bytes, size_t size);

/* Never NULL. */
INTERNAL const char *buffer_string(const buffer *buffer);

/* Shortens the buffer to `size` bytes. */
INTERNAL void buffer_cut(buffer *buffer, size_t size);

INTERNAL void buffer_free(buffer *buffer);

#endif
