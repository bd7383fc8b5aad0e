/* A few turns in a world whose content is unknown. */
#ifndef TESTS_FUZZ_PLAY_H
#define TESTS_FUZZ_PLAY_H

#include <kindred.h>

/* Any step may be refused. Which steps it takes depends only on what a save holds. */
void play(kin_world *world);

#endif
