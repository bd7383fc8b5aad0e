/* The parts of a save that hold the state of play. Each is one member of the document, written a
 * record to a line, in an order that does not depend on the world's history. */
#ifndef SAVE_MEMBERS_H
#define SAVE_MEMBERS_H

#include "save/format.h"

/* Writes the member's value. False if memory runs out. */
typedef bool member_writer(writing *writing, const state *state);

/* Reads the member's value from `reading->json` a record at a time, and checks it in full. The
 * prototypes are resolved by then, and the parts come in this order. */
typedef bool member_reader(reading *reading, state *state);

#define DECLARE_MEMBER(name, key, since, code) \
    INTERNAL member_writer code##_write;       \
    INTERNAL member_reader code##_read;
PLAY_MEMBERS(DECLARE_MEMBER)

/* Steps into the next value, which must be an array or an object as `type` says. */
INTERNAL bool member_enter(reading *reading, json_type type, const char *what);

/* A live entity from "@17:3" or "@17"; or none, reported. */
INTERNAL kin_entity member_read_entity(reading *reading, const state *state, const json_node *node,
                                       const char *what);
INTERNAL void member_write_entity(writing *writing, kin_entity entity);

#endif
