#include "json/indent.h"

#include "json/tree.h"

typedef struct layout {
    const char *at, *end;
    uint32_t line;
    size_t indent; /* of this line */
    bool leading;  /* only blanks have come on this line */
} layout;

static bool looking_at(const layout *text, char first, char second) {
    return text->end - text->at >= 2 && text->at[0] == first && text->at[1] == second;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static void advance(layout *text) {
    if (looking_at(text, '\r', '\n')) text->at++;
    if (text->at == text->end) return;
    char byte = *text->at++;
    if (is_line_end(byte))
        *text = (layout){text->at, text->end, text->line + 1, 0, true};
    else if (byte == ' ' || byte == '\t')
        text->indent += text->leading;
    else
        text->leading = false;
}

/* Passes a string, a comment or else one byte. */
static void pass(layout *text) {
    if (looking_at(text, '/', '/')) {
        while (text->at < text->end && !is_line_end(*text->at)) advance(text);
    } else if (looking_at(text, '/', '*')) {
        text->at += 2;
        while (text->at < text->end && !looking_at(text, '*', '/')) advance(text);
        advance(text);
    } else if (*text->at == '"') {
        for (advance(text); text->at < text->end && *text->at != '"'; advance(text))
            if (*text->at == '\\') advance(text);
    }
    advance(text);
}

uint32_t indent_find_unclosed(const char *text, size_t size) {
    layout here = {text, text + size, 1, 0, true}, openers[JSON_MAX_DEPTH];
    for (uint32_t depth = 0; here.at < here.end; pass(&here)) {
        bool opens = *here.at == '{' || *here.at == '[',
             closes = *here.at == '}' || *here.at == ']';
        if (depth > 0 && here.leading && (opens || closes || *here.at == '"')) {
            /* Contents stand further in than the opener's line, and its closer no further out. */
            const layout *opener = &openers[depth - 1];
            if (opener->indent > 0 && here.indent + closes <= opener->indent) return opener->line;
        }
        if (opens && depth < JSON_MAX_DEPTH) openers[depth++] = here;
        if (closes && depth > 0) depth--;
    }
    return 0;
}
