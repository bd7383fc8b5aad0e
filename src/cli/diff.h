/* What the files of `diff` share. Two saves number things differently and may differ in schema, so
 * things are paired by name or unique id, and compared as text. Each array of two is by side. */
#ifndef CLI_DIFF_H
#define CLI_DIFF_H

#include "cli/output.h"

enum { FIRST, SECOND, SIDES };

#define EACH_SIDE(side) for (int side = FIRST; side < SIDES; side++)

/* One name's numbers; NOT_FOUND on a side that lacks it. */
typedef struct pair {
    const char *name;
    uint32_t numbers[SIDES];
} pair;

typedef VEC(pair) pair_vec;

typedef struct diff {
    session *session;
    heap *heap;
    const kin_world *worlds[SIDES];
    viewer *viewers[SIDES];
    buffer subject;    /* what is being compared, such as "prototype bat" */
    kin_entity entity; /* unless none, the subject instead, from the second save if in both */
    int entity_side;
    buffer path;         /* the field */
    buffer texts[SIDES]; /* for diff_texts() */
    size_t count;        /* of differences so far */
} diff;

/* Every name of either set, in order. The caller frees it. */
pair_vec diff_pairs(diff *diff, const names *first, const names *second);

void diff_about(diff *diff, const char *noun, const char *name);

/* Each prints "subject what: first -> second" if the two differ. `what` may be "". */
void diff_strings(diff *diff, const char *what, const char *first, const char *second);
void diff_numbers(diff *diff, const char *what, uint64_t first, uint64_t second);
void diff_texts(diff *diff, const char *what);

/* Prints that only one side has the subject. */
void diff_only_in(diff *diff, int side);

/* Compares a component down to each field, key and element. A value is zero on a side that has
 * none. */
void diff_component(diff *diff, const char *name, const kin_value values[SIDES]);

void diff_definitions(diff *diff);
void diff_entities(diff *diff);
void diff_layers(diff *diff, const kin_entity levels[SIDES]);

#endif
