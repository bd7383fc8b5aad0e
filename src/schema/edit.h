/* Edits: what prototypes, patches, looks and spawn entries are made of.
 *
 * A list of edits is a run of groups. A group is a head, which names a component, and then changes
 * to that component's leaves, at most one for each. */
#ifndef SCHEMA_EDIT_H
#define SCHEMA_EDIT_H

#include "schema/reading.h"

typedef enum edit_op {
    EDIT_ADD,    /* head: start from the defaults if the component is absent */
    EDIT_RESET,  /* head: start from the defaults */
    EDIT_REMOVE, /* head, with no changes after it */
    EDIT_SET,
    EDIT_ADJUST, /* a number's "scale" and "add" */
    EDIT_SPLICE  /* a list's "remove" and "append" */
} edit_op;

/* A plain value: what does not fit in it is in the pool. */
typedef struct edit {
    union {
        uint64_t small; /* SET of a leaf of up to 8 bytes: the value, from the first byte on */
        kin_list large; /* SET of a larger array, and ADJUST: a list of one element */
        struct {
            kin_list remove, append;
        } splice;
    } operand;
    position at;
    uint16_t component, leaf;
    uint8_t op;
    bool misread; /* ADD: it stands for changes that had errors, so the value is in doubt */
} edit;

typedef VEC(edit) edit_list;

static inline bool edit_is_head(const edit *edit) {
    return edit->op <= EDIT_REMOVE;
}

/* Appends the group for one member of a prototype, such as `"Health": {"max": {"add": 1}}`: a
 * REMOVE if the node is null, else an ADD and the changes. Setting Name.text without Name.plural
 * also sets the plural to "". The component's policy is the caller's concern. */
INTERNAL void edits_read(reading *reading, uint32_t component, const json_node *node,
                         edit_list *edits);

/* Appends the group for an edit by name, such as "Health.hp" and "3". The value is JSON, or else
 * plain text; a text field takes anything but a JSON string as plain text. It supplies
 * `reading->json` itself. An unknown path is KIN_ERR_NOT_FOUND, with a suggestion. */
INTERNAL bool edits_parse(reading *reading, const char *path, const char *value, field_ref *found,
                          edit_list *edits);

/* Appends the group that turns one value of a component into another: an ADD, and a SET for each
 * leaf that differs, with the rule for Name.plural above. False if memory runs out. */
INTERNAL bool edits_between(const value_context *context, uint32_t component, const void *from,
                            const void *to, edit_list *edits);

typedef enum edit_result {
    EDIT_DONE,
    EDIT_WARNED, /* done, but an element to remove was not there */
    EDIT_FAILED  /* the result does not fit the type, or memory ran out; nothing changed */
} edit_result;

/* Applies a change, not a head, to a value of its component. It does not check bounds. */
INTERNAL edit_result edit_apply(const value_context *context, const edit *edit, void *value,
                                message *message);

/* How many of these edits, from the first, can be written as one object: it stops before a head
 * whose component has come up already. */
INTERNAL uint32_t edits_layer_length(const edit *edits, uint32_t count);

/* Writes such a layer as members of an open object. If `resets`, a "reset" member lists its RESET
 * heads; otherwise they are written as ADDs. Reading and writing it again gives the same text. */
INTERNAL void edits_write(writing *writing, const edit *edits, uint32_t count, bool resets);

/* Writes one change's value, as in a data file. */
INTERNAL void edit_write(writing *writing, const edit *edit);

INTERNAL void edits_mark(interner *interner, const schema *schema, const edit_list *edits);

#endif
