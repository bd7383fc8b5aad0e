/* What a key that no prototype can have was likely meant for. */
#ifndef PACK_ADVICE_H
#define PACK_ADVICE_H

#include "type/reading.h"

/* For the `advise` of members: a hint, or an empty one. */
INTERNAL hint advice_on_prototype_key(const reading *reading, const char *key);

/* Whether the key was likely meant to name a parent or mixins. */
INTERNAL bool key_suggests_ancestry(const char *key);

#endif
