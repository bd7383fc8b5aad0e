/* A game for one test. The hero starts in the first room of the cellar, out of sight of every
 * monster. The packs are the starter pack and the scratch file "mod.json". */
#ifndef GAME_FIXTURE_H
#define GAME_FIXTURE_H

#include "game/game.h"

/* Loops over all that stands on the hero's floor. */
#define EACH_ON_FLOOR(w, e) KIN_EACH_WITHIN (w, e, here(w).level, 0, 0, MAP_WIDTH, MAP_HEIGHT)

extern session game;
extern kin_world *w;

void begin_game(void);
void end_game(void);
/* Closes the session and opens it again. */
void reopen(void);
void reload_with(const char *mod);

kin_entity give(const char *id);
kin_entity place(const char *id, int direction);
void mix(kin_entity e, const char *id);
const char *last_message(void);

#endif
