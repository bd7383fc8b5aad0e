/* One call's worth of spawning, which is all or nothing; for the files that implement spawn.h. */
#ifndef ROGUE_SPAWNER_H
#define ROGUE_SPAWNER_H

#include "rogue/spawn.h"

/* What becomes of the prototypes that entries give. */
typedef enum outcome_use { TO_SPAWN, TO_MIX, TO_LIST } outcome_use;

/* A list of entries, part way through. */
typedef struct spawn_task {
    const spawn_entry *entry; /* under way */
    const spawn_entry *next, *end;
    const spawn_table *all_of; /* the table that the list is, if each eligible entry is given */
    uint32_t repeats;          /* of `entry`, still to come */
    /* The nearest task, plus one, whose entry rolled this one and adds to what it spawns. */
    uint32_t rolled_by;
    outcome_use use;
    kin_place place; /* to mix, the `holder` is what gets the mixins */
} spawn_task;

/* Something that is left until every entity exists. */
typedef struct spawn_note {
    kin_entity entity;
    uint32_t number;
    uint32_t extra;
} spawn_note;

typedef VEC(spawn_note) spawn_notes;

typedef struct spawner {
    state *state;
    heap *heap;
    sieve *sieve;
    int32_t depth;
    uint32_t stream; /* the number of the world's stream */
    stream dice;     /* the copy of it that is drawn from */
    uint64_t first_uid;
    events *hooks; /* kept from the store, since they are to hear of finished entities alone */
    VEC(spawn_task) tasks;
    VEC(kin_entity) made;
    index_vec listed;
    edit_list settled;     /* a group whose numbers have been rolled */
    spawn_notes labels;    /* the label's index, and its text */
    spawn_notes referrers; /* a component that may name a label */
    spawn_notes mixes;     /* the mixin */
    spawn_notes spent;     /* a unique prototype, and its `supply` before */
} spawner;

/* NULL if memory runs out. */
INTERNAL spawner *spawner_open(state *state, int32_t depth);

INTERNAL bool spawner_expand(spawner *spawner, const spawn_entry *entries, uint32_t count,
                             outcome_use use, kin_place place);

/* Makes `listed` the outcomes of one roll. */
INTERNAL bool spawner_list(spawner *spawner, uint32_t table);

/* Points the references to labels so far at the entities that got labels from `first_label` on. */
INTERNAL bool spawner_link(spawner *spawner, uint32_t first_label);

/* Finishes and commits the work if it has `succeeded` so far, or else undoes it; and says which.
 * The spawner may then be freed. */
INTERNAL bool spawner_close(spawner *spawner, bool succeeded);

/* Takes NULL. */
INTERNAL void spawner_free(heap *heap, spawner *spawner);

#endif
