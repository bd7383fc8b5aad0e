/* Putting prototypes after all that they depend on: a depth-first search, with its own stack. */
#include "store/layers.h"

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

static void report_proto_cycle(const proto_search *proto_search, uint32_t target) {
    const store *store = proto_search->store;
    uint32_t first = proto_search->depths[target] - 1, length = proto_search->stack.count - first;
    buffer chain = {.heap = store->heap};
    for (uint32_t i = 0; i < length && i < NAMED_IN_A_CYCLE; i++)
        buffer_printf(&chain, "%s -> ", proto_id(store, proto_search->stack.at[first + i].number));
    if (length > NAMED_IN_A_CYCLE) buffer_printf(&chain, "%u more -> ", length - NAMED_IN_A_CYCLE);
    report_error(store->report, KIN_ERR_CYCLE, store->protos.at[target].at,
                 "%s inherits from itself, in a cycle: %s%s", proto_id(store, target),
                 buffer_string(&chain), proto_id(store, target));
    buffer_free(&chain);
}

static bool check_mixin(store *store, uint32_t user, uint32_t number) {
    proto *mixin = &store->protos.at[number];
    mixin->mixed_in = true;
    if (!mixin->parent && !mixin->kind) return true;
    return report_error(
        store->report, KIN_ERR_VALUE, store->protos.at[user].at,
        "%s: wanted a mixin with no parent or kind, found \"%s\", whose %s is \"%s\"",
        proto_id(store, user), proto_id(store, number), mixin->parent ? "parent" : "kind",
        mixin->parent ? proto_id(store, mixin->parent)
                      : store->schema.kinds.at[mixin->kind - 1].name);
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

static bool enter_proto(proto_search *proto_search, uint32_t number) {
    if (!vec_push(proto_search->store->heap, &proto_search->stack, (struct visit){number, 0}))
        return false;
    proto_search->depths[number] = proto_search->stack.count;
    return true;
}

static bool follow_link(proto_search *proto_search) {
    struct visit *top = vec_last(&proto_search->stack);
    proto *proto = &proto_search->store->protos.at[top->number];
    if (top->next > proto->mixins.count) {
        proto_search->depths[top->number] = DONE;
        proto_search->stack.count--;
        return vec_push(proto_search->store->heap, proto_search->order, top->number);
    }
    uint32_t link = top->next++;
    uint32_t target = link == 0 ? proto->parent : proto->mixins.at[link - 1];
    if (link == 0 || check_mixin(proto_search->store, top->number, target)) {
        if (proto_search->depths[target] == DONE) return true;
        if (proto_search->depths[target] == 0) return enter_proto(proto_search, target);
        report_proto_cycle(proto_search, target);
    }
    if (proto_search->cut) cut_link(proto, top);
    return true;
}

bool protos_order(store *store, bool cut, index_vec *order) {
    proto_search proto_search = {.store = store, .cut = cut, .order = order};
    proto_search.depths = heap_new(store->heap, store->protos.count, sizeof *proto_search.depths);
    if (!proto_search.depths) return false;
    proto_search.depths[0] = DONE;

    bool ok = true;
    for (uint32_t number = 1; ok && number < store->protos.count; number++) {
        if (proto_search.depths[number] || !proto_exists(store, (kin_proto){number})) continue;
        ok = enter_proto(&proto_search, number);
        while (ok && proto_search.stack.count) ok = follow_link(&proto_search);
    }
    heap_free(store->heap, proto_search.depths);
    vec_free(store->heap, &proto_search.stack);
    return ok;
}
