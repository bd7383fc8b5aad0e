/* JSON that comes from a string and not from a file: a `json` field, or an edit by name. A snippet
 * has a heap and a report of its own, so that threads which only read a world can parse at once. */
#ifndef SCHEMA_SNIPPET_H
#define SCHEMA_SNIPPET_H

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

/* Whether a `json` field may hold this node. If not, `why` gets the reason, unless memory ran out,
 * and `culprit` the member whose key is a duplicate, or else NULL. */
INTERNAL bool json_field_takes(heap *heap, const json_reader *json, const json_node *node,
                               message *why, const json_node **culprit);

/* Opens the text of a `json` field, and returns whether it is valid. Close it either way. */
INTERNAL bool snippet_open_field(snippet *snippet, heap *heap, const char *text, size_t size,
                                 message *why);

#endif
