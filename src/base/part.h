/* A *part*: compressed JSON text that never changes, and is named by the hash of that text. In a
 * save folder each is a file. */
#ifndef BASE_PART_H
#define BASE_PART_H

#include "base/report.h"

typedef struct part {
    uint64_t hash;
    char *bytes; /* as compress_block() gives them */
    size_t size;
} part;

/* Not ".part", which means a download under way, and which sync tools therefore pass over. */
#define PART_SUFFIX ".kin"

/* The hash in 16 hex digits, and then the suffix. */
typedef struct part_name {
    char text[16 + sizeof PART_SUFFIX];
} part_name;
INTERNAL part_name part_name_of(uint64_t hash);

/* Takes a part's name from the start of `text`, and returns what follows it; or NULL. */
INTERNAL const char *part_name_parse(const char *text, uint64_t *hash);

/* False if memory runs out. */
INTERNAL bool part_make(heap *heap, const char *text, size_t size, part *made);

/* Adds the part's text to `text`. */
INTERNAL bool part_expand(report *report, const part *part, buffer *text);

/* Reads a file, and reports one that is missing or does not have this hash. `text`, unless NULL, is
 * empty, and gets the part's. */
INTERNAL bool part_read(report *report, const char *path, uint64_t hash, part *read, buffer *text);

INTERNAL void part_free(heap *heap, part *part);

#endif
