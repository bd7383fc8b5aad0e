#include "cli/host.h"

#ifndef _WIN32

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it */
bool host_begin(int *count, char ***arguments) {
    (void)count, (void)arguments;
    /* A closed pipe or a limit on file size is then a failed write, which is cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

bool host_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

int host_write_error(void) {
    return errno ? errno : EIO;
}

#endif
