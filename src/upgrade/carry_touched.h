/* Which fields of what an entity owns stay its own in an upgrade, and which of them are touched. */
#ifndef UPGRADE_CARRY_TOUCHED_H
#define UPGRADE_CARRY_TOUCHED_H

#include "upgrade/carry.h"

/* What one entity owns, or has removed, of one old component. */
typedef struct owned_value {
    uint32_t slot;
    ownership how;
    const carried_component *carried;
    const void *inherited; /* by a copy, in the old data; or NULL */
} owned_value;

/* What the entity is to inherit of a new component, or NULL. A look may remove it, but the deal
 * must not add to what the values were found to need. */
INTERNAL const void *carry_inherited(carrier *carrier, uint32_t slot, uint32_t component);

/* Whether the field is set, touched, or different from what is inherited. */
INTERNAL bool keeps_field(const carrier *carrier, const owned_value *owned,
                          const field_route *route);

/* For a field that a copy keeps. `now` is as from carry_inherited(), and `value` is the new copy.
 */
INTERNAL bool is_to_be_touched(carrier *carrier, const owned_value *owned, const field_route *route,
                               const char *now, const char *value);
INTERNAL void touch_field(carrier *carrier, uint32_t slot, const field_route *route);

/* Whether it is a copy with no touched field, of a component that its prototype has lost. */
INTERNAL bool copy_goes(carrier *carrier, const owned_value *owned);

#endif
