/* JSON that comes from a string and not from a file: a `json` field, or an edit by name. A snippet
 * has a heap and a report of its own, so that threads which only read a world can parse at once. */
#ifndef TYPE_SNIPPET_H
#define TYPE_SNIPPET_H

#include "json/reader.h"

/* It must not move while it is open. */
typedef struct snippet {
    const json_node *root; /* NULL if the text is not one JSON value, or if memory ran out */
    json_reader json;
    heap heap, *owner;
    report report;
    input input;
} snippet;

/* `text` must outlive the snippet. */
INTERNAL void snippet_open(snippet *snippet, heap *heap, const char *text, size_t size,
                           bool forgiving);

/* Sets `failed` in the heap that it was opened with if memory ran out; else it writes nothing. */
INTERNAL void snippet_close(snippet *snippet);

/* Why there is no root. */
INTERNAL message snippet_error(snippet *snippet);

#endif
