/* What the page may call. A string lasts until the next call. */
#ifndef WEB_CELLAR_H
#define WEB_CELLAR_H

#include <kindred.h>

#define EXPORTED __attribute__((used)) /* Emscripten exports these to JavaScript */

typedef enum cellar_state { CELLAR_PLAYING, CELLAR_DEAD, CELLAR_ESCAPED } cellar_state;

EXPORTED kin_status cellar_new(uint32_t seed);
EXPORTED kin_status cellar_resume(void);
EXPORTED kin_status cellar_save(void);
EXPORTED const char *cellar_error(void);

/* Each plays a turn, and returns what happened, a line each. cellar_verb() names the use. */
EXPORTED const char *cellar_move(int dx, int dy);
EXPORTED const char *cellar_move_toward(int x, int y);
EXPORTED const char *cellar_use(int index);
EXPORTED const char *cellar_verb(int index);

EXPORTED cellar_state cellar_outcome(void);
EXPORTED int cellar_width(void);
EXPORTED int cellar_height(void);
EXPORTED bool cellar_is_lit(int x, int y);

/* A component as JSON, or "null": of what shows on a cell, of a carried item, and of the hero. */
EXPORTED const char *cellar_cell(int x, int y, const char *component);
EXPORTED const char *cellar_item(int index, const char *component);
EXPORTED const char *cellar_hero(const char *component);

#endif
