/* Resuming a game under the very data that it was saved with. The state has the packs' definitions
 * already, so the save's are not built: each is only compared with what would be written for it. */
#ifndef SAVE_RESUME_H
#define SAVE_RESUME_H

#include "save/folder.h"
#include "save/format.h"

/* A prototype that play has made or changed, and so differs from the packs'. */
typedef struct played_proto {
    uint32_t number;
    json_location location;
    uint64_t hash; /* of its record */
} played_proto;

/* Here false means only that the save must be read in full, and need not have been reported. */
typedef struct resumption {
    state *state;
    size_t matched; /* of the packs' definitions */
    VEC(played_proto) played;
    buffer written;
} resumption;

/* Compares the section that is the next value of `reading->json`. */
INTERNAL bool resumption_compare(resumption *resumption, reading *reading, member member);

/* Whether the sections had all the packs' definitions, or else the folder's part has. */
INTERNAL bool resumption_is_whole(const resumption *resumption);
INTERNAL bool resumption_has_part(resumption *resumption, folder_parts *folder, uint64_t hash);

/* Goes back to the played prototypes, with a second reader. The caller then resolves. */
INTERNAL bool resumption_read_played(resumption *resumption, reading *reading, const input *input);

INTERNAL void resumption_free(resumption *resumption);

#endif
