#include "support/counter.h"

#include <stdlib.h>
#include <string.h>

enum { NEW_BYTE = 0xa5, FREED_BYTE = 0xdd };

/* Sits before each block, and keeps it aligned as malloc() would. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static header *header_of(void *block) {
    return (header *)block - 1;
}

static void release(counter *counter, void *block) {
    if (!block) return;
    header *head = header_of(block);
    counter->live_blocks--;
    counter->live_bytes -= head->size;
    /* Through a volatile pointer, or the compiler drops a write that free() follows. */
    void *(*volatile fill)(void *, int, size_t) = memset;
    fill(block, FREED_BYTE, head->size);
    free(head);
}

static void *resize(void *user, void *block, size_t size) {
    counter *counter = user;
    if (size == 0) {
        release(counter, block);
        return NULL;
    }
    if (++counter->allocations == counter->fail_at) {
        counter->failed = true;
        return NULL;
    }
    if (size > PTRDIFF_MAX - sizeof(header)) return NULL;

    size_t old_size = block ? header_of(block)->size : 0;
    header *head = realloc(block ? header_of(block) : NULL, sizeof(header) + size);
    if (!head) return NULL;
    head->size = size;
    if (size > old_size) memset((char *)(head + 1) + old_size, NEW_BYTE, size - old_size);

    if (old_size == 0) counter->live_blocks++;
    counter->live_bytes = counter->live_bytes - old_size + size;
    if (counter->live_bytes > counter->peak_bytes) counter->peak_bytes = counter->live_bytes;
    return head + 1;
}

kin_allocator counter_allocator(counter *counter) {
    return (kin_allocator){resize, counter};
}

void counter_fail_at(counter *counter, size_t nth) {
    counter->fail_at = counter->allocations + nth;
    counter->failed = false;
}

bool counter_disarm(counter *counter) {
    counter->fail_at = 0;
    return counter->failed;
}
