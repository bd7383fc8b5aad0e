/* The edits of components. A list of edits is a run of *groups*: each is an edit of one component's
 * record, whose *head* has the component's number as its key. */
#ifndef SCHEMA_GROUP_H
#define SCHEMA_GROUP_H

#include "schema/schema.h"
#include "type/edit.h"

#define GROUPS_EACH(head, list)                                                           \
    for (const struct edit *head = (list)->at; head && head < (list)->at + (list)->count; \
         head = edit_after(head))

/* The group's edit of one leaf, or NULL. */
INTERNAL const edit *group_leaf(const edit *head, uint32_t leaf);

/* Whether a group of these edits is for this component. */
INTERNAL bool groups_edit(const edit_list *edits, uint32_t component);

/* The last of these edits to set Name.text, or NULL. */
INTERNAL const edit *groups_rename(const edit_list *edits);

INTERNAL void groups_mark(interner *interner, const schema *schema, const edit_list *edits);

/* ---- Making groups. False means that memory ran out. ----------------------------------------- */

/* Makes a head of the edit at `head`, which is the list's last group. If that sets or wraps
 * Name.text and leaves Name.plural, it gains an edit that clears or wraps the plural. */
INTERNAL bool group_finish(const value_context *context, edit_list *edits, uint32_t head);

/* Appends the group that turns one value of a component into another. */
INTERNAL bool group_between(const value_context *context, uint32_t component, const void *from,
                            const void *to, edit_list *edits);

/* Appends a group that sets Name.text and Name.plural. */
INTERNAL bool group_of_name(heap *heap, Name name, bool resets, edit_list *edits);

/* Appends the group for one member of a prototype, such as `"Health": {"max": {"add": 1}}`. One
 * with errors still gets its head, so that its absence brings no further ones. The component's
 * policy is the caller's concern. */
INTERNAL void group_read(reading *reading, uint32_t component, const json_node *node,
                         edit_list *edits);

/* ---- Using them ------------------------------------------------------------------------------ */

/* Applies a group that is no REMOVE to a value of its component, as edit_apply() does. */
INTERNAL bool group_apply(const editor *editor, const edit *head, void *value);

/* group_apply(), which also holds the leaves that it changes to their bounds. */
INTERNAL bool group_apply_within_bounds(const editor *editor, const edit *head, void *value);

/* How many of these edits, from the first, can be written as one object: it stops before a group
 * whose component has come up already. */
INTERNAL uint32_t groups_batch_length(const edit *edits, uint32_t count);

/* Writes such a batch as members of an open object. If `resets`, a "reset" member lists the groups
 * that start from the defaults. */
INTERNAL void groups_write(writing *writing, const edit *edits, uint32_t count, bool resets);

#endif
