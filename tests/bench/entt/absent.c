/* Takes the place of stores.cpp where there is no EnTT. */
#include "bench/workload.h"

const contender entt_copying = {0}, entt_walking = {0}, entt_grouped = {0};
