#include "cli/printer.h"

#include "base/utf8.h"
#include "cli/host.h"
#include "cli/progress.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 16 * 1024,
    MOST_COLUMNS = 8,
    WIDEST_CELL = 48, /* a wider one sticks out, and does not widen its column */
    GUTTER = 2,
    DEEPEST_INDENT = 24
};

static const char *const style_codes[] = {[STYLE_PLAIN] = "\033[0m",
                                          [STYLE_STRONG] = "\033[1m",
                                          [STYLE_FAINT] = "\033[2m",
                                          [STYLE_RED] = "\033[31m",
                                          [STYLE_GREEN] = "\033[32m"};

static bool wants_color(FILE *file) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if ((refusal && *refusal) || (terminal && strcmp(terminal, "dumb") == 0)) return false;
    return host_is_terminal(file);
}

printer printer_on(FILE *file, heap *heap) {
    return (printer){
        .file = file, .colored = wants_color(file), .pending.heap = heap, .formatted.heap = heap};
}

void printer_free(printer *printer) {
    buffer_free(&printer->pending);
    buffer_free(&printer->formatted);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void note_failure(printer *printer) {
    printer->error = host_write_error();
}

bool print_raw(void *user, const char *bytes, size_t size) {
    printer *printer = user;
    if (size) progress_give_way(printer->file);
    if (!printer->error && fwrite(bytes, 1, size, printer->file) != size) note_failure(printer);
    return !printer->error;
}

static void write_string(printer *printer, const char *string) {
    print_raw(printer, string, strlen(string));
}

/* In characters, leaving out the codes of styles. */
static size_t width_of(const char *text, size_t size) {
    size_t width = 0;
    bool in_code = false;
    for (size_t i = 0; i < size; i++) {
        if (in_code || text[i] == '\033')
            in_code = text[i] != 'm';
        else
            width += !utf8_continues(text[i]);
    }
    return width;
}

static void measure_columns(const char *text, size_t widths[MOST_COLUMNS]) {
    for (size_t column = 0; *text; text++) {
        size_t size = strcspn(text, "\t\n"), width = width_of(text, size);
        text += size;
        if (!*text) return;
        if (*text == '\t' && width <= WIDEST_CELL && width > widths[column]) widths[column] = width;
        column = *text == '\t' ? (column + 1) % MOST_COLUMNS : 0;
    }
}

/* Padding is owed until some text follows it, so that no line ends in spaces. */
static void write_columns(printer *printer, const char *text) {
    size_t widths[MOST_COLUMNS] = {0}, column = 0, owed = 0;
    measure_columns(text, widths);
    while (*text) {
        size_t size = strcspn(text, "\t\n"), width = width_of(text, size);
        for (; width && owed; owed--) print_raw(printer, " ", 1);
        print_raw(printer, text, size + (text[size] == '\n'));
        text += size;
        if (*text == '\t') {
            if (width < widths[column]) owed += widths[column] - width;
            if (width || widths[column]) owed += GUTTER;
            column = (column + 1) % MOST_COLUMNS;
        } else {
            column = owed = 0;
        }
        if (*text) text++;
    }
}

bool print_flush(printer *printer) {
    (printer->has_cells ? write_columns : write_string)(printer, buffer_string(&printer->pending));
    buffer_cut(&printer->pending, 0);
    printer->has_cells = false;
    if (!printer->error && fflush(printer->file) != 0) note_failure(printer);
    return !printer->error;
}

/* Where "error: " or the like stands in a line: at its start, or after its position. */
static const char *find_label(const char *line, const char *end, const char *label) {
    size_t size = strlen(label);
    for (const char *at = line; at < end; at++)
        if ((at == line || at[-1] == ' ') && strncmp(at, label, size) == 0 && at[size] == ':')
            return at;
    return NULL;
}

void print_messages(printer *printer, const char *label, const char *lines) {
    const char *color = strcmp(label, "error") == 0 ? "\033[1;31m" : "\033[1;33m";
    while (printer->colored && *lines) {
        const char *end = lines + strcspn(lines, "\n"), *at = find_label(lines, end, label);
        if (at) {
            print_raw(printer, lines, (size_t)(at - lines));
            write_string(printer, color);
            write_string(printer, label);
            write_string(printer, style_codes[STYLE_PLAIN]);
            lines = at + strlen(label);
        }
        if (*end) end++;
        print_raw(printer, lines, (size_t)(end - lines));
        lines = end;
    }
    write_string(printer, lines);
    fflush(printer->file);
}

/* ---- Composing ------------------------------------------------------------------------------- */

static bool format_into(buffer *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(text->bytes, text->capacity, format, again);
    va_end(again);
    if (length < 0) return false;
    return (size_t)length < text->capacity ||
           (buffer_reserve(text, (size_t)length + 1) &&
            vsnprintf(text->bytes, text->capacity, format, arguments) >= 0);
}

void print_list(printer *printer, style style, const char *format, va_list arguments) {
    if (printer->error || !format_into(&printer->formatted, format, arguments)) return;
    bool styled = printer->colored && style != STYLE_PLAIN;
    if (styled) buffer_add_string(&printer->pending, style_codes[style]);
    buffer_add_escaped(&printer->pending, printer->formatted.bytes);
    if (styled) buffer_add_string(&printer->pending, style_codes[STYLE_PLAIN]);
}

#define PRINT_ARGUMENTS(printer, style, format)        \
    do {                                               \
        va_list arguments;                             \
        va_start(arguments, format);                   \
        print_list(printer, style, format, arguments); \
        va_end(arguments);                             \
    } while (0)

void print(printer *printer, const char *format, ...) {
    PRINT_ARGUMENTS(printer, STYLE_PLAIN, format);
}

void print_in(printer *printer, style style, const char *format, ...) {
    PRINT_ARGUMENTS(printer, style, format);
}

void print_cell(printer *printer, const char *format, ...) {
    PRINT_ARGUMENTS(printer, STYLE_PLAIN, format);
    print_tab(printer);
}

void print_line(printer *printer, const char *format, ...) {
    PRINT_ARGUMENTS(printer, STYLE_PLAIN, format);
    print_end(printer);
}

void print_tab(printer *printer) {
    buffer_add(&printer->pending, "\t", 1);
    printer->has_cells = true;
}

void print_end(printer *printer) {
    buffer_add(&printer->pending, "\n", 1);
    if (!printer->has_cells && printer->pending.size >= BATCH) print_flush(printer);
}

void print_indent(printer *printer, uint32_t depth) {
    print(printer, "%*s", 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) print_in(printer, STYLE_FAINT, "[%lu] ", (unsigned long)depth);
}

void print_count(printer *printer, size_t count, const char *one, const char *many) {
    print(printer, "%zu %s", count, count == 1 ? one : many);
}
