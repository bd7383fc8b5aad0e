/* The terminal: taking it, giving it back, keys, and text that is safe to show. This is the only
 * part of the inspector that uses curses. */
#ifndef CLI_INSPECT_TERMINAL_H
#define CLI_INSPECT_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

/* NULL, or why there is no terminal to use. */
const char *terminal_open(bool with_color);
void terminal_close(void);

/* Waits for one of the keys in keys.h. A resize gives PRESS_NOTHING, as does the end. */
int terminal_key(void);

/* Whether a signal has asked the program to end, or the terminal is gone. */
bool terminal_ended(void);

/* One colour, and any of the flags. */
typedef unsigned text_style;
enum { PLAIN, RED, GREEN, YELLOW, MAGENTA, CYAN, BOLD = 8, FAINT = 16, INVERSE = 32 };

/* Part of one row of the screen. */
typedef struct strip {
    int y, x, width;
} strip;

/* Clears the picture and gives its size. Nothing shows until terminal_show(). */
void terminal_begin(int *width, int *height);

void terminal_show(void);

/* The picture has no cursor unless this places one. */
void terminal_cursor(int y, int x);

/* Draws UTF-8 with control characters escaped, ending in an ellipsis if it does not fit. The strip
 * becomes what is left of it. */
void terminal_put(strip *strip, text_style style, const char *text);

/* terminal_put() for the first `size` bytes. */
void terminal_put_part(strip *strip, text_style style, const char *text, size_t size);

/* Repeats a character that is one column wide to the end of a strip. */
void terminal_fill(strip strip, text_style style, const char *character);

/* How many columns terminal_put() needs for the first `size` bytes. */
int terminal_columns(const char *text, size_t size);

/* How many bytes of whole characters fit in `width` columns. */
size_t terminal_fit(const char *text, int width);

#endif
