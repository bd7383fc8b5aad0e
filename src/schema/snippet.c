#include "schema/snippet.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void snippet_open(snippet *snippet, heap *heap, const char *text, size_t size, bool forgiving) {
    snippet->owner = heap;
    snippet->heap = heap_from(heap->allocator);
    snippet->report = (report){.heap = &snippet->heap};
    snippet->input = input_from_memory(NULL, text, size);
    json_open(&snippet->json, &snippet->report, &snippet->input,
              (json_options){.forgiving = forgiving, .status = KIN_ERR_VALUE});
    snippet->root = json_peek(&snippet->json) == JSON_NONE ? NULL : json_take(&snippet->json);
    if (snippet->root && !json_finish(&snippet->json)) snippet->root = NULL;
}

void snippet_close(snippet *snippet) {
    json_close(&snippet->json);
    report_clear(&snippet->report);
    if (snippet->heap.failed) snippet->owner->failed = true;
}

message snippet_error(snippet *snippet) {
    static const char prefix[] = "error: ";
    buffer lines = {.heap = &snippet->heap};
    report_render(&snippet->report, SEVERITY_ERROR, &lines);
    const char *cause = strstr(buffer_string(&lines), prefix);
    cause = cause ? cause + strlen(prefix) : "there is no value";

    message why;
    snprintf(why.text, sizeof why.text, "not valid JSON: %.*s", (int)strcspn(cause, "\n"), cause);
    buffer_free(&lines);
    return why;
}

bool json_field_takes(heap *heap, const json_reader *json, const json_node *node, message *why,
                      const json_node **culprit) {
    size_t size = json_text_of(&json->tree, node).size;
    uint32_t depth = json_depth(node);
    *culprit = NULL;
    why->text[0] = '\0';
    if (size > KIN_MAX_TEXT) {
        snprintf(why->text, sizeof why->text, "wanted at most %d bytes of JSON, found %zu",
                 KIN_MAX_TEXT, size);
    } else if (depth > KIN_MAX_JSON_DEPTH) {
        snprintf(why->text, sizeof why->text,
                 "wanted JSON nested at most %d deep, found %" PRIu32 " levels", KIN_MAX_JSON_DEPTH,
                 depth);
    } else {
        *culprit = json_duplicate(heap, node);
        if (*culprit)
            snprintf(why->text, sizeof why->text, "duplicate key \"%s\"", json_key_of(*culprit));
    }
    return !why->text[0] && !heap->failed;
}

bool snippet_open_field(snippet *snippet, heap *heap, const char *text, size_t size, message *why) {
    const json_node *culprit;
    snippet_open(snippet, heap, text, size, false);
    if (!snippet->root)
        *why = snippet_error(snippet);
    else if (json_field_takes(&snippet->heap, &snippet->json, snippet->root, why, &culprit))
        return true;
    if (snippet->heap.failed) *why = (message){"out of memory"};
    return false;
}
