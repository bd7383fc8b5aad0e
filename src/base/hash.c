#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "XXH3 gives lasting values only from xxHash 0.8.0 on"
#endif

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_string(const char *string, uint64_t seed) {
    return hash_bytes(string, strlen(string), seed);
}
