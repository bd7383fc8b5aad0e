/* Laying text out on the terminal. */
#ifndef CLI_INSPECT_LAYOUT_H
#define CLI_INSPECT_LAYOUT_H

#include "cli/inspect/terminal.h"

/* Draws the inspector's own text, in which what stands between backquotes is a key. */
void layout_keys(strip row, const char *text);

void layout_right(strip row, text_style style, const char *text);

/* Where the next row of `text` begins: after a line break, else after a space if it can. */
const char *layout_next_row(const char *text, int width);

/* How many rows `text` takes, but no more than `most`. */
int layout_rows(const char *text, int width, int most);

/* Wraps `text` from the row `first` down, and returns what the rows cannot hold. */
const char *layout_paragraph(strip first, int rows, text_style style, const char *text);

#endif
