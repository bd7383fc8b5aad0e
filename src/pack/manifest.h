/* What a pack says of itself, and of the packs that it is loaded with. */
#ifndef PACK_MANIFEST_H
#define PACK_MANIFEST_H

#include "rogue/heading.h"
#include "type/reading.h"

/* The naming of another pack. */
typedef struct mention {
    const char *id;
    const char *least; /* the version that it needs, or "" */
    position at;
    uint32_t pack; /* its number once the packs are ordered; NOT_FOUND if it is not loaded */
} mention;

typedef struct mentions {
    mention *at;
    uint32_t count;
} mentions;

/* A zeroed one stands for none. */
typedef struct manifest {
    const char *id, *version; /* "" for no version */
    position at;
    mentions required, after, conflicts;
} manifest;

/* These keep what they read in `arena`. A manifest with no usable id is left zeroed. */
INTERNAL void manifest_read(reading *reading, arena *arena, const json_node *node,
                            manifest *manifest);
INTERNAL mentions mentions_read(reading *reading, arena *arena, const json_node *node,
                                const char *key);

/* Compares number by number, with 0 for those that are missing. */
INTERNAL bool version_is_older(const char *version, const char *other);

/* Warns of each pack that a game was played with, and that `now` lacks or has an older one of. */
INTERNAL void manifests_compare(report *report, const heading *played, const heading *now);

#endif
