/* One cause gives one message. An error can keep something from being read, and whatever then goes
 * wrong for want of it is a *follow-on* error: it counts, and is not shown. What an error has cost
 * is noted in one of four ways, and only by code that has reported it:
 *
 *   a name that may have been defined  `unread`, below           reading_excuses()
 *   a field, a value or a case         `incomplete` in a type    reading_excuses()
 *   a change to one component          `misread` in an edit      is_follow_on(), in store/judge.c
 *   a component, or an ancestor        `doubt` in a prototype    the same
 *
 * A type that is itself faulty becomes `json`, which takes any value. */
#ifndef TYPE_FOLLOW_ON_H
#define TYPE_FOLLOW_ON_H

#include "base/hashmap.h"

/* A zeroed set is empty. */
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
