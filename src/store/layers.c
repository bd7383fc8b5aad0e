#include "store/layers.h"

/* Stamps all that a prototype is made of, as having applied through it. Its parent's stamps hold.
 */
static bool stamp_inherited(layers *layers, const store *store, uint32_t number) {
    if (number == layers->heir) return true;
    if (!number || store->protos.at[number].parent != layers->heir)
        layers->heritage = layers->stamp;
    layers->heir = number;
    index_vec pending = {0};
    bool ok = vec_push(store->heap, &pending, number);
    while (ok && pending.count) {
        number = pending.at[--pending.count];
        if (!number || layers->stamps[number].inherited == layers->heritage) continue;
        layers->stamps[number].inherited = layers->heritage;
        const proto *proto = &store->protos.at[number];
        ok = vec_push(store->heap, &pending, proto->parent);
        VEC_EACH (const uint32_t, mixin, &proto->mixins)
            ok = ok && vec_push(store->heap, &pending, *mixin);
    }
    vec_free(store->heap, &pending);
    return ok;
}

static bool next_stamp(layers *layers, const store *store) {
    if (layers->stamp == UINT32_MAX) layers->stamp = layers->stamp_count = 0;
    layers->stamp++;
    if (layers->stamp_count >= store->protos.count) return true;
    void *stamps = heap_extend(store->heap, layers->stamps, layers->stamp_count,
                               store->protos.capacity, sizeof *layers->stamps);
    if (!stamps) return false;
    layers->stamps = stamps;
    layers->stamp_count = store->protos.capacity;
    return true;
}

bool layers_begin(layers *layers, const store *store) {
    layers->heir = NOT_FOUND;
    return next_stamp(layers, store);
}

/* Moves the visit on top of the stack to `owners`. */
static bool finish_visit(heap *heap, layers *layers, bool leads) {
    struct visit done = layers->stack.at[--layers->stack.count];
    return (!leads || vec_push(heap, &layers->leaders, layers->owners.count)) &&
           vec_push(heap, &layers->owners, done.number) &&
           vec_push(heap, &layers->through_parent, done.through_parent);
}

/* Lists what the visit leads to, but for the ancestors that `parent` has. `past` may be NULL. */
static bool list_from(layers *layers, const store *store, struct visit first, uint32_t parent,
                      checkpoints *past) {
    uint32_t leading = NOT_FOUND; /* how many on the stack lead; unknown until one has applied */
    layers->owners.count = layers->through_parent.count = 0;
    layers->leaders.count = layers->stack.count = 0;
    if (!vec_push(store->heap, &layers->stack, first)) return false;
    while (layers->stack.count) {
        struct visit *top = vec_last(&layers->stack);
        const proto *proto = &store->protos.at[top->number];
        if (top->next > proto->mixins.count) {
            bool leads = layers->stack.count <= leading;
            if (!finish_visit(store->heap, layers, leads && layers->stack.count > 1)) return false;
            if (leads) leading = layers->stack.count;
            continue;
        }
        bool is_ancestor = top->next++ == 0;
        uint32_t link = is_ancestor ? proto->parent : proto->mixins.at[top->next - 2];
        if (!link || layers->stamps[link].listed == layers->stamp) continue;
        if (is_ancestor && !stamp_inherited(layers, store, parent)) return false;
        if (is_ancestor && layers->stamps[link].inherited == layers->heritage) continue;
        layers->stamps[link].listed = layers->stamp;
        if (past && leading == NOT_FOUND && checkpoints_start_at(past, link))
            leading = layers->stack.count;
        if (past && checkpoints_have(past, link)) continue;
        struct visit next = {link, 0, is_ancestor || top->through_parent};
        if (!vec_push(store->heap, &layers->stack, next)) return false;
    }
    return true;
}

/* Its own parent has applied, so the visit starts past that link. */
static bool list_own(layers *layers, const store *store, uint32_t number, checkpoints *past) {
    return list_from(layers, store, (struct visit){.number = number, .next = 1},
                     store->protos.at[number].parent, past);
}

bool layers_list(layers *layers, const store *store, uint32_t number) {
    layers->owners.count = layers->leaders.count = 0;
    if (!store->protos.at[number].mixins.count)
        return vec_push(store->heap, &layers->owners, number);
    return layers_begin(layers, store) && list_own(layers, store, number, NULL);
}

bool layers_list_past(layers *layers, const store *store, uint32_t number,
                      checkpoints *checkpoints) {
    if (!(layers->stamp ? next_stamp : layers_begin)(layers, store) ||
        !list_own(layers, store, number, checkpoints))
        return false;
    if (checkpoints_can_extend(checkpoints) || !layers->leaders.count ||
        *vec_last(&layers->leaders) + 1 < OWNERS_PER_CHECKPOINT)
        return true;
    /* It has branched off, far enough to need a trunk of its own. */
    checkpoints->start = (checkpoint){0};
    return layers_list(layers, store, number);
}

bool layers_of_mixin(layers *layers, const store *store, uint32_t mixin, uint32_t parent) {
    layers->stamps[mixin].listed = layers->stamp;
    return list_from(layers, store, (struct visit){.number = mixin}, parent, NULL);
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
    vec_free(heap, &layers->through_parent);
    vec_free(heap, &layers->leaders);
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
