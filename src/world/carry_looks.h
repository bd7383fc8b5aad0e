/* The part of carry_catalog() that concerns looks. */
#ifndef WORLD_CARRY_LOOKS_H
#define WORLD_CARRY_LOOKS_H

#include "world/carry.h"

/* Copies every pool into a state that has none. */
bool carry_pools(carrier *carrier);

#endif
