/* A bench for values and edits: schemas from text, and results as text. The JSON that these take
 * and give has ' for ". A string that they return lasts until the next call. */
#ifndef TESTS_SCHEMA_LAB_H
#define TESTS_SCHEMA_LAB_H

#include "schema/group.h"
#include "support/counter.h"
#include "support/suite.h"
#include "support/text.h"

/* The prototypes are ammo, arrow (its child), orc and "42". The one live entity is @17, slot 3. */
enum { LAB_AMMO = 1, LAB_ARROW, LAB_ORC };

typedef struct laboratory {
    counter memory;
    heap heap;
    report report;
    schema schemas[2];
    reading reading; /* its domain has the first schema */
    edit_list edits;
    bool slots;          /* for `writing` */
    uint64_t value[128]; /* what lab_read() gave */
    message message;
} laboratory;

extern laboratory lab;

void lab_setup(void);

/* Fails if anything has leaked. */
void lab_teardown(void);

/* The tree lasts until the next one, and `lab.reading` is set to read it. */
const json_node *lab_parse(const char *json);

/* Replaces a schema's components with the members of this object. */
void lab_declare(schema *schema, const char *components);

/* Makes the first schema's only component `T`, with one field `v` of this type. */
void lab_declare_field(const char *declaration);

/* The type of T.v. */
const type *lab_type(void);

/* Reads T.v into `lab.value`, and gives it as written back, or else the errors. */
const char *lab_read(const char *json);

const char *lab_write(const value_context *context, const type *type, const void *value);

/* Replaces `lab.edits` with the edits of an object of components. */
void lab_read_edits(const char *components);

const char *lab_write_edits(const value_context *context, const edit_list *edits, bool resets);

/* Renders the messages of one severity. */
const char *lab_messages(severity severity);

/* Forgets all messages, and any failed allocation. */
void lab_forget(void);

/* `before`, `count` copies of `middle` and `after`, for the caller to free(). */
char *lab_repeat(const char *before, const char *middle, size_t count, const char *after);

#endif
