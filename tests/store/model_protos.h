/* The model's prototypes. It keeps every edit ever made and caches nothing: each read walks the
 * chain of parents and applies all the edits again. */
#ifndef STORE_MODEL_PROTOS_H
#define STORE_MODEL_PROTOS_H

#include "store/model_values.h"

/* The prototypes in files. Those made during play follow. */
enum {
    NO_PROTO,
    TOUGH,
    GIANT,
    WINGED,
    MONSTER,
    GOBLIN,
    ORC,
    CHIEF,
    ITEM,
    COIN,
    BAG,
    HELMET,
    POTION,
    HEALING,
    POISON,
    SPEED,
    FIRST_MADE,
    MAX_PROTOS = FIRST_MADE + 8
};
enum { MAX_EDITS = 40, MAX_LINKS = 3, FIRST_LOOK = 100, LOOKS = 4 };

/* The statuses that may refuse an operation, a bit each; 0 if it must succeed. */
typedef unsigned refusals;
#define REFUSED(status) (1U << (status))

typedef enum model_op { ADDS, RESETS, REMOVES, SETS, ADJUSTS } model_op;

typedef struct model_edit {
    model_op op;
    int component, field;
    int32_t number; /* to set, or to add */
    int halves;     /* twice the scale */
} model_edit;

typedef struct model_edits {
    int count;
    model_edit at[MAX_EDITS];
} model_edits;

typedef struct model_proto {
    model_edits file, play;
    int parent, mixins[MAX_LINKS], kit[MAX_LINKS]; /* NO_PROTO where unused */
    kin_kind kind;
    bool abstract, reparented;
    int32_t look, called; /* texts; a look also sets Armor.low to its number */
    int discovery;        /* rises with each one; 0 while unknown */
} model_proto;

typedef struct model_protos {
    int count, discoveries;
    model_proto at[MAX_PROTOS];
} model_protos;

const char *model_id(int proto);

void apply_edit(const model_edit *edit, value *to);

/* What descendants inherit, and what entities do. */
value true_value(const model_protos *protos, int proto, int component);
value shown_value(const model_protos *protos, int proto, int component);

kin_kind declared_kind(const model_protos *protos, int proto);
const int *inherited_kit(const model_protos *protos, int proto);

/* The prototype whose look this one shows, or NO_PROTO. */
int look_wearer(const model_protos *protos, int proto);
bool is_unknown(const model_protos *protos, int proto);
void model_identify(model_protos *protos, int proto);

/* Each rule that the prototypes break. After a cycle, nothing else may be asked of them. */
refusals proto_faults(const model_protos *protos);

#endif
