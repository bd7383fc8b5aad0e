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
    if (!store->proto_order.at) return NULL;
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
    if (!store->proto_order.at) return 0;
    const uint32_t *first = store->proto_order.at, *second = first + first_run_count(store);
    const uint32_t *runs[] = {first + rank_in_run(store, first, first_run_count(store), id),
                              second + rank_in_run(store, second, store->recent_protos, id)};
    const uint32_t *next = id_order_next(store, runs);
    return next ? *next : 0;
}

/* rank_in_run() of the first run for each of the second. The searches go in step, so that their
 * cache misses overlap. `ranks` starts as zeros. */
static void rank_recent(const store *store, uint32_t *ranks) {
    const char *const *ids = store->proto_ids.at;
    const uint32_t *order = store->proto_order.at, *recent = order + first_run_count(store);
    for (uint32_t choices = first_run_count(store) + 1; choices > 1; choices -= choices / 2)
        for (uint32_t i = 0, half = choices / 2; i < store->recent_protos; i++)
            ranks[i] += half * (strcmp(ids[order[ranks[i] + half - 1]], ids[recent[i]]) <= 0);
}

/* From the back, so that each of the first run moves once. */
static NOINLINE void merge_runs(store *store) {
    uint32_t recent[MOST_RECENT_PROTOS], ranks[MOST_RECENT_PROTOS] = {0};
    uint32_t *order = store->proto_order.at, unmoved = first_run_count(store);
    rank_recent(store, ranks);
    memcpy(recent, order + unmoved, store->recent_protos * sizeof *order);
    for (uint32_t i = store->recent_protos; i-- > 0; unmoved = ranks[i]) {
        memmove(order + ranks[i] + i + 1, order + ranks[i], (unmoved - ranks[i]) * sizeof *order);
        order[ranks[i] + i] = recent[i];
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
