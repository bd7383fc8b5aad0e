#include "lab.h"

#include <stdio.h>
#include <string.h>

#define POOL (lab.reading.context.interner)

static kin_text text_of(const char *string) {
    return intern_text(POOL, string, strlen(string));
}

static kin_text numbered(unsigned number) {
    char string[16];
    snprintf(string, sizeof string, "%u", number);
    return text_of(string);
}

START_TEST(equal_content_has_one_handle_and_empty_is_zero) {
    ck_assert_uint_eq(text_of("orc").bits, intern_text(POOL, "orcs", 3).bits);
    ck_assert_uint_ne(text_of("orc").bits, text_of("Orc").bits);
    ck_assert_str_eq(interned_string(POOL, intern_text(POOL, "batch", 3)), "bat");
    ck_assert_uint_eq(interned_string_size(POOL, text_of("bat")), 3);
    ck_assert_uint_eq(text_of("").bits, 0);
    ck_assert_uint_eq(intern_list(POOL, NULL, 0, 4).bits, 0);
}
END_TEST

START_TEST(text_and_lists_of_each_element_size_stay_apart) {
    kin_text text = text_of("abcdefgh");
    kin_list bytes = intern_list(POOL, "abcdefgh", 8, 1),
             word = intern_list(POOL, "abcdefgh", 1, 8);
    ck_assert(text.bits != bytes.bits && bytes.bits != word.bits);
    ck_assert_str_eq(interned_string(POOL, (kin_text){bytes.bits}), "");
    ck_assert_uint_eq(interned_items(POOL, (kin_list){text.bits}).count, 0);

    list_view view = interned_items(POOL, word);
    ck_assert(view.count == 1 && view.item_size == 8);
    ck_assert_uint_eq((uintptr_t)view.items % sizeof(uint64_t), 0);
}
END_TEST

START_TEST(content_stays_in_place_as_the_pool_grows) {
    kin_text first = text_of("first");
    const char *string = interned_string(POOL, first);
    for (unsigned i = 0; i < 5000; i++) numbered(i);
    ck_assert_ptr_eq(interned_string(POOL, first), string);
    ck_assert_uint_eq(text_of("first").bits, first.bits);
}
END_TEST

START_TEST(a_sweep_keeps_just_what_was_marked_since_the_last) {
    kin_text texts[300];
    for (unsigned i = 0; i < COUNT_OF(texts); i++) texts[i] = numbered(i);
    kin_list list = intern_list(POOL, "ab", 2, 1);
    for (unsigned i = 0; i < COUNT_OF(texts); i += 3) interner_mark_text(POOL, texts[i]);
    interner_mark_string(POOL, interned_string(POOL, texts[1]));
    interner_mark_list(POOL, list);
    interner_mark_text(POOL, (kin_text){UINT32_MAX});
    interner_sweep(POOL);

    ck_assert_ptr_nonnull(interned_items(POOL, list).items);
    for (unsigned i = 0; i < COUNT_OF(texts); i++) {
        bool kept = i % 3 == 0 || i == 1;
        ck_assert((interned_string_size(POOL, texts[i]) != 0) == kept);
        ck_assert((numbered(i).bits == texts[i].bits) == kept);
    }
    interner_sweep(POOL);
    ck_assert(!interned_items(POOL, list).items && !interned_string_size(POOL, texts[0]));
}
END_TEST

START_TEST(a_freed_handle_stays_unknown_and_churn_takes_no_memory) {
    kin_text stale = text_of("stale");
    interner_sweep(POOL);
    size_t bytes = lab.memory.live_bytes;
    for (unsigned i = 0; i < 1000; i++) {
        numbered(i);
        ck_assert_str_eq(interned_string(POOL, stale), "");
        interner_sweep(POOL);
    }
    ck_assert_uint_eq(lab.memory.live_bytes, bytes);
}
END_TEST

START_TEST(a_failed_allocation_gives_zero_and_loses_nothing) {
    kin_text texts[100];
    for (unsigned i = 0; i < COUNT_OF(texts); i++) {
        for (size_t n = 1;; n++) {
            counter_fail_at(&lab.memory, n);
            texts[i] = numbered(i);
            if (!counter_disarm(&lab.memory)) break;
            ck_assert(texts[i].bits == 0 && lab.heap.failed);
            lab_forget();
        }
    }
    for (unsigned i = 0; i < COUNT_OF(texts); i++)
        ck_assert_uint_eq(numbered(i).bits, texts[i].bits);
}
END_TEST

SUITE("pool", lab_setup, lab_teardown, equal_content_has_one_handle_and_empty_is_zero,
      text_and_lists_of_each_element_size_stay_apart, content_stays_in_place_as_the_pool_grows,
      a_sweep_keeps_just_what_was_marked_since_the_last,
      a_freed_handle_stays_unknown_and_churn_takes_no_memory,
      a_failed_allocation_gives_zero_and_loses_nothing)
