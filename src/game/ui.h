/* The game on a terminal of at least 80 by 24. */
#ifndef GAME_UI_H
#define GAME_UI_H

#include "game.h"

#include <curses.h>

enum { SCREEN_WIDTH = 80, SCREEN_HEIGHT = 24, ESCAPE = 27 };

/* ---- ui_terminal.c --------------------------------------------------------------------------- */

/* Takes over the terminal. False if it is of a sort that cannot move its cursor. */
bool ui_open(void);
void ui_close(void);

/* Shows what has been drawn and waits for a character, or a KEY_ code, which comes negated.
 * -KEY_RESIZE asks for everything to be drawn again. */
int ui_key(void);

/* Whether Ctrl-C, another signal or a lost terminal asks the game to end. Until that is dismissed,
 * ui_key() answers ESCAPE, which closes any menu. */
bool ui_interrupted(void);
void ui_dismiss_interrupt(void);

attr_t ui_color(const char *name);
void ui_style(attr_t style);

/* Draws the first line of `text`, as far as it fits in `width` columns, and returns the rest. */
const char *ui_text(int y, int x, int width, attr_t style, const char *text);
void ui_glyph(const kin_world *w, int y, int x, const Glyph *glyph, bool lit);

/* ---- ui_screen.c, ui_menus.c and ui_play.c --------------------------------------------------- */

void ui_draw(kin_world *w);
/* Over the main screen: a cursor on a cell, and what is there in place of the messages. */
void ui_draw_look(kin_world *w, kin_place at);

typedef bool item_test(const kin_world *w, kin_entity item);

/* Text in a box that scrolls, until a key closes it. */
void ui_page(kin_world *w, const char *title, const char *text);
void ui_discoveries(kin_world *w);
void ui_messages(kin_world *w);
/* One of the hero's items, or none. `test` may be NULL. */
kin_entity ui_choose(kin_world *w, const char *title, item_test *test);
bool ui_ask(kin_world *w, const char *title, phrase *answer);

/* The index of the line whose key, from 'a', is pressed; or -1. It needs no world. */
int ui_menu(const char *title, const phrase *lines, int count);

/* Plays until the game is over or the player leaves. `unsaved` says that the player has been told
 * that this turn could not be saved. */
void ui_play(session *s, bool unsaved);

#endif
