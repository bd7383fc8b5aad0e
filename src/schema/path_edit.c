/* The edit of what a path names: a MERGE for each step, around the edit of the end. */
#include "base/utf8.h"
#include "schema/path.h"
#include "type/record.h"
#include "type/snippet.h"

typedef struct path_editor path_editor;

/* Appends the edit of the path's end. `outer` is the type that it lies in. If both are records, it
 * appends one for each leaf instead, from `end->key` on. */
typedef bool end_editor(const path_editor *path, const type *outer, const path_cursor *end);

struct path_editor {
    reading *reading;
    edit_list *edits;
    end_editor *edit_end;
    const void *operand;
    position at;
};

static bool lies_flat(const type *outer, const path_cursor *end) {
    return outer && outer->tag == TYPE_RECORD && end->type->tag == TYPE_RECORD;
}

static COLD bool path_goes_too_far(const path_editor *path, const path_cursor *from) {
    reading *reading = path->reading;
    message why;
    if (!budget_spend(reading->context.budget, 0))
        trail_over_budget(&why, TRAIL_START(from->path), reading->context.budget);
    else if (reading->tries > KIN_MAX_LIST)
        trail_message(&why, TRAIL_START(from->path),
                      "too many cases, one within another, have this path");
    else
        trail_message(&why, TRAIL_START(from->path),
                      "the path goes too deep; the limit is %d levels", KIN_MAX_VALUE_DEPTH);
    reading->excused += !why.text[0];
    return why.text[0] && reading_error(reading, path->at, "%s", why.text);
}

/* The levels that a save may need for a step. Those of an element, a key or a case are wrapped. */
static uint32_t step_levels(const path_cursor *from, const path_cursor *next) {
    uint32_t dots = 0;
    for (const char *c = from->rest; from->type->tag == TYPE_RECORD && c < next->rest; c++)
        dots += *c == '.';
    return dots ? dots : from->type->tag == TYPE_OPTIONAL ? 1 : 2;
}

static bool edit_along(const path_editor *path, const type *outer, const path_cursor *from) {
    reading *reading = path->reading;
    bool ends = !*from->rest || path_is_at_tag(from);
    uint32_t below = from->type->default_depth, depth = reading->depth;
    if (ends && depth + below <= KIN_MAX_VALUE_DEPTH) return path->edit_end(path, outer, from);
    if (depth + (below > 2 ? below : 2) > KIN_MAX_VALUE_DEPTH || ++reading->tries > KIN_MAX_LIST ||
        !budget_spend(reading->context.budget, 2 * sizeof(edit)))
        return path_goes_too_far(path, from);

    uint32_t merge = path->edits->count;
    path_cursor next = *from;
    kin_status status = reading->status;
    if (status == KIN_ERR_VALUE) reading->status = KIN_ERR_NOT_FOUND;
    bool ok = edit_open(reading->context.heap, path->edits, from->key, path->at) &&
              path_step(&reading->context, reading, &next);
    reading->status = status;
    reading->depth += step_levels(from, &next);
    for (bool more = ok; more;) {
        ok = edit_along(path, from->type, &next);
        uint32_t next_case = next.key + 1;
        next = *from;
        next.first_case = next_case;
        more = ok && from->any_case && from->type->tag == TYPE_VARIANT &&
               path_step(&reading->context, reading, &next);
    }
    reading->depth = depth;
    return ok && edit_close(&reading->context, from->type, path->edits, merge);
}

static bool edit_by_path(path_editor path, path_cursor cursor) {
    uint32_t head = path.edits->count, errors = reading_errors(path.reading);
    cursor.key = cursor.component;
    path.reading->tries = 0;
    if (edit_along(&path, NULL, &cursor) && reading_errors(path.reading) == errors &&
        !path.reading->context.heap->failed &&
        group_finish(&path.reading->context, path.edits, head))
        return true;
    path.edits->count = head;
    return false;
}

/* ---- A reset, and a value -------------------------------------------------------------------- */

static bool reset_end(const path_editor *path, const type *outer, const path_cursor *end) {
    for (uint32_t i = 0; i < (lies_flat(outer, end) ? end->type->leaf_count : 1); i++)
        if (!vec_push(path->reading->context.heap, path->edits,
                      (edit){.at = path->at, .key = end->key + i, .resets = true}))
            return false;
    return true;
}

bool path_reset(reading *reading, path_cursor cursor, position at, edit_list *edits) {
    cursor.any_case = true;
    return edit_by_path((path_editor){reading, edits, reset_end, NULL, at}, cursor);
}

