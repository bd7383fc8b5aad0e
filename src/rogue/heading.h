/* What a save says of itself before the world, which a menu can read alone. A zeroed one is empty.
 */
#ifndef ROGUE_HEADING_H
#define ROGUE_HEADING_H

#include "base/arena.h"
#include "base/vec.h"

typedef struct heading {
    VEC(kin_pack_info) packs; /* those with a manifest, in the order of loading */
    arena arena;              /* their strings */
    char *summary;            /* the game's own, as compact JSON; or NULL */

    /* Of the save that was read. A member's reader goes by `format`. */
    uint32_t format;
    bool compressed;
} heading;

/* These copy the strings. False, changing nothing, if memory runs out. */
INTERNAL bool heading_add_pack(heap *heap, heading *heading, const char *id, const char *version);
INTERNAL bool heading_set_summary(heap *heap, heading *heading, const char *json, size_t size);

static inline const char *heading_summary(const heading *heading) {
    return heading->summary ? heading->summary : "null";
}

/* Gives `to` all that `from` has; but its packs only `with_packs`, since new data has its own. */
INTERNAL bool heading_copy(heap *heap, heading *to, const heading *from, bool with_packs);

INTERNAL void heading_free(heap *heap, heading *heading);

#endif
