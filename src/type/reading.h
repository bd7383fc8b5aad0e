/* What every reader of a JSON tree shares: errors with positions, and the forgiving rules for keys,
 * names and simple values. A function that fails has reported why; the caller carries on, so that
 * one run finds every error. */
#ifndef TYPE_READING_H
#define TYPE_READING_H

#include "type/follow_on.h"
#include "type/value.h"
#include "json/reader.h"

typedef struct reading {
    value_context context;
    report *report;
    json_reader *json;
    const json_tree *tree; /* that the nodes are from; NULL for the reader's latest */
    kin_status status;     /* for errors */
    position path_at;      /* where a path that is being followed stands */
    const char *subject;   /* begins each message: the prototype, table, ... being read; or NULL */
    bool unplaced;         /* the text is an argument, not a file: give no positions */
    bool exact;            /* as for a `writing` */
    bool lenient;          /* required fields need not be given: in a default, and in a save */

    /* The entity meant by "@17", as opposed to "@17:3", which has its slot. None refuses it. */
    kin_entity (*find_entity)(void *user, uint64_t uid);
    /* Unless NULL: the id that renames give a prototype, which is `id` itself if they have none,
     * and NULL if they cut it. */
    const char *(*final_id)(void *user, const char *id);
    void *user;
    const names *components;
    const names *tables, *level_maps; /* or NULL, to take any id */

    const unread *unread;  /* or NULL */
    uint32_t muted;        /* while above zero, errors are only counted and warnings are dropped */
    uint32_t excused;      /* errors that got no message */
    uint32_t depth;        /* within the value, as type_nesting() counts */
    uint32_t in_entry;     /* how many spawn entries it is within, where a number may be rolled */
    bool in_legend;        /* where an entity may be a label, as in type/roll.h */
    uint32_t labels_named; /* so far */
    uint32_t tries;        /* of cases, within the outermost edit of a variant */
} reading;

static inline const json_tree *reading_tree(const reading *reading) {
    return reading->tree ? reading->tree : &reading->json->tree;
}

/* Whether an unknown name is a follow-on error, which is then counted. `owner`, unless NULL, is the
 * type that lacks the name; else it is the name of a definition. */
INTERNAL bool reading_excuses(reading *reading, const type *owner, const char *name);

/* How many errors there have been, reported or excused. */
static inline uint32_t reading_errors(const reading *reading) {
    return reading->report->errors + reading->excused;
}

INTERNAL position reading_at(const reading *reading, const json_node *node);
INTERNAL position reading_key_at(const reading *reading, const json_node *member);

/* Returns false. */
INTERNAL bool reading_error(reading *reading, position at, const char *format, ...) PRINTF_LIKE(3);
INTERNAL void reading_warning(reading *reading, position at, const char *format, ...)
    PRINTF_LIKE(3);

/* Reports `what: wanted WANTED, found 1.5`, quoting a scalar and describing the rest. */
INTERNAL bool reading_unwanted(reading *reading, const json_node *node, const char *what,
                               const char *wanted);

/* The same, for what should be an object with these keys, of which it shows the first. */
INTERNAL bool reading_wanted_object(reading *reading, const json_node *node, const char *what,
                                    const names *keys);

/* Whether a key begins with "//" or "$". */
INTERNAL bool is_comment_key(const char *key);

/* For a name that `set` lacks: the closest one in it, or else all of them if they are few. */
INTERNAL hint reading_hint(const reading *reading, const char *name, const names *set);

/* The number of `name` in `set`. One that differs only in case or surrounding spaces is taken, with
 * a warning, as is the new id of a renamed prototype. Else NOT_FOUND, after `unknown NOUN "name";
 * did you mean ...?`. */
INTERNAL uint32_t reading_name(reading *reading, position at, const char *name, const names *set,
                               const char *noun);

/* Whether reading_name() would find a prototype by this id. */
INTERNAL bool reading_can_follow(const reading *reading, const char *id);

/* reading_name() for a node, which must be a string. */
INTERNAL uint32_t reading_reference(reading *reading, const json_node *node, const names *set,
                                    const char *noun);

/* Checks a new id: not empty, at most KIN_MAX_ID bytes, UTF-8, not beginning with @, $ or //. */
INTERNAL bool reading_check_id(reading *reading, position at, const char *id, const char *noun);

/* Steps through an object whose keys come from `keys` or, unless it is NULL, from `more`. It skips
 * comments, takes near keys with a warning, and reports and skips unknown and duplicate ones.
 *
 *   for (members m = members_of(reading, node, "Health", &keys, NULL); members_next(&m);) ...
 *
 * If the node is no object, that is reported and there are no members. The two sets together have
 * no more than `seen` has bits. */
