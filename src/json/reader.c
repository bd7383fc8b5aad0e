/* JSON's grammar. Stepping, skipping and taking all go through the same few functions, so they
 * accept the same text. */
#include "json/reader.h"

#include "json/escape.h"
#include "json/syntax_error.h"

/* Ends a public call: shows the caller what has become of the scanner. */
static bool publish_failure(json_reader *reader) {
    reader->failed = reader->scanner.failed;
    reader->cut_short = reader->scanner.cut_short;
    return !reader->failed;
}

static void start_document(json_reader *reader) {
    reader->depth = 0;
    reader->at_first = false;
    publish_failure(reader);
}

void json_open(json_reader *reader, report *report, const input *input, json_options options) {
    reader->key = NULL;
    reader->key_at = NOWHERE;
    reader->key_text = (buffer){.heap = report->heap};
    reader->tree = json_tree_empty(report->heap);
    scanner_open(&reader->scanner, report, input, options);
    start_document(reader);
}

void json_close(json_reader *reader) {
    json_tree_free(&reader->tree);
    buffer_free(&reader->key_text);
    scanner_close(&reader->scanner);
    reader->key = NULL;
}

void json_seek(json_reader *reader, const input *input, json_location place) {
    scanner_seek(&reader->scanner, input, place);
    start_document(reader);
}

void json_sync(json_reader *reader) {
    scanner_flush(&reader->scanner);
}

/* ---- The grammar ----------------------------------------------------------------------------- */

static inline json_type type_from(int byte) {
    if (byte == '-' || (byte >= '0' && byte <= '9')) return JSON_NUMBER;
    if (byte == '{') return JSON_OBJECT;
    if (byte == '"') return JSON_STRING;
    if (byte == '[') return JSON_ARRAY;
    if (byte == 't' || byte == 'f') return JSON_BOOL;
    return byte == 'n' ? JSON_NULL : JSON_NONE;
}

static inline bool open_level(json_reader *reader, int bracket) {
    _Static_assert(JSON_MAX_DEPTH == 64, "the message states the limit");
    if (reader->depth == JSON_MAX_DEPTH)
        return syntax_error_plain(&reader->scanner, "nesting at most 64 levels deep",
                                  bracket == '{' ? "a deeper object" : "a deeper array", NULL);
    reader->closers[reader->depth] = bracket == '{' ? '}' : ']';
    reader->lines[reader->depth++] = reader->scanner.line;
    reader->at_first = true;
    reader->scanner.at++;
    return true;
}

/* Passes a scalar, or the bracket that opens anything else. */
static inline bool start_value(json_reader *reader, int byte) {
    scanner *scanner = &reader->scanner;
    switch (type_from(byte)) {
    case JSON_STRING: return scan_string(scanner);
    case JSON_NUMBER: return scan_number(scanner);
    case JSON_OBJECT:
    case JSON_ARRAY: return open_level(reader, byte);
    case JSON_BOOL: return scan_literal(scanner, byte == 't' ? "true" : "false");
    case JSON_NULL: return scan_literal(scanner, "null");
    default: return syntax_error_for_value(scanner, "a value");
    }
}

typedef enum reader_step { STEP_FAILED, STEP_TO_ELEMENT, STEP_TO_KEY, STEP_OUT } reader_step;

/* Moves to the start of the next item of the innermost level, or else out of that level. */
static inline reader_step step_on(json_reader *reader) {
    scanner *scanner = &reader->scanner;
    char closer = reader->closers[reader->depth - 1];
    bool at_first = reader->at_first;
    reader->at_first = false;
    int byte = scanner_token(scanner);
    if (byte == ',' && !at_first) {
        /* A comma joins the compact form only if it proves not to be a trailing one. */
        static const char comma[SHORT_RUN] = ",";
        bool forgiving = scanner->options.forgiving;
        if (forgiving)
            scanner_omit(scanner, 1);
        else
            scanner->at++;
        byte = scanner_token(scanner);
        if (byte != closer && forgiving) scanner_emit_short(scanner, comma, 1);
        if (byte == closer && !forgiving)
            syntax_error_plain(scanner, "more after the comma", NULL,
                               "trailing commas are not allowed here");
    } else if (byte != closer && !at_first) {
        syntax_error_for_comma(scanner, closer, reader->lines[reader->depth - 1]);
    }
    if (scanner->failed) return STEP_FAILED;
    if (byte == closer) {
        scanner->at++;
        reader->depth--;
        return STEP_OUT;
    }
    if (closer == ']') return STEP_TO_ELEMENT;
    return byte == '"' || syntax_error_for_key(scanner) ? STEP_TO_KEY : STEP_FAILED;
}

