/* The rows below the panes: a message or a hint, and then the keys or the line being typed. */
#ifndef CLI_INSPECT_FOOTER_H
#define CLI_INSPECT_FOOTER_H

#include "cli/inspect/inspector.h"
#include "cli/inspect/terminal.h"

/* `height` is the screen's. */
int footer_rows(const inspector *inspector, int width, int height);
void footer_draw(inspector *inspector, strip first, int height);

#endif
