#include "support/counter.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/text.h"

#include <stdio.h>
#include <unistd.h>

START_TEST(counter_follows_blocks_and_bytes) {
    counter memory = {0};
    kin_allocator allocator = counter_allocator(&memory);
    void *first = allocator.resize(allocator.user, NULL, 10);
    void *second = allocator.resize(allocator.user, NULL, 20);
    first = allocator.resize(allocator.user, first, 100);
    ck_assert_uint_eq(memory.live_blocks, 2);
    ck_assert_uint_eq(memory.live_bytes, 120);

    allocator.resize(allocator.user, first, 0);
    allocator.resize(allocator.user, second, 0);
    ck_assert_uint_eq(memory.live_blocks, 0);
    ck_assert_uint_eq(memory.live_bytes, 0);
    ck_assert_uint_eq(memory.peak_bytes, 120);
}
END_TEST

START_TEST(counter_refuses_only_the_nth_request) {
    counter memory = {0};
    kin_allocator allocator = counter_allocator(&memory);
    counter_fail_at(&memory, 2);
    void *block = allocator.resize(allocator.user, NULL, 8);
    ck_assert_ptr_nonnull(block);
    ck_assert_ptr_null(allocator.resize(allocator.user, block, 16));
    block = allocator.resize(allocator.user, block, 16);
    ck_assert_ptr_nonnull(block);
    ck_assert(counter_disarm(&memory));

    counter_fail_at(&memory, 1);
    allocator.resize(allocator.user, block, 0);
    ck_assert(!counter_disarm(&memory));
}
END_TEST

START_TEST(scratch_files_come_back_and_leave_with_their_folder) {
    scratch_write("pack/deep/a.json", "{}");
    size_t size = 0;
    assert_same_text(scratch_read("pack/deep/a.json", &size), "{}");
    ck_assert_uint_eq(size, 2);
    ck_assert_ptr_null(scratch_read("absent", NULL));
    ck_assert_uint_eq(scratch_count(), 1);
    assert_contains(scratch_path("pack"), scratch_folder());

    char folder[4096];
    snprintf(folder, sizeof folder, "%s", scratch_folder());
    scratch_remove();
    ck_assert_int_ne(access(folder, F_OK), 0);
}
END_TEST

SUITE("support", NULL, NULL, counter_follows_blocks_and_bytes, counter_refuses_only_the_nth_request,
      scratch_files_come_back_and_leave_with_their_folder)
