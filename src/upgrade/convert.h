/* Carrying values and edits from one schema to another. Fields and enum values match by name.
 * A value converts only if nothing is lost: between numbers, between an enum and text, between an
 * array and a list, and from one value to a list of one. An array that shrinks may lose only
 * defaults. */
#ifndef UPGRADE_CONVERT_H
#define UPGRADE_CONVERT_H

#include "schema/edit.h"
#include "schema/renames.h"

/* Both domains share a pool. Refusals are reported as KIN_ERR_DATA, each fault once. */
typedef struct converter {
    report *report;
    value_context from, to;
    const renames *renames;
    kin_proto (*proto)(void *user, kin_proto old); /* called for each nonzero one that is carried */
    void *user;
    arena arena; /* holds the plans */
} converter;

#define LEAF_DROPPED UINT32_MAX

/* How one component becomes another. */
typedef struct conversion {
    uint32_t from, to; /* component numbers */
    bool renamed;      /* the component's own name changes */
    bool verbatim;     /* the same fields and layout, and no prototypes: memcpy() will do */
    /* For each old leaf: its new leaf, or LEAF_DROPPED if the field is gone. Where a record and a
     * plain field have swapped roles it is some leaf, and converting it is refused. */
    const uint32_t *leaves;
    const struct conversion_step *steps;
} conversion;

/* Notes each field that is renamed, changes type or is dropped, and warns too of one dropped that
 * no rename cuts. NULL if memory runs out. */
INTERNAL const conversion *conversion_plan(converter *converter, uint32_t from, uint32_t to);

/* Converts one leaf, not a dropped one, of a whole old value into its place in a whole new one,
 * which keeps whatever the old one has no counterpart for. A refusal names `subject`, the field and
 * the value. */
INTERNAL bool convert_leaf(converter *converter, const conversion *plan, uint32_t old_leaf,
                           const void *old_value, void *new_value, const char *subject);

/* Appends an edit of the plan's component, converted and with no position, unless its field is
 * dropped. */
INTERNAL bool convert_edit(converter *converter, const conversion *plan, const edit *old,
                           const char *subject, edit_list *edits);

/* Adds a copy of an old component to the new schema, and returns its number or NOT_FOUND. */
INTERNAL uint32_t convert_component(converter *converter, uint32_t from, schema *to);

#endif
