/* Copies of a world. Each is made by carrying a state over to the very same data. */
#include "api/world.h"
#include "upgrade/carry.h"

bool world_carry(kin_world *world, state *to, const state *from, carry_scope scope,
                 kin_entity root) {
    bool gave_way;
    renames none = {0};
    carry_terms terms = {.renames = &none, .keep_all = !root.bits, .scope = scope, .root = root};
    return world_blank_state(world, to) && protos_succeed(&to->store, &from->store, false) &&
           carry_over(to, from, &terms, &gave_way) &&
           protos_succeed(&to->store, &from->store, false) &&
           (scope != CARRY_WORLD || blocks_share(to, from));
}

/* Has a store's work use this world's memory, text and report. */
static void lend(store *store, kin_world *world) {
    store->heap = &world->heap;
    store->report = &world->report;
    store->interner = world->interner;
}

/* Makes `world` equal to `original`, or changes nothing. */
static NOINLINE bool take_after(kin_world *world, kin_world *original) {
    interner *own = world->interner, *shared = interner_copy(&world->heap, original->interner);
    if (!shared) return false;
    world->interner = shared;
    state *from = &original->state, next = {0};
    lend(&from->store, world);
    bool ok = world_carry(world, &next, from, CARRY_WORLD, KIN_NO_ENTITY) &&
              (!from->definitions.bytes ||
               part_copy(&world->heap, &from->definitions, &next.definitions));
    lend(&from->store, original);
    if (ok) report_clear(&world->report);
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
    kin_world *copy = world_usable(world) ? kin_world_new(&world->desc) : NULL;
    if (copy && take_after(copy, world) && world_settle(copy) == KIN_OK) return copy;
    if (copy && !copy->heap.failed)
        report_fail(&world->report, copy->report.status,
                    "cannot copy the world: it holds a value that its type does not allow");
    else if (!world->broken)
        world->heap.failed = true;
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
