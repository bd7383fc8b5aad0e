#include "cli/inspect/line.h"

#include "base/utf8.h"
#include "cli/inspect/keys.h"

#include <string.h>
#include <strings.h>

void line_clear(line *line) {
    buffer_cut(&line->text, 0);
    line->cursor = 0;
    line->offered = false;
}

void line_offer(line *line) {
    line->cursor = line->text.size;
    line->offered = true;
}

static bool is_inside_character(const line *line, size_t at) {
    return utf8_continues(buffer_string(&line->text)[at]);
}

static size_t before_cursor(const line *line) {
    size_t at = line->cursor;
    while (at > 0 && is_inside_character(line, --at)) continue;
    return at;
}

static size_t after_cursor(const line *line) {
    size_t at = line->cursor;
    while (at < line->text.size && is_inside_character(line, ++at)) continue;
    return at;
}

static void cut(line *line, size_t from, size_t to) {
    if (from == to) return;
    memmove(line->text.bytes + from, line->text.bytes + to, line->text.size - to);
    buffer_cut(&line->text, line->text.size - (to - from));
    line->cursor = from;
}

static void insert(line *line, uint32_t character) {
    if (line->offered) line_clear(line);
    char bytes[4];
    size_t size = utf8_encode(character, bytes), tail = line->text.size - line->cursor;
    if (!buffer_add(&line->text, bytes, size)) return;
    char *gap = line->text.bytes + line->cursor;
    memmove(gap + size, gap, tail);
    memcpy(gap, bytes, size);
    line->cursor += size;
}

void line_press(line *line, int key) {
    switch (key) {
    case PRESS_LEFT: line->cursor = before_cursor(line); break;
    case PRESS_RIGHT: line->cursor = after_cursor(line); break;
    case PRESS_HOME:
    case CONTROL('A'): line->cursor = 0; break;
    case PRESS_END:
    case CONTROL('E'): line->cursor = line->text.size; break;
    case PRESS_BACKSPACE: cut(line, before_cursor(line), line->cursor); break;
    case PRESS_DELETE: cut(line, line->cursor, after_cursor(line)); break;
    case CONTROL('U'): cut(line, 0, line->cursor); break;
    case CONTROL('K'): cut(line, line->cursor, line->text.size); break;
    default:
        if (key < ' ' || key >= PRESS_NOTHING) return;
        insert(line, (uint32_t)key);
    }
    line->offered = false;
}

void line_complete(line *line, const names *choices) {
    const char *typed = buffer_string(&line->text);
    uint32_t whole = names_find(choices, typed);
    for (uint32_t i = 0; i < choices->count; i++) {
        const char *name = choices->at[whole == NOT_FOUND ? i : (whole + 1 + i) % choices->count];
        if (!name || (whole == NOT_FOUND && strncasecmp(name, typed, line->text.size) != 0))
            continue;
        line_clear(line);
        buffer_add_string(&line->text, name);
        line->cursor = line->text.size;
        return;
    }
}
