/* Random operations on entities. Each does one thing to the model, and the same to the world. */
#ifndef STORE_ENTITY_STEPS_H
#define STORE_ENTITY_STEPS_H

#include "store/trial.h"

void step_spawn(trial *trial);
void step_new_level(trial *trial);
void step_roll(trial *trial);
void step_clone(trial *trial);
void step_destroy(trial *trial);
void step_mut(trial *trial);
void step_set(trial *trial);
void step_remove(trial *trial);
void step_revert(trial *trial);
void step_set_field(trial *trial);
void step_rename(trial *trial);
void step_set_parent(trial *trial);
void step_place(trial *trial);
void step_compare(trial *trial);

#endif
