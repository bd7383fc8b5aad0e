/* What becomes of a definition whose id `renames` has retired. */
#ifndef PACK_OLD_IDS_H
#define PACK_OLD_IDS_H

#include "pack/definitions.h"
#include "schema/renames.h"

/* Reads the renames of the files that count, and links those of prototypes. One whose old id a
 * later pack defines anew lapses, and a `replace` of an old id is turned to the new one. False if
 * memory runs out. */
INTERNAL bool old_ids_settle(definitions *definitions, renames *renames);

/* Adds a "renames" section to those that the state remembers. */
INTERNAL bool old_ids_remember(state *state, const json_node *section);

/* Reads those into an empty set, and links them. False only if memory runs out. */
INTERNAL bool old_ids_recall(const state *state, renames *renames);

#endif
