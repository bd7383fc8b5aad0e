/* Random values, edits and data files, in the model's form and as JSON. */
#ifndef STORE_MODEL_PACK_H
#define STORE_MODEL_PACK_H

#include "store/model_protos.h"

typedef struct dice {
    uint64_t state;
} dice;

/* From 0 to `sides` - 1. */
int roll(dice *dice, int sides);

/* Values are few, so that they often coincide. Now and then one is out of bounds. */
int32_t random_field(dice *dice, int component, int field);
value random_value(dice *dice, int component);
model_edit random_change(dice *dice, int component, int field);

typedef struct named_edit {
    char path[32], json[128];
} named_edit;

/* A SETS or an ADJUSTS as an edit by name: of its field, or of the `whole` component. */
named_edit name_edit(const model_edit *edit, bool whole);

/* The same ids each time, with other edits, mixins and parents. It may break a rule. */
void random_files(dice *dice, model_protos *files);

/* The caller frees it. */
char *pack_text(const model_protos *files);

#endif
