#include "store/column.h"
#include "store/mixers.h"

static uint64_t formula_hash(const formula *formula) {
    uint64_t hash = kin_mix_word_(formula->revealed, (uint64_t)formula->parent << 1);
    VEC_EACH (const dose, dose, formula)
        hash = kin_mix_word_(hash, (uint64_t)dose->times << 32 | dose->mixin);
    return hash;
}

static bool formulas_equal(const formula *a, const formula *b) {
    if (a->parent != b->parent || a->revealed != b->revealed || a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->at[i].mixin != b->at[i].mixin || a->at[i].times != b->at[i].times) return false;
    return true;
}

static blend **bucket_of(const blends *blends, uint64_t hash) {
    return &blends->buckets[hash & (blends->bucket_count - 1)];
}

static void enter_blend(blends *blends, blend *blend) {
    blend->next = *bucket_of(blends, blend->hash);
    *bucket_of(blends, blend->hash) = blend;
}

static bool reserve_bucket(heap *heap, blends *blends) {
    if (blends->count < blends->bucket_count) return true;
    uint32_t old_count = blends->bucket_count, count = old_count ? old_count * 2 : 16;
    blend **old = blends->buckets, **buckets = heap_new(heap, count, sizeof(blend *));
    if (!buckets) return false;
    blends->buckets = buckets;
    blends->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++)
        for (blend *moved = old[i], *next; moved; moved = next) {
            next = moved->next;
            enter_blend(blends, moved);
        }
    heap_free(heap, old);
    return true;
}

static void free_blend(heap *heap, blend *blend) {
    mixture_free(heap, &blend->mixture);
    heap_free(heap, blend);
}

static void drop_blend(store *store, blend *dropped) {
    blends *blends = &store->mixers->blends;
    blend **link = bucket_of(blends, dropped->hash);
    while (*link != dropped) link = &(*link)->next;
    *link = dropped->next;
    blends->count--;
    proto_spare(store, dropped->number);
    free_blend(store->heap, dropped);
}

static COLD blend *add_blend(store *store, const formula *formula, uint64_t hash) {
    blends *blends = &store->mixers->blends;
    blend *made = heap_new(store->heap, 1, sizeof *made + formula->count * sizeof(dose));
    if (!made) return NULL;
    if (!reserve_bucket(store->heap, blends) ||
        !mixture_make(store, &blends->lineup, formula, NULL, &made->mixture) ||
        !(made->number = proto_take_spare(store))) {
        free_blend(store->heap, made);
        return NULL;
    }
    made->hash = hash;
    made->formula = *formula;
    made->formula.at = made->doses;
    for (uint32_t i = 0; i < formula->count; i++) {
        made->doses[i] = formula->at[i];
        store->protos.at[made->doses[i].mixin].blended = true;
    }
    store->protos.at[formula->parent].blended = true;
    store->protos.at[made->number] = (proto){.shown = made->mixture.row,
                                             .blend = made,
                                             .parent = formula->parent,
                                             .hidden = true,
                                             .spawned = true};
    enter_blend(blends, made);
    blends->count++;
    store->head.changes++; /* the columns' arrays may move */
    if (!columns_cover_proto(store, made->number)) {
        drop_blend(store, made);
        return NULL;
    }
    columns_point_at_proto(store, made->number);
    return made;
}

uint32_t blend_acquire(store *store, const formula *formula) {
    if (!formula->count && !formula->revealed)
        return store_ready_proto(store, formula->parent) ? formula->parent : NOT_FOUND;
    if (!mixers_begin(store)) return NOT_FOUND;
    const blends *blends = &store->mixers->blends;
    uint64_t hash = formula_hash(formula);
    blend *found = blends->count ? *bucket_of(blends, hash) : NULL;
    while (found && (found->hash != hash || !formulas_equal(&found->formula, formula)))
        found = found->next;
    if (!found) found = add_blend(store, formula, hash);
    if (!found) return NOT_FOUND;
    found->users++;
    return found->number;
}

/* Puts a blend, or NULL, in the place of the oldest of the recent ones. */
static void replace_recent(store *store, blend *latest) {
    blends *blends = &store->mixers->blends;
    blend *oldest = blends->recent[blends->oldest];
    blends->recent[blends->oldest] = latest;
    blends->oldest = (blends->oldest + 1) % RECENT_BLENDS;
    if (oldest && --oldest->users == 0) drop_blend(store, oldest);
}

void blend_release(store *store, uint32_t number) {
    blend *released = store->protos.at[number].blend;
    if (!released) return;
    if (released->users > 1)
        released->users--;
    else
        replace_recent(store, released);
}

void blends_drop_recent(store *store) {
    for (int i = 0; i < RECENT_BLENDS; i++) replace_recent(store, NULL);
}

void blends_free(heap *heap, blends *blends) {
    for (uint32_t i = 0; i < blends->bucket_count; i++)
        for (blend *freed = blends->buckets[i], *next; freed; freed = next) {
            next = freed->next;
            free_blend(heap, freed);
        }
    heap_free(heap, blends->buckets);
    lineup_free(heap, &blends->lineup);
}
