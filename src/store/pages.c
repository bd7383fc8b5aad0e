/* Opening the pages of slots, and growing all that is indexed by slot. */
#include "store/column.h"

void *pages_extend(store *store, void *array, size_t old, size_t limit, size_t page_size) {
    size_t old_pages = old / KIN_PAGE_, pages = limit / KIN_PAGE_;
    if (pages <= 2 * (size_t)store->open_pages + 1)
        return heap_extend(store->heap, array, old_pages, pages, page_size);

    /* Most pages are closed, and a new block costs no memory where it is never written. */
    unsigned char *grown = heap_new(store->heap, pages, page_size);
    if (!grown) return NULL;
    for (size_t page = 0; page < old_pages; page++)
        if (store->page_ranks[page])
            memcpy(grown + page * page_size, (unsigned char *)array + page * page_size, page_size);
    heap_free(store->heap, array);
    return grown;
}

/* By a quarter: the slack counts against every entity, and the arrays are few and flat. */
static size_t grown_limit(size_t old, size_t needed) {
    size_t limit = old + old / 4 < needed ? needed : old + old / 4;
    return (limit + KIN_PAGE_ - 1) / KIN_PAGE_ * KIN_PAGE_;
}

static bool extend_columns(store *store, uint32_t first, uint32_t end, size_t old, size_t length) {
    for (uint32_t i = first; i < end; i++)
        if (store->head.columns[i].limit && !column_extend(store, i, old, length)) return false;
    return true;
}

static bool grow_slots(store *store, size_t needed) {
    kin_store_ *head = &store->head;
    size_t old = head->limit, limit = grown_limit(old, needed);
    if (limit > KIN_MAX_ENTITIES) limit = KIN_MAX_ENTITIES;

    uint16_t *ranks = heap_extend(store->heap, store->page_ranks, old / KIN_PAGE_,
                                  limit / KIN_PAGE_, sizeof *ranks);
    if (!ranks) return false;
    store->page_ranks = ranks;
    uint64_t *slots = pages_extend(store, head->slots, old, limit, KIN_PAGE_ * sizeof *slots);
    if (!slots) return false;
    head->slots = slots;
    head->changes++;
    uint64_t *overrides = pages_extend(store, head->overrides, old, limit,
                                       KIN_PAGE_ / KIN_GROUP_ * sizeof *overrides);
    if (!overrides) return false;
    head->overrides = overrides;
    if (!extend_columns(store, 0, head->declared, old, limit) ||
        !slots_extend(store->heap, &store->free, old, limit))
        return false;

    for (uint32_t i = 0; i < head->column_count; i++)
        if (head->columns[i].limit) head->columns[i].limit = limit;
    head->limit = limit;
    return true;
}

bool pages_open(store *store, size_t slot) {
    kin_store_ *head = &store->head;
    if (slot >= head->limit && !grow_slots(store, slot + 1)) return false;
    if (store->page_ranks[slot / KIN_PAGE_]) return true;

    size_t old = store->packed_limit, needed = ((size_t)store->open_pages + 2) * KIN_PAGE_;
    if (needed > old) {
        size_t limit = grown_limit(old, needed);
        if (!extend_columns(store, head->declared, head->column_count, old, limit)) return false;
        store->packed_limit = limit;
    }
    store->page_ranks[slot / KIN_PAGE_] = ++store->open_pages;
    while (store->first_closed < head->limit && store->page_ranks[store->first_closed / KIN_PAGE_])
        store->first_closed += KIN_PAGE_;
    return true;
}

bool store_reserve_sleep(store *store, uint32_t end) {
    if (end <= store->asleep_limit) return true;
    if (end > store->head.limit && !grow_slots(store, end)) return false;
    uint64_t *asleep = heap_extend(store->heap, store->asleep, store->asleep_limit / KIN_BLOCK_,
                                   store->head.limit / KIN_BLOCK_, sizeof *asleep);
    if (!asleep) return false;
    store->asleep = asleep;
    store->asleep_limit = store->head.limit;
    return true;
}

void store_set_asleep(store *store, uint32_t slot, bool asleep) {

    (asleep ? slots_take : slots_give)(&store->free, slot);
    store->asleep[slot / KIN_BLOCK_] ^= bit_of(slot);
    store->sleepers += asleep ? 1 : UINT32_MAX;
}
