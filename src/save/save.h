/* A state to a save and back. docs/save-format.md describes the document. */
#ifndef SAVE_SAVE_H
#define SAVE_SAVE_H

#include "base/files.h"
#include "save/folder.h"

enum { SAVE_FORMAT = 2 };

/* If `write` fails, this returns false and leaves the report to the caller. */
INTERNAL bool save_write(const state *state, kin_write_fn *write, void *user);

/* Writes the members that a peek gives. */
INTERNAL void heading_write(json_writer *json, const heading *heading, uint32_t format,
                            uint32_t game_version);

/* Writes a data file of the components and kinds that C declares; fails as save_write() does. */
INTERNAL bool schema_write(const state *state, kin_write_fn *write, void *user);

/* Reads a save into a state fresh from state_init(). If its schema holds all of `program`'s, which
 * shares its interner, it takes the program's numbers and `*adopted` becomes true. */
INTERNAL bool save_read(state *state, const kin_source *source, bool accept_edits,
                        known_parts *known, const schema *program, bool *adopted);

/* Reads a save into a state fresh from packs_read(), if the save has just those definitions and
 * needs no upgrade. Else the state is fit only to be freed, and the report says nothing of use. */
INTERNAL bool save_resume(state *state, const kin_source *source, known_parts *known);

/* Reads only the heading, into an empty one, from a save in any form. It checks no checksum. The
 * second takes no pipe. */
INTERNAL bool save_peek(report *report, const input *raw, heading *heading, uint32_t *game_version);
INTERNAL bool save_peek_source(report *report, const kin_source *source, heading *heading,
                               uint32_t *game_version);

/* Makes JSON text from the game the heading's summary, or changes nothing. */
INTERNAL bool summary_parse(report *report, const char *text, heading *heading);

/* Whether `path` is a regular file with a whole save, whose checksum holds, and which is not too
 * new for this library or, unless that is 0, for `game_version`. It reports nothing. */
INTERNAL bool save_is_intact(heap *heap, const char *path, uint32_t game_version);

#endif
