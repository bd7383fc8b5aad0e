/* A schema and a reading over it, for tests of declarations. Text given to these functions has '
 * for ", and so has the text that they return. The prototypes are ammo, arrow and orc_grunt. */
#ifndef SCHEMA_DESK_H
#define SCHEMA_DESK_H

#include "schema/declare.h"
#include "support/counter.h"

typedef struct test_desk {
    counter memory;
    heap heap;
    report report;
    interner *interner;
    schema schema;
    reading reading;
} test_desk;

extern test_desk desk;

/* Teardown fails the test if memory has leaked. */
void desk_setup(void);
void desk_teardown(void);

/* The tree of a document called t.json, until the next call. NULL if memory runs out. */
const json_node *desk_parse(const char *text);

/* Reads the members of a "components" or a "kinds" section into `desk.schema`. */
void desk_components(const char *section);
void desk_kinds(const char *section);

/* Both last until the next call of either. desk_messages() gives the errors and then the warnings,
 * and clears the report. desk_written() gives a component's or a kind's declaration. */
const char *desk_messages(void);
const char *desk_written(const char *name);

const component *desk_component(const char *name);

/* Starts again from Name alone, with the same pool. */
void desk_clear(void);

/* Runs `operation` on a fresh desk once for each allocation that it makes, refusing that one. Each
 * run must notice, blame nothing else, and leak nothing. */
void desk_fail_each_allocation(void (*operation)(void));

#endif
