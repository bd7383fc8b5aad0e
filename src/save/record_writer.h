/* The records about one entity, such as {"holder": "@1:0", "holds": [...]}. Its lists may be of any
 * length, while a record must be small enough to read whole; so once a record is full, the lists go
 * on in another that names the same entity. */
#ifndef SAVE_RECORD_WRITER_H
#define SAVE_RECORD_WRITER_H

#include "save/members.h"

typedef struct record_writer {
    writing *writing;
    const char *owner_key;
    kin_entity owner;
    const char *list; /* the key of the list that is open, or NULL */
    size_t weight;    /* of the open record's items */
} record_writer;

/* Opens the first record. Members written before the first item go in that one alone. */
INTERNAL record_writer record_writer_begin(writing *writing, const char *owner_key,
                                           kin_entity owner);

/* Readies the writer for one more item of a list. `size` is the length of any long text in it. */
INTERNAL void record_writer_item(record_writer *record_writer, const char *list, size_t size);

INTERNAL void record_writer_end(record_writer *record_writer);

/* Whether a member that may be absent (NULL) is a list; reports anything else. */
INTERNAL bool member_check_list(reading *reading, const json_node *member);

/* Puts the entity that `node` names at a checked place. Reports one that is dead, has a place
 * already, or would lie within itself. */
INTERNAL bool member_read_occupant(reading *reading, state *state, const json_node *node,
                                   const char *what, kin_place place);

#endif
