/* A naive world, written from the manual, for the real one to agree with. It is a plain value: to
 * undo a refused operation, put back a copy. */
#ifndef STORE_MODEL_H
#define STORE_MODEL_H

#include "store/model_protos.h"

/* A clone can double a crowd. */
enum { CROWD = 70, MAX_SLOTS = 2 * CROWD + 20, LEVEL_WIDTH = 3, LEVEL_HEIGHT = 2, HELD = -1 };

typedef enum tenure { INHERITED, TAKEN_AWAY, COPIED, GIVEN } tenure;

typedef struct model_entity {
    kin_entity handle; /* none if the slot is free */
    int proto;
    tenure tenures[COMPONENTS];
    value own[COMPONENTS];
    unsigned touched[COMPONENTS]; /* of a copy: a bit for each field */
    bool level;
    kin_entity container;
    int cell; /* counted row by row, or HELD */
    int arrival;
} model_entity;

typedef struct model {
    model_protos protos;
    model_entity slots[MAX_SLOTS];
    uint64_t uids;
    int count, arrivals;
} model;

bool model_alive(const model *model, kin_entity entity);
value model_get(const model *model, const model_entity *entity, int component);

/* What lies directly in an entity, by cell and then by arrival. Returns how many. */
int model_contents(const model *model, kin_entity container, kin_entity *found);

bool model_equal(const model *model, kin_entity a, kin_entity b);

/* These take live entities, and cannot be refused. */
kin_entity model_spawn(model *model, int proto);
kin_entity model_clone(model *model, kin_entity entity);
void model_destroy(model *model, kin_entity entity);

/* `container` may be none. */
refusals model_place(model *model, kin_entity entity, kin_entity container, int cell);

/* Ends any operation: gives entities the copies that they are due, and says which rules are now
 * broken. */
refusals model_settle(model *model);

/* After identifying or forgetting: the untouched fields of copies follow the change. */
void model_reach_copies(model *model, const model_protos *old);

/* Replaces all that comes from files, and keeps what play has made. It mends nothing, and so
 * refuses what a strict load does. */
refusals model_reload(model *model, const model_protos *files);

#endif
