/* Reading the command line. A function here that fails has reported a wrong call. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/report.h"
#include "cli/session.h"

/* Sets the session's command. */
bool arguments_command(session *session, const char *name);

/* Sorts the words after the command into options and operands. With --help it asks for no more. */
bool arguments_read(session *session, int count, const char *const *words);

/* An option's value as a whole number. It leaves `number` alone if the option is absent. */
bool arguments_number(session *session, option_id id, uint64_t *number);

/* Reads the digits that `*text` starts with, and moves past them. It reports nothing, and is false
 * if there are none or if they pass UINT64_MAX. */
bool take_digits(const char **text, uint64_t *number);

/* `; did you mean "max"?`, or "". */
hint hint_for(const char *name, const names *known);

#endif
