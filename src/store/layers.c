#include "store/layers.h"

bool layers_list(layers *layers, const store *store, uint32_t number) {
    heap *heap = store->heap;
    layers->owners.count = layers->stack.count = 0;
    if (store->protos.at[number].mixins.count == 0) return vec_push(heap, &layers->owners, number);

    if (!layers->stamps) layers->stamps = heap_new(heap, store->protos.count, sizeof(uint32_t));
    if (!layers->stamps || !vec_push(heap, &layers->stack, (struct visit){number, 0})) return false;
    layers->stamp++;
    while (layers->stack.count) {
        struct visit *top = vec_last(&layers->stack);
        const index_vec *mixins = &store->protos.at[top->number].mixins;
        if (top->next == mixins->count) {
            if (!vec_push(heap, &layers->owners, top->number)) return false;
            layers->stack.count--;
            continue;
        }
        uint32_t mixin = mixins->at[top->next++];
        if (layers->stamps[mixin] == layers->stamp) continue;
        layers->stamps[mixin] = layers->stamp;
        if (!vec_push(heap, &layers->stack, (struct visit){mixin, 0})) return false;
    }
    return true;
}

bool layers_visit(layers *layers, const store *store, uint32_t number, edit_visitor *visit,
                  void *user) {
    if (!layers_list(layers, store, number)) return false;
    VEC_EACH (const uint32_t, owner, &layers->owners) {
        const proto *proto = &store->protos.at[*owner];
        VEC_EACH (const edit, edit, &proto->edits) visit(user, *owner, edit, false);
        VEC_EACH (const edit, edit, &proto->play) visit(user, *owner, edit, true);
    }
    return true;
}

void layers_free(heap *heap, layers *layers) {
    vec_free(heap, &layers->owners);
    vec_free(heap, &layers->stack);
    heap_free(heap, layers->stamps);
}

bool proto_trace(const store *store, uint32_t number, edit_visitor *visit, void *user) {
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
