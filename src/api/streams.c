/* Random numbers. */
#include "api/world.h"

#include <inttypes.h>

static int32_t draw_between(stream *source, int32_t low, int32_t high) {
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)stream_below(source, span));
}

static COLD int32_t draw_checked(kin_world *world, const char *name, int32_t low, int32_t high) {
    stream *source = NULL;
    if (world_check_name(world, name, "the stream's name") &&
        (low <= high ||
         report_fail(&world->report, KIN_ERR_VALUE,
                     "stream \"%s\": there is no number from %" PRId32 " to %" PRId32, name, low,
                     high)))
        source = streams_entry(&world->heap, &world->state.streams, world->state.seed, name);
    int32_t number = source ? draw_between(source, low, high) : low;
    world_finish(world);
    return number;
}

/* The name of a stream that exists has been checked. */
int32_t kin_random(kin_world *world, const char *stream, int32_t low, int32_t high) {
    streams *streams = &world->state.streams;
    uint32_t number = stream && low <= high ? names_find(&streams->names, stream) : NOT_FOUND;
    if (number == NOT_FOUND) return draw_checked(world, stream, low, high);
    return draw_between(&streams->streams.at[number], low, high);
}

static COLD int32_t draw_and_remember(kin_world *world, kin_stream *handle, int32_t low,
                                      int32_t high) {
    const streams *streams = &world->state.streams;
    const char *name = handle ? handle->name : NULL;
    int32_t drawn = kin_random(world, name, low, high);
    uint32_t number = name ? names_find(&streams->names, name) : NOT_FOUND;
    if (number != NOT_FOUND)
        *handle = (kin_stream){name, streams->streams.at[number].key, number + 1};
    return drawn;
}

/* A key is a hash of the name and the seed, so a stream that has it is the one. */
int32_t kin_random_from(kin_world *world, kin_stream *stream, int32_t low, int32_t high) {
    streams *streams = &world->state.streams;
    uint32_t number = stream && low <= high ? stream->number_ - 1 : NOT_FOUND;
    if (number >= streams->streams.count || streams->streams.at[number].key != stream->key_)
        return draw_and_remember(world, stream, low, high);
    return draw_between(&streams->streams.at[number], low, high);
}

kin_status kin_use_stream(kin_world *world, const char *stream) {
    if (!stream) stream = SPAWN_STREAM;
    if (world_check_name(world, stream, "the stream's name"))
        streams_choose(&world->heap, &world->state.streams, world->state.seed, stream);
    return world_finish(world);
}

/* A pick that is calling its filter knows its stream by number. */
kin_status kin_forget_stream(kin_world *world, const char *stream) {
    if (!stream) stream = SPAWN_STREAM;
    if (world_check_name(world, stream, "the stream's name"))
        streams_forget(&world->heap, &world->state.streams, stream, world->calls > 0);
    return world_finish(world);
}
