/* A state to a save and back. docs/save-format.md describes the document. */
#ifndef SAVE_SAVE_H
#define SAVE_SAVE_H

#include "rogue/state.h"

enum { SAVE_FORMAT = 1 };

/* If `write` fails, this returns false and leaves the report to the caller. */
INTERNAL bool save_write(const state *state, kin_write_fn *write, void *user);

/* Writes a data file of the components and kinds that C declares; fails as save_write() does. */
INTERNAL bool schema_write(const state *state, kin_write_fn *write, void *user);

/* Reads a save into a state fresh from state_init(). If its schema holds all of `program`'s, which
 * shares its pool, it takes the program's numbers and `*adopted` becomes true. */
INTERNAL bool save_read(state *state, const kin_source *source, bool accept_edits,
                        const schema *program, bool *adopted);

/* Whether `path` is a regular file with a whole save, whose checksum holds, and which is not too
 * new for this library or, unless that is 0, for `game_version`. It reports nothing. */
INTERNAL bool save_is_intact(heap *heap, const char *path, uint32_t game_version);

#endif
