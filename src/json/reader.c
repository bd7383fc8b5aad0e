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
    json_tree_init(&reader->tree, report->heap);
    scanner_open(&reader->scanner, report, input, options);
    start_document(reader);
}

void json_close(json_reader *reader) {
    json_tree_free(&reader->tree);
    buffer_free(&reader->key_text);
    reader->key = NULL;
}

void json_seek(json_reader *reader, const input *input, json_location mark) {
    scanner_seek(&reader->scanner, input, mark);
    start_document(reader);
}

void json_sync(json_reader *reader) {
    scanner_sync(&reader->scanner);
}

/* ---- The grammar ----------------------------------------------------------------------------- */

static json_type type_from(int byte) {
    switch (byte) {
    case '"': return JSON_STRING;
    case '{': return JSON_OBJECT;
    case '[': return JSON_ARRAY;
    case 't':
    case 'f': return JSON_BOOL;
    case 'n': return JSON_NULL;
    default: return byte == '-' || (byte >= '0' && byte <= '9') ? JSON_NUMBER : JSON_NONE;
    }
}

static inline bool open_level(json_reader *reader, int bracket) {
    if (reader->depth == JSON_MAX_DEPTH)
        return syntax_error_too_deep(&reader->scanner, JSON_MAX_DEPTH);
    reader->levels[reader->depth++] = (json_level){.closer = bracket == '{' ? '}' : ']',
                                                   .line = reader->scanner.line,
                                                   .token = reader->tree.tokens.count - 1};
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

/* Passes a comma, which joins the compact form only if it proves not to be a trailing one. */
static int pass_forgiven_comma(scanner *scanner, char closer) {
    scanner_omit(scanner, 1);
    int byte = scanner_token(scanner);
    if (byte != closer) scanner_emit(scanner, ",", 1);
    return byte;
}

typedef enum reader_step { STEP_FAILED, STEP_TO_ELEMENT, STEP_TO_KEY, STEP_OUT } reader_step;

/* Moves to the start of the next item of the innermost level, or else out of that level. */
static inline reader_step step_on(json_reader *reader) {
    scanner *scanner = &reader->scanner;
    const json_level *level = &reader->levels[reader->depth - 1];
    char closer = level->closer;
    int byte = scanner_token(scanner);
    if (byte != closer && !reader->at_first) {
        if (byte != ',') {
            syntax_error_for_comma(scanner, closer, level->line);
        } else if (scanner->options.forgiving) {
            byte = pass_forgiven_comma(scanner, closer);
        } else {
            scanner->at++;
            byte = scanner_token(scanner);
            if (byte == closer) syntax_error_trailing_comma(scanner);
        }
    }
    reader->at_first = false;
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
    if (scanner_token(scanner) != ':') return syntax_error_for_colon(scanner);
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

/* start_value(), with a token for the value. `key` has line 0 if there is none. */
static inline bool start_noted_value(json_reader *reader, int byte, json_location key) {
    json_tree *tree = &reader->tree;
    if (!vec_reserve(tree->text.heap, &tree->tokens, 1)) {
        reader->scanner.failed = true;
        return false;
    }
    json_location here = scanner_location(&reader->scanner);
    if (key.line == 0) key = here;
    json_token *token = &tree->tokens.at[tree->tokens.count++];
    *token = (json_token){compact_offset(reader), 0, here.line, here.column, key.line, key.column};
    bool ok = start_value(reader, byte);
    token->end = compact_offset(reader);
    return ok;
}

/* Passes one value and all that is inside it. With `noting`, each value gets a token. */
static void pass_value(json_reader *reader, bool noting) {
    scanner *scanner = &reader->scanner;
    uint32_t outside = reader->depth;
    reader_step reader_step = STEP_TO_ELEMENT;
    for (; reader_step != STEP_FAILED; reader_step = step_on(reader)) {
        json_location key = {0};
        if (reader_step == STEP_TO_KEY) {
            key = scanner_location(scanner);
            if (!scan_string(scanner) || !pass_colon(scanner)) return;
        }
        if (reader_step != STEP_OUT) {
            int byte = scanner_token(scanner);
            if (!(noting ? start_noted_value(reader, byte, key) : start_value(reader, byte)))
                return;
        } else if (noting) {
            reader->tree.tokens.at[reader->levels[reader->depth].token].end =
                compact_offset(reader);
        }
        if (reader->depth == outside) return;
    }
}

bool json_skip(json_reader *reader) {
    if (reader->failed) return false;
    pass_value(reader, false);
    return publish_failure(reader);
}

const json_node *json_take(json_reader *reader) {
    if (reader->failed) return NULL;
    scanner *scanner = &reader->scanner;
    json_tree *tree = &reader->tree;
    json_tree_clear(tree);
    tree->path = scanner->input->path;
    scanner_copy_to(scanner, &tree->text);
    pass_value(reader, true);
    scanner_copy_to(scanner, NULL);
    if (!scanner->failed && !json_tree_build(tree)) scanner->failed = true;
    return publish_failure(reader) ? tree->root : NULL;
}
