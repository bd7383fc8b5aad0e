/* Carrying a world over to new data: the one operation behind reload, upgrade, and the load of a
 * save with another schema.
 *
 * `to` starts as the new data alone. What play has made in `from` is copied over, and each old
 * definition that this turns out to need, and that the new data lacks, is kept along with it. */
#ifndef WORLD_CARRY_H
#define WORLD_CARRY_H

#include "rogue/state.h"
#include "schema/convert.h"

/* `from` is left as it is. The two share a pool, and a prototype has one number in both. */
bool carry_over(state *to, const state *from, const renames *renames, bool keep_all);

typedef struct carrier {
    state *to;
    const state *from;
    report *report;
    bool keep_all; /* there is no new data, only a new schema: keep every definition, silently */
    converter converter;
    uint32_t *protos;               /* by old number: the new one, 0 if cut, NOT_FOUND if unasked */
    const conversion **conversions; /* by old component; NULL if it is cut or not yet kept */
    index_vec kept;                 /* old prototypes, whose definitions follow in turn */
} carrier;

/* The new handle of an old prototype, which is kept if need be. None if it is none or cut. */
kin_proto carry_proto(carrier *carrier, kin_proto old);

/* The plan for an old component, which is kept if need be. NULL if it is cut, or on failure. */
const conversion *carry_component(carrier *carrier, uint32_t old);

/* Appends converted edits. Unless they are `for_entities`, it drops, with a warning, those of a
 * component that has become `instance`. */
bool carry_edits(carrier *carrier, const edit_list *old, bool for_entities, const char *subject,
                 edit_list *edits);

/* Copies an old proto's `kit`, with the tables it needs, and returns the new one. An entry whose
 * prototype is cut, or has become abstract, is dropped with a warning. */
uint32_t carry_kit(carrier *carrier, uint32_t kit, const char *subject);

/* For `keep_all`: copies every table, map and pool. */
bool carry_catalog(carrier *carrier);

/* Copies the looks that are dealt, what is known and what is called. A prototype that the new data
 * lacks is kept for its look only if it is known or called; so call this again whenever more
 * prototypes have been kept. */
bool carry_looks(carrier *carrier);

/* Revives the entities in their places, less those that are cut, and asks for all that they need.
 * Once that is resolved, the second step gives them their components and prototypes. */
bool carry_population(carrier *carrier);
bool carry_components(carrier *carrier);

#endif
