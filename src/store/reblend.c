/* Bringing the blends up to date with their parents and their mixins. */
#include "store/column.h"
#include "store/remix.h"

static bool is_stale(const blend *blend, const bool *changed) {
    VEC_EACH (const dose, dose, &blend->formula)
        if (changed[dose->mixin]) return true;
    return changed[blend->formula.parent];
}

static void trade_mixtures(store *store, struct old_mixture *old) {
    mixture held = old->blend->mixture;
    old->blend->mixture = old->mixture;
    old->mixture = held;
    store->protos.at[old->blend->number].shown = old->blend->mixture.row;
}

static bool remake_blend(store *store, blend *blend, reblending *work) {
    struct old_mixture made = {.blend = blend};
    if (!vec_reserve(store->heap, &work->old, 1) ||
        !mixture_make(store, &store->mixers->blends.lineup, &blend->formula, blend->mixture.row,
                      &made.mixture)) {
        mixture_free(store->heap, &made.mixture);
        return false;
    }
    trade_mixtures(store, &made);
    work->old.at[work->old.count++] = made;
    return columns_cover_proto(store, blend->number);
}

bool reblend_plan(store *store, const bool *changed, bool follows, reblending *work) {
    blends_drop_recent(store);
    BLENDS_EACH(blend, &store->mixers->blends) {
        if (is_stale(blend, changed) && !remake_blend(store, blend, work)) return false;
    }
    if (!work->old.count) return true;

    const mixture **by_number = heap_new(store->heap, store->protos.count, sizeof(mixture *));
    if (!by_number) return false;
    VEC_EACH (const struct old_mixture, old, &work->old)
        by_number[old->blend->number] = &old->mixture;
    bool ok = true;
    STORE_EACH (slot, store) {
        const mixture *old = by_number[store_base(store, slot)];
        if (old && !(ok = remix_plan_refresh(store, slot, old, follows))) break;
    }
    heap_free(store->heap, by_number);
    return ok;
}

void reblend_end(store *store, reblending *work, bool ok) {
    if (work->old.count) remix_end(store, ok);
    VEC_EACH (struct old_mixture, old, &work->old) {
        if (ok)
            columns_point_at_proto(store, old->blend->number);
        else
            trade_mixtures(store, old);
        mixture_free(store->heap, &old->mixture);
    }
    vec_free(store->heap, &work->old);
}
