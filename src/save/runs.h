/* A row of numbers as short text. Each run of equal numbers is its length in decimal, left out if
 * it is 1, and then the number in base 26: capitals for all digits but the last. So "3ab2Ba" is
 * 0, 0, 0, 1, 26, 26. */
#ifndef SAVE_RUNS_H
#define SAVE_RUNS_H

#include "base/buffer.h"
#include "rogue/layers.h"

/* Replaces `text` with the code of `count` numbers. False if memory runs out. */
INTERNAL bool runs_encode(const uint64_t *numbers, uint32_t count, buffer *text);

/* Fills `numbers` with exactly `count` of them, none above `most`. Returns NULL, or what is wrong
 * with the text. */
INTERNAL const char *runs_decode(const char *text, uint64_t *numbers, uint32_t count,
                                 uint64_t most);

/* A cell of a layer of numbers as one of these, and back. It is the value's bits; but those of a
 * signed integer are turned so that -1 is 1, 1 is 2, -2 is 3 and so on. */
INTERNAL uint64_t run_number_of(const grid_layer *layer, size_t cell);
INTERNAL void run_number_store(grid_layer *layer, size_t cell, uint64_t code);

/* The greatest that such a layer can have. */
INTERNAL uint64_t run_number_limit(const grid_layer *layer);

#endif
