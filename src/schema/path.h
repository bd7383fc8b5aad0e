/* Paths, such as `Use.effects[1].amount`, `Resist.to[fire]` and `Keys.to["]"]`. A dot names a field
 * of a record, or of a variant's case; brackets hold an index or a key; an optional needs no step.
 */
#ifndef SCHEMA_PATH_H
#define SCHEMA_PATH_H

#include "schema/group.h"

/* A place in a component's value, on the way down a path. */
typedef struct path_cursor {
    const char *path, *rest; /* all of it, and the steps still to take */
    uint32_t component;
    const type *type;
    const unsigned char *value; /* a default, once the path has left what is there */
    bool absent;                /* it has */
    uint32_t key;               /* of the latest step, as in an edit; a record's first leaf */
    uint32_t first_case;        /* of those that the next step may choose */
    bool any_case;              /* choose among a variant's cases, whichever is present */
} path_cursor;

/* With no `reading`, these two take exact names, and write and report nothing. With one, they take
 * near names, and report an unknown one as KIN_ERR_NOT_FOUND. */

/* Takes the component's name. The cursor is then on its default; the caller may set `value`. */
INTERNAL bool path_begin(const value_context *context, reading *reading, const char *path,
                         path_cursor *cursor);

/* Goes down by one level of an edit: through records to a leaf, or as far as the path goes; or
 * into an element, a key or a case. */
INTERNAL bool path_step(const value_context *context, reading *reading, path_cursor *cursor);

/* Whether all that is left of the path is a variant's tag. That is no step, so path_follow() stops
 * short of it. */
INTERNAL bool path_is_at_tag(const path_cursor *cursor);

/* Takes every step that is left. False if the types have no such path. */
INTERNAL bool path_follow(const value_context *context, path_cursor *cursor);

/* ---- Edits by path. Each appends one group, for a cursor fresh from path_begin(). ------------ */

/* `text` is JSON, or else plain text; a text field takes anything but a JSON string as plain text.
 * It supplies `reading->json` itself. */
INTERNAL bool path_read_edit(reading *reading, path_cursor cursor, const char *text,
                             edit_list *edits);

/* Sets what the path names to a value of its type. */
INTERNAL bool path_set(reading *reading, path_cursor cursor, const void *value, edit_list *edits);

/* Starts what it names from its default, in whichever case has it. */
INTERNAL bool path_reset(reading *reading, path_cursor cursor, position at, edit_list *edits);

#endif
