/* The terminal browser and editor. It is built only where KIN_HAVE_CURSES is defined. */
#ifndef CLI_INSPECT_INSPECT_H
#define CLI_INSPECT_INSPECT_H

#include "cli/session.h"

/* Runs on the session's world until the user quits, saving to its destination whenever asked. */
bool inspect_run(session *session);

#endif
