/* Named streams of random numbers. A zeroed set is empty. */
#ifndef ROGUE_STREAMS_H
#define ROGUE_STREAMS_H

#include "base/arena.h"
#include "base/names.h"
#include "base/vec.h"

/* A plain value: to roll without committing, draw from a copy. Only `drawn` is saved, and a stream
 * that has drawn nothing is not. */
typedef struct stream {
    uint64_t key, drawn;
} stream;

INTERNAL stream stream_start(uint64_t seed, const char *name);
INTERNAL uint64_t stream_next(stream *stream);

/* Unbiased, from 0 to `bound` - 1. `bound` is not 0. */
INTERNAL uint64_t stream_below(stream *stream, uint64_t bound);

typedef struct streams {
    names names;
    VEC(stream) streams;
    arena arena;
    uint32_t chosen;    /* for spawning: its number plus one, or 0 for SPAWN_STREAM */
    uint32_t usual;     /* the number of that one plus one, once it has been looked up */
    uint32_t forgotten; /* how many times one has been, since the unused were last freed */
} streams;

#define SPAWN_STREAM "kindred.spawn"

/* The named stream, started if it is new; NULL if memory runs out. Lasts until the next call. */
INTERNAL stream *streams_entry(heap *heap, streams *streams, uint64_t seed, const char *name);

/* streams_entry() for the one that kits, tables and maps draw on; and how that is chosen. */
INTERNAL stream *streams_for_spawning(heap *heap, streams *streams, uint64_t seed);
INTERNAL bool streams_choose(heap *heap, streams *streams, uint64_t seed, const char *name);

/* Starts a stream again. Unless `keep_numbers`, it may renumber them all, to free the unused. */
INTERNAL bool streams_forget(heap *heap, streams *streams, const char *name, bool keep_numbers);

/* Copies those that have drawn or are chosen to an empty set. */
INTERNAL bool streams_copy(heap *heap, streams *to, const streams *from);
INTERNAL void streams_free(heap *heap, streams *streams);

#endif
