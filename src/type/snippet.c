#include "type/snippet.h"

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
