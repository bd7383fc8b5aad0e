/* The errors, warnings and notes of one operation. Start one as `{.heap = heap}`. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include "base/buffer.h"
#include "base/hashmap.h"
#include "base/vec.h"

#include <stdarg.h>

/* A place in a file. Lines and columns count from 1; a zero line means the whole file, and a NULL
 * path no file at all. */
typedef struct position {
    const char *path;
    uint32_t line, column;
} position;

#define NOWHERE ((position){0})

typedef enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } severity;

/* What the values of one load may expand to, in bytes. With a `limit` of zero there is none. */
typedef struct budget {
    uint64_t limit, spent;
    bool reported;
} budget;

/* False once it has run out. Takes NULL. */
static inline bool budget_spend(budget *budget, uint64_t size) {
    return !budget || !budget->limit || (budget->spent += size) <= budget->limit;
}

typedef struct report {
    heap *heap;
    kin_status status; /* of the first error */
    uint32_t errors, warnings;
    VEC(struct report_entry) entries;
    buffer text; /* the entries' paths and messages */
    hashmap seen;
    budget budget;
} report;

/* Adds a message, cut to a few thousand bytes. `subject`, unless NULL, goes before it with a colon.
 * An error is counted, and sets the status, even if memory runs out. */
INTERNAL void report_add(report *report, severity severity, kin_status status, position at,
                         const char *subject, const char *format, va_list arguments);

/* These two return false, so that a caller can `return report_error(...)`. */
INTERNAL bool report_error(report *report, kin_status status, position at, const char *format, ...)
    PRINTF_LIKE(4);
INTERNAL bool report_fail(report *report, kin_status status, const char *format, ...)
    PRINTF_LIKE(3);

INTERNAL void report_warning(report *report, position at, const char *format, ...) PRINTF_LIKE(3);
INTERNAL void report_note(report *report, const char *format, ...) PRINTF_LIKE(2);

/* True the first time that it sees `key`: for an error that can be reached along many paths. */
INTERNAL bool report_first(report *report, uint64_t key);

/* Whether there is no error so far, and no allocation has failed. */
static inline bool report_ok(const report *report) {
    return report->errors == 0 && !report->heap->failed;
}

/* A whole message, such as `Bag.items[2].count: wanted at least 1, found 0`. */
typedef struct message {
    char text[512];
} message;

/* A suggestion to end a message with: `; did you mean "max"?`, or "". */
typedef struct hint {
    char text[160];
} hint;

/* Suggests the closest name in `set` or in `other`, which may be NULL. Searching is slow, so after
 * 100 errors the hint is empty. */
INTERNAL hint report_hint(const report *report, const char *name, const names *set,
                          const names *other);

/* Appends the messages of one severity to `out`, a line each, with control characters escaped.
 * Those with a path come first, by path, line and column, as `path:line:column: error: message`
 * or `path: error: message`. Others follow in order, as `error: message`. A note is the message
 * alone. */
INTERNAL bool report_render(report *report, severity severity, buffer *out);

/* The same messages, in the same order, as copies with their positions. A zeroed list is empty. */
typedef struct report_lines {
    struct report_line {
        position at;
        const char *message;
    } * at;
    size_t count;
    char *text;
} report_lines;

/* Replaces what `lines` has. If memory runs out it is left empty. */
INTERNAL bool report_list(report *report, severity severity, report_lines *lines);
INTERNAL void report_lines_free(heap *heap, report_lines *lines);

/* Empties the report and frees its memory. It can be used again. */
INTERNAL void report_clear(report *report);

#endif
