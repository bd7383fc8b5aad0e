/* The path of the field being worked on, such as "Attack.dice.count", kept as the subject of a
 * reading's messages. If memory runs out the path falls behind, and the heap records that. */
#ifndef SCHEMA_TRAIL_H
#define SCHEMA_TRAIL_H

#include "schema/reading.h"

typedef struct trail {
    reading *reading;
    const char *outer_subject;
    buffer path;
} trail;

trail trail_begin(reading *reading, const char *name);

/* Adds a step, and returns what trail_leave() needs to take it off again. */
size_t trail_enter(trail *trail, const char *name, size_t size);
void trail_leave(trail *trail, size_t mark);

/* Gives the reading its own subject back. */
void trail_end(trail *trail);

#endif
