/* A missing bracket shows only at the end of a file. Its indentation tells where the gap is. */
#ifndef JSON_INDENT_H
#define JSON_INDENT_H

#include "base/heap.h"

/* The line that opens the first object or array which the text leaves, to judge by its
 * indentation, without closing it; or 0. But for that, the text is sound JSON with comments. */
uint32_t indent_find_unclosed(const char *text, size_t size);

#endif