static bool set_end(const path_editor *path, const type *outer, const path_cursor *end) {
    const value_context *context = &path->reading->context;
    if (!lies_flat(outer, end))
        return edit_between(context, end->type, end->value, path->operand, end->key, path->edits);
    for (uint32_t i = 0; i < end->type->leaf_count; i++) {
        field leaf = type_leaf(end->type, i);
        if (!edit_between(context, leaf.type, end->value + leaf.offset,
                          (const char *)path->operand + leaf.offset, end->key + i, path->edits))
            return false;
    }
    return true;
}

bool path_set(reading *reading, path_cursor cursor, const void *value, edit_list *edits) {
    return edit_by_path((path_editor){reading, edits, set_end, value, NOWHERE}, cursor);
}

/* ---- Text ------------------------------------------------------------------------------------ */

/* Whether text that happens to be JSON is meant as such, and not as a word. */
static bool is_meant_as_json(const json_node *node, const type *wanted, bool removable) {
    json_type given = json_type_of(node);
    if (given == JSON_NULL && removable) return true;
    if (wanted->tag == TYPE_TEXT) return given == JSON_STRING;
    if (wanted->tag == TYPE_ENUM && given == JSON_NULL) return false;
    for (int depth = 0; depth < KIN_MAX_TYPE_DEPTH && type_element(wanted); depth++)
        wanted = type_element(wanted);
    bool is_word = type_is(wanted, (TYPES_KEY - TYPES_INTEGER) | TYPES_ID | TYPE_BIT(TYPE_VARIANT));
    return !is_word || (given != JSON_BOOL && given != JSON_NUMBER);
}

static bool read_snippet(const path_editor *path, const type *outer, const path_cursor *end,
                         snippet *parsed) {
    reading *reading = path->reading;
    const json_node *node = parsed->root;
    if (!node) {
        message why = snippet_error(parsed);
        return !parsed->heap.failed &&
               reading_error(reading, NOWHERE, "%s: %s", end->path, why.text);
    }
    reading->json = &parsed->json;
    if (path_is_at_tag(end) && !json_string_of(node))
        return value_unwanted(reading, node, TRAIL_START(end->path), "the name of a case");
    if (!outer) {
        group_read(reading, end->component, node, path->edits);
        return true;
    }
    if (outer->tag == TYPE_MAP && json_type_of(node) == JSON_NULL)
        return vec_push(reading->context.heap, path->edits,
                        (edit){.key = end->key, .op = EDIT_REMOVE});
    if (lies_flat(outer, end))
        return record_read_leaves(reading, node, end->type, TRAIL_START(end->path), end->key,
                                  path->edits);
    return edit_read(reading, node, end->type, TRAIL_START(end->path), end->key, path->edits);
}

static NOINLINE bool quote_text(const char *text, buffer *quoted) {
    json_writer json;
    json_start(&json, buffer_write, quoted, (json_style){0});
    json_string(&json, text);
    return json_flush(&json);
}

static bool read_end(const path_editor *path, const type *outer, const path_cursor *end) {
    heap *heap = path->reading->context.heap;
    const char *text = path->operand;
    bool optional = end->type->tag == TYPE_OPTIONAL;
    const type *wanted = optional ? type_element(end->type) : end->type;
    char first = text[strspn(text, " \t\r\n")];
    bool bracketed = (first == '[' || first == '{') && wanted->tag != TYPE_TEXT;

    snippet parsed;
    buffer quoted = {.heap = heap};
    snippet_open(&parsed, heap, text, strlen(text), bracketed);
    if (!bracketed &&
        !(parsed.root &&
          is_meant_as_json(parsed.root, wanted, optional || (outer && outer->tag == TYPE_MAP)))) {
        snippet_close(&parsed);
        quote_text(text, &quoted);
        snippet_open(&parsed, heap, buffer_string(&quoted), quoted.size, false);
    }
    bool ok = !heap->failed && read_snippet(path, outer, end, &parsed);
    snippet_close(&parsed);
    buffer_free(&quoted);
    return ok;
}

bool path_read_edit(reading *reading, path_cursor cursor, const char *text, edit_list *edits) {
    if (!text)
        return reading_error(reading, NOWHERE, "%s: wanted a value, found NULL", cursor.path);
    if (!utf8_valid(text, strlen(text)))
        return reading_error(reading, NOWHERE, "%s: the value is not valid UTF-8", cursor.path);
    struct reading argument = *reading;
    argument.unplaced = true;
    argument.tree = NULL;
    return edit_by_path((path_editor){&argument, edits, read_end, text, NOWHERE}, cursor);
}
