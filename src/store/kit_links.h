/* Kits that are edits of other kits. The store knows a kit only by its number: as it resolves a
 * prototype, it numbers each pair of an inherited kit and an edit. rogue/kits.h fills them in. */
#ifndef STORE_KIT_LINKS_H
#define STORE_KIT_LINKS_H

#include "base/report.h"

/* An id in the "remove" of a kit or a table. A bare id may be of either sort. */
typedef struct entry_removal {
    const char *id;
    position at;
    bool of_proto, of_table;
    bool met; /* it has taken something out, so nothing is amiss if there is no more */
} entry_removal;

typedef VEC(entry_removal) entry_removals;

typedef struct kit_link {
    uint32_t below;  /* the kit that is edited, or 0 */
    uint32_t editor; /* the prototype that has the edit */
    uint32_t kit;    /* the result */
} kit_link;

/* A zeroed one is empty. */
typedef struct kit_links {
    VEC(kit_link) all;
    hashmap kits;    /* from `below` and `editor` to `kit` */
    uint32_t last;   /* the highest number that any kit has */
    uint32_t filled; /* how many of `all` the catalog has */
} kit_links;

/* The kit that a prototype's edit makes of another. `below` itself if memory runs out. */
INTERNAL uint32_t kit_links_follow(heap *heap, kit_links *links, uint32_t below, uint32_t editor);

INTERNAL void kit_links_free(heap *heap, kit_links *links);

#endif
