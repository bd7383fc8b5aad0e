/* Rolling dice. */
#include "api/world.h"

#include "type/ops.h"

static int32_t throw_dice(kin_world *world, const char *name, kin_dice dice) {
    const type type = type_of_tag(TYPE_DICE);
    message why;
    if (!type.ops->check(NULL, &type, &dice, TRAIL_START("kin_roll_dice"), &why)) {
        report_fail(&world->report, KIN_ERR_VALUE, "%s", why.text);
        return 0;
    }
    stream *source = streams_entry(&world->heap, &world->state.streams, world->state.seed, name);
    if (!source) return 0;
    int32_t total = dice.bonus;
    for (int32_t i = 0; i < dice.count; i++)
        total += 1 + (int32_t)stream_below(source, (uint64_t)dice.sides);
    return total;
}

int32_t kin_roll_dice(kin_world *world, const char *stream, kin_dice dice) {
    int32_t total = 0;
    if (world_check_name(world, stream, "the stream's name"))
        total = throw_dice(world, stream, dice);
    world_finish(world);
    return total;
}
