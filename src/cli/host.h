/* What the tool's process needs that differs between systems. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

#include <stdbool.h>
#include <stdio.h>

/* Prepares the standard streams, and makes main()'s arguments UTF-8. False if memory runs out. */
bool host_begin(int *count, char ***arguments);

/* Whether `file` is a terminal that takes the codes for colours. */
bool host_is_terminal(FILE *file);

/* The errno of a write that has just failed: EPIPE if the reader has left. */
int host_write_error(void);

#endif
