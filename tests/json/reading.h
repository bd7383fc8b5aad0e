/* One reader with all that it needs, for the tests of this folder. */
#ifndef TESTS_JSON_READING_H
#define TESTS_JSON_READING_H

#include "support/counter.h"
#include "json/reader.h"

enum mode { STRICT, FORGIVING };

extern struct reading {
    counter memory;
    heap heap;
    report report;
    input input;
    json_reader reader;
    buffer tapped, messages;
    char *text;
} reading;

/* These end the previous reading and start another, of "t.json". In memory, the text is copied to
 * a block of just its size, so that a sanitizer sees any read past the end. */
json_reader *read_bytes(const char *text, size_t size, enum mode mode);
json_reader *read_text(const char *text, enum mode mode);
json_reader *read_from_file(const char *text, size_t size, enum mode mode);

/* The compact form so far, and the errors so far. */
const char *tapped(void);
const char *errors(void);

/* Fails the test if memory has leaked. It serves as a teardown. */
void end_reading(void);

/* A seeded generator. */
uint64_t next_random(uint64_t *state);

#endif
