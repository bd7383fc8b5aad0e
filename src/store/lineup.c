#include "store/lineup.h"

/* Stamps all that a prototype is made of, as having applied through it. Its parent's stamps hold.
 */
static bool stamp_inherited(lineup *lineup, const store *store, uint32_t number) {
    if (number == lineup->heir) return true;
    if (!number || store->protos.at[number].parent != lineup->heir)
        lineup->heritage = lineup->stamp;
    lineup->heir = number;
    index_vec pending = {0};
    bool ok = vec_push(store->heap, &pending, number);
    while (ok && pending.count) {
        number = pending.at[--pending.count];
        if (!number || lineup->stamps[number].inherited == lineup->heritage) continue;
        lineup->stamps[number].inherited = lineup->heritage;
        const proto *proto = &store->protos.at[number];
        ok = vec_push(store->heap, &pending, proto->parent);
        VEC_EACH (const uint32_t, mixin, &proto->mixins)
            ok = ok && vec_push(store->heap, &pending, *mixin);
    }
    vec_free(store->heap, &pending);
    return ok;
}

static bool next_stamp(lineup *lineup, const store *store) {
    if (lineup->stamp == UINT32_MAX) lineup->stamp = lineup->stamp_count = 0;
    lineup->stamp++;
    if (lineup->stamp_count >= store->protos.count) return true;
    void *stamps = heap_extend(store->heap, lineup->stamps, lineup->stamp_count,
                               store->protos.capacity, sizeof *lineup->stamps);
    if (!stamps) return false;
    lineup->stamps = stamps;
    lineup->stamp_count = store->protos.capacity;
    return true;
}

bool lineup_begin(lineup *lineup, const store *store) {
    lineup->heir = NOT_FOUND;
    return next_stamp(lineup, store);
}

/* Moves the visit on top of the stack to `owners`. */
static bool finish_visit(heap *heap, lineup *lineup, bool leads) {
    struct visit done = lineup->stack.at[--lineup->stack.count];
    return (!leads || vec_push(heap, &lineup->leaders, lineup->owners.count)) &&
           vec_push(heap, &lineup->owners, done.number) &&
           vec_push(heap, &lineup->through_parent, done.through_parent);
}

/* Lists what the visit leads to, but for the ancestors that `parent` has. `past` may be NULL. */
static bool list_from(lineup *lineup, const store *store, struct visit first, uint32_t parent,
                      checkpoints *past) {
    uint32_t leading = NOT_FOUND; /* how many on the stack lead; unknown until one has applied */
    lineup->owners.count = lineup->through_parent.count = 0;
    lineup->leaders.count = lineup->stack.count = 0;
    if (!vec_push(store->heap, &lineup->stack, first)) return false;
    while (lineup->stack.count) {
        struct visit *top = vec_last(&lineup->stack);
        const proto *proto = &store->protos.at[top->number];
        if (top->next > proto->mixins.count) {
            bool leads = lineup->stack.count <= leading;
            if (!finish_visit(store->heap, lineup, leads && lineup->stack.count > 1)) return false;
            if (leads) leading = lineup->stack.count;
            continue;
        }
        bool is_ancestor = top->next++ == 0;
        uint32_t link = is_ancestor ? proto->parent : proto->mixins.at[top->next - 2];
        if (!link || lineup->stamps[link].listed == lineup->stamp) continue;
        if (is_ancestor && !stamp_inherited(lineup, store, parent)) return false;
        if (is_ancestor && lineup->stamps[link].inherited == lineup->heritage) continue;
        lineup->stamps[link].listed = lineup->stamp;
        if (past && leading == NOT_FOUND && checkpoints_start_at(past, link))
            leading = lineup->stack.count;
        if (past && checkpoints_have(past, link)) continue;
        struct visit next = {link, 0, is_ancestor || top->through_parent};
        if (!vec_push(store->heap, &lineup->stack, next)) return false;
    }
    return true;
}

/* Its own parent has applied, so the visit starts past that link. */
static bool list_own(lineup *lineup, const store *store, uint32_t number, checkpoints *past) {
    return list_from(lineup, store, (struct visit){.number = number, .next = 1},
                     store->protos.at[number].parent, past);
}

bool lineup_list(lineup *lineup, const store *store, uint32_t number) {
    lineup->owners.count = lineup->leaders.count = 0;
    if (!store->protos.at[number].mixins.count)
        return vec_push(store->heap, &lineup->owners, number);
    return lineup_begin(lineup, store) && list_own(lineup, store, number, NULL);
}

bool lineup_list_past(lineup *lineup, const store *store, uint32_t number,
                      checkpoints *checkpoints) {
    if (!(lineup->stamp ? next_stamp : lineup_begin)(lineup, store) ||
        !list_own(lineup, store, number, checkpoints))
        return false;
    if (checkpoints_can_extend(checkpoints) || !lineup->leaders.count ||
        *vec_last(&lineup->leaders) + 1 < OWNERS_PER_CHECKPOINT)
        return true;
    /* It has branched off, far enough to need a trunk of its own. */
    checkpoints->start = (checkpoint){0};
    return lineup_list(lineup, store, number);
}

bool lineup_of_mixin(lineup *lineup, const store *store, uint32_t mixin, uint32_t parent) {
    lineup->stamps[mixin].listed = lineup->stamp;
    return list_from(lineup, store, (struct visit){.number = mixin}, parent, NULL);
}

bool lineup_visit(lineup *lineup, const store *store, uint32_t number, group_visitor *visit,
                  void *user) {
    if (!lineup_list(lineup, store, number)) return false;
    VEC_EACH (const uint32_t, owner, &lineup->owners) {
        const proto *proto = &store->protos.at[*owner];
        GROUPS_EACH(head, &proto->edits) visit(user, *owner, head, false);
        GROUPS_EACH(head, &proto->play) visit(user, *owner, head, true);
    }
    return true;
}

void lineup_free(heap *heap, lineup *lineup) {
    vec_free(heap, &lineup->owners);
    vec_free(heap, &lineup->through_parent);
    vec_free(heap, &lineup->leaders);
    vec_free(heap, &lineup->stack);
    heap_free(heap, lineup->stamps);
}

bool proto_trace(const store *store, uint32_t number, group_visitor *visit, void *user) {
    lineup lineup = {0};
    index_vec chain = {0};
    bool ok = true;
    for (; number && ok; number = store->protos.at[number].parent)
        ok = vec_push(store->heap, &chain, number);
    while (ok && chain.count)
        ok = lineup_visit(&lineup, store, chain.at[--chain.count], visit, user);
    vec_free(store->heap, &chain);
    lineup_free(store->heap, &lineup);
    return ok;
}
