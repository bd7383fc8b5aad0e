/* The whole tool as one call. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include <kindred.h>
#include <stdio.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_MISUSED };

/* `words` are the arguments after the program's name. Returns the exit status. */
int tool_run(int count, const char *const *words, FILE *out, FILE *err, kin_allocator allocator);

#endif
