/* The `json` type: any JSON, kept as text, in which zero is null. Data gives it in compact form.
 * The game may store it with any spacing, and a save then keeps that text as {"$text": "..."}. */
#include "type/ops.h"
#include "type/snippet.h"

static const char *json_field_text(const interner *interner, const void *value) {
    return load_u32(value) ? interned_string(interner, (kin_text){load_u32(value)}) : "null";
}

/* Steps through the text, leaving out the white space between its tokens. */
typedef struct json_bytes {
    const char *next;
    bool in_string, escaped;
} json_bytes;

static unsigned char next_json_byte(json_bytes *text) {
    if (!text->in_string) text->next += strspn(text->next, " \t\r\n");
    char byte = *text->next;
    if (byte) text->next++;
    if (byte == '"' && !text->escaped) text->in_string = !text->in_string;
    text->escaped = byte == '\\' && !text->escaped;
    return (unsigned char)byte;
}

static int compare_json(const comparer *comparer, const type *type, const void *a, const void *b) {
    (void)type;
    json_bytes left = {.next = json_field_text(comparer->interner, a)},
               right = {.next = json_field_text(comparer->interner, b)};
    for (;;) {
        int byte = next_json_byte(&left), order = byte - next_json_byte(&right);
        if (order || !byte) return order;
    }
}

uint32_t json_field_depth(const interner *interner, const void *value) {
    json_bytes text = {.next = json_field_text(interner, value)};
    uint32_t depth = 0, deepest = 0;
    for (int byte; (byte = next_json_byte(&text));) {
        if (!text.in_string && (byte == '[' || byte == '{') && ++depth > deepest) deepest = depth;
        if (!text.in_string && (byte == ']' || byte == '}') && depth) depth--;
    }
    return deepest;
}

/* Whether a field may hold this node. If not, `why` gets the reason, unless memory ran out, and
 * `culprit` the member whose key is a duplicate, or else NULL. */
static bool field_takes(heap *heap, const json_tree *tree, const json_node *node, const trail *at,
                        message *why, const json_node **culprit) {
    size_t size = json_text_of(tree, node).size;
    uint32_t depth = json_depth(node);
    *culprit = NULL;
    if (size > KIN_MAX_TEXT)
        return trail_message(why, at, "wanted at most %d bytes of JSON, found %zu", KIN_MAX_TEXT,
                             size);
    if (depth > KIN_MAX_JSON_DEPTH)
        return trail_message(why, at, "wanted JSON nested at most %d deep, found %u levels",
                             KIN_MAX_JSON_DEPTH, (unsigned)depth);
    *culprit = json_duplicate(heap, node);
    if (*culprit) return trail_message(why, at, "duplicate key \"%s\"", json_key_of(*culprit));
    return !heap->failed || trail_message(why, at, "out of memory");
}

/* Opens a field's text, and returns whether it is valid. Close it either way. */
static bool open_field(snippet *parsed, const value_context *context, const void *value,
                       const trail *at, message *why) {
    const char *text = json_field_text(context->interner, value);
    const json_node *culprit;
    snippet_open(parsed, context->heap, text, strlen(text), false);
    if (parsed->root)
        return field_takes(&parsed->heap, &parsed->json.tree, parsed->root, at, why, &culprit);
    message cause = snippet_error(parsed);
    return trail_message(why, at, "%s", parsed->heap.failed ? "out of memory" : cause.text);
}

static COLD bool check_json(const value_context *context, const type *type, const void *value,
                            const trail *at, message *why) {
    if (!load_u32(value)) return true;
    if (!text_ops()->check(context, type, value, at, why)) return false;
    snippet parsed;
    bool valid = open_field(&parsed, context, value, at, why);
    snippet_close(&parsed);
    return valid;
}

static bool read_json(reading *reading, const json_node *node, const type *type, const trail *at,
                      void *value) {
    if (json_type_of(node) == JSON_NULL) return memset(value, 0, type->size);
    const value_context *context = &reading->context;
    const json_node *culprit = NULL, *spaced = reading_exact(reading, node, "$text", JSON_STRING);
    message why;
    if (spaced) {
        if (!text_ops()->read(reading, spaced, type, at, value)) return false;
        if (check_json(context, type, value, at, &why)) return true;
    } else if (field_takes(context->heap, reading_tree(reading), node, at, &why, &culprit)) {
        json_text compact = json_text_of(reading_tree(reading), node);
        store_u32(value, intern_text(context->interner, compact.bytes, compact.size).bits);
        return load_u32(value) != 0;
    }
    return !context->heap->failed &&
           reading_error(reading,
                         culprit ? reading_key_at(reading, culprit) : reading_at(reading, node),
                         "%s", why.text);
}

/* Whether reading the compact form would give just this text. */
static bool is_as_read(const char *text, json_text compact) {
    return strlen(text) == compact.size && memcmp(text, compact.bytes, compact.size) == 0 &&
           strcmp(text, "null") != 0 && strncmp(text, "{\"$text\"", 8) != 0 &&
           strncmp(text, "{\"$reset\"", 9) != 0;
}

static COLD void write_json(writing *writing, const type *type, const void *value) {
    (void)type;
    json_writer *json = writing->json;
    if (!load_u32(value)) {
        json_null(json);
        return;
    }
    snippet parsed;
    const char *text = json_field_text(writing->context.interner, value);
    bool valid = open_field(&parsed, &writing->context, value, TRAIL_START(""), NULL);
    json_text compact =
        valid ? json_text_of(&parsed.json.tree, parsed.root) : (json_text){"null", 4};
    if (valid && writing->exact && !is_as_read(text, compact)) {
        json_begin_object(json);
        json_key(json, "$text");
        json_string(json, text);
        json_end_object(json);
    } else {
        json_count_levels(json, valid ? json_depth(parsed.root) : 0);
        json_raw(json, compact.bytes, compact.size);
    }
    if (parsed.heap.failed) json->failed = true;
    snippet_close(&parsed);
}

const type_ops *json_ops(void) {
    static const type_ops ops = {.nullable = true,
                                 .read = read_json,
                                 .write = write_json,
                                 .check = check_json,
                                 .compare = compare_json};
    return &ops;
}
