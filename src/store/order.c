/* Putting prototypes after all that they depend on: a depth-first search, with its own stack. */
#include "store/lineup.h"

#include <string.h>

enum { NAMED_IN_A_CYCLE = 16 };
#define DONE UINT32_MAX

typedef struct proto_search {
    store *store;
    bool cut;
    uint32_t *depths;        /* by prototype: 0 if unseen, its depth on the stack from 1, or DONE */
    VEC(struct visit) stack; /* `next` counts links: the parent, then each mixin */
    index_vec *order;
} proto_search;

static void report_proto_cycle(const proto_search *search, uint32_t target) {
    const store *store = search->store;
    uint32_t first = search->depths[target] - 1, length = search->stack.count - first;
    buffer chain = {.heap = store->heap};
    for (uint32_t i = 0; i < length && i < NAMED_IN_A_CYCLE; i++)
        buffer_printf(&chain, "%s -> ", proto_id(store, search->stack.at[first + i].number));
    if (length > NAMED_IN_A_CYCLE) buffer_printf(&chain, "%u more -> ", length - NAMED_IN_A_CYCLE);
    report_error(store->report, KIN_ERR_CYCLE, store->protos.at[target].at,
                 "%s inherits from itself, in a cycle: %s%s", proto_id(store, target),
                 buffer_string(&chain), proto_id(store, target));
    buffer_free(&chain);
}

/* Removes the link that the visit has just followed. */
static void cut_link(proto *proto, struct visit *visit) {
    proto->doubt = DOUBT_ORPHANED;
    if (visit->next == 1) {
        proto->parent = 0;
        return;
    }
    uint32_t *link = &proto->mixins.at[--visit->next - 1];
    memmove(link, link + 1, (proto->mixins.count-- - visit->next) * sizeof *link);
}

static bool enter_proto(proto_search *search, uint32_t number) {
    if (!vec_push(search->store->heap, &search->stack, (struct visit){.number = number}))
        return false;
    search->depths[number] = search->stack.count;
    return true;
}

static bool follow_link(proto_search *search) {
    struct visit *top = vec_last(&search->stack);
    proto *proto = &search->store->protos.at[top->number];
    if (top->next > proto->mixins.count) {
        search->depths[top->number] = DONE;
        search->stack.count--;
        return vec_push(search->store->heap, search->order, top->number);
    }
    uint32_t link = top->next++;
    uint32_t target = link == 0 ? proto->parent : proto->mixins.at[link - 1];
    if (search->depths[target] == DONE) return true;
    if (search->depths[target] == 0) return enter_proto(search, target);
    report_proto_cycle(search, target);
    if (search->cut) cut_link(proto, top);
    return true;
}

void protos_mark_mixins(store *store) {
    proto *protos = store->protos.at;
    VEC_EACH (proto, each, &store->protos) each->mixed_in = false;
    VEC_EACH (const proto, each, &store->protos)
        VEC_EACH (const uint32_t, mixin, &each->mixins)
            for (uint32_t at = *mixin; at && !protos[at].mixed_in; at = protos[at].parent)
                protos[at].mixed_in = true;
}

bool protos_order(store *store, bool cut, index_vec *order) {
    proto_search search = {.store = store, .cut = cut, .order = order};
    search.depths = heap_new(store->heap, store->protos.count, sizeof *search.depths);
    if (!search.depths) return false;
    search.depths[0] = DONE;

    bool ok = true;
    for (uint32_t number = 1; ok && number < store->protos.count; number++) {
        if (search.depths[number] || !proto_exists(store, (kin_proto){number})) continue;
        ok = enter_proto(&search, number);
        while (ok && search.stack.count) ok = follow_link(&search);
    }
    protos_mark_mixins(store);
    heap_free(store->heap, search.depths);
    vec_free(store->heap, &search.stack);
    return ok;
}
