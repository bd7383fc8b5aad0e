/* The path of the field being worked on, such as "Attack.dice.count", kept as the subject of a
 * reading's messages. If memory runs out the path falls behind, and the heap records that. */
#ifndef SCHEMA_SUBJECT_H
#define SCHEMA_SUBJECT_H

#include "type/reading.h"

typedef struct subject {
    reading *reading;
    const char *outer_subject;
    buffer path;
} subject;

INTERNAL subject subject_begin(reading *reading, const char *name);

/* Adds a step, and returns what subject_leave() needs to take it off again. */
INTERNAL size_t subject_enter(subject *subject, const char *name, size_t size);
INTERNAL void subject_leave(subject *subject, size_t mark);

/* Gives the reading its own subject back. */
INTERNAL void subject_end(subject *subject);

#endif
