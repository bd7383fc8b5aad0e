/* Drawing the inspector's two panes. Each scrolls to keep its cursor on show. */
#ifndef CLI_INSPECT_PANES_H
#define CLI_INSPECT_PANES_H

#include "cli/inspect/inspector.h"
#include "cli/inspect/terminal.h"

/* `first` is the pane's top row. */
void pane_tree(inspector *inspector, strip first, int height);
void pane_sheet(inspector *inspector, strip first, int height);

#endif
