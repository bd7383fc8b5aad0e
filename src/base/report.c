#include "base/report.h"

#include "base/os.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SUBJECT = 1200, LONGEST_MESSAGE = 4000, MOST_HINTS = 100 };

static const size_t no_path = SIZE_MAX;

typedef struct report_entry {
    size_t path, message; /* offsets into the report's text */
    uint32_t line, column;
    severity severity;
} report_entry;

/* ---- Adding ---------------------------------------------------------------------------------- */

/* Adds `text`, or its first `most` bytes and an ellipsis, without splitting a character. */
static bool add_cut(buffer *out, const char *text, size_t most) {
    if (strnlen(text, most + 1) <= most) return buffer_add_string(out, text);
    size_t size = most;
    while (size > most - 3 && utf8_continues(text[size])) size--;
    return buffer_add(out, text, size) && buffer_add_string(out, "...");
}

/* A run of entries in one file shares one copy of its path. */
static bool store_path(report *report, const char *path, size_t *offset) {
    *offset = no_path;
    if (!path) return true;
    if (report->entries.count) *offset = vec_last(&report->entries)->path;
    if (*offset != no_path && strcmp(report->text.bytes + *offset, path) == 0) return true;
    *offset = report->text.size;
    return buffer_add(&report->text, path, strlen(path) + 1);
}

static bool store_message(report *report, const char *subject, const char *message,
                          size_t *offset) {
    buffer *text = &report->text;
    *offset = text->size;
    if (subject && !(add_cut(text, subject, LONGEST_SUBJECT) && buffer_add_string(text, ": ")))
        return false;
    return add_cut(text, message, LONGEST_MESSAGE) && buffer_add(text, "", 1);
}

void report_add(report *report, severity severity, kin_status status, position at,
                const char *subject, const char *format, va_list arguments) {
    if (severity == SEVERITY_ERROR && report->errors++ == 0) report->status = status;
    if (severity == SEVERITY_WARNING) report->warnings++;

    /* An error can come from deep within a value, where stack is scarce. */
    enum { LONG_MESSAGE = LONGEST_MESSAGE + 2 }; /* one byte more shows that it is too long */
    char small[400], *large = NULL;
    va_list again;
    va_copy(again, arguments);
    os_locale locale = os_locale_enter();
    int size = vsnprintf(small, sizeof small, format, arguments);
    if (size < 0) small[0] = '\0';
    if (size >= (int)sizeof small) large = heap_resize(report->heap, NULL, LONG_MESSAGE, 1);
    if (large) (void)vsnprintf(large, LONG_MESSAGE, format, again);
    os_locale_leave(locale);
    va_end(again);
    const char *message = large ? large : small;

    report->text.heap = report->heap;
    size_t before = report->text.size;
    report_entry entry = {.line = at.line, .column = at.column, .severity = severity};
    bool stored = store_path(report, at.path, &entry.path) &&
                  store_message(report, subject, message, &entry.message) &&
                  vec_push(report->heap, &report->entries, entry);
    if (!stored) buffer_cut(&report->text, before);
    heap_free(report->heap, large);
}

bool report_error(report *report, kin_status status, position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add(report, SEVERITY_ERROR, status, at, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool report_fail(report *report, kin_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add(report, SEVERITY_ERROR, status, NOWHERE, NULL, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(report *report, position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add(report, SEVERITY_WARNING, KIN_OK, at, NULL, format, arguments);
    va_end(arguments);
}

void report_note(report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add(report, SEVERITY_NOTE, KIN_OK, NOWHERE, NULL, format, arguments);
    va_end(arguments);
}

bool report_first(report *report, uint64_t key) {
    if (hashmap_get(&report->seen, key) != NOT_FOUND) return false;
    hashmap_put(report->heap, &report->seen, key, 0); /* a failure shows in the heap */
    return true;
}

hint report_hint(const report *report, const char *name, const names *set, const names *other) {
    hint hint = {""};
    if (report->errors >= MOST_HINTS) return hint;

    uint32_t distance = UINT32_MAX;
    uint32_t other_distance = UINT32_MAX;
    const char *best = set ? names_suggest(set, name, &distance) : NULL;
    const char *rival = other ? names_suggest(other, name, &other_distance) : NULL;
    if (other_distance < distance) best = rival;
    if (!best) return hint;

    int length = snprintf(hint.text, sizeof hint.text, "; did you mean \"%s\"?", best);
    if (length < 0 || (size_t)length >= sizeof hint.text) hint.text[0] = '\0';
    return hint;
}

void report_clear(report *report) {
    heap *heap = report->heap;
    vec_free(heap, &report->entries);
    buffer_free(&report->text);
    hashmap_free(heap, &report->seen);
    *report = (struct report){.heap = heap};
}

/* ---- Rendering ------------------------------------------------------------------------------- */

/* A later message lies further into the text. */
typedef struct report_line line;

static int compare_positions(position a, position b) {
    if (!a.path || !b.path) return !a.path - !b.path;
    int order = a.path == b.path ? 0 : strcmp(a.path, b.path);
    if (order) return order;
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

static int compare_lines(const void *left, const void *right) {
    const line *a = left;
    const line *b = right;
    int order = compare_positions(a->at, b->at);
    return order ? order : (a->message > b->message) - (a->message < b->message);
}

static bool render_position(buffer *out, position at) {
    if (!at.path) return true;
    if (!buffer_add_escaped(out, at.path)) return false;
    if (at.line == 0) return buffer_add_string(out, ": ");
    return buffer_printf(out, ":%lu:%lu: ", (unsigned long)at.line, (unsigned long)at.column);
}

static bool render_line(buffer *out, severity severity, const line *line) {
    const char *label = severity == SEVERITY_ERROR ? "error: " : "warning: ";
    if (severity != SEVERITY_NOTE &&
        !(render_position(out, line->at) && buffer_add_string(out, label)))
        return false;
    return buffer_add_escaped(out, line->message) && buffer_add_string(out, "\n");
}

void report_lines_free(heap *heap, report_lines *lines) {
    heap_free(heap, lines->at);
    heap_free(heap, lines->text);
    *lines = (report_lines){0};
}

bool report_list(report *report, severity severity, report_lines *lines) {
    report_lines_free(report->heap, lines);
    size_t count = 0;
    VEC_EACH (const report_entry, entry, &report->entries) count += entry->severity == severity;
    if (count == 0) return true;
    lines->at = heap_new(report->heap, count, sizeof *lines->at);
    lines->text = heap_copy(report->heap, report->text.bytes, report->text.size, 1);
    if (!lines->at || !lines->text) {
        report_lines_free(report->heap, lines);
        return false;
    }
    VEC_EACH (const report_entry, entry, &report->entries) {
        if (entry->severity != severity) continue;
        const char *path = entry->path == no_path ? NULL : lines->text + entry->path;
        lines->at[lines->count++] =
            (line){{path, entry->line, entry->column}, lines->text + entry->message};
    }
    qsort(lines->at, count, sizeof *lines->at, compare_lines);
    return true;
}

bool report_render(report *report, severity severity, buffer *out) {
    report_lines lines = {0};
    size_t before = out->size;
    bool rendered = report_list(report, severity, &lines);
    for (size_t i = 0; i < lines.count && rendered; i++)
        rendered = render_line(out, severity, &lines.at[i]);
    if (!rendered) buffer_cut(out, before);
    report_lines_free(report->heap, &lines);
    return rendered;
}
