/* Random numbers. */
#include "api/world.h"

#include <inttypes.h>

static int32_t draw(kin_world *world, const char *name, int32_t low, int32_t high) {
    if (low > high) {
        report_fail(&world->report, KIN_ERR_VALUE,
                    "stream \"%s\": there is no number from %" PRId32 " to %" PRId32, name, low,
                    high);
        return low;
    }
    stream *source = streams_entry(&world->heap, &world->state.streams, world->state.seed, name);
    if (!source) return low;
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)stream_below(source, span));
}

int32_t kin_random(kin_world *world, const char *stream, int32_t low, int32_t high) {
    int32_t number = low;
    if (world_check_name(world, stream, "the stream's name"))
        number = draw(world, stream, low, high);
    world_finish(world);
    return number;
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