typedef struct members {
    const json_node *node; /* the current member */
    uint32_t number;       /* of its key, in `keys` or in `more` */
    bool from_more;
    const char *noun; /* as in `Health has no field "mxa"`; "key" unless the caller changes it */
    /* The caller may set these two as well. */
    const type *owner;                                       /* whose fields `keys` are */
    hint (*advise)(const reading *reading, const char *key); /* where no known key is close */

    reading *reading;
    const json_node *next;
    const char *what;
    const names *keys, *more;
    uint64_t seen[(KIN_MAX_FIELDS + KIN_MAX_COMPONENTS) / 64];
} members;

INTERNAL members members_of(reading *reading, const json_node *object, const char *what,
                            const names *keys, const names *more);
INTERNAL bool members_next(members *members);

/* For the keys from `first` up to `end`, whose names are not reserved: if the current member is one
 * of them and is an object or null, a name in `more` that it matches wins. */
INTERNAL void members_prefer_more(members *m, uint32_t first, uint32_t end);

/* The parts of members_next(), for a caller that does its own stepping. Both report. */
INTERNAL bool members_identify(members *m, const json_node *member);
INTERNAL bool members_report_duplicate(const members *m);

/* The common case of the above: found[i] becomes the member called keys[i], or NULL. False if the
 * node is no object. */
INTERNAL bool reading_keys(reading *reading, const json_node *object, const char *what,
                           const char *const *keys, uint32_t count, const json_node **found);

/* Loops over a list's elements, or over the one value that stands in for a list. null is empty. */
#define READING_EACH(item, node) \
    for (const json_node *item = reading_first(node); item; item = reading_next(node, item))
INTERNAL const json_node *reading_first(const json_node *list);
INTERNAL const json_node *reading_next(const json_node *list, const json_node *item);

/* Simple values, which may be in quotes. `what` names the value in an error. A real is finite. */
INTERNAL bool reading_bool(reading *reading, const json_node *node, const char *what, bool *value);
INTERNAL bool reading_integer(reading *reading, const json_node *node, const char *what,
                              int64_t min, int64_t max, int64_t *value);
INTERNAL bool reading_real(reading *reading, const json_node *node, const char *what,
                           double *value);

/* A string of at most KIN_MAX_TEXT bytes, or NULL. */
INTERNAL const char *reading_string(reading *reading, const json_node *node, const char *what);

/* ---- Values of any type ---------------------------------------------------------------------- */

/* Reads a whole value, with no relative edits, over the default that `value` holds. It is not held
 * to `min`, `max` or `ancestor`. `what` is its path. */
INTERNAL bool value_read(reading *reading, const json_node *node, const type *type,
                         const char *what, void *value);

/* For the types' own readers. This one leaves reading_charge() to whoever reads the outermost. */
INTERNAL bool value_read_at(reading *reading, const json_node *node, const type *type,
                            const trail *at, void *value);

/* Reports a value that expands past the budget, or nests too deeply once its defaults are in. */
INTERNAL bool reading_charge(reading *reading, const json_node *node, const type *type,
                             const trail *at, const void *value);

/* Whether this many more levels keep to KIN_MAX_VALUE_DEPTH. It reports if not. */
INTERNAL bool reading_has_depth(reading *reading, const json_node *node, const trail *at,
                                uint32_t levels);

/* Adds to `depth`, for the caller to take off again; or reports that it cannot. */
INTERNAL bool reading_descend(reading *reading, const json_node *node, const trail *at,
                              uint32_t levels);

/* In an exact reading, the only member of an object if it has this key and this type (JSON_NONE for
 * any); else NULL. */
INTERNAL const json_node *reading_exact(const reading *reading, const json_node *node,
                                        const char *key, json_type wanted);

/* reading_name() for a word that is not, as it stands, a value of this type. */
INTERNAL bool reading_near_name(reading *reading, const char *word, position place,
                                const type *type, const trail *at, const char *noun, void *number);

/* These report, and return false. */
INTERNAL bool value_unwanted(reading *reading, const json_node *node, const trail *at,
                             const char *wanted);
/* As above, where a value is read whole. If the node is an edit, it says why none will do. */
INTERNAL bool value_not_whole(reading *reading, const json_node *node, const trail *at,
                              const char *wanted);
INTERNAL bool reading_too_many(reading *reading, const json_node *node, const trail *at,
                               uint32_t limit, uint32_t count);

#endif
