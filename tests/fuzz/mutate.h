/* Changing bytes at random nearly always breaks the syntax of JSON, and so stops at the scanner.
 * This mutator mostly moves, drops and swaps whole values, which reaches the checks behind it. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* libFuzzer's own. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

#endif
