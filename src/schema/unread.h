/* The names whose definitions an error may have kept from being read. A use of one is not reported
 * as unknown, so that one fault gives one message. Only code that has reported an error adds to the
 * set. A zeroed one is empty. */
#ifndef SCHEMA_UNREAD_H
#define SCHEMA_UNREAD_H

#include "base/hashmap.h"

typedef struct unread {
    hashmap hashes;
    bool anything; /* a whole file is missing, so any name may be in it */
} unread;

INTERNAL void unread_add(heap *heap, unread *unread, const char *name);

/* Adds whatever looks like a key in a text that need not be JSON. */
INTERNAL void unread_add_keys(heap *heap, unread *unread, const char *text, const char *end);

INTERNAL bool unread_has(const unread *unread, const char *name);

INTERNAL void unread_free(heap *heap, unread *unread);

#endif
