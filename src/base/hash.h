/* XXH3: the same on every platform. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/linkage.h"

#include <stddef.h>
#include <stdint.h>

/* `bytes` may be NULL if `size` is 0. */
INTERNAL uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
INTERNAL uint64_t hash_string(const char *string, uint64_t seed);

#endif
