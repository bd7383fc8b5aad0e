/* Stands in for Check's library and for support/suite.c. Without fork(), Check runs all of a
 * program's tests in one process, and writes to a file at each assertion. Here a program starts
 * itself again for each test. */
#ifndef TESTS_WINDOWS_RUNNER_H
#define TESTS_WINDOWS_RUNNER_H

/* Starts this program again, to run only the test of this name, and returns the process's handle.
 * The test can learn its `role` from getenv("KINDRED_ROLE"), which is otherwise NULL. */
void *runner_start(const char *test, const char *role);

/* Waits for that process, and returns its exit status. */
int runner_wait(void *process);

#endif
