/* Edits by name: a path and a value, both as plain strings. */
#include "base/utf8.h"
#include "schema/operand.h"
#include "schema/snippet.h"

#include <string.h>

/* One name of a path. One that is too long for this is too long to be known. */
typedef struct segment {
    char text[KIN_MAX_ID + 2];
} segment;

/* Copies the name at the start of `path`, and returns what follows it. */
static const char *take_segment(const char *path, segment *name) {
    size_t size = strcspn(path, "."),
           kept = size < sizeof name->text ? size : sizeof name->text - 1;
    memcpy(name->text, path, kept);
    name->text[kept] = '\0';
    return path + size;
}

/* Goes down from `found`, which the first `above` bytes of `path` name, into one of its fields. */
static bool enter_field(reading *reading, const char *path, int above, const char *name,
                        field_ref *found) {
    const type *record = found->type;
    if (record->tag != TYPE_RECORD)
        return reading_error(reading, NOWHERE, "%.*s has no field \"%s\": its type is %s", above,
                             path, name, type_tag_name(record->tag));
    if (names_find(&record->names, name) == NOT_FOUND &&
        names_find_loosely(&record->names, name) == NOT_FOUND)
        return reading_error(reading, NOWHERE, "%.*s has no field \"%s\"%s", above, path, name,
                             report_hint(reading->report, name, &record->names, NULL).text);

    const field *entered =
        &record->fields[reading_name(reading, NOWHERE, name, &record->names, "field")];
    found->type = entered->type;
    found->offset += entered->offset;
    found->first_leaf += entered->first_leaf;
    found->whole = false;
    return true;
}

/* schema_find_path(), taking near names and reporting unknown ones. */
static bool find_path_loosely(reading reading, const char *path, field_ref *found) {
    const schema *known = reading.context.schema;
    segment name;
    const char *rest = take_segment(path, &name);
    reading.status = KIN_ERR_NOT_FOUND;
    uint32_t number =
        reading_name(&reading, NOWHERE, name.text, &known->component_names, "component");
    if (number == NOT_FOUND) return false;

    *found =
        (field_ref){.component = number, .type = known->components.at[number].type, .whole = true};
    while (*rest) {
        int above = (int)(rest - path);
        rest = take_segment(rest + 1, &name);
        if (!enter_field(&reading, path, above, name.text, found)) return false;
    }
    return true;
}

/* Whether a value that happens to be JSON is meant as such, and not as a word. */
static bool is_meant_as_json(const json_node *node, const type *wanted) {
    json_type given = json_type_of(node);
    if (wanted->tag == TYPE_TEXT) return given == JSON_STRING;
    if (wanted->tag == TYPE_ENUM && given == JSON_NULL) return false;
    while (wanted->element) wanted = wanted->element;
    bool is_word =
        wanted->tag == TYPE_TEXT || wanted->tag == TYPE_ENUM || wanted->tag == TYPE_PROTO;
    return !is_word || (given != JSON_BOOL && given != JSON_NUMBER);
}

static void read_snippet(reading reading, snippet *parsed, const field_ref *part, const char *path,
                         edit_list *edits) {
    reading.json = &parsed->json;
    if (parsed->root) {
        edits_read_part(&reading, part, path, parsed->root, edits);
    } else {
        message why = snippet_error(parsed);
        if (!parsed->heap.failed) reading_error(&reading, NOWHERE, "%s: %s", path, why.text);
    }
}

/* Reads the value as JSON, unless it is to be taken as plain text; then it returns false. */
static bool read_as_json(const reading *reading, const field_ref *part, const char *path,
                         const char *value, edit_list *edits) {
    char first = value[strspn(value, " \t\r\n")];
    bool bracketed = (first == '[' || first == '{') && part->type->tag != TYPE_TEXT;
    snippet parsed;
    snippet_open(&parsed, reading->context.heap, value, strlen(value), bracketed);
    bool is_json = bracketed || (parsed.root && is_meant_as_json(parsed.root, part->type));
    if (is_json) read_snippet(*reading, &parsed, part, path, edits);
    snippet_close(&parsed);
    return is_json;
}

static void read_as_text(const reading *reading, const field_ref *part, const char *path,
                         const char *value, edit_list *edits) {
    buffer quoted = {.heap = reading->context.heap};
    json_writer json;
    json_start(&json, buffer_write, &quoted, (json_style){0});
    json_string(&json, value);
    if (json_flush(&json)) {
        snippet parsed;
        snippet_open(&parsed, quoted.heap, quoted.bytes, quoted.size, false);
        read_snippet(*reading, &parsed, part, path, edits);
        snippet_close(&parsed);
    }
    buffer_free(&quoted);
}

bool edits_parse(reading *reading, const char *path, const char *value, field_ref *found,
                 edit_list *edits) {
    if (!path)
        return reading_error(reading, NOWHERE, "wanted a path such as Health.hp, found NULL");
    if (!utf8_valid(path, strlen(path)))
        return reading_error(reading, NOWHERE, "the path is not valid UTF-8");
    if (!schema_find_path(reading->context.schema, path, found) &&
        !find_path_loosely(*reading, path, found))
        return false;
    if (!value) return reading_error(reading, NOWHERE, "%s: wanted a value, found NULL", path);
    if (!utf8_valid(value, strlen(value)))
        return reading_error(reading, NOWHERE, "%s: the value is not valid UTF-8", path);

    struct reading argument = *reading;
    argument.unplaced = true;
    uint32_t errors = reading->report->errors, count = edits->count;
    if (!read_as_json(&argument, found, path, value, edits) && !reading->context.heap->failed)
        read_as_text(&argument, found, path, value, edits);
    if (reading->report->errors == errors && !reading->context.heap->failed) return true;
    edits->count = count;
    return false;
}
