/* A counted heap and a report for each test, and a check at its end that nothing has leaked. */
#ifndef TESTS_BASE_FIXTURE_H
#define TESTS_BASE_FIXTURE_H

#include "base/report.h"
#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

extern counter memory;
extern heap test_heap;
extern report test_report;

void fixture_setup(void);
void fixture_teardown(void);

/* The report's messages of one severity. They last until the next call. */
const char *rendered(severity level);

/* Empties the report, clears the heap's failure, and has it refuse the `nth` request from now. */
void fail_allocation(size_t nth);

/* A seeded random number below `limit`. */
uint32_t random_below(uint32_t limit);

#endif
