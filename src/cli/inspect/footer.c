#include "cli/inspect/footer.h"

#include "cli/inspect/captions.h"
#include "cli/inspect/layout.h"

#include <string.h>

static const struct {
    const char *label, *hint;
} prompts[] = {
    [MODE_SEARCH] = {"Search: ", "Part of a name, id or label; or `@17`; or a component."},
    [MODE_EDIT] = {"Value: ", NULL},
    [MODE_ADD] = {"Add component: ", "`Tab` completes a name, then goes on to the next."},
    [MODE_MIX] = {"Mix in: ", "`Tab` completes the id of a prototype."},
    [MODE_UNMIX] = {"Take off: ", "`Tab` completes the id of a prototype."},
    [MODE_SAVE_AS] = {"Save as: ", "The path of a new file. `Esc` cancels."}};

/* A message and a line may each take a quarter of the screen. */
static int rows_for(const char *text, int width, int height) {
    return *text ? layout_rows(text, width, height / 4) : 1;
}

/* What a prompt's label leaves of a row, less a column for the cursor. */
static int line_width(const inspector *inspector, int width) {
    return width - (int)strlen(prompts[inspector->mode].label) - 1;
}

int footer_rows(const inspector *inspector, int width, int height) {
    int rows = rows_for(buffer_string(&inspector->message), width, height);
    if (inspector->mode < MODE_SEARCH) return rows + 1;
    return rows +
           rows_for(buffer_string(&inspector->line.text), line_width(inspector, width), height);
}

static void draw_message(const inspector *inspector, strip row, int rows) {
    static const text_style tones[] = {GREEN, YELLOW, RED | BOLD};
    text_style style = tones[inspector->tone];
    const char *rest = layout_paragraph(row, rows - 1, style, buffer_string(&inspector->message));
    row.y += rows - 1;
    terminal_put(&row, style, rest);
}

static void draw_hint(inspector *inspector, strip row) {
    const sheet_row *current = sheet_current(&inspector->sheet);
    if (inspector->mode == MODE_CONFIRM_QUIT) {
        terminal_put(&row, BOLD | YELLOW, "There are unsaved changes.");
    } else if (prompts[inspector->mode].hint) {
        layout_keys(row, prompts[inspector->mode].hint);
    } else if (inspector->in_sheet && current) {
        buffer text = {.heap = &inspector->heap};
        caption_row(&text, &inspector->sheet, current);
        terminal_put(&row, PLAIN, buffer_string(&text));
        buffer_free(&text);
    }
}

/* With `wide`, there are 78 columns for them; else 58. */
static const char *key_hints(const inspector *inspector, bool wide) {
    if (inspector->mode == MODE_CONFIRM_QUIT)
        return "`s` save and quit  `d` discard and quit  `Esc` go back";
    const sheet_row *row = inspector->in_sheet ? sheet_current(&inspector->sheet) : NULL;
    if (inspector->in_sheet && inspector->sheet.of_referrers)
        return "`?` help  `Enter` follow  `b` back  `w` fields  `q` quit";
    if (row && row->referent)
        return "`?` help  `Enter` edit  `f` follow  `b` back  `s` save  `q` quit";
    if (inspector->in_sheet && wide)
        return "`?` help  `Enter` edit  `v` view  `r` revert  `x` remove  `Tab` tree  `s` save  "
               "`q` quit";
    if (inspector->in_sheet)
        return "`?` help  `Enter` edit  `r` revert  `x` remove  `s` save  `q` quit";
    if (inspector->tree->of_prototypes || !wide)
        return "`?` help  `Tab` fields  `/` search  `s` save  `q` quit";
    return "`?` help  `Tab` fields  `/` search  `Space` select  `p` prototype  `s` save  `q` quit";
}

/* Wraps the line over `rows` rows, from far enough in to show its cursor. */
static void draw_line(const line *line, strip first, int rows) {
    const char *top = buffer_string(&line->text), *cursor = top + line->cursor;
    const char *row = top, *next = layout_next_row(row, first.width);
    int down = 0;
    for (; *next && next <= cursor; next = layout_next_row(row, first.width)) {
        row = next;
        if (down < rows - 1)
            down++;
        else
            top = layout_next_row(top, first.width);
    }
    layout_paragraph(first, rows, line->offered ? INVERSE : PLAIN, top);
    terminal_cursor(first.y + down, first.x + terminal_columns(row, (size_t)(cursor - row)));
}

void footer_draw(inspector *inspector, strip first, int height) {
    int rows = rows_for(buffer_string(&inspector->message), first.width, height);
    if (inspector->message.size)
        draw_message(inspector, first, rows);
    else
        draw_hint(inspector, first);

    strip row = {first.y + rows, first.x, first.width};
    if (inspector->mode < MODE_SEARCH) {
        layout_keys(row, key_hints(inspector, row.width >= 78));
        return;
    }
    terminal_put(&row, BOLD | CYAN, prompts[inspector->mode].label);
    row.width = line_width(inspector, first.width);
    draw_line(&inspector->line, row, height - row.y);
}
