/* A line of text that is being typed. Start one as `{.text.heap = heap}`. */
#ifndef CLI_INSPECT_LINE_H
#define CLI_INSPECT_LINE_H

#include "base/buffer.h"
#include "base/names.h"

typedef struct line {
    buffer text;
    size_t cursor; /* in bytes, between characters */
    bool offered;  /* the text is a suggestion, which typing replaces */
} line;

void line_clear(line *line);

/* Makes a suggestion of the text that the caller has put in. */
void line_offer(line *line);

/* Inserts a character, or obeys an editing key. It ignores other keys. */
void line_press(line *line, int key);

/* Turns the start of a name into the first such name, and a whole name into the next one. */
void line_complete(line *line, const names *choices);

#endif
