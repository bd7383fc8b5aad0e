/* A careful player with no memory: each move follows from the world alone. */
#ifndef GAME_BOT_H
#define GAME_BOT_H

#include "game/game.h"

/* Takes exactly one turn. */
void bot_move(kin_world *w);

#endif
