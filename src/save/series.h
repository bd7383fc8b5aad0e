/* The records about one entity, such as {"holder": "@1:0", "holds": [...]}. Its lists may be of any
 * length, while a record must be small enough to read whole; so once a record is full, the lists go
 * on in another that names the same entity. */
#ifndef SAVE_SERIES_H
#define SAVE_SERIES_H

#include "save/parts.h"

typedef struct series {
    writing *writing;
    const char *owner_key;
    kin_entity owner;
    const char *list; /* the key of the list that is open, or NULL */
    size_t weight;    /* of the open record's items */
} series;

/* Opens the first record. Members written before the first item go in that one alone. */
series series_begin(writing *writing, const char *owner_key, kin_entity owner);

/* Readies the writer for one more item of a list. `size` is the length of any long text in it. */
void series_item(series *series, const char *list, size_t size);

void series_end(series *series);

/* Whether a member that may be absent (NULL) is a list; reports anything else. */
bool series_check_list(reading *reading, const json_node *member);

/* Puts the entity that `node` names at a checked place. Reports one that is dead, has a place
 * already, or would lie within itself. */
bool series_place(reading *reading, state *state, const json_node *node, const char *what,
                  kin_place place);

#endif
