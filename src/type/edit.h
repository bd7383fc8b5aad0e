/* Edits: what prototypes, patches, looks and spawn entries are made of.
 *
 * An edit is a tree, laid flat. A MERGE is followed by the edits nested in it, each of which has a
 * `key` that says which child of the value it is for. They are in the order of their keys, and no
 * two share one. At the top of a list, an edit's key is a component: see schema/group.h. */
#ifndef TYPE_EDIT_H
#define TYPE_EDIT_H

#include "type/reading.h"

typedef enum edit_op {
    EDIT_MERGE,  /* applies what is nested in it, to the default if there is no value yet */
    EDIT_REMOVE, /* a component, a map's key, or an optional's value */
    EDIT_SET,
    EDIT_ADJUST, /* "scale" and "add" */
    EDIT_SPLICE, /* "remove" and "append" */
    EDIT_WRAP,
    EDIT_ROLL /* in a spawn entry alone: see type/roll.h */
} edit_op;

/* A plain value: what does not fit in it is in the interner. */
typedef struct edit {
    union {
        uint32_t nested;  /* MERGE: how many edits follow as part of it, at any depth */
        uint64_t small;   /* SET of up to 8 bytes: the value, from the first byte on */
        kin_list large;   /* SET of more, ADJUST and ROLL: a list of one element */
        kin_text pattern; /* WRAP */
        struct {
            kin_list remove, append;
        } splice;
    } operand;
    position at;
    /* A record's leaf, a list's index, a variant's case, or a map's key as key_pack() gives it. */
    uint32_t key;
    uint8_t op;
    bool resets : 1;   /* it starts from the default, whatever was there */
    bool is_head : 1;  /* its key is a component */
    bool is_first : 1; /* no head before it in its list has that key, though one may be so and not
                          say */
    bool misread : 1;  /* see type/follow_on.h */
} edit;

typedef VEC(edit) edit_list;

/* What follows an edit and all that is nested in it. */
static inline const edit *edit_after(const edit *edit) {
    return edit + 1 + (edit->op == EDIT_MERGE ? edit->operand.nested : 0);
}

static inline bool edit_is_empty(const edit *edit) {
    return edit->op == EDIT_MERGE && edit->operand.nested == 0;
}

/* Loops over the edits that are nested directly in one. */
#define NESTED_EACH(child, outer)                                                  \
    for (const struct edit *child = (outer) + 1, *child##_end = edit_after(outer); \
         child < child##_end; child = edit_after(child))

/* The type of the child that a nested edit is for. */
INTERNAL const type *edit_child_type(const type *type, uint32_t key);

/* That child within a value, or NULL if it has none. Takes NULL. */
INTERNAL const void *edit_child(const value_context *context, const type *type, const void *value,
                                uint32_t key);

/* The step down to it. */
INTERNAL trail edit_child_trail(const value_context *context, const type *type, uint32_t key,
                                const trail *above);

/* The order of the edits nested in one of this type. */
INTERNAL int edit_key_order(const value_context *context, const type *type, uint32_t a, uint32_t b);

/* The value of a SET. */
INTERNAL const void *edit_value(const interner *interner, const type *type, const edit *edit);

INTERNAL void edit_mark(interner *interner, const type *type, const edit *edit);

/* ---- Building. False means that memory ran out. ---------------------------------------------- */

/* A MERGE is appended empty, and closed once its nested edits have followed it, in any order. */
INTERNAL bool edit_open(heap *heap, edit_list *edits, uint32_t key, position at);
INTERNAL bool edit_close(const value_context *context, const type *type, edit_list *edits,
                         uint32_t merge);

/* Makes `edit` a SET of this value. */
INTERNAL bool edit_set_value(interner *interner, const type *type, const void *value, edit *edit);

/* Appends a copy of an edit from another list. */
INTERNAL bool edit_copy(heap *heap, edit_list *edits, const edit *edit);

/* Appends the edit that turns one value into another, as little of it a SET as can be. */
INTERNAL bool edit_between(const value_context *context, const type *type, const void *from,
                           const void *to, uint32_t key, edit_list *edits);

/* ---- To and from JSON ------------------------------------------------------------------------ */

/* Appends one edit, unless it reports an error. A record's holds those of its fields that are
 * sound. */
INTERNAL bool edit_read(reading *reading, const json_node *node, const type *type, const trail *at,
                        uint32_t key, edit_list *edits);

/* Appends a SET of a whole value. */
INTERNAL bool edit_read_value(reading *reading, const json_node *node, const type *type,
                              const trail *at, edit_list *edits);

/* Finds the members of a relative edit, which must have one of the two. */
INTERNAL bool edit_read_operands(reading *reading, const json_node *object,
                                 const char *const keys[2], const trail *at,
                                 const json_node *found[2]);

/* If the writing is exact, reading this and writing it again gives the same text. */
INTERNAL void edit_write(writing *writing, const type *type, const edit *edit);

/* ---- Applying -------------------------------------------------------------------------------- */

typedef struct editor {
    const value_context *context;
    /* Hears of each edit that fails, and each that removes what is not there. It may be NULL. */
    void (*complain)(void *user, severity severity, const edit *edit, const char *text);
    void *user;
    uint32_t repeats; /* one less than the "{n}" of a wrap */
} editor;

/* Applies any edit but a REMOVE, which is for the container to carry out, as `resets` is. False if
 * part of it fails, or memory runs out; `value` is then sound, but only partly edited. It does not
 * check bounds. */
INTERNAL bool edit_apply(const editor *editor, const edit *edit, const type *type, const trail *at,
                         void *value);

/* edit_apply() for a child, which first goes back to `initial` if the edit `resets`. */
INTERNAL bool edit_apply_to_child(const editor *editor, const edit *edit, const type *type,
                                  const void *initial, const trail *at, void *value);

/* These tell the editor. The first returns false; so does the last, if the budget runs out. */
INTERNAL bool edit_fails(const editor *editor, const edit *edit, const trail *at,
                         const char *format, ...) PRINTF_LIKE(4);
INTERNAL void edit_warns(const editor *editor, const edit *edit, const trail *at,
                         const char *format, ...) PRINTF_LIKE(4);
INTERNAL bool edit_spends(const editor *editor, const edit *edit, const trail *at, uint64_t size);

/* ---- Folding --------------------------------------------------------------------------------- */

typedef struct folder {
    const value_context *context;
    edit_list *edits; /* gets the result */
    bool rounded;     /* two additions to a real became one, which may round otherwise */
} folder;

/* Appends one edit that does what `first` and then `second` do. False, appending nothing, if there
 * is none, as after a "scale", or if memory runs out. `start`, unless NULL, is the value that they
 * are to apply to: what one adds and the other removes is then forgotten, unless it is in that. */
INTERNAL bool edit_fold(folder *folder, const type *type, const edit *first, const edit *second,
                        const void *start);

#endif
