#include "cli/json_schema_text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TOKEN = 256 };

static const char *emit_string(json_writer *json, const char *start) {
    size_t size = strcspn(start, "'");
    char text[MAX_TOKEN];
    snprintf(text, sizeof text, "%.*s", (int)size, start);
    const char *rest = start + size + (start[size] != '\0');
    if (*rest == ':')
        json_key(json, text);
    else
        json_string(json, text);
    return rest;
}

static const char *emit_word(json_writer *json, const char *start) {
    size_t size = strcspn(start, " ,]}");
    if (*start == '@') {
        char target[MAX_TOKEN];
        snprintf(target, sizeof target, "#/definitions/%.*s", (int)size - 1, start + 1);
        json_begin_object(json);
        json_key(json, "$ref");
        json_string(json, target);
        json_end_object(json);
    } else {
        json_raw(json, start, size);
    }
    return start + size;
}

void emit(json_writer *json, const char *tokens) {
    while (*(tokens += strspn(tokens, " ,:"))) {
        switch (*tokens++) {
        case '{': json_begin_object(json); break;
        case '}': json_end_object(json); break;
        case '[': json_begin_array(json); break;
        case ']': json_end_array(json); break;
        case '\'': tokens = emit_string(json, tokens); break;
        default: tokens = emit_word(json, tokens - 1);
        }
    }
}
