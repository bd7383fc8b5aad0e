/* An allocator that counts what it hands out, and can refuse any one request:
 *
 *   for (size_t n = 1;; n++) {
 *       counter_fail_at(&memory, n);
 *       kin_status status = operation(world);
 *       if (!counter_disarm(&memory)) break;  // the operation needs fewer than n allocations
 *       ck_assert_int_eq(status, KIN_ERR_MEMORY);
 *   }
 *
 * It fills new and freed bytes with a pattern, so that code cannot lean on either. */
#ifndef SUPPORT_COUNTER_H
#define SUPPORT_COUNTER_H

#include <kindred.h>

/* Starts as all zero. */
typedef struct counter {
    size_t allocations; /* requests to allocate or resize, refused ones included */
    size_t live_blocks, live_bytes;
    size_t peak_bytes; /* the most that `live_bytes` has been; a test may lower it */
    size_t fail_at;    /* the value of `allocations` to refuse, or 0 */
    bool failed;       /* whether that request came */
} counter;

kin_allocator counter_allocator(counter *counter);

/* Refuses the `nth` request from now, counting from 1, and no other. */
void counter_fail_at(counter *counter, size_t nth);

/* Cancels counter_fail_at(), and returns whether a request was refused. */
bool counter_disarm(counter *counter);

#endif
