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

/* Where one field of an old component goes. It is a leaf in the old schema, the new, or both. */
typedef struct field_route {
    const conversion *plan;
    uint32_t old_offset, old_leaf;
    uint32_t component, offset, leaf;
} field_route;

typedef VEC(field_route) route_list;

/* Appends the routes of all the fields within `whole` that stay. False if memory runs out. */
INTERNAL bool conversion_routes(heap *heap, field_route whole, route_list *routes);

/* Converts one field of an old component's value into a new one, which stays as it was if that is
 * refused. A refusal names a leaf that differs from `inherited`, which may be NULL. */
INTERNAL bool convert_route(converter *converter, const field_route *route, const void *old,
                            const void *inherited, void *value);

/* Appends a group for the route's component, of what an old group does to its field, unless that is
 * nothing. */
INTERNAL bool convert_route_edits(converter *converter, const field_route *route, const edit *head,
                                  edit_list *edits);

/* Appends a group, converted and with no positions, as one of this component. It leaves out
 * the edits that are refused, and is false if the report then has an error. */
INTERNAL bool convert_group(converter *converter, const conversion *plan, const edit *head,
                            uint32_t component, edit_list *edits);

/* Gives the new schema a copy of an old type, and of the named ones that it needs. NULL on failure.
 */
INTERNAL const type *convert_keep_type(planner *planner, const type *old, schema *to);

#endif
