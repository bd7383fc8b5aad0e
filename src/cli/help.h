/* Help, from the tables in commands.c. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"
#include "cli/printer.h"

void help_overview(printer *printer);
void help_command(printer *printer, const command *command);

/* What follows a wrong call. `command` may be NULL. */
void help_reminder(printer *printer, const command *command);

#endif
