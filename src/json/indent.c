#include "json/indent.h"

#include "json/tree.h"

typedef struct layout {
    const char *at, *end;
    size_t indent; /* of this line */
    uint32_t line;
    bool leading; /* only blanks have come on this line */
} layout;

static bool looking_at(const layout *text, char first, char second) {
    return text->end - text->at >= 2 && text->at[0] == first && text->at[1] == second;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static void next_line_token(layout *text) {
    if (looking_at(text, '\r', '\n')) text->at++;
    if (text->at == text->end) return;
    char byte = *text->at++;
    if (is_line_end(byte))
        *text = (layout){text->at, text->end, .line = text->line + 1, .leading = true};
    else if (byte == ' ' || byte == '\t')
        text->indent += text->leading;
    else
        text->leading = false;
}

/* Passes a string, a comment or else one byte. */
static void pass(layout *text) {
    if (looking_at(text, '/', '/')) {
        while (text->at < text->end && !is_line_end(*text->at)) next_line_token(text);
    } else if (looking_at(text, '/', '*')) {
        text->at += 2;
        while (text->at < text->end && !looking_at(text, '*', '/')) next_line_token(text);
        next_line_token(text);
    } else if (*text->at == '"') {
        for (next_line_token(text); text->at < text->end && *text->at != '"'; next_line_token(text))
            if (*text->at == '\\') next_line_token(text);
    }
    next_line_token(text);
}

static layout top_of(const char *text, size_t size) {
    return (layout){.at = text, .end = text + size, .line = 1, .leading = true};
}

static bool opens(const layout *text) {
    return *text->at == '{' || *text->at == '[';
}

static bool closes(const layout *text) {
    return *text->at == '}' || *text->at == ']';
}

static bool starts_line(const layout *text) {
    return text->leading && (opens(text) || closes(text) || *text->at == '"');
}

/* Contents stand further in than the opener's line, and its closer no further out. */
static bool stands_within(const layout *text, const layout *opener) {
    return text->indent + closes(text) > opener->indent;
}

uint32_t indent_find_unclosed(const char *text, size_t size) {
    layout here = top_of(text, size), openers[JSON_MAX_DEPTH];
    for (uint32_t depth = 0; here.at < here.end; pass(&here)) {
        if (depth > 0 && starts_line(&here)) {
            const layout *opener = &openers[depth - 1];
            if (opener->indent > 0 && !stands_within(&here, opener)) return opener->line;
        }
        if (opens(&here) && depth < JSON_MAX_DEPTH) openers[depth++] = here;
        if (closes(&here) && depth > 0) depth--;
    }
    return 0;
}

uint32_t indent_find_overclosed(const char *text, size_t size) {
    layout here = top_of(text, size), openers[JSON_MAX_DEPTH];
    struct closing {
        layout opener;
        uint32_t line, depth;
    } last = {0}; /* the outermost since a line started */
    for (uint32_t depth = 0; here.at < here.end; pass(&here)) {
        if (last.line && starts_line(&here)) {
            bool has_own_line = depth > 0 && openers[depth - 1].line < last.opener.line;
            if (depth == last.depth && has_own_line && last.opener.indent > 0 &&
                stands_within(&here, &last.opener))
                return last.line;
            last.line = 0;
        }
        if (opens(&here) && depth < JSON_MAX_DEPTH) openers[depth++] = here;
        if (!closes(&here) || depth == 0) continue;
        depth--;
        if (!last.line || depth < last.depth)
            last = (struct closing){openers[depth], here.line, depth};
    }
    return 0;
}

bool brackets_pair_up(const char *text, size_t size) {
    size_t opened = 0, closed = 0;
    for (layout here = top_of(text, size); here.at < here.end; pass(&here)) {
        opened += opens(&here);
        closed += closes(&here);
    }
    return opened == closed;
}