static inline bool pass_colon(scanner *scanner) {
    if (!scanner_token_is(scanner, ':')) return syntax_error_for_colon(scanner);
    scanner->at++;
    return true;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

json_type json_peek(json_reader *reader) {
    if (reader->failed) return JSON_NONE;
    int byte = scanner_token(&reader->scanner);
    json_type type = type_from(byte);
    bool is_empty = byte == SCANNER_END && reader->depth == 0;
    if (type == JSON_NONE && !is_empty) syntax_error_for_value(&reader->scanner, "a value");
    return publish_failure(reader) ? type : JSON_NONE;
}

json_location json_here(json_reader *reader) {
    if (!reader->failed) {
        scanner_token(&reader->scanner);
        publish_failure(reader);
    }
    return scanner_location(&reader->scanner);
}

bool json_enter(json_reader *reader) {
    if (reader->failed) return false;
    int byte = scanner_token(&reader->scanner);
    if (byte == '{' || byte == '[') {
        open_level(reader, byte);
    } else {
        syntax_error_for_value(&reader->scanner, "an object or an array");
    }
    return publish_failure(reader);
}

static void read_key(json_reader *reader) {
    scanner *scanner = &reader->scanner;
    reader->key_at = scanner_position(scanner, scanner_location(scanner));
    reader->key = "";
    buffer_cut(&reader->key_text, 0);
    scanner_copy_to(scanner, &reader->key_text);
    scan_string(scanner);
    scanner_copy_to(scanner, NULL);
    if (scanner->failed) return;
    reader->key = escape_undo(reader->key_text.bytes);
    pass_colon(scanner);
}

bool json_next(json_reader *reader) {
    if (reader->failed || reader->depth == 0) return false;
    reader_step reader_step = step_on(reader);
    if (reader_step == STEP_TO_KEY) read_key(reader);
    return publish_failure(reader) && reader_step != STEP_OUT;
}

bool json_finish(json_reader *reader) {
    if (reader->failed) return false;
    if (scanner_token(&reader->scanner) != SCANNER_END)
        syntax_error_after_document(&reader->scanner);
    return publish_failure(reader);
}

/* ---- Whole values ---------------------------------------------------------------------------- */

/* How much of the record's compact form lies behind the scanner. */
static inline uint32_t compact_offset(const json_reader *reader) {
    return (uint32_t)(reader->tree.text.size + (size_t)(reader->scanner.at - reader->scanner.run));
}

/* Adds the token of the key or value that comes next. NULL if memory runs out. */
static inline json_token *begin_token(json_reader *reader) {
    json_tree *tree = &reader->tree;
    if (!vec_reserve(tree->text.heap, &tree->tokens, 1)) {
        reader->scanner.failed = true;
        return NULL;
    }
    json_location here = scanner_location(&reader->scanner);
    json_token *token = &tree->tokens.at[tree->tokens.count++];
    token->key_start = compact_offset(reader);
    token->key_line = here.line;
    token->key_column = here.column;
    return token;
}

/* Passes any key, and then a scalar or an opening bracket. `token` may be NULL. */
static inline bool start_item(json_reader *reader, bool has_key, json_token *token) {
    scanner *scanner = &reader->scanner;
    if (has_key && (!scan_string(scanner) || !pass_colon(scanner))) return false;
    int byte = scanner_token(scanner);
    if (token) {
        token->start = compact_offset(reader);
        token->line = scanner->line;
        token->column = scanner_location(scanner).column;
    }
    return start_value(reader, byte);
}

/* Passes one value and all that is inside it. With `noting`, each value gets a token. */
static void pass_value(json_reader *reader, bool noting) {
    json_tree *tree = &reader->tree;
    uint32_t outside = reader->depth;
    uint32_t open = 0; /* the innermost token yet to end; until then its `after` is the next one */
    scanner_token(&reader->scanner);
    for (reader_step step = STEP_TO_ELEMENT; step != STEP_FAILED; step = step_on(reader)) {
        json_token *token = NULL;
        if (noting) {
            token = step == STEP_OUT ? &tree->tokens.at[open] : begin_token(reader);
            if (!token) return;
        }
        if (step != STEP_OUT && !start_item(reader, step == STEP_TO_KEY, token)) return;
        if (token && reader->at_first) {
            token->after = open;
            open = tree->tokens.count - 1;
        } else if (token) {
            if (step == STEP_OUT) open = token->after;
            token->after = tree->tokens.count;
            token->end = compact_offset(reader);
        }
        if (reader->depth == outside) return;
    }
}

bool json_skip(json_reader *reader) {
    if (reader->failed) return false;
    pass_value(reader, false);
    return publish_failure(reader);
}

/* With no `build`, it takes the text alone. */
static const json_node *take_value(json_reader *reader, bool build(json_tree *tree)) {
    if (reader->failed) return NULL;
    scanner *scanner = &reader->scanner;
    json_tree *tree = &reader->tree;
    json_tree_clear(tree);
    tree->path = scanner->input->path;
    scanner_copy_to(scanner, &tree->text);
    pass_value(reader, build != NULL);
    scanner_copy_to(scanner, NULL);
    if (!scanner->failed && build && !build(tree)) scanner->failed = true;
    return publish_failure(reader) ? tree->root : NULL;
}

const json_node *json_take(json_reader *reader) {
    return take_value(reader, json_tree_parse);
}

const json_node *json_take_bulk(json_reader *reader) {
    return take_value(reader, json_tree_lay_out);
}

json_text json_take_text(json_reader *reader) {
    take_value(reader, NULL);
    return (json_text){reader->tree.text.bytes, reader->tree.text.size};
}
