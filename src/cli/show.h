/* What the files of `show` share. Memory that runs out shows in the session's heap. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

#include "cli/output.h"

/* The labels of each entity, in order, as chains of the labels' numbers. */
typedef struct label_index {
    hashmap first; /* by kin_entity.bits */
    uint32_t *next;
} label_index;

#define EACH_LABEL(label, index, entity)                                                   \
    for (uint32_t label = hashmap_get(&(index)->first, (entity).bits); label != NOT_FOUND; \
         label = (index)->next[label])

/* With a zeroed target, it prints every entity. */
bool show_json(session *session, const label_index *labels, target target);

/* Each component and field, with whether it is owned, or where it is inherited from. */
void show_components(session *session, target target);

/* A level's map, and a key to its characters. */
void show_map(session *session, kin_entity level);

#endif
