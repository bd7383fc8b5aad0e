/* A bracket too few or too many shows only at the end of a file. Indentation tells where it is. */
#ifndef JSON_INDENT_H
#define JSON_INDENT_H

#include "base/heap.h"

/* The line that opens the first object or array which the text leaves, to judge by its
 * indentation, without closing it; or 0. But for that, the text is sound JSON with comments. */
INTERNAL uint32_t indent_find_unclosed(const char *text, size_t size);

/* Likewise, the line of the first bracket that closes something too soon; or 0. */
INTERNAL uint32_t indent_find_overclosed(const char *text, size_t size);

/* Whether as many brackets close as open, outside strings and comments, in any text. */
INTERNAL bool brackets_pair_up(const char *text, size_t size);

#endif
