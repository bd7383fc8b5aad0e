/* Carrying a world over to new data: the one operation behind reload, upgrade, and the load of a
 * save with another schema.
 *
 * `to` starts as the new data alone. What play has made in `from` is copied over, and each old
 * definition that this turns out to need, and that the new data lacks, is kept along with it. */
#ifndef UPGRADE_CARRY_H
#define UPGRADE_CARRY_H

#include "rogue/state.h"
#include "upgrade/convert.h"

typedef enum carry_scope {
    CARRY_WORLD,
    CARRY_DEFINITIONS, /* the same without the entities */
    CARRY_TREE,        /* only `root`, all within it, and the definitions that they need */
    /* In these two, `to` has been played too, and all that it has stays as it is. It gains: */
    CARRY_GUESTS, /* the entities, and the definitions that they need */
    CARRY_LACKING /* definitions alone */
} carry_scope;

typedef struct carry_terms {
    const renames *renames;
    bool keep_all;    /* there is no new data, only a new schema: keep every definition, silently */
    bool accept_loss; /* a value that does not convert is a warning, and takes the inherited one */
    carry_scope scope;
    kin_entity root;
    /* `from` again, if its blocks are to be carried too, which they cannot be if a prototype is
     * cut. Otherwise they are left to the caller. */
    state *sleepers;
} carry_terms;

/* `from` is left as it is. The two share an interner, and `to` is the successor of `from`, as by
 * protos_succeed(). `gave_way` is set if anything was dropped that may have been the last use of a
 * definition that is kept; carrying the result over once more drops those too. */
INTERNAL bool carry_over(state *to, const state *from, const carry_terms *terms, bool *gave_way);

/* What an old component becomes. */
typedef struct carried_component {
    const conversion *plan; /* NULL if it is cut, or not yet kept */
    uint32_t from, to;
    bool renamed;
    bool emptied;      /* the new data lacks it, and all its fields move */
    route_list routes; /* those of `plan` */
    route_list moves;  /* of the fields that leave their record, in the order of the old leaves */
} carried_component;

/* A parent chosen during play for a prototype of the new data, and the one that the data gives. */
typedef struct parent_choice {
    uint32_t child, chosen, in_data;
} parent_choice;

/* The entities that the steps are at: all that are awake, or the sleepers of one block. */
typedef struct carry_batch {
    index_vec runs;               /* of their slots, as in a block; borrowed */
    VEC(struct ledger *) ledgers; /* opened, for all that mixins edit of what is owned; by slot */
} carry_batch;

