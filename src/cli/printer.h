/* All that the tool writes goes through a printer, which escapes control characters, lines up
 * columns, and remembers a failed write. If memory runs out, it shows in the heap. */
#ifndef CLI_PRINTER_H
#define CLI_PRINTER_H

#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

typedef enum style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_RED, STYLE_GREEN } style;

typedef struct printer {
    FILE *file;
    bool colored;
    int error;        /* the errno of the first write that failed, or 0 */
    buffer pending;   /* escaped, so a tab in it can only be the end of a cell */
    buffer formatted; /* scratch */
    bool has_cells;   /* in `pending` */
} printer;

/* It uses colour only on a terminal, and not with NO_COLOR. */
printer printer_on(FILE *file, heap *heap);
void printer_free(printer *printer);

/* These escape all of the text, so even a newline must come from print_end(). */
void print(printer *printer, const char *format, ...) PRINTF_LIKE(2);
void print_in(printer *printer, style style, const char *format, ...) PRINTF_LIKE(3);
void print_list(printer *printer, style style, const char *format, va_list arguments);

/* print(), and then print_tab() or print_end(). */
void print_cell(printer *printer, const char *format, ...) PRINTF_LIKE(2);
void print_line(printer *printer, const char *format, ...) PRINTF_LIKE(2);

/* Ends a cell. The cells of all the lines up to the next print_flush() line up. */
void print_tab(printer *printer);

/* Ends a line. */
void print_end(printer *printer);

/* Indents by `depth` steps. Past a limit it prints the depth instead, so that the output for a deep
 * tree grows in step with the tree. */
void print_indent(printer *printer, uint32_t depth);

/* Prints "1 entity" or "2 entities". */
void print_count(printer *printer, size_t count, const char *one, const char *many);

/* Writes what is pending. False if any write has failed. */
bool print_flush(printer *printer);

/* A kin_write_fn for text that is safe as it is, such as JSON. Nothing may be pending. */
bool print_raw(void *printer, const char *bytes, size_t size);

/* Writes lines in the form of kin_error() at once, without allocating. `label` is "error" or
 * "warning". */
void print_messages(printer *printer, const char *label, const char *lines);

#endif
