/* A stream is SplitMix64, whose nth number is a function of the key and n alone. Saves hold only n,
 * so any change to the arithmetic here changes how every saved game goes on. */
#include "rogue/streams.h"

#include "base/hashmap.h"

stream stream_start(uint64_t seed, const char *name) {
    return (stream){.key = hash_string(name, seed)};
}

uint64_t stream_next(stream *stream) {
    uint64_t mixed = stream->key + ++stream->drawn * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

uint64_t stream_below(stream *stream, uint64_t bound) {
    /* Leaving out the lowest 2^64 mod `bound` numbers gives each result an equal share. */
    uint64_t surplus = (0 - bound) % bound;
    uint64_t drawn = stream_next(stream);
    while (drawn < surplus) drawn = stream_next(stream);
    return drawn % bound;
}

stream *streams_entry(heap *heap, streams *streams, uint64_t seed, const char *name) {
    uint32_t index = names_find(&streams->names, name);
    if (index != NOT_FOUND) return &streams->streams.at[index];

    if (!vec_reserve(heap, &streams->streams, 1)) return NULL;
    const char *copy = arena_string(heap, &streams->arena, name);
    if (!copy || !names_add(heap, &streams->names, copy)) return NULL;
    streams->streams.at[streams->streams.count++] = stream_start(seed, name);
    return vec_last(&streams->streams);
}

bool streams_copy(heap *heap, streams *to, const streams *from) {
    for (uint32_t i = 0; i < from->streams.count; i++) {
        stream *copy = streams_entry(heap, to, 0, from->names.at[i]);
        if (!copy) return false;
        *copy = from->streams.at[i];
    }
    return true;
}

void streams_free(heap *heap, streams *streams) {
    names_free(heap, &streams->names);
    vec_free(heap, &streams->streams);
    arena_free(heap, &streams->arena);
}
