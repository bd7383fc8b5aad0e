#include "store/layers.h"

static bool push_visit(layers *layers, const store *store, uint32_t number) {
    return vec_push(store->heap, &layers->stack, (struct visit){number, 0});
}

/* Stamps all that a prototype is made of, as having applied through it. */
static bool stamp_inherited(layers *layers, const store *store, uint32_t number) {
    index_vec pending = {0};
    bool ok = vec_push(store->heap, &pending, number);
    while (ok && pending.count) {
        number = pending.at[--pending.count];
        if (!number || layers->stamps[number].inherited == layers->stamp) continue;
        layers->stamps[number].inherited = layers->stamp;
        const proto *proto = &store->protos.at[number];
        ok = vec_push(store->heap, &pending, proto->parent);
        VEC_EACH (const uint32_t, mixin, &proto->mixins)
            ok = ok && vec_push(store->heap, &pending, *mixin);
    }
    vec_free(store->heap, &pending);
    return ok;
}

bool layers_list(layers *layers, const store *store, uint32_t number) {
    heap *heap = store->heap;
    const proto *protos = store->protos.at;
    layers->owners.count = layers->stack.count = 0;
    if (protos[number].mixins.count == 0) return vec_push(heap, &layers->owners, number);

    if (!layers->stamps)
        layers->stamps = heap_new(heap, store->protos.count, sizeof *layers->stamps);
    if (!layers->stamps || !push_visit(layers, store, number)) return false;
    layers->stack.at->next = 1; /* its own parent has applied */
    layers->stamp++;
    while (layers->stack.count) {
        struct visit *top = vec_last(&layers->stack);
        const proto *proto = &protos[top->number];
        if (top->next > proto->mixins.count) {
            if (!vec_push(heap, &layers->owners, top->number)) return false;
            layers->stack.count--;
            continue;
        }
        bool is_ancestor = top->next++ == 0;
        uint32_t link = is_ancestor ? proto->parent : proto->mixins.at[top->next - 2];
        if (!link || layers->stamps[link].listed == layers->stamp) continue;
        if (is_ancestor && !stamp_inherited(layers, store, protos[number].parent)) return false;
        if (is_ancestor && layers->stamps[link].inherited == layers->stamp) continue;
        layers->stamps[link].listed = layers->stamp;
        if (!push_visit(layers, store, link)) return false;
    }
    return true;
}

bool layers_visit(layers *layers, const store *store, uint32_t number, group_visitor *visit,
                  void *user) {
    if (!layers_list(layers, store, number)) return false;
    VEC_EACH (const uint32_t, owner, &layers->owners) {
        const proto *proto = &store->protos.at[*owner];
        GROUPS_EACH(head, &proto->edits) visit(user, *owner, head, false);
        GROUPS_EACH(head, &proto->play) visit(user, *owner, head, true);
    }
    return true;
}

void layers_free(heap *heap, layers *layers) {
    vec_free(heap, &layers->owners);
    vec_free(heap, &layers->stack);
    heap_free(heap, layers->stamps);
}

bool proto_trace(const store *store, uint32_t number, group_visitor *visit, void *user) {
    layers layers = {0};
    index_vec chain = {0};
    bool ok = true;
    for (; number && ok; number = store->protos.at[number].parent)
        ok = vec_push(store->heap, &chain, number);
    while (ok && chain.count)
        ok = layers_visit(&layers, store, chain.at[--chain.count], visit, user);
    vec_free(store->heap, &chain);
    layers_free(store->heap, &layers);
    return ok;
}
