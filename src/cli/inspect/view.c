#include "cli/inspect/view.h"

#include "cli/inspect/captions.h"
#include "cli/inspect/panes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MIN_WIDTH = 60, MIN_HEIGHT = 12, MAX_OUTLINE_WIDTH = 48, MAX_MESSAGE_ROWS = 4 };

/* In a text for people, what stands between backquotes is a key. */
static void put_with_keys(strip row, const char *text) {
    for (bool is_key = false; *text; is_key = !is_key) {
        char part[128];
        size_t size = strcspn(text, "`");
        snprintf(part, sizeof part, "%.*s", (int)size, text);
        terminal_put(&row, is_key ? BOLD | CYAN : PLAIN, part);
        text += size + (text[size] != '\0');
    }
}

static void put_right(strip row, text_style style, const char *text) {
    int spare = row.width - terminal_columns(text, strlen(text));
    if (spare > 0) row = (strip){row.y, row.x + spare, row.width - spare};
    terminal_put(&row, style, text);
}

/* ---- Above and between the panes ------------------------------------------------------------- */

static void draw_tab(strip *row, const inspector *inspector, const outline *outline) {
    char text[48];
    snprintf(text, sizeof text, " %s (%" PRIu32 ") ",
             outline->of_prototypes ? "2 Prototypes" : "1 Entities", outline->nodes.count);
    terminal_put(row, outline == inspector->outline ? BOLD | INVERSE | CYAN : PLAIN, text);
}

static void draw_header(const inspector *inspector, strip row) {
    draw_tab(&row, inspector, &inspector->entities);
    draw_tab(&row, inspector, &inspector->prototypes);
    if (inspector->unsaved) {
        const char *notice = "unsaved ";
        put_right(row, BOLD | YELLOW, notice);
        row.width -= (int)strlen(notice);
    }
    const char *path = buffer_string(&inspector->path), *slash = strrchr(path, '/');
    put_right((strip){row.y, row.x + 1, row.width - 2}, PLAIN, slash ? slash + 1 : path);
}

static void draw_position(strip rule, uint32_t cursor, uint32_t count) {
    char text[32];
    snprintf(text, sizeof text, " %" PRIu32 "/%" PRIu32 " ", cursor + 1, count);
    rule.width--;
    if (count) put_right(rule, FAINT, text);
}

static void draw_count(strip *rule, uint32_t count, const char *words) {
    char text[32];
    snprintf(text, sizeof text, " %" PRIu32 " %s ", count, words);
    terminal_put(rule, YELLOW, text);
}

/* The panes lie between two rules, on the rows `top` and `bottom`. */
static void draw_panes(inspector *inspector, int width, int top, int bottom) {
    int split = width * 3 / 8 < MAX_OUTLINE_WIDTH ? width * 3 / 8 : MAX_OUTLINE_WIDTH;
    int height = bottom - top - 1, rest = width - split - 1;
    terminal_fill((strip){top, 0, width}, FAINT, "─");
    terminal_fill((strip){bottom, 0, width}, FAINT, "─");
    for (int y = top; y <= bottom; y++)
        terminal_fill((strip){y, split, 1}, FAINT, y == top ? "┬" : y == bottom ? "┴" : "│");
    pane_outline(inspector, (strip){top + 1, 0, split}, height);
    pane_sheet(inspector, (strip){top + 1, split + 1, rest}, height);
    inspector->page = (uint32_t)height - 2;

    const outline *outline = inspector->outline;
    strip counts = {top, 1, width - 1};
    if (outline->searching) draw_count(&counts, outline->matches, "found");
    if (outline->selected) draw_count(&counts, outline->selected, "selected");
    draw_position((strip){bottom, 0, split}, outline->cursor, outline->rows.count);
    draw_position((strip){bottom, split + 1, rest}, inspector->sheet.cursor,
                  inspector->sheet.rows.count);
}

/* ---- Below the panes ------------------------------------------------------------------------- */

/* How many bytes go on a row, which ends after a space if it can. */
static size_t wrap(const char *text, int width) {
    size_t size = terminal_fit(text, width), word = size;
    if (!text[size]) return size;
    while (word > size / 2 && text[word - 1] != ' ') word--;
    return word > size / 2 ? word : size;
}

static int message_rows(const inspector *inspector, int width) {
    const char *text = buffer_string(&inspector->message);
    int rows = 1;
    while (rows < MAX_MESSAGE_ROWS && *(text += wrap(text, width))) rows++;
    return rows;
}

static void draw_message(inspector *inspector, strip row, int rows) {
    static const text_style tones[] = {GREEN, YELLOW, RED | BOLD};
    buffer part = {.heap = &inspector->heap};
    const char *text = buffer_string(&inspector->message);
    for (int i = 0; i < rows; i++) {
        size_t size = i == rows - 1 ? strlen(text) : wrap(text, row.width);
        buffer_cut(&part, 0);
        buffer_add(&part, text, size);
        terminal_put(&(strip){row.y + i, row.x, row.width}, tones[inspector->tone],
                     buffer_string(&part));
        text += size;
    }
    buffer_free(&part);
}

static const char *const prompt_hints[] = {
    [MODE_SEARCH] = "Part of a name, id or label; or all of @17 or of a component's name.",
    [MODE_ADD] = "`Tab` completes a name, and goes on to the next. `Esc` cancels.",
    [MODE_SAVE_AS] = "The path of a new file. `Esc` cancels."};

