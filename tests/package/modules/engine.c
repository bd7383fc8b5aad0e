#include "engine.h"

KIN_DEFINE_MODULE(engine, ENGINE_COMPONENTS, ENGINE_KINDS, ENGINE_ENUMS)

int engine_step(kin_world *world) {
    int declared = 0;
    KIN_EACH_AS (world, e, actor, Actor) {
        kin_mut(world, e, Position)->x += kin_roll_dice(world, "steps", actor.Position->step);
        switch (kin_kind_in(world, e, engine)) {
        case KIN_KIND_Actor: declared++; break;
        case KIN_KIND_OTHER_engine: break;
        }
    }
    return declared;
}
