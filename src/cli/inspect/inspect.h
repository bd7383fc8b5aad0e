/* The terminal browser and editor. It is built only where KIN_HAVE_CURSES is defined. */
#ifndef CLI_INSPECT_INSPECT_H
#define CLI_INSPECT_INSPECT_H

#include <kindred.h>

/* Runs until the user quits, writing to `save_path` whenever asked. Returns the exit status. */
int inspect_run(kin_world *world, const char *save_path);

#endif
