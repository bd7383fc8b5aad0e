#include "rogue/rosters.h"

/* The two nearest pools that take in a prototype's children: each a number plus one, or 0. */
typedef struct reach {
    uint32_t pools[2];
    bool traced; /* the pools of its ancestors are included, or about to be */
} reach;

static void reach_add(reach *reach, uint32_t pool) {
    if (!reach->pools[0])
        reach->pools[0] = pool;
    else if (!reach->pools[1] && reach->pools[0] != pool)
        reach->pools[1] = pool;
}

/* A change of parent during play brings nothing into a pool. */
static uint32_t parent_in_data(const store *store, uint32_t number) {
    const proto *proto = &store->protos.at[number];
    return proto->reparented ? 0 : proto->parent;
}

/* Climbs to an ancestor that is traced, and hands its pools down. `path` is scratch space. */
static void trace(const store *store, reach *reaches, uint32_t *path, uint32_t number) {
    uint32_t length = 0;
    for (; number && !reaches[number].traced; number = parent_in_data(store, number)) {
        reaches[number].traced = true;
        path[length++] = number;
    }
    while (length--) {
        reach above = reaches[parent_in_data(store, path[length])];
        reach_add(&reaches[path[length]], above.pools[0]);
        reach_add(&reaches[path[length]], above.pools[1]);
    }
}

static bool enrol(const state *state, roster *rosters, uint32_t number, const reach *above) {
    const store *store = &state->store;
    const proto *proto = &store->protos.at[number];
    roster *home = NULL;
    if (above->pools[0] && !proto->abstract && !proto->made) {
        home = &rosters[above->pools[0] - 1];
        if (!vec_push(store->heap, &home->members, number)) return false;
        if (above->pools[1] && !home->shared_member) {
            home->shared_member = number;
            home->shared_with = above->pools[1] - 1;
        }
    }
    if (!proto->look) return true;
    if (home && !vec_push(store->heap, &home->wearers, number)) return false;
    uint32_t source =
        names_find(&state->looks.pool_ids, interned_string(store->interner, proto->look->pool));
    return source == NOT_FOUND || &rosters[source] == home ||
           vec_push(store->heap, &rosters[source].wearers, number);
}

static bool enrol_all(const state *state, roster *rosters, reach *reaches, uint32_t *order,
                      uint32_t *path) {
    const store *store = &state->store;
    for (uint32_t i = 0; i < state->looks.pools.count; i++) {
        uint32_t of = state->looks.pools.at[i].of;
        if (of) reach_add(&reaches[of], i + 1);
    }
    uint32_t count = names_sort(&store->proto_ids, order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = parent_in_data(store, order[i]);
        trace(store, reaches, path, parent);
        if (!enrol(state, rosters, order[i], &reaches[parent])) return false;
    }
    return true;
}

roster *rosters_new(const state *state) {
    heap *heap = state->store.heap;
    size_t protos = (size_t)state->store.proto_ids.count + 1;
    roster *rosters = heap_new(heap, state->looks.pools.count, sizeof *rosters);
    reach *reaches = heap_new(heap, protos, sizeof *reaches);
    uint32_t *order = heap_new(heap, protos, sizeof *order);
    uint32_t *path = heap_new(heap, protos, sizeof *path);
    bool done =
        rosters && reaches && order && path && enrol_all(state, rosters, reaches, order, path);
    heap_free(heap, path);
    heap_free(heap, order);
    heap_free(heap, reaches);
    if (done) return rosters;
    rosters_free(state, rosters);
    return NULL;
}

void rosters_free(const state *state, roster *rosters) {
    heap *heap = state->store.heap;
    for (uint32_t i = 0; rosters && i < state->looks.pools.count; i++) {
        vec_free(heap, &rosters[i].members);
        vec_free(heap, &rosters[i].wearers);
    }
    heap_free(heap, rosters);
}
