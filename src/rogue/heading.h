/* What a save says of itself before the world, which a menu can read alone. A zeroed one is empty.
 */
#ifndef ROGUE_HEADING_H
#define ROGUE_HEADING_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/hashmap.h"
#include "base/vec.h"

typedef struct heading {
    VEC(kin_pack_info) packs; /* those with a manifest, in the order of loading */
    arena arena;              /* their strings */
    hashmap files;            /* from the address of a data file's path to its pack */
    char *summary;            /* the game's own, as compact JSON; or NULL */
    buffer renames; /* the packs' sections, for imports: compact JSON with commas between */

    /* Of the save that was read. A member's reader goes by `format`. */
    uint32_t format;
    bool compressed, in_folder;
} heading;

/* These copy the strings. False, changing nothing, if memory runs out. */
INTERNAL bool heading_add_pack(heap *heap, heading *heading, const char *id, const char *version);
INTERNAL bool heading_set_summary(heap *heap, heading *heading, const char *json, size_t size);

/* Notes that the file which positions name by this very pointer belongs to the latest pack. */
static inline bool heading_add_file(heap *heap, heading *heading, const char *path) {
    return hashmap_put(heap, &heading->files, (uintptr_t)path, heading->packs.count - 1);
}

/* The id of the pack that the `path` of a position is in; NULL if it has none. */
static inline const char *heading_pack_of(const heading *heading, const char *path) {
    uint32_t pack = hashmap_get(&heading->files, (uintptr_t)path);
    return pack == NOT_FOUND ? NULL : heading->packs.at[pack].id;
}

static inline const char *heading_summary(const heading *heading) {
    return heading->summary ? heading->summary : "null";
}

/* Gives `to` all that `from` has; but its packs and renames only `with_packs`, since new data has
 * its own. */
INTERNAL bool heading_copy(heap *heap, heading *to, const heading *from, bool with_packs);

INTERNAL void heading_free(heap *heap, heading *heading);

#endif
