#include "json/indent.h"

#include "json/scanner.h"
#include "json/tree.h"

/* A token, and how its line is laid out. */
typedef struct indented {
    uint32_t line, indent;
    bool opens, closes;
    bool starts_line; /* it is a bracket or a string, and only blanks come before it */
} indented;

/* Moves `token`, which starts as zero, on to the next. It passes over all that is not JSON. */
static bool next_indented(scanner *scanner, indented *token) {
    int byte = scanner_token(scanner);
    if (byte == SCANNER_END) return false;
    token->opens = byte == '{' || byte == '[';
    token->closes = byte == '}' || byte == ']';
    token->starts_line = false;
    if (token->line != scanner->line) {
        const char *at = scanner->at;
        while (at > scanner->start && at[-1] != '\n' && at[-1] != '\r') at--;
        for (token->indent = 0; *at == ' ' || *at == '\t'; at++) token->indent++;
        token->starts_line = at == scanner->at && (token->opens || token->closes || byte == '"');
        token->line = scanner->line;
    }
    if (byte != '"') scanner->at++;
    /* A string that fails stops at the wrong byte, which the next try passes as its quote. */
    while (byte == '"' && !scan_string(scanner) && scanner->at < scanner->end)
        scanner->failed = false;
    return true;
}

/* Contents stand further in than the opener's line, and its closer no further out. */
static bool stands_within(indented token, indented opener) {
    return token.indent + token.closes > opener.indent;
}

stray_brackets indent_find_strays(const char *text, size_t size) {
    input input = input_from_memory(NULL, text, size);
    scanner scanner;
    scanner_open(&scanner, NULL, &input, (json_options){.forgiving = true});
    stray_brackets found = {0};
    indented token = {0}, openers[JSON_MAX_DEPTH];
    struct closing {
        indented opener;
        uint32_t line, depth;
    } last = {0}; /* the outermost since a line started */

    for (uint32_t depth = 0; next_indented(&scanner, &token);) {
        if (token.starts_line && depth > 0) {
            indented opener = openers[depth - 1];
            if (!found.unclosed && opener.indent > 0 && !stands_within(token, opener))
                found.unclosed = opener.line;
            if (!found.overclosed && depth == last.depth && opener.line < last.opener.line &&
                last.opener.indent > 0 && stands_within(token, last.opener))
                found.overclosed = last.line;
        }
        if (token.starts_line) last.line = 0;
        found.surplus += token.opens - token.closes;
        if (token.opens && depth < JSON_MAX_DEPTH) openers[depth++] = token;
        if (!token.closes || depth == 0) continue;
        depth--;
        if (!last.line || depth < last.depth)
            last = (struct closing){openers[depth], token.line, depth};
    }
    return found;
}