static void draw_hint(inspector *inspector, strip row) {
    const sheet_row *current = sheet_current(&inspector->sheet);
    if (inspector->mode == MODE_CONFIRM_QUIT) {
        terminal_put(&row, BOLD | YELLOW, "There are unsaved changes.");
    } else if (prompt_hints[inspector->mode]) {
        put_with_keys(row, prompt_hints[inspector->mode]);
    } else if (inspector->in_sheet && current) {
        buffer text = {.heap = &inspector->heap};
        caption_detail(&text, &inspector->sheet, current);
        terminal_put(&row, PLAIN, buffer_string(&text));
        buffer_free(&text);
    }
}

static const char *key_hints(const inspector *inspector) {
    if (inspector->mode == MODE_CONFIRM_QUIT)
        return "`s` save and quit  `d` discard and quit  `Esc` go back";
    if (inspector->in_sheet)
        return "`?` help  `Enter` edit  `r` revert  `x` remove  `a` add  `Tab` tree  `s` save  `q` "
               "quit";
    if (inspector->outline->of_prototypes)
        return "`?` help  `Tab` fields  `/` search  `p` parent  `s` save  `q` quit";
    return "`?` help  `Tab` fields  `/` search  `Space` select  `p` prototype  `s` save  `q` quit";
}

/* Where to start drawing a line so that its cursor is within `width` columns. */
static size_t first_shown(const line *line, int width) {
    const char *text = buffer_string(&line->text);
    size_t start = line->cursor;
    for (size_t at = start; at-- > 0;) {
        if ((text[at] & 0xc0) == 0x80) continue;
        width -= terminal_columns(text + at, start - at);
        if (width < 0) break;
        start = at;
    }
    return start;
}

/* Returns the cursor's column. */
static int draw_prompt(const inspector *inspector, strip row) {
    static const char *const labels[] = {[MODE_SEARCH] = "Search",
                                         [MODE_EDIT] = "Value",
                                         [MODE_ADD] = "Add component",
                                         [MODE_SAVE_AS] = "Save as"};
    const line *line = &inspector->line;
    terminal_put(&row, BOLD | CYAN, labels[inspector->mode]);
    terminal_put(&row, BOLD | CYAN, ": ");
    size_t start = first_shown(line, row.width - 2);
    const char *text = buffer_string(&line->text) + start;
    int cursor = row.x + terminal_columns(text, line->cursor - start);
    terminal_put(&row, line->offered ? INVERSE : PLAIN, text);
    return cursor;
}

/* ---- Whole screens --------------------------------------------------------------------------- */

static void draw_page(const char *const *rows, size_t count, int width, int height) {
    for (int y = 0; y < (int)count && y < height; y++) put_with_keys((strip){y, 0, width}, rows[y]);
    terminal_show(-1, 0);
}

static const char *const help[] = {
    " Anywhere                              In the tree",
    "   `1 2`      entities, prototypes         `Left Right`  fold, unfold",
    "   `Tab`      tree or fields               `- +`         fold, unfold all",
    "   `Up Down`  also PgUp PgDn Home End      `Space`       select an entity",
    "   `/`        search                       `*`           select all listed",
    "   `p`        go to the prototype          `Esc`         deselect; end search",
    "   `a`        add a component",
    "   `s S`      save, save as              In the fields",
    "   `q`        quit                         `Enter`       edit",
    "                                         `r`           revert the component",
    "   `h j k l g G` move too                  `x`           remove the component",
    "",
    " Marks",
    "   `●` owned    `◐` owned by some    `×` removed    no mark: inherited",
    "   The last column says from where: a prototype, a mixin, the look,",
    "   an edit made during play, or the default.",
    "",
    " Values",
    "   Plain text, or JSON as in a data file: {\"add\": 5}, {\"append\": [\"x\"]}.",
    "   `Tab` completes enums, booleans and prototypes. With several entities",
    "   selected, a change goes to all that have the component, or to none.",
    "",
    " Press any key."};

static void draw_cramped(const inspector *inspector, int width, int height) {
    static const char *const notice[] = {"Too small:", "needs 60x12.", "`q` quits."};
    static const char *const question[] = {"Unsaved changes:", "`s` save", "`d` discard",
                                           "`Esc` go back"};
    if (inspector->mode == MODE_CONFIRM_QUIT) {
        draw_page(question, COUNT_OF(question), width, height);
        return;
    }
    if (inspector->tone == TONE_ERROR && height > (int)COUNT_OF(notice))
        terminal_put(&(strip){COUNT_OF(notice), 0, width}, RED | BOLD,
                     buffer_string(&inspector->message));
    draw_page(notice, COUNT_OF(notice), width, height);
}

static void draw_browser(inspector *inspector, int width, int height) {
    int rows = message_rows(inspector, width - 2);
    strip notes = {height - 1 - rows, 1, width - 2}, last = {height - 1, 1, width - 2};
    draw_header(inspector, (strip){0, 0, width});
    draw_panes(inspector, width, 1, notes.y - 1);
    if (inspector->message.size)
        draw_message(inspector, notes, rows);
    else
        draw_hint(inspector, notes);
    if (inspector->mode >= MODE_SEARCH) {
        terminal_show(last.y, draw_prompt(inspector, last));
    } else {
        put_with_keys(last, key_hints(inspector));
        terminal_show(-1, 0);
    }
}

bool view_draw(inspector *inspector) {
    int width, height;
    terminal_begin(&width, &height);
    bool roomy = width >= MIN_WIDTH && height >= MIN_HEIGHT;
    if (!roomy)
        draw_cramped(inspector, width, height);
    else if (inspector->mode == MODE_HELP)
        draw_page(help, COUNT_OF(help), width, height);
    else
        draw_browser(inspector, width, height);
    return roomy;
}
