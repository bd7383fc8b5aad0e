#include "support/suite.h"

#include <stdbool.h>
#include <stdlib.h>

/* Long enough for a sanitized build on a busy machine: it is there to catch a hang. */
enum { TIMEOUT_SECONDS = 180 };

int suite_run(const char *name, void (*setup)(void), void (*teardown)(void),
              const TTest *const *tests) {
    Suite *suite = suite_create(name);
    for (; *tests; tests++) {
        TCase *one = tcase_create((*tests)->name);
        tcase_set_timeout(one, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(one, setup, teardown);
        tcase_add_test(one, *tests);
        suite_add_tcase(suite, one);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
