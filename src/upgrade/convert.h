/* Carrying values and edits from one schema to another. Fields, cases and enum values match by
 * name, after the renames. The types themselves say which values convert: see type/conversion.h. */
#ifndef UPGRADE_CONVERT_H
#define UPGRADE_CONVERT_H

#include "schema/group.h"
#include "schema/renames.h"
#include "type/conversion.h"

/* Makes plans, and owns them. Start one as `{.converter = ..., .renames = ...}`. */
typedef struct planner {
    converter converter;
    const renames *renames;
    hashmap known; /* from a pair of types to its place in `plans` */
    VEC(conversion *) plans;
    VEC(conversion *) waiting;
    hashmap copies; /* from the number of an old type to that of its copy */
    arena arena;
} planner;

INTERNAL void planner_free(planner *planner);

/* The plan for two types, of which `to` has this path. It notes each field that is renamed, changes
 * type or is dropped, and warns too of one dropped that no rename cuts. NULL if memory runs out. */
INTERNAL const conversion *conversion_plan(planner *planner, const type *from, const type *to,
                                           const char *path);

/* Converts a component's value over a new one. Unless `inherited` is NULL, the leaves that equal
 * its own are left out, and so follow the new data. */
INTERNAL bool convert_changes(converter *converter, const conversion *plan, const void *old,
                              const void *inherited, void *value);

/* Appends a group, converted and with no positions, as one of this component. */
INTERNAL bool convert_group(converter *converter, const conversion *plan, const edit *head,
                            uint32_t component, edit_list *edits);

/* Gives the new schema a copy of an old type, and of the named ones that it needs. NULL on failure.
 */
INTERNAL const type *convert_keep_type(planner *planner, const type *old, schema *to);

#endif
