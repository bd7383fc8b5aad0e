/* A stream is SplitMix64, whose nth number is a function of the key and n alone. Saves hold only n,
 * so any change to the arithmetic here changes how every saved game goes on. */
#include "rogue/streams.h"

#include "base/hashmap.h"

#include <string.h>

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
    /* Leaving out the lowest 2^64 mod `bound` numbers gives each result an equal share. They are
     * all below `bound`, which spares most draws a division. */
    uint64_t drawn = stream_next(stream);
    while (drawn < bound && drawn < (0 - bound) % bound) drawn = stream_next(stream);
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

stream *streams_for_spawning(heap *heap, streams *streams, uint64_t seed) {
    uint32_t known = streams->chosen ? streams->chosen : streams->usual;
    if (known) return &streams->streams.at[known - 1];
    stream *usual = streams_entry(heap, streams, seed, SPAWN_STREAM);
    if (usual) streams->usual = (uint32_t)(usual - streams->streams.at) + 1;
    return usual;
}

bool streams_choose(heap *heap, streams *streams, uint64_t seed, const char *name) {
    const stream *chosen = streams_entry(heap, streams, seed, name);
    if (!chosen) return false;
    bool usual = strcmp(name, SPAWN_STREAM) == 0;
    streams->chosen = usual ? 0 : (uint32_t)(chosen - streams->streams.at) + 1;
    return true;
}

static bool free_unused_streams(heap *heap, streams *streams) {
    struct streams used = {0};
    bool copied = streams_copy(heap, &used, streams);
    streams_free(heap, copied ? streams : &used);
    if (copied) *streams = used;
    return copied;
}

bool streams_forget(heap *heap, streams *streams, const char *name, bool keep_numbers) {
    enum { FEW_STREAMS = 64 };
    if (!keep_numbers && streams->forgotten > FEW_STREAMS + streams->streams.count / 2 &&
        !free_unused_streams(heap, streams))
        return false;
    uint32_t index = names_find(&streams->names, name);
    if (index == NOT_FOUND) return true;
    streams->streams.at[index].drawn = 0;
    streams->forgotten++;
    return true;
}

bool streams_copy(heap *heap, streams *to, const streams *from) {
    for (uint32_t i = 0; i < from->streams.count; i++) {
        if (!from->streams.at[i].drawn && from->chosen != i + 1) continue;
        stream *copy = streams_entry(heap, to, 0, from->names.at[i]);
        if (!copy) return false;
        *copy = from->streams.at[i];
        if (from->chosen == i + 1) to->chosen = to->streams.count;
    }
    return true;
}

void streams_free(heap *heap, streams *streams) {
    names_free(heap, &streams->names);
    vec_free(heap, &streams->streams);
    arena_free(heap, &streams->arena);
}
