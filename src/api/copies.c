/* Copies of a world. */
#include "api/world.h"

/* Makes `world` equal to `original`, or changes nothing. */
static NOINLINE bool take_after(kin_world *world, kin_world *original) {
    interner *own = world->interner, *shared = interner_copy(&world->heap, original->interner);
    if (!shared) return false;
    world->interner = shared;
    state next = {0};
    bool ok = state_duplicate(&next, &original->state, &world->report, shared);
    /* A loop over a place that is under way must not meet a stamp twice. */
    if (next.places.arrivals < world->state.places.arrivals)
        next.places.arrivals = world->state.places.arrivals;
    ok = ok && world_replace_state(world, &next);
    state_free(&next);
    world->interner = ok ? shared : own;
    interner_free(ok ? own : shared);
    return ok;
}

kin_world *kin_world_copy(kin_world *world) {
    kin_world *copy = world_usable(world) ? world_allocate(world->desc) : NULL;
    if (copy) {
        copy->parts = world->parts;
        hashmap_duplicate(&copy->heap, &copy->parts.sizes);
        if (take_after(copy, world)) {
            copy->loads = world->loads; /* so that a kin_type means the same */
            return copy;
        }
    }
    if (!world->broken) world->heap.failed = true;
    kin_world_free(copy);
    world_finish(world);
    return NULL;
}

static bool same_allocator(const kin_allocator *a, const kin_allocator *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

kin_status kin_restore(kin_world *world, kin_world *copy) {
    if (!copy || copy->desc.schema != world->desc.schema ||
        !same_allocator(&copy->desc.allocator, &world->desc.allocator))
        report_fail(&world->report, KIN_ERR_VALUE,
                    "wanted a copy of this world, with its schema and its allocator");
    else if (copy != world && world_usable(world) && world_idle(world, "restore"))
        take_after(world, copy);
    return world_finish(world);
}
