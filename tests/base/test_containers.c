#include "base/arena.h"
#include "base/fixture.h"

#include <string.h>

static bool all_bytes_are(const void *block, size_t size, unsigned char value) {
    const unsigned char *bytes = block;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != value) return false;
    return true;
}

START_TEST(new_elements_are_zero_with_either_allocator) {
    heap plain = heap_from((kin_allocator){0});
    heap *heaps[] = {&plain, &test_heap};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) {
        char *block = heap_new(heaps[i], 10, 4);
        ck_assert(all_bytes_are(block, 40, 0));
        memset(block, 7, 40);
        block = heap_extend(heaps[i], block, 10, 1000, 4);
        ck_assert(all_bytes_are(block, 40, 7) && all_bytes_are(block + 40, 3960, 0));
        heap_free(heaps[i], block);
        heap_free(heaps[i], NULL);
    }
}
END_TEST

START_TEST(an_empty_block_is_not_a_failure) {
    void *blocks[] = {heap_new(&test_heap, 0, 8), heap_copy(&test_heap, NULL, 0, 8),
                      heap_resize(&test_heap, heap_copy(&test_heap, "abc", 4, 1), 0, 1)};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        ck_assert_ptr_nonnull(blocks[i]);
        heap_free(&test_heap, blocks[i]);
    }
    ck_assert(!test_heap.failed);
}
END_TEST

static void assert_refused(bool succeeded) {
    ck_assert(!succeeded && test_heap.failed);
    test_heap.failed = false;
}

START_TEST(a_size_that_overflows_never_reaches_the_allocator) {
    arena interner = {0};
    index_vec numbers = {0};
    ck_assert(vec_push(&test_heap, &numbers, 1));
    size_t before = memory.allocations;
    size_t most = SIZE_MAX;

    assert_refused(heap_new(&test_heap, most / 2 + 2, 2));
    assert_refused(heap_resize(&test_heap, numbers.at, most / 8 + 2, 8));
    assert_refused(arena_new(&test_heap, &interner, most / 2 + 2, 2));
    assert_refused(arena_new(&test_heap, &interner, 1, most - 3));
    assert_refused(vec_reserve(&test_heap, &numbers, most));
    assert_refused(vec_reserve(&test_heap, &numbers, (size_t)UINT32_MAX - 1));
    assert_refused(buffer_reserve(&(buffer){.heap = &test_heap}, most));
    ck_assert_uint_eq(memory.allocations, before);
    vec_free(&test_heap, &numbers);
}
END_TEST

START_TEST(a_vec_keeps_its_elements_through_growth_and_failure) {
    index_vec numbers = {0};
    for (uint32_t i = 0; i < 100000; i++) {
        fail_allocation(1);
        if (vec_push(&test_heap, &numbers, i)) continue;
        ck_assert(test_heap.failed && numbers.count == i);
        ck_assert(vec_push(&test_heap, &numbers, i));
    }
    uint32_t in_place = 0;
    VEC_EACH (const uint32_t, number, &numbers) in_place += *number == in_place;
    ck_assert_uint_eq(in_place, 100000);
    ck_assert_uint_lt(memory.allocations, 100);
    vec_free(&test_heap, &numbers);
}
END_TEST

START_TEST(small_containers_take_little_memory) {
    index_vec numbers = {0};
    arena interner = {0};
    ck_assert(vec_push(&test_heap, &numbers, 1));
    ck_assert_uint_le(memory.live_bytes, 16);
    ck_assert_str_eq(arena_string(&test_heap, &interner, "bat"), "bat");
    ck_assert_uint_le(memory.live_bytes, 200);
    vec_free(&test_heap, &numbers);
    arena_free(&test_heap, &interner);
}
END_TEST

START_TEST(arena_pieces_are_aligned_zeroed_and_apart) {
    enum { PIECES = 2000 };
    arena interner = {0};
    char *pieces[PIECES];
    size_t sizes[PIECES];
    size_t total = 0;
    for (size_t i = 0; i < PIECES; i++) {
        sizes[i] = random_below(i % 200 == 0 ? 100000 : 100);
        total += sizes[i];
        pieces[i] = arena_new(&test_heap, &interner, sizes[i], 1);
        ck_assert(pieces[i] && (uintptr_t)pieces[i] % _Alignof(double) == 0);
        ck_assert(all_bytes_are(pieces[i], sizes[i], 0));
        memset(pieces[i], (unsigned char)i, sizes[i]);
        if (i % 3 == 0) arena_string(&test_heap, &interner, "ab");
    }
    for (size_t i = 0; i < PIECES; i++)
        ck_assert(all_bytes_are(pieces[i], sizes[i], (unsigned char)i));
    ck_assert_uint_lt(memory.live_bytes, total + total / 2);
    ck_assert_uint_lt(memory.allocations, 50);
    arena_free(&test_heap, &interner);
}
END_TEST

START_TEST(an_arena_outlives_a_failure) {
    arena interner = {0};
    ck_assert_ptr_nonnull(arena_copy(&test_heap, &interner, NULL, 0, 8));
    const char *kept = arena_copy(&test_heap, &interner, "kept", 5, 1);
    fail_allocation(1);
    assert_refused(arena_new(&test_heap, &interner, 1000, 1));
    ck_assert_ptr_nonnull(arena_new(&test_heap, &interner, 1000, 1));
    ck_assert_str_eq(kept, "kept");
    arena_free(&test_heap, &interner);
}
END_TEST

START_TEST(a_map_agrees_with_an_array_through_growth_and_failure) {
    enum { KEYS = 3000 };
    uint32_t model[KEYS];
    memset(model, 0xff, sizeof model);
    hashmap numbers = {0};
    ck_assert_uint_eq(hashmap_get(&numbers, 0), NOT_FOUND);
    for (uint32_t step = 0; step < 3 * KEYS; step++) {
        uint64_t key = step ? random_below(KEYS) : 0;
        fail_allocation(1 + random_below(2));
        if (hashmap_put(&test_heap, &numbers, key << 40, step))
            model[key] = step;
        else
            ck_assert_uint_eq(model[key], NOT_FOUND);
    }
    size_t count = 0;
    for (uint64_t key = 0; key < KEYS; key++) {
        ck_assert_uint_eq(hashmap_get(&numbers, key << 40), model[key]);
        count += model[key] != NOT_FOUND;
    }
    ck_assert_uint_eq(numbers.count, count);
    hashmap_free(&test_heap, &numbers);
}
END_TEST

START_TEST(hashes_are_those_of_xxh3) {
    ck_assert_uint_eq(hash_bytes(NULL, 0, 0), 0x2d06800538d394c2U);
    ck_assert_uint_eq(hash_string("abc", 0), 0x78af5f94892f3950U);
    ck_assert_uint_ne(hash_string("abc", 1), hash_string("abc", 0));
}
END_TEST

SUITE("containers", fixture_setup, fixture_teardown, new_elements_are_zero_with_either_allocator,
      an_empty_block_is_not_a_failure, a_size_that_overflows_never_reaches_the_allocator,
      a_vec_keeps_its_elements_through_growth_and_failure, small_containers_take_little_memory,
      arena_pieces_are_aligned_zeroed_and_apart, an_arena_outlives_a_failure,
      a_map_agrees_with_an_array_through_growth_and_failure, hashes_are_those_of_xxh3)
