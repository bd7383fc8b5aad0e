/* Packs of data files to a state that holds their definitions. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "rogue/state.h"
#include "schema/renames.h"

/* What the values of a load may expand to, beyond KIN_MAX_EXPANSION, for each byte of its files. */
enum { EXPANSION_PER_BYTE = 32 };

/* Reads the packs into a state that has only the C schema, resolves them, and reports every error.
 * `old` is the store that they are to replace the data of: each prototype takes its number there,
 * so that handles stay valid, and "@17" means its entity. If it is NULL, "@17" is an error. */
INTERNAL bool packs_read(state *state, renames *renames, const kin_source *packs, size_t count,
                         const store *old);

/* The handle that entity `uid` has if nothing was destroyed before it was made. */
INTERNAL kin_entity presumed_entity(uint64_t uid);

#endif
