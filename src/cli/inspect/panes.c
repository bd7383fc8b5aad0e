#include "cli/inspect/panes.h"

#include "cli/inspect/captions.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TITLE_ROWS = 2, MAX_NAME_WIDTH = 36, GAP = 2 };

static int least(int a, int b) {
    return a < b ? a : b;
}

static uint32_t scrolled(uint32_t top, uint32_t cursor, uint32_t count, uint32_t height) {
    bool leapt = cursor + height < top || cursor >= top + 2 * height;
    if (leapt) top = cursor > height / 2 ? cursor - height / 2 : 0;
    if (top + height > count) top = count > height ? count - height : 0;
    if (cursor < top) return cursor;
    return cursor >= top + height ? cursor - height + 1 : top;
}

/* Under the cursor a row is one bar, whatever the styles of its parts. */
static text_style styled(text_style bar, text_style own) {
    return bar ? bar : own;
}

/* Draws the text and empties it. */
static void put_text(strip strip, text_style style, buffer *text) {
    terminal_put(&strip, style, buffer_string(text));
    buffer_cut(text, 0);
}

/* ---- The tree -------------------------------------------------------------------------------- */

/* Past a third of the pane, the depth is given as a number. */
static void indent(strip *row, text_style bar, uint32_t depth) {
    int most = row->width / 6;
    bool deep = depth > (uint32_t)most;
    int width = 2 * (deep ? most : (int)depth);
    if (deep) {
        char number[16];
        int size = least(snprintf(number, sizeof number, "%" PRIu32, depth), width);
        terminal_put(&(strip){row->y, row->x + width - size, size}, styled(bar, FAINT), number);
    }
    row->x += width;
    row->width -= width;
}

static void draw_node(const inspector *inspector, const tree_node *node, strip row, text_style bar,
                      buffer *text) {
    const tree_view *tree = inspector->tree;
    const kin_world *world = inspector->world;
    text_style style = node->selected ? YELLOW | BOLD : PLAIN;
    if (tree->searching && !node->matches) style |= FAINT;
    bool folded = node->folded && !tree->searching;

    terminal_fill(row, bar, " ");
    terminal_put(&row, styled(bar, style), node->selected ? "✓" : " ");
    indent(&row, bar, node->depth);
    terminal_put(&row, styled(bar, FAINT), !node->has_children ? "  " : folded ? "▸ " : "▾ ");
    if (tree->of_prototypes) {
        if (!kin_proto_spawnable(world, proto_of(world, node->subject))) style |= CYAN;
        terminal_put(&row, styled(bar, style), kin_proto_id(world, proto_of(world, node->subject)));
        return;
    }
    kin_entity entity = {node->subject};
    char uid[24];
    int size = snprintf(uid, sizeof uid, " @%" PRIu64 " ", kin_uid(entity));
    row.width -= size;
    if (kin_level_size(world, entity).width && !node->selected) style |= CYAN;
    caption_entity(text, &inspector->sheet, entity);
    put_text(row, styled(bar, style), text);
    terminal_put(&(strip){row.y, row.x + row.width, size}, styled(bar, FAINT), uid);
}

void pane_tree(inspector *inspector, strip first, int height) {
    tree_view *tree = inspector->tree;
    buffer text = {.heap = &inspector->heap};
    tree->top = scrolled(tree->top, tree->cursor, tree->rows.count, (uint32_t)height);
    strip row = first;
    for (uint32_t i = tree->top; i < tree->rows.count && row.y < first.y + height; i++) {
        text_style bar = i != tree->cursor ? 0 : inspector->in_sheet ? INVERSE | FAINT : INVERSE;
        draw_node(inspector, &tree->nodes.at[tree->rows.at[i]], row, bar, &text);
        row.y++;
    }
    if (!tree->rows.count)
        terminal_put(&row, FAINT, tree->searching ? " Nothing matches." : " There are none.");
    buffer_free(&text);
}

/* ---- The sheet ------------------------------------------------------------------------------- */

