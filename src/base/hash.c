#include "base/hash.h"

#include <stdalign.h>
#include <string.h>

/* The layout of xxHash's state is known only to code that is compiled with it. */
#define XXH_INLINE_ALL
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

/* The state wants more alignment than an allocator gives. */
struct hasher {
    char bytes[sizeof(XXH3_state_t) + alignof(XXH3_state_t)];
    size_t waiting;
    char short_pieces[4096]; /* are gathered, since xxHash is far quicker on long ones */
};

static XXH3_state_t *hasher_state(hasher *hasher) {
    return (void *)(hasher->bytes + (0 - (uintptr_t)hasher->bytes) % alignof(XXH3_state_t));
}

hasher *hasher_new(heap *heap) {
    hasher *hasher = heap_new(heap, 1, sizeof *hasher);
    if (hasher) XXH3_64bits_reset(hasher_state(hasher));
    return hasher;
}

static void hasher_catch_up(hasher *hasher) {
    XXH3_64bits_update(hasher_state(hasher), hasher->short_pieces, hasher->waiting);
    hasher->waiting = 0;
}

void hasher_add(hasher *hasher, const char *bytes, size_t size) {
    if (size > sizeof hasher->short_pieces - hasher->waiting) hasher_catch_up(hasher);
    if (size >= sizeof hasher->short_pieces) {
        XXH3_64bits_update(hasher_state(hasher), bytes, size);
    } else if (size) {
        memcpy(hasher->short_pieces + hasher->waiting, bytes, size);
        hasher->waiting += size;
    }
}

bool hasher_write(void *hasher, const char *bytes, size_t size) {
    hasher_add(hasher, bytes, size);
    return true;
}

uint64_t hasher_value(hasher *hasher) {
    hasher_catch_up(hasher);
    return XXH3_64bits_digest(hasher_state(hasher));
}
