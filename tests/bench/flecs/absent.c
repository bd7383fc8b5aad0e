/* Takes the place of stores.c where there is no flecs. */
#include "bench/workload.h"

const contender flecs_copying = {0}, flecs_inheriting = {0};
