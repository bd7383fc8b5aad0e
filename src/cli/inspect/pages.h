/* The screens that stand in for the panes until a key closes them. */
#ifndef CLI_INSPECT_PAGES_H
#define CLI_INSPECT_PAGES_H

#include "cli/inspect/inspector.h"

void page_help(inspector *inspector, int width, int height);
void page_details(inspector *inspector, int width, int height);

#endif
