#include "store/store.h"

#include <string.h>

enum { MOST_RECENT_PROTOS = 1024 };

/* How many of a run have an id that sorts before this one, or is this one. */
static uint32_t rank_in_run(const store *store, const uint32_t *run, uint32_t count,
                            const char *id) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(store->proto_ids.at[run[middle]], id) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t first_run_count(const store *store) {
    return store->proto_order.count - store->recent_protos;
}

const uint32_t *id_order_next(const store *store, const uint32_t *runs[2]) {
    if (!store->proto_order.count) return NULL;
    const uint32_t *middle = store->proto_order.at + first_run_count(store);
    if (!runs[0]) {
        runs[0] = store->proto_order.at;
        runs[1] = middle;
    }
    if (runs[1] == middle + store->recent_protos) return runs[0] < middle ? runs[0]++ : NULL;
    bool first =
        runs[0] < middle && strcmp(proto_id(store, *runs[0]), proto_id(store, *runs[1])) < 0;
    return runs[!first]++;
}

uint32_t id_order_after(const store *store, const char *id) {
    if (!store->proto_order.count) return 0;
    const uint32_t *first = store->proto_order.at, *second = first + first_run_count(store);
    const uint32_t *runs[] = {first + rank_in_run(store, first, first_run_count(store), id),
                              second + rank_in_run(store, second, store->recent_protos, id)};
    const uint32_t *next = id_order_next(store, runs);
    return next ? *next : 0;
}

/* From the back, so that each of the first run moves once. */
static NOINLINE void merge_runs(store *store) {
    uint32_t recent[MOST_RECENT_PROTOS], *order = store->proto_order.at;
    uint32_t unmoved = first_run_count(store);
    memcpy(recent, order + unmoved, store->recent_protos * sizeof *order);
    for (uint32_t i = store->recent_protos; i-- > 0;) {
        uint32_t rank = rank_in_run(store, order, unmoved, proto_id(store, recent[i]));
        memmove(order + rank + i + 1, order + rank, (unmoved - rank) * sizeof *order);
        order[rank + i] = recent[i];
        unmoved = rank;
    }
    store->recent_protos = 0;
}

void id_order_add(store *store, uint32_t number) {
    uint32_t *run = store->proto_order.at + first_run_count(store);
    uint32_t rank = rank_in_run(store, run, store->recent_protos, proto_id(store, number));
    memmove(run + rank + 1, run + rank, (store->recent_protos - rank) * sizeof *run);
    run[rank] = number;
    store->proto_order.count++;
    if (++store->recent_protos == MOST_RECENT_PROTOS) merge_runs(store);
}

void id_order_sort(store *store) {
    index_vec *order = &store->proto_order;
    if (store->recent_protos) merge_runs(store);
    if (order->count != store->proto_count) order->count = names_sort(&store->proto_ids, order->at);
}
