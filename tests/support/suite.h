/* Makes a Check program of one file:
 *
 *   START_TEST(a_promise_is_kept) { ... }
 *   END_TEST
 *
 *   SUITE("name", setup, teardown, a_promise_is_kept, ...)
 *
 * `setup` and `teardown` run around each test, and may be NULL. To run under a debugger or
 * valgrind, set CK_FORK=no; to run one test, set CK_RUN_CASE to its name. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include <check.h>
#include <stddef.h>
#include <stdio.h>

/* Ends a test that cannot run on this machine, and has it counted as skipped. */
#define SKIP_TEST(why)                \
    do {                              \
        printf("skipped: %s\n", why); \
        fflush(stdout);               \
        return;                       \
    } while (0)

/* Returns the program's exit status, which is a failure if no test ran. */
int suite_run(const char *name, void (*setup)(void), void (*teardown)(void),
              const TTest *const *tests);

#define SUITE(name, setup, teardown, ...)                 \
    int main(void) {                                      \
        const TTest *const tests[] = {__VA_ARGS__, NULL}; \
        return suite_run(name, setup, teardown, tests);   \
    }

#endif
