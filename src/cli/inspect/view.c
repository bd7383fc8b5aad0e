#include "cli/inspect/view.h"

#include "cli/inspect/footer.h"
#include "cli/inspect/layout.h"
#include "cli/inspect/pages.h"
#include "cli/inspect/panes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MIN_WIDTH = 60, MIN_HEIGHT = 12, MAX_TREE_WIDTH = 48 };

static void draw_tab(strip *row, const inspector *inspector, const tree_view *tree) {
    char text[48];
    snprintf(text, sizeof text, " %s (%" PRIu32 ") ",
             tree->of_prototypes ? "2 Prototypes" : "1 Entities", tree->nodes.count);
    terminal_put(row, tree == inspector->tree ? BOLD | INVERSE | CYAN : PLAIN, text);
}

static void draw_header(const inspector *inspector, strip row) {
    draw_tab(&row, inspector, &inspector->entities);
    draw_tab(&row, inspector, &inspector->prototypes);
    if (inspector->unsaved) {
        const char *notice = "unsaved ";
        layout_right(row, BOLD | YELLOW, notice);
        row.width -= (int)strlen(notice);
    }
    const char *path = buffer_string(&inspector->path), *slash = strrchr(path, '/');
    layout_right((strip){row.y, row.x + 1, row.width - 2}, PLAIN, slash ? slash + 1 : path);
}

static void draw_position(strip rule, uint32_t cursor, uint32_t count) {
    char text[32];
    snprintf(text, sizeof text, " %" PRIu32 "/%" PRIu32 " ", cursor + 1, count);
    rule.width--;
    if (count) layout_right(rule, FAINT, text);
}

static void draw_count(strip *rule, uint32_t count, const char *words) {
    char text[32];
    snprintf(text, sizeof text, " %" PRIu32 " %s ", count, words);
    terminal_put(rule, YELLOW, text);
}

/* The panes lie between two rules, on the rows `top` and `bottom`. */
static void draw_panes(inspector *inspector, int width, int top, int bottom) {
    int split = width * 3 / 8 < MAX_TREE_WIDTH ? width * 3 / 8 : MAX_TREE_WIDTH;
    int height = bottom - top - 1, rest = width - split - 1;
    terminal_fill((strip){top, 0, width}, FAINT, "─");
    terminal_fill((strip){bottom, 0, width}, FAINT, "─");
    for (int y = top; y <= bottom; y++)
        terminal_fill((strip){y, split, 1}, FAINT, y == top ? "┬" : y == bottom ? "┴" : "│");
    pane_tree(inspector, (strip){top + 1, 0, split}, height);
    pane_sheet(inspector, (strip){top + 1, split + 1, rest}, height);
    inspector->leap = (uint32_t)height - 2;

    const tree_view *tree = inspector->tree;
    strip counts = {top, 1, width - 1};
    if (tree->searching) draw_count(&counts, tree->matches, "found");
    if (tree->selected) draw_count(&counts, tree->selected, "selected");
    draw_position((strip){bottom, 0, split}, tree->cursor, tree->rows.count);
    draw_position((strip){bottom, split + 1, rest}, inspector->sheet.cursor,
                  inspector->sheet.rows.count);
}

static void draw_browser(inspector *inspector, int width, int height) {
    int rows = footer_rows(inspector, width - 2, height);
    draw_header(inspector, (strip){0, 0, width});
    draw_panes(inspector, width, 1, height - rows - 1);
    footer_draw(inspector, (strip){height - rows, 1, width - 2}, height);
}

static void draw_cramped(const inspector *inspector, int width, int height) {
    static const char *const notice[] = {"Too small:", "needs 60x12.", "`q` quits.", ""};
    static const char *const question[] = {"Unsaved changes:", "`s` save", "`d` discard",
                                           "`Esc` go back"};
    const char *const *rows = inspector->mode == MODE_CONFIRM_QUIT ? question : notice;
    int count = (int)COUNT_OF(question);
    for (int y = 0; y < count && y < height; y++) layout_keys((strip){y, 0, width}, rows[y]);
    if (inspector->tone == TONE_ERROR)
        layout_paragraph((strip){count, 0, width}, height - count, RED | BOLD,
                         buffer_string(&inspector->message));
}

bool view_draw(inspector *inspector) {
    int width, height;
    terminal_begin(&width, &height);
    bool fits = width >= MIN_WIDTH && height >= MIN_HEIGHT;
    if (!fits)
        draw_cramped(inspector, width, height);
    else if (inspector->mode == MODE_HELP)
        page_help(inspector, width, height);
    else if (inspector->mode == MODE_DETAILS)
        page_details(inspector, width, height);
    else
        draw_browser(inspector, width, height);
    terminal_show();
    return fits;
}