/* Loops over those that are alive in the old or the new store. */
#define BATCH_EACH(slot, carrier, store)                                                     \
    for (uint32_t slot##_run = 0; slot##_run < (carrier)->batch.runs.count; slot##_run += 2) \
        for (uint32_t slot = (carrier)->batch.runs.at[slot##_run],                           \
                      slot##_end = (carrier)->batch.runs.at[slot##_run + 1];                 \
             slot < slot##_end && (slot = store_next_slot(store, slot)) < slot##_end; slot++)

typedef struct carrier {
    state *to;
    const state *from;
    report *report;
    bool keep_all;
    carry_scope scope;
    kin_entity root;
    state *sleepers;
    carry_batch batch;
    bool gave_way;
    planner planner;
    uint32_t *protos;  /* by old number: the new one, 0 if cut, NOT_FOUND if unasked */
    uint32_t *origins; /* by number in the new data: the old prototype that it continues, or 0 */
    carried_component *components;       /* by old number */
    uint32_t filled_tables, filled_maps; /* in `to`; those after them are kept, and still blank */
    index_vec kept;                      /* old prototypes, whose definitions follow in turn */
    VEC(parent_choice) choices;
    uint32_t data_tables, data_maps, data_kits; /* how many the new data has; the rest are kept */
    hashmap changed; /* by old prototype and component: whether what it shows is now different */
} carrier;

/* Whether it takes what the world as a whole has: edits made during play, looks, labels and such.
 */
static inline bool carries_play(const carrier *carrier) {
    return carrier->scope <= CARRY_DEFINITIONS;
}

/* Warns that an old definition is kept, and notes it. */
INTERNAL void carry_announce_kept(const carrier *carrier, const char *noun, const char *name);

/* An old prototype's id after the renames, or NULL if it is cut. */
INTERNAL const char *carry_proto_id(const carrier *carrier, uint32_t old);

/* The new handle of an old prototype, which is kept if need be. None if it is none or cut. */
INTERNAL kin_proto carry_proto(carrier *carrier, kin_proto old);

/* The new prototype that continues an old one; 0 if that is dropped, cut or merged into another. */
INTERNAL uint32_t carry_successor(const carrier *carrier, uint32_t old);

/* The two halves of the work on a batch that has been revived. */
INTERNAL bool carry_ask_for_batch(carrier *carrier);
INTERNAL bool carry_give_batch(carrier *carrier);

/* ---- The schema ------------------------------------------------------------------------------ */

typedef enum edits_use { EDITS_OF_PROTO, EDITS_OF_ENTRY, EDITS_OF_LOOK } edits_use;

/* Plans the conversion of each old component that the new schema has. */
INTERNAL bool carry_match_components(carrier *carrier);

/* Finds the fields of an old component that the renames move. */
INTERNAL bool carry_find_moves(carrier *carrier, uint32_t old);

/* Adds to converted edits those of the old ones' fields that move. */
INTERNAL bool carry_moved_edits(carrier *carrier, const edit_list *old, edits_use use,
                                edit_list *edits);

/* The plan for an old component, which is kept if need be. NULL if it is cut, or on failure. */
INTERNAL const carried_component *carry_component(carrier *carrier, uint32_t old);

/* Whether two old components merge, and `rival` wins where only one can stay: it keeps its name,
 * or else its name sorts first. `old` has a plan. */
INTERNAL bool carry_outranks(const carrier *carrier, uint32_t rival, uint32_t old);

/* Takes and returns a kind's number plus one, or 0. The kind is kept if need be. */
INTERNAL uint32_t carry_kind(carrier *carrier, uint32_t old);

/* Why the new schema rules out edits of its component for this use, or NULL. */
INTERNAL const char *carry_policy_objection(const carrier *carrier, uint32_t component,
                                            edits_use use);

/* Appends converted edits. It drops, with a warning, those that the new schema rules out for this
 * use. */
INTERNAL bool carry_edits(carrier *carrier, const edit_list *old, edits_use use,
                          const char *subject, edit_list *edits);

/* Whether carry_edits() would leave anything of a prototype's edits. */
INTERNAL bool carry_spares_any(const carrier *carrier, const edit_list *old);

/* ---- Kits, tables, maps and looks ------------------------------------------------------------ */

/* Copies an old proto's `kit`, and returns the new one. An entry whose
 * prototype is cut, or has become abstract, is dropped with a warning. */
INTERNAL uint32_t carry_kit(carrier *carrier, uint32_t kit, const char *subject);

/* Keeps the old table or map with this id, if there is one and the new data lacks it. */
INTERNAL bool carry_id(carrier *carrier, type_tag tag, const char *id);

/* Fills the tables and maps that have been kept. Returns whether there were any. */
INTERNAL bool carry_fill_catalog(carrier *carrier);

/* For `keep_all`: these keep every named type, every table and map, and every pool. */
INTERNAL bool carry_types(carrier *carrier);
INTERNAL bool carry_catalog(carrier *carrier);
INTERNAL bool carry_pools(carrier *carrier);

/* Copies the looks that are dealt, what is known and what is called. A prototype that the new data
 * lacks is kept for its look only if it is known or called; so call this again whenever more
 * prototypes have been kept. */
INTERNAL bool carry_looks(carrier *carrier);

/* Gives unused looks to the members of pools that have none, and resolves them. */
INTERNAL bool carry_deal(carrier *carrier);

/* ---- Resolving ------------------------------------------------------------------------------- */

/* Resolves the prototypes and checks the catalog. Whatever play has made, or the world has kept,
 * and the new data cannot bear, gives way with a warning. */
INTERNAL bool carry_resolve(carrier *carrier);

/* ---- Layers ---------------------------------------------------------------------------------- */

/* For `keep_all`: keeps the declaration of every layer. */
INTERNAL bool carry_layer_types(carrier *carrier);

/* Converts the layers of a level's copied grid. One that the new data lacks is kept, unless it is
 * all zero. */
INTERNAL void carry_layers(carrier *carrier, kin_entity level, grid *cells);

/* ---- Entities, in three steps ---------------------------------------------------------------- */

/* carry_proto() of the prototype that the entity in a slot had, as a number. */
INTERNAL uint32_t carry_parent(carrier *carrier, uint32_t slot);

/* Revives the entities in their places, less those that are cut, and asks for their prototypes
 * and terrain. */
INTERNAL bool carry_population(carrier *carrier);

/* The same for the batch of a roused block, whose root has been revived. */
INTERNAL bool carry_population_within(carrier *carrier, kin_entity root);

/* With those resolved, asks for the components that they own and the prototypes that these name. */
INTERNAL bool carry_ask_for_values(carrier *carrier);

/* Gives them their values and their prototypes. */
INTERNAL bool carry_values(carrier *carrier);

/* ---- Their mixins ---------------------------------------------------------------------------- */

/* Puts bare values in the old world's columns. The second call undoes that, after a failure too. */
INTERNAL bool carry_bare_values(carrier *carrier);
INTERNAL void carry_cover_values(carrier *carrier);

/* These ask for an entity's mixins, and for what all the last edits name. */
INTERNAL void carry_ask_for_mixins(carrier *carrier, uint32_t slot);
INTERNAL bool carry_ask_for_last_edits(carrier *carrier);

/* Mixes them in again, once the entities have their bare values and their prototypes. */
INTERNAL bool carry_mixins(carrier *carrier);

/* ---- Sleepers -------------------------------------------------------------------------------- */

/* Asks for the prototypes that blocks list, so that each does not call for resolving anew. */
INTERNAL void carry_ask_for_listed(carrier *carrier);

/* These do each half of the work on every block. The second leaves it asleep in the new state. */
INTERNAL bool carry_ask_for_sleepers(carrier *carrier);
INTERNAL bool carry_sleepers(carrier *carrier);

#endif
