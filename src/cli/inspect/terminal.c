#include "cli/inspect/terminal.h"

#include "base/utf8.h"
#include "cli/inspect/keys.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* A signal can come just before the wait for a key, and so not cut it short. */
enum { POLL_MS = 200, ESCAPE_MS = 50 };

static SCREEN *screen;
static bool colored;
static int cursor_y, cursor_x; /* negative for none */
static volatile sig_atomic_t interrupted, ended;

/* ---- Opening and closing --------------------------------------------------------------------- */

static void note_signal(int number) {
    if (number == SIGINT)
        interrupted = 1;
    else
        ended = 1;
}

/* A signal only sets a flag, so a save that is under way is finished. */
static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) sigaction(numbers[i], &action, NULL);
}

static void start_colors(bool wanted) {
    static const short colors[] = {
        [RED] = COLOR_RED,         [GREEN] = COLOR_GREEN, [YELLOW] = COLOR_YELLOW,
        [MAGENTA] = COLOR_MAGENTA, [CYAN] = COLOR_CYAN,
    };
    colored = wanted && has_colors() && start_color() == OK;
    if (!colored) return;
    short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (int pair = RED; pair <= CYAN; pair++) init_pair((short)pair, colors[pair], background);
}

const char *terminal_open(bool with_color) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return "inspect needs a terminal; `kindred show` and `kindred set` work without one";
    catch_signals();
    setlocale(LC_CTYPE, "");
    screen = newterm(NULL, stdout, stdin);
    if (!screen || !tigetstr("cup")) {
        terminal_close();
        return "this terminal cannot draw the inspector; check TERM";
    }
    raw(); /* Ctrl-C must not kill a script that runs this, nor Ctrl-S freeze the screen */
    noecho();
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_MS);
    timeout(POLL_MS);
    start_colors(with_color);
    return NULL;
}

void terminal_close(void) {
    if (!screen) return;
    endwin();
    delscreen(screen);
    screen = NULL;
}

bool terminal_ended(void) {
    return ended || !isatty(STDIN_FILENO);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static int special_key(wint_t code) {
    switch (code) {
    case KEY_UP: return PRESS_UP;
    case KEY_DOWN: return PRESS_DOWN;
    case KEY_LEFT: return PRESS_LEFT;
    case KEY_RIGHT: return PRESS_RIGHT;
    case KEY_PPAGE: return PRESS_PAGE_UP;
    case KEY_NPAGE: return PRESS_PAGE_DOWN;
    case KEY_HOME: return PRESS_HOME;
    case KEY_END: return PRESS_END;
    case KEY_BACKSPACE: return PRESS_BACKSPACE;
    case KEY_DC: return PRESS_DELETE;
    case KEY_ENTER: return PRESS_ENTER;
    case KEY_BTAB: return PRESS_TAB;
    default: return PRESS_NOTHING;
    }
}

int terminal_key(void) {
    while (!terminal_ended()) {
        if (interrupted) {
            interrupted = 0;
            return PRESS_INTERRUPT;
        }
        wint_t key;
        int sort = get_wch(&key);
        if (sort == ERR) continue;
        if (sort == KEY_CODE_YES) return special_key(key);
        if (key == CONTROL('Z')) kill(0, SIGTSTP); /* curses gives back the terminal meanwhile */
        if (key == CONTROL('L')) clearok(curscr, TRUE);
        if (key == CONTROL('Z') || key == CONTROL('L')) return PRESS_NOTHING;
        if (key == '\r') return PRESS_ENTER;
        if (key == '\b' || key == 0x7f) return PRESS_BACKSPACE;
        return key < PRESS_NOTHING ? (int)key : PRESS_NOTHING;
    }
    return PRESS_NOTHING;
}

/* ---- Text ------------------------------------------------------------------------------------ */

/* How one character of the text appears. */
typedef struct glyph {
    wchar_t shown[12];
    int width;
    size_t size; /* in the text */
} glyph;

/* What stands for the inspector's own symbols where the locale lacks them; or 0. */
static wchar_t stand_in(uint32_t character) {
    static const wchar_t rich[] = L"─│┬┴▸▾●◐×·…✓", plain[] = L"-|++>v*~x-~#";
    const wchar_t *found = wcschr(rich, (wchar_t)character);
    return found ? plain[found - rich] : 0;
}

static glyph glyph_at(const char *text) {
    uint32_t character = 0;
    glyph made = {.size = utf8_decode(text, strnlen(text, 4), &character)};
    if (!made.size) return (glyph){L"?", 1, 1};
    made.shown[0] = (wchar_t)character;
    made.width = utf8_is_control(character) ? -1 : wcwidth(made.shown[0]);
    if (made.width >= 0) return made;
    made.shown[0] = stand_in(character);
    made.width = made.shown[0] ? 1
                               : swprintf(made.shown, COUNT_OF(made.shown),
                                          character > 0xffff ? L"\\U%08x" : L"\\u%04x", character);
    return made;
}

int terminal_columns(const char *text, size_t size) {
    int columns = 0;
    for (size_t at = 0; at < size;) {
        glyph next = glyph_at(text + at);
        columns += next.width;
        at += next.size;
    }
    return columns;
}

size_t terminal_fit(const char *text, int width) {
    size_t size = 0;
    while (text[size]) {
        glyph next = glyph_at(text + size);
        width -= next.width;
        if (width < 0) break;
        size += next.size;
    }
    return size;
}

static void use_style(text_style style) {
    attr_t attributes = (style & BOLD ? A_BOLD : 0) | (style & FAINT ? A_DIM : 0) |
                        (style & INVERSE ? A_REVERSE : 0);
    (void)wattr_set(stdscr, attributes, (short)(colored ? style % BOLD : 0), NULL);
}

static void put_bytes(strip *strip, const char *text, size_t size) {
    move(strip->y, strip->x);
    for (size_t at = 0; at < size;) {
        glyph next = glyph_at(text + at);
        if (next.width || at) addwstr(next.shown); /* a mark needs a letter to combine with */
        strip->x += next.width;
        strip->width -= next.width;
        at += next.size;
    }
}

void terminal_put_part(strip *strip, text_style style, const char *text, size_t size) {
    if (strip->width <= 0) return;
    use_style(style);
    bool cut = terminal_fit(text, strip->width) < size;
    put_bytes(strip, text, cut ? terminal_fit(text, strip->width - 1) : size);
    if (cut) put_bytes(strip, "…", strlen("…"));
}

void terminal_put(strip *strip, text_style style, const char *text) {
    terminal_put_part(strip, style, text, strlen(text));
}

void terminal_fill(strip strip, text_style style, const char *character) {
    for (int left = strip.width; left > 0; left--) terminal_put(&strip, style, character);
}

void terminal_begin(int *width, int *height) {
    erase();
    cursor_y = -1;
    *width = COLS;
    *height = LINES;
}

void terminal_cursor(int y, int x) {
    cursor_y = y;
    cursor_x = x;
}

void terminal_show(void) {
    curs_set(cursor_y >= 0);
    if (cursor_y >= 0) move(cursor_y, cursor_x);
    refresh();
}
