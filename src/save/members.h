/* The members of a save that hold the state of play. Each is written a
 * record to a line, in an order that does not depend on the world's history. */
#ifndef SAVE_MEMBERS_H
#define SAVE_MEMBERS_H

#include "save/format.h"

/* Writes the member's value. False if memory runs out. */
typedef bool member_writer(writing *writing, const state *state);

/* Reads the member's value from `reading->json` a record at a time, and checks it in full. The
 * prototypes are resolved by then, and the members come in this order. */
typedef bool member_reader(reading *reading, state *state);

#define DECLARE_MEMBER(name, key, since, code) \
    INTERNAL member_writer code##_write;       \
    INTERNAL member_reader code##_read;
PLAY_MEMBERS(DECLARE_MEMBER)

/* Writes the list of the live entities in these runs of slots, which are as in a block. */
INTERNAL bool entities_write_runs(writing *writing, const state *state, const index_vec *runs);

/* These write the records, if any, that "levels" and "contents" have for one entity. */
typedef bool place_writer(writing *writing, const state *state, uint32_t slot);
INTERNAL place_writer level_write, holder_write;

/* Writes the list of them for every live entity. */
INTERNAL bool member_write_places(writing *writing, const state *state, place_writer *write);

/* Steps into the next value, which must be an array or an object as `type` says. */
INTERNAL bool member_enter(reading *reading, json_type type, const char *what);

/* Has `read` take the whole text of a part, in the terms of `outer`. */
typedef bool part_reader(reading *reading, state *state, const input *input, void *user);
INTERNAL bool member_read_part(const reading *outer, state *state, uint64_t hash,
                               const buffer *text, part_reader *read, void *user);

/* A live entity from "@17:3" or "@17"; or none, reported. */
INTERNAL kin_entity member_read_entity(reading *reading, const state *state, const json_node *node,
                                       const char *what);
INTERNAL void member_write_entity(writing *writing, kin_entity entity);

#endif
