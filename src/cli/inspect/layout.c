#include "cli/inspect/layout.h"

#include <string.h>

void layout_keys(strip row, const char *text) {
    for (bool is_key = false; *text; is_key = !is_key) {
        size_t size = strcspn(text, "`");
        terminal_put_part(&row, is_key ? BOLD | CYAN : PLAIN, text, size);
        text += size + (text[size] != '\0');
    }
}

void layout_right(strip row, text_style style, const char *text) {
    int spare = row.width - terminal_columns(text, strlen(text));
    if (spare > 0) row = (strip){row.y, row.x + spare, row.width - spare};
    terminal_put(&row, style, text);
}

const char *layout_next_row(const char *text, int width) {
    size_t size = terminal_fit(text, width), word = size;
    const char *line_break = memchr(text, '\n', size + 1);
    if (line_break) return line_break + 1;
    if (!text[size]) return text + size;
    while (word > size / 2 && text[word - 1] != ' ') word--;
    return text + (word > size / 2 ? word : size);
}

int layout_rows(const char *text, int width, int most) {
    int rows = 0;
    for (; *text && rows < most; rows++) text = layout_next_row(text, width);
    return rows;
}

const char *layout_paragraph(strip first, int rows, text_style style, const char *text) {
    for (int i = 0; i < rows && *text; i++) {
        const char *next = layout_next_row(text, first.width);
        size_t size = (size_t)(next - text);
        if (size && next[-1] == '\n') size--;
        terminal_put_part(&(strip){first.y + i, first.x, first.width}, style, text, size);
        text = next;
    }
    return text;
}
