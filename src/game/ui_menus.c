/* Boxes over the main screen. Each draws everything again after any key, which covers resizing. */
#include "ui.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { LEFT = 2, WIDTH = SCREEN_WIDTH - 2 * LEFT, ROWS = SCREEN_HEIGHT - 2, PAGE_BYTES = 16384 };

static void draw_box(kin_world *w, int rows, const char *title, const char *hint) {
    erase();
    if (w) ui_draw(w);
    ui_style(ui_color("gray"));
    for (int y = 0; y <= rows + 1; y++) {
        bool top = y == 0, bottom = y == rows + 1;
        mvhline(y, 0, top || bottom ? ACS_HLINE : ' ', SCREEN_WIDTH);
        mvaddch(y, 0, top ? ACS_ULCORNER : bottom ? ACS_LLCORNER : ACS_VLINE);
        mvaddch(y, SCREEN_WIDTH - 1, top ? ACS_URCORNER : bottom ? ACS_LRCORNER : ACS_VLINE);
    }
    ui_text(0, LEFT, WIDTH, ui_color("yellow"), words(" %s ", title).text);
    ui_text(rows + 1, LEFT, WIDTH, ui_color("gray"), words(" %s ", hint).text);
}

/* Draws one row of a page, broken after a word if it can be, and returns the rest. Row -1 is off
 * the screen, where drawing only measures. */
static const char *page_row(int y, const char *text) {
    const char *rest = ui_text(-1, LEFT, WIDTH, A_NORMAL, text), *word = rest;
    while (word > text && word[-1] != ' ' && word[-1] != '\n') word--;
    if (*rest && *rest != ' ' && word > text) rest = word;
    char row[WIDTH * MB_LEN_MAX];
    snprintf(row, sizeof row, "%.*s", (int)(rest - text), text);
    ui_text(y, LEFT, WIDTH, ui_color("white"), row);
    return rest + (*rest == ' ' && rest[-1] != '\n');
}

void ui_page(kin_world *w, const char *title, const char *text) {
    for (;;) {
        int rows = 0;
        const char *rest = text;
        for (; *rest && rows < ROWS; rows++) rest = page_row(-1, rest);
        draw_box(w, rows, title, *rest ? "Space shows more, Esc closes" : "Space or Esc closes");
        const char *line = text;
        for (int y = 1; y <= rows; y++) line = page_row(y, line);

        int key = ui_key();
        if (key == ESCAPE || key == 'q') return;
        if (key != ' ' && key != '\n') continue; /* a key meant for the game skips no news */
        if (!*rest) return;
        text = rest;
    }
}

static void add_line(char page[PAGE_BYTES], phrase line) {
    size_t used = strlen(page);
    snprintf(page + used, PAGE_BYTES - used, "%s\n", line.text);
}

void ui_discoveries(kin_world *w) {
    char page[PAGE_BYTES] = "";
    kin_proto known;
    for (size_t i = 0; (known = kin_discovery(w, i)).bits; i++)
        add_line(page, words("%-38s %s", kin_look_name(w, known), kin_proto_name(w, known)));
    KIN_EACH_PROTO (w, p)
        if (*kin_called(w, p))
            add_line(page, words("%-38s called %s", kin_look_name(w, p), kin_called(w, p)));
    ui_page(w, "Discoveries", *page ? page : "Nothing yet. Drink or read something.");
}

void ui_messages(kin_world *w) {
    char page[PAGE_BYTES] = "";
    const Message *log = kin_list_items(w, this_run(w)->log, Message);
    for (size_t i = kin_list_count(w, this_run(w)->log); i-- > 0;)
        add_line(page, words("%s", kin_string(w, log[i].text)));
    ui_page(w, "Messages, newest first", page);
}

static void draw_item(const kin_world *w, int index, kin_entity e) {
    enum { NAME = LEFT + 4, NAME_WIDTH = 27, RIGHT = LEFT + WIDTH };
    phrase name = words("%s%s", item_name(w, e).text, kin_get(w, e, Worn) ? " (in use)" : "");
    int y = index + 1;
    ui_text(y, LEFT, 1, ui_color("yellow"), words("%c", 'a' + index).text);
    ui_glyph(w, y, LEFT + 2, kin_get(w, e, Glyph), true);
    ui_text(y, NAME, RIGHT - NAME, ui_color("white"), name.text);
    int details = clamp(getcurx(stdscr) + 2, NAME + NAME_WIDTH, RIGHT);
    ui_text(y, details, RIGHT - details, ui_color("gray"), item_details(w, e).text);
}

kin_entity ui_choose(kin_world *w, const char *title, item_test *test) {
    kin_entity items[ROWS];
    int count = 0, key;
    KIN_EACH_IN (w, e, player(w))
        if (kin_kind_of(w, e) == KIN_KIND_Item && count < ROWS && (!test || test(w, e)))
            items[count++] = e;
    do {
        draw_box(w, count ? count : 1, title, "A letter chooses, Esc closes");
        if (!count) ui_text(1, LEFT, WIDTH, ui_color("gray"), "You have nothing of the sort.");
        for (int i = 0; i < count; i++) draw_item(w, i, items[i]);
    } while ((key = ui_key()) == -KEY_RESIZE);
    return key >= 'a' && key < 'a' + count ? items[key - 'a'] : KIN_NO_ENTITY;
}

int ui_menu(const char *title, const phrase *lines, int count) {
    for (;;) {
        draw_box(NULL, count, title, "A letter chooses, Esc leaves");
        for (int i = 0; i < count; i++) {
            ui_text(i + 1, LEFT, 1, ui_color("yellow"), words("%c", 'a' + i).text);
            ui_text(i + 1, LEFT + 2, WIDTH - 2, ui_color("white"), lines[i].text);
        }
        int key = ui_key();
        if (key == ESCAPE || key == 'Q') return -1;
        if (key >= 'a' && key < 'a' + count) return key - 'a';
    }
}

bool ui_ask(kin_world *w, const char *title, phrase *answer) {
    enum { MAX_LENGTH = 24 };
    wchar_t typed[MAX_LENGTH + 1] = L"";
    for (size_t length = 0;; typed[length] = 0) {
        *answer = words("%ls", typed);
        draw_box(w, 1, title, "Enter accepts, Esc cancels");
        ui_text(1, LEFT, WIDTH, ui_color("white"), words("%s_", answer->text).text);
        int key = ui_key();
        if (key == ESCAPE || key == '\n') return key == '\n';
        if (key == -KEY_BACKSPACE || key == '\b' || key == 0x7f)
            length -= length > 0;
        else if (key > 0 && iswprint((wint_t)key) && length < MAX_LENGTH)
            typed[length++] = (wchar_t)key;
    }
}
