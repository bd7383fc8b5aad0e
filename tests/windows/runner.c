#include "windows/runner.h"

#include "base/win32.h"
#include "support/suite.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>

/* Only for a test that hangs: Wine crawls on a busy machine. */
enum { TIMEOUT_MS = 15 * 60 * 1000 };

static const char *running;

/* NOLINTBEGIN(bugprone-reserved-identifier): Check's macros call these */
void _mark_point(const char *file, int line) {
    (void)file, (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...) {
    va_list arguments;
    va_start(arguments, msg);
    printf("%s:%d: %s: ", file, line, running);
    vprintf(msg ? msg : expr, arguments);
    va_end(arguments);
    puts("");
    exit(EXIT_FAILURE);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int skip_for_lack_of(const char *what) {
    printf("skipped: %s needs %s\n", running, what);
    exit(EXIT_SUCCESS);
}

void *runner_start(const char *test, const char *role) {
    wchar_t program[MAX_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    fflush(stdout);
    ck_assert(GetModuleFileNameW(NULL, program, MAX_PATH) &&
              SetEnvironmentVariableA("CK_RUN_CASE", test) &&
              (!role || SetEnvironmentVariableA("KINDRED_ROLE", role)));
    ck_assert_msg(CreateProcessW(program, NULL, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child),
                  "cannot start a process: error %lu", GetLastError());
    CloseHandle(child.hThread);
    return child.hProcess;
}

int runner_wait(void *process) {
    DWORD status = WAIT_TIMEOUT;
    if (WaitForSingleObject(process, TIMEOUT_MS) == WAIT_OBJECT_0)
        GetExitCodeProcess(process, &status);
    else
        TerminateProcess(process, status);
    CloseHandle(process);
    return (int)status;
}

int suite_run(const char *name, void (*setup)(void), void (*teardown)(void),
              const TTest *const *tests) {
    const char *only = getenv("CK_RUN_CASE"), *left_out = getenv("KINDRED_LEAVE_OUT");
    int count = 0, failures = 0;
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    for (; *tests; tests++) {
        running = (*tests)->name;
        if (only && strcmp(only, running) == 0) {
            if (setup) setup();
            (*tests)->fn(0);
            if (teardown) teardown();
            return EXIT_SUCCESS;
        }
        if (only || (left_out && strcmp(left_out, running) == 0)) continue;
        int status = runner_wait(runner_start(running, NULL));
        if (status) printf("%s: %s ended with status %#x\n", name, running, (unsigned)status);
        count++;
        failures += status != 0;
    }
    /* As Check puts it, which tests/support/run.sh reads. */
    printf("%d%%: Checks: %d, Failures: %d, Errors: 0\n",
           count ? 100 * (count - failures) / count : 0, count, failures);
    return count && !failures ? EXIT_SUCCESS : EXIT_FAILURE;
}
