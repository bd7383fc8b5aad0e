#include "cli/host.h"
#include "cli/tool.h"

int main(int argc, char **argv) {
    if (!host_begin(&argc, &argv)) {
        fputs("error: out of memory\n", stderr);
        return STATUS_FAILED;
    }
    return tool_run(argc - 1, (const char *const *)argv + 1, stdout, stderr, (kin_allocator){0});
}
