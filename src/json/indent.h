/* A bracket too few or too many shows only at the end of a file. Indentation tells where it is. */
#ifndef JSON_INDENT_H
#define JSON_INDENT_H

#include "base/heap.h"

/* The lines are 0 if the indentation shows none, and mean little if more is wrong with the text. */
typedef struct stray_brackets {
    uint32_t unclosed;   /* the line that opens the first object or array to be left unclosed */
    uint32_t overclosed; /* the line of the first bracket that closes something too soon */
    int64_t surplus;     /* how many more open than close, outside strings and comments */
} stray_brackets;

/* Takes any text. */
INTERNAL stray_brackets indent_find_strays(const char *text, size_t size);

static inline bool brackets_pair_up(const char *text, size_t size) {
    return indent_find_strays(text, size).surplus == 0;
}

#endif
