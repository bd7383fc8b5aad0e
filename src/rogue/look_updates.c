/* Brings the looks that prototypes wear into line with their pool. */
#include "rogue/deck.h"

static bool wear(heap *heap, look *look, const pool_look *source) {
    look->id = source->id;
    look->edits.count = 0;
    GROUPS_EACH(head, look_as_patched(source)) {
        if (!edit_copy(heap, &look->edits, head)) return false;
    }
    return true;
}

static bool index_content(const store *store, hashmap *by_content, const edit_list *edits,
                          uint32_t index) {
    kin_text content = look_content(store, edits);
    return content.bits && (hashmap_get(by_content, content.bits) != NOT_FOUND ||
                            hashmap_put(store->heap, by_content, content.bits, index));
}

/* Of the listed looks with ids. One as it was first written goes before one as it is patched. */
static bool index_contents(const store *store, const look_pool *pool, hashmap *by_content) {
    for (int patched = 0; patched <= 1; patched++)
        for (uint32_t i = 0; i < pool->looks.count; i++) {
            const pool_look *look = &pool->looks.at[i];
            if (look->id.bits && !look->wearer && (!patched || look->is_patched) &&
                !index_content(store, by_content, patched ? &look->patched : &look->edits, i))
                return false;
        }
    return true;
}

static bool follow_ids(state *state, uint32_t number, const index_vec *wearers, bool *changed) {
    store *store = &state->store;
    const look_pool *pool = &state->looks.pools.at[number];
    if (!pool->by_id.count || !wearers->count) return true;
    hashmap by_content = {0};
    bool ok = index_contents(store, pool, &by_content);
    for (uint32_t i = 0; ok && i < wearers->count; i++) {
        look *look = store->protos.at[wearers->at[i]].look;
        if (strcmp(interned_string(store->interner, look->pool),
                   state->looks.pool_ids.at[number]) != 0)
            continue;
        uint32_t index = hashmap_get(&pool->by_id, look->id.bits);
        if (index == NOT_FOUND)
            index = hashmap_get(&by_content, look_content(store, &look->edits).bits);
        if (index == NOT_FOUND) continue;
        *changed = true;
        ok = wear(store->heap, look, &pool->looks.at[index]);
    }
    hashmap_free(store->heap, &by_content);
    return ok && !store->heap->failed;
}

static bool wear_fixed(state *state, uint32_t number, const pool_look *fixed) {
    store *store = &state->store;
    const char *id = state->looks.pool_ids.at[number];
    look *look = store->protos.at[fixed->wearer].look;
    if (!look) look = look_attach(state, fixed->wearer, id);
    if (!look) return false;
    look->pool = intern_text(store->interner, id, strlen(id));
    return look->pool.bits && wear(store->heap, look, fixed) &&
           look_follow_pool(store->heap, look, &state->looks.pools.at[number]);
}

bool looks_update(state *state, uint32_t number, index_vec *wearers, bool *changed) {
    const look_pool *pool = &state->looks.pools.at[number];
    uint32_t kept = 0;
    VEC_EACH (const uint32_t, wearer, wearers)
        if (hashmap_get(&pool->by_wearer, *wearer) == NOT_FOUND) wearers->at[kept++] = *wearer;
    wearers->count = kept;
    VEC_EACH (const pool_look, look, &pool->looks) {
        if (!look->wearer) continue;
        *changed = true;
        if (!wear_fixed(state, number, look)) return false;
    }
    return follow_ids(state, number, wearers, changed);
}
