/* The terminal itself: taking it, giving it back, keys, colours and safe text. */
#include "ui.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

/* Each colour has a shade for terminals with 256, and one for those with 8. */
static const struct {
    const char *name;
    short rich, plain;
} palette[] = {
    {"white", 255, COLOR_WHITE}, {"gray", 248, COLOR_WHITE},      {"brown", 173, COLOR_YELLOW},
    {"red", 203, COLOR_RED},     {"yellow", 221, COLOR_YELLOW},   {"green", 113, COLOR_GREEN},
    {"cyan", 80, COLOR_CYAN},    {"magenta", 177, COLOR_MAGENTA}, {"blue", 69, COLOR_BLUE},
    {"dark", 240, COLOR_BLUE},
};
enum { SHADES = sizeof palette / sizeof *palette, POLL_MS = 200 };

static SCREEN *screen;
static bool colorful;
static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = 1;
}

static void choose_colors(void) {
    const char *unwanted = getenv("NO_COLOR");
    colorful = has_colors() && !(unwanted && *unwanted) && start_color() == OK;
    if (!colorful) return;
    for (int i = 0; i < SHADES; i++)
        init_pair((short)(i + 1), (short)(COLORS >= 256 ? palette[i].rich : palette[i].plain),
                  COLOR_BLACK);
    bkgd(' ' | COLOR_PAIR(1));
}

bool ui_open(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        sigaction(endings[i], &(struct sigaction){.sa_handler = interrupt}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails the save, not the game */

    setlocale(LC_CTYPE, "");
    screen = newterm(NULL, stdout, stdin);
    if (!screen || !tigetstr("cup")) {
        ui_close();
        return false;
    }
    atexit(ui_close);
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(50);
    timeout(POLL_MS); /* a signal can come just before the wait, and not cut it short */
    choose_colors();
    return true;
}

void ui_close(void) {
    if (!screen) return;
    endwin();
    delscreen(screen);
    screen = NULL;
}

bool ui_interrupted(void) {
    return interrupted || !isatty(STDIN_FILENO);
}

void ui_dismiss_interrupt(void) {
    interrupted = 0;
}

int ui_key(void) {
    bool cramped = COLS < SCREEN_WIDTH || LINES < SCREEN_HEIGHT;
    if (cramped) {
        erase();
        ui_text(0, 0, COLS, A_BOLD, "Terminal too small");
        ui_text(1, 0, COLS, A_NORMAL, "delve needs 80x24.");
        ui_text(2, 0, COLS, A_NORMAL, "Q saves and quits.");
    }
    while (!ui_interrupted()) {
        wint_t key;
        int sort = get_wch(&key);
        if (sort == ERR) continue;
        if (!cramped) return sort == KEY_CODE_YES ? -(int)key : (int)key;
        if (key != 'Q') return -KEY_RESIZE; /* no move is made blind */
        interrupted = 1;
    }
    return ESCAPE;
}

attr_t ui_color(const char *name) {
    if (!colorful) return strcmp(name, "dark") == 0 ? A_DIM : A_NORMAL;
    for (int i = 0; i < SHADES; i++)
        if (strcmp(name, palette[i].name) == 0) return (attr_t)COLOR_PAIR(i + 1);
    return (attr_t)COLOR_PAIR(1);
}

void ui_style(attr_t style) {
    (void)wattrset(stdscr, (int)style);
}

/* All text reaches the terminal through here, where whatever is not printable becomes "?". */
const char *ui_text(int y, int x, int width, attr_t style, const char *text) {
    ui_style(style);
    for (int used = 0; *text && *text != '\n';) {
        wchar_t c = 0;
        size_t size = mbrtowc(&c, text, strnlen(text, MB_CUR_MAX), &(mbstate_t){0});
        if (size > MB_CUR_MAX) {
            for (size = 1; (text[size] & 0xc0) == 0x80;) size++;
            c = L'?';
        }
        if (!iswprint((wint_t)c) || wcwidth(c) < 1) c = L'?';
        if (used + wcwidth(c) > width) return text;
        mvaddnwstr(y, x + used, &c, 1);
        used += wcwidth(c);
        text += size;
    }
    return *text ? text + 1 : text;
}

void ui_glyph(const kin_world *w, int y, int x, const Glyph *glyph, bool lit) {
    if (!glyph) return;
    attr_t style = ui_color(lit ? kin_string(w, glyph->color) : "dark");
    ui_text(y, x, 1, style, "?"); /* stays if the symbol is empty, or two columns wide */
    ui_text(y, x, 1, style, kin_string(w, glyph->symbol));
}
