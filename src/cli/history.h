/* The edits that made each value in a prototype, down to the keys of its maps and the fields of its
 * variants. Memory that runs out shows in the heap. */
#ifndef CLI_HISTORY_H
#define CLI_HISTORY_H

#include "cli/origins.h"
#include "store/store.h"

/* What one edit did to one value. */
typedef struct step {
    origin origin;
    const edit *edit;  /* it may be that of something around the value; NULL for a default */
    const void *value; /* what it left there, unless it is an adjustment or a removal */
} step;

/* A component, or a value within one. Its steps begin where something around it was last replaced.
 */
typedef struct story {
    const char *path;
    const type *type;
    const void *value; /* NULL if it has been removed, or is an optional with none */
    const step *steps;
    uint32_t step_count;
    enum story_sort {
        OF_COMPONENT,
        OF_CONTAINER, /* the stories of its fields or keys follow */
        OF_LEAF
    } sort;
    bool optional;
} story;

typedef void story_listener(void *user, const story *story);

/* Tells the story of each component that any edit of the prototype names, in the order in which
 * components are listed. With `as_shown`, they are those of what its entities inherit. */
void history_tell(heap *heap, const store *store, uint32_t proto, bool as_shown,
                  story_listener *listen, void *user);

#endif