/* The sign of a fold stands in the last step of the indent. */
static void add_name(const sheet_row *row, buffer *text) {
    const char *fold = !row->foldable ? "  " : row->unfolded ? "▾ " : "▸ ";
    if (row->depth) buffer_printf(text, "%*s%s", 2 * ((int)row->depth - 1), "", fold);
    buffer_add_string(text, row->name);
}

static int columns_of(const buffer *text) {
    return terminal_columns(buffer_string(text), text->size);
}

static int name_width(const sheet *sheet, int pane_width, buffer *text) {
    int widest = 0;
    VEC_EACH (const sheet_row, row, &sheet->rows) {
        add_name(row, text);
        if (columns_of(text) > widest) widest = columns_of(text);
        buffer_cut(text, 0);
    }
    return least(widest, least(pane_width * 2 / 5, MAX_NAME_WIDTH));
}

static const struct {
    const char *symbol;
    text_style style;
} signs[] = {[STANDING_INHERITED] = {"   ", FAINT},
             [STANDING_OWNED] = {" ● ", GREEN},
             [STANDING_MIXED] = {" ◐ ", YELLOW},
             [STANDING_REMOVED] = {" × ", RED}};

/* The value stands on the left of `rest`, and the source on the right. The source gets what the
 * value leaves, and at least a third. */
static void draw_value(const sheet *sheet, const sheet_row *row, strip rest, text_style bar,
                       buffer *text) {
    bool heading = row->component && !row->depth;
    buffer source = {.heap = text->heap};
    caption_value(text, sheet, row);
    /* A heading leaves the source to its fields, if it has any. */
    if (!heading || !inside_of(sheet->viewer, row->value).count)
        caption_source(&source, sheet, row);

    int spare = rest.width - columns_of(text) - GAP;
    int width = least(columns_of(&source), spare > rest.width / 3 ? spare : rest.width / 3);
    text_style style = row->differs ? MAGENTA : row->referent ? CYAN : PLAIN;
    put_text((strip){rest.y, rest.x, rest.width - width - (width ? GAP : 0)},
             styled(bar, heading ? FAINT : style), text);
    put_text((strip){rest.y, rest.x + rest.width - width, width},
             styled(bar, signs[row->standing].style), &source);
    buffer_free(&source);
}

static void draw_row(const sheet *sheet, const sheet_row *row, strip line, int names,
                     text_style bar, buffer *text) {
    terminal_fill(line, bar, " ");
    terminal_put(&line, styled(bar, signs[row->standing].style), signs[row->standing].symbol);
    add_name(row, text);
    put_text((strip){line.y, line.x, names},
             styled(bar, row->component && !row->depth ? BOLD : PLAIN), text);
    draw_value(sheet, row, (strip){line.y, line.x + names + 1, line.width - names - 2}, bar, text);
}

void pane_sheet(inspector *inspector, strip first, int height) {
    sheet *sheet = &inspector->sheet;
    buffer text = {.heap = &inspector->heap};
    caption_title(&text, sheet);
    put_text((strip){first.y, first.x + 1, first.width - 1}, BOLD | CYAN, &text);
    caption_subtitle(&text, sheet);
    put_text((strip){first.y + 1, first.x + 1, first.width - 1}, FAINT, &text);

    sheet->top =
        scrolled(sheet->top, sheet->cursor, sheet->rows.count, (uint32_t)(height - TITLE_ROWS));
    int names = name_width(sheet, first.width, &text);
    strip line = {first.y + TITLE_ROWS, first.x, first.width};
    for (uint32_t i = sheet->top; i < sheet->rows.count && line.y < first.y + height; i++) {
        text_style bar = inspector->in_sheet && i == sheet->cursor ? INVERSE : 0;
        draw_row(sheet, &sheet->rows.at[i], line, names, bar, &text);
        line.y++;
    }
    if (!sheet->rows.count && sheet->targets.count && !sheet->of_referrers)
        terminal_put(&line, FAINT, "   No components; a adds one.");
    buffer_free(&text);
}
