/* Mixins during play. */
#ifndef STORE_MIXING_H
#define STORE_MIXING_H

#include "store/store.h"

/* Mixes an existing prototype into an entity once more. `source` is a live entity, or none. It
 * reports a broken kind. */
INTERNAL bool store_mix(store *store, uint32_t slot, uint32_t mixin, kin_entity source);

#endif
