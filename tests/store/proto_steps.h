/* Random operations on prototypes. Each does one thing to the model, and the same to the world. */
#ifndef STORE_PROTO_STEPS_H
#define STORE_PROTO_STEPS_H

#include "store/trial.h"

void step_proto_new(trial *trial);
void step_proto_set(trial *trial);
void step_proto_set_field(trial *trial);
void step_proto_remove(trial *trial);
void step_proto_revert(trial *trial);
void step_proto_rename(trial *trial);
void step_proto_set_parent(trial *trial);
void step_identify(trial *trial);
void step_forget(trial *trial);
void step_call(trial *trial);
void step_reload(trial *trial);

#endif
