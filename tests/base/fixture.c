#include "base/fixture.h"

#include "base/faults.h"

counter memory;
heap test_heap;
report test_report;

static heap plain_heap;
static buffer messages = {.heap = &plain_heap};
static uint64_t draws;
static int descriptors;

void fixture_setup(void) {
    memory = (counter){0};
    test_heap = heap_from(counter_allocator(&memory));
    test_report = (report){.heap = &test_heap};
    plain_heap = heap_from((kin_allocator){0});
    draws = 0;
    descriptors = faults_open_descriptors();
}

void fixture_teardown(void) {
    report_clear(&test_report);
    buffer_free(&messages);
    scratch_remove();
    ck_assert_uint_eq(memory.live_blocks, 0);
    ck_assert_int_eq(faults_open_descriptors(), descriptors);
}

const char *rendered(severity level) {
    buffer_cut(&messages, 0);
    ck_assert(report_render(&test_report, level, &messages));
    return buffer_string(&messages);
}

void fail_allocation(size_t nth) {
    report_clear(&test_report);
    test_heap.failed = false;
    counter_fail_at(&memory, nth);
}

uint32_t random_below(uint32_t limit) {
    return (uint32_t)(hash_string("seed", ++draws) % limit);
}
