/* A row of numbers as short text. Each run of equal numbers is its length in decimal, left out if
 * it is 1, and then the number in base 26: capitals for all digits but the last. So "3ab2Ba" is
 * 0, 0, 0, 1, 26, 26. */
#ifndef SAVE_RUNS_H
#define SAVE_RUNS_H

#include "base/buffer.h"

/* Replaces `text` with the code of `count` numbers. False if memory runs out. */
INTERNAL bool runs_encode(const uint32_t *numbers, uint32_t count, buffer *text);

/* Fills `numbers` with exactly `count` of them, each below `bound`. Returns NULL, or what is wrong
 * with the text. */
INTERNAL const char *runs_decode(const char *text, uint32_t *numbers, uint32_t count,
                                 uint32_t bound);

#endif
