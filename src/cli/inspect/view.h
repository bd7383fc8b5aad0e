/* Drawing the whole inspector. */
#ifndef CLI_INSPECT_VIEW_H
#define CLI_INSPECT_VIEW_H

#include "cli/inspect/inspector.h"

/* False if the terminal is too small for more than a notice, and the question before quitting. */
bool view_draw(inspector *inspector);

#endif
