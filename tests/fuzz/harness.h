/* What the fuzzers share: worlds on a budget of memory, and the promises that any world keeps.
 * A broken promise aborts. One that is put off by the budget counts as kept. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "base/buffer.h"

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Renews the budget. Each input starts with this. */
void harness_begin(void);

/* A world with the sample game's C schema, or with none. */
kin_world *harness_world(bool with_schema);

/* A world in which the sample game has been played. */
kin_world *harness_played_world(void);

/* Whether the load succeeds. If it fails, it must say why and change nothing. */
bool harness_load(kin_world *world, const kin_load_desc *desc);

/* Whether all that sleeps wakes. A block that does not must say why and change nothing. */
bool harness_wake(kin_world *world);

/* Imports what one world exports into the sample game. That must fail and change nothing, or leave
 * a game that saves and loads. */
void harness_import(kin_world *from, kin_entity root);

/* Loading these packs, which the world has just loaded, must succeed and change nothing. */
void harness_repeat(kin_world *world, const kin_load_desc *desc);

/* The world must save, and load as one that saves the same bytes, before and after both play on.
 * Restored from a copy, it must play the same again. */
void harness_prove(kin_world *world);

#endif
