#include "cli/tool.h"

#include <signal.h>

int main(int argc, char **argv) {
    /* A closed pipe or a limit on file size is then a failed write, which is cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return tool_run(argc - 1, (const char *const *)argv + 1, stdout, stderr, (kin_allocator){0});
}
