/* Comparing all that a game can read from a world with the model. */
#ifndef STORE_AGREEMENT_H
#define STORE_AGREEMENT_H

#include "store/trial.h"

/* Fails the test at the first difference, in the state or in the hooks of the latest step. */
void expect_agreement(const trial *trial);

#endif
