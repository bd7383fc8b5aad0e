#include "store/store.h"

void lineage_link(store *store, uint32_t number) {
    proto *protos = store->protos.at, *child = &protos[number], *parent = &protos[child->parent];
    child->previous_sibling = 0;
    child->next_sibling = parent->first_child;
    if (child->next_sibling) protos[child->next_sibling].previous_sibling = number;
    parent->first_child = number;
}

void lineage_unlink(store *store, uint32_t number) {
    proto *protos = store->protos.at;
    uint32_t previous = protos[number].previous_sibling, next = protos[number].next_sibling;
    if (next) protos[next].previous_sibling = previous;
    if (previous)
        protos[previous].next_sibling = next;
    else
        protos[protos[number].parent].first_child = next;
}

void lineage_link_all(store *store) {
    id_order_sort(store);
    VEC_EACH (proto, proto, &store->protos) proto->first_child = 0;
    for (uint32_t i = store->proto_order.count; i-- > 0;)
        lineage_link(store, store->proto_order.at[i]);
}

void lineage_measure(store *store, const index_vec *order) {
    proto *protos = store->protos.at;
    VEC_EACH (const uint32_t, number, order) {
        proto *child = &protos[*number];
        const proto *parent = &protos[child->parent], *above = &protos[parent->jump];
        bool equal_jumps = parent->depth - above->depth == above->depth - protos[above->jump].depth;
        child->jump = equal_jumps ? above->jump : child->parent;
        child->depth = parent->depth + 1;
        child->orphaned = parent->orphaned || child->doubt == DOUBT_ORPHANED;
    }
    if (order->count == store->proto_count) store->depths_stale = false;
}

void lineage_set_parent(store *store, uint32_t number, uint32_t parent) {
    store->protos.at[number].parent = parent;
    store->depths_stale = true;
}

static bool is_measured(const store *store, uint32_t number) {
    return store->protos.at[number].depth && !store->depths_stale;
}

bool proto_is(const store *store, uint32_t number, uint32_t ancestor) {
    const proto *protos = store->protos.at;
    while (number && number != ancestor && !is_measured(store, number))
        number = protos[number].parent;
    if (!number || number == ancestor) return number != 0;
    if (ancestor >= store->protos.count || !is_measured(store, ancestor)) return false;
    for (uint32_t depth = protos[ancestor].depth; protos[number].depth > depth;) {
        const proto *link = &protos[number];
        number = protos[link->jump].depth >= depth ? link->jump : link->parent;
    }
    return number == ancestor;
}

bool proto_is_orphaned(const store *store, uint32_t number) {
    for (; number && !is_measured(store, number); number = store->protos.at[number].parent)
        if (store->protos.at[number].doubt == DOUBT_ORPHANED) return true;
    return store->protos.at[number].orphaned;
}

uint32_t proto_walk(const store *store, uint32_t root, uint32_t current) {
    const proto *protos = store->protos.at;
    if (protos[current].first_child) return protos[current].first_child;
    while (current != root && !protos[current].next_sibling) current = protos[current].parent;
    return current == root ? 0 : protos[current].next_sibling;
}

bool proto_list_family(const store *store, uint32_t root, index_vec *family) {
    for (uint32_t next = root; next; next = proto_walk(store, root, next))
        if (!vec_push(store->heap, family, next)) return false;
    return true;
}
