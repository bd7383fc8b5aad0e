/* Progress, for someone who waits at a terminal: once a command has run for a second, one line says
 * what it is doing, and for how long. The library reports no fractions, so it shows none. There is
 * one such line in a process, since a signal draws it. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdio.h>

/* Unless `err` is a terminal, this and the other calls do nothing. */
void progress_begin(FILE *err);
void progress_end(void);

/* Says what goes on from now, such as "loading". The text is a literal. */
void progress_say(const char *activity);

/* Erases the line before anything is written to `file`, which may reach the screen, until the next
 * progress_say(). */
void progress_give_way(FILE *file);

#endif
