/* The "renames" sections of a set of packs. A zeroed set is empty. */
#ifndef SCHEMA_RENAMES_H
#define SCHEMA_RENAMES_H

#include "schema/reading.h"

typedef enum rename_sort {
    RENAME_PROTOTYPE,
    RENAME_COMPONENT,
    RENAME_FIELD,
    RENAME_SORTS
} rename_sort;

typedef struct renames {
    struct {
        names from;
        VEC(struct rename) entries;
    } sorts[RENAME_SORTS];
    VEC(struct rename) unlinked_fields; /* as written, perhaps under old names */
    arena arena;
} renames;

/* Adds one file's section. One name renamed in two different ways is an error. */
void renames_read(reading *reading, renames *renames, const json_node *section);

/* Follows the chains, and reports cycles. All sections are read by now, and `reading->domain` has
 * the new data's whole schema and all its prototype ids. */
void renames_link(reading *reading, renames *renames);

/* Reports a final name that the new data, in `reading->domain`, lacks, and an old name that it
 * still defines. */
void renames_check(reading *reading, const renames *renames);

/* The name at the end of the chain: `name` itself if it is not renamed, NULL if it is cut. A field
 * is asked for by its path under the new names of all above it ("Bag.items.count", even if `items`
 * is a list), and answered by its own name ("count"), renamed or not. */
const char *renames_final(const renames *renames, rename_sort sort, const char *name);

void renames_free(heap *heap, renames *renames);

#endif
