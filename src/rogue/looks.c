/* The storage of pools, and what the player knows. */
#include "rogue/state.h"

#include <string.h>

uint32_t looks_add_pool(state *state, const char *id, position at) {
    heap *heap = state->store.heap;
    looks *looks = &state->looks;
    if (!vec_reserve(heap, &looks->pools, 1)) return NOT_FOUND;
    const char *copy = arena_string(heap, &looks->arena, id);
    if (!copy || !names_add(heap, &looks->pool_ids, copy)) return NOT_FOUND;
    looks->pools.at[looks->pools.count] = (look_pool){.at = at};
    return looks->pools.count++;
}

pool_look *pool_add_look(heap *heap, look_pool *pool, uint32_t wearer, position at) {
    if (!vec_push(heap, &pool->looks, (pool_look){.wearer = wearer, .at = at}) ||
        (wearer && !hashmap_put(heap, &pool->by_wearer, wearer, pool->looks.count - 1)))
        return NULL;
    return vec_last(&pool->looks);
}

bool pool_name_look(heap *heap, look_pool *pool, pool_look *look, kin_text id) {
    if (!id.bits) return true;
    uint32_t index = (uint32_t)(look - pool->looks.at), first = hashmap_get(&pool->by_id, id.bits);
    look->id = id;
    if (first == NOT_FOUND || !look->wearer) {
        look->same_id = first + 1;
        return hashmap_put(heap, &pool->by_id, id.bits, index);
    }
    look->same_id = pool->looks.at[first].same_id;
    pool->looks.at[first].same_id = index + 1;
    return true;
}

look *look_attach(state *state, uint32_t proto, const char *pool_id) {
    store *store = &state->store;
    kin_text pool = intern_text(store->interner, pool_id, strlen(pool_id));
    look *look = pool.bits ? heap_new(store->heap, 1, sizeof *look) : NULL;
    if (!look) return NULL;
    look->pool = pool;
    store->protos.at[proto].look = look;
    return look;
}

bool look_follow_pool(heap *heap, look *look, const look_pool *pool) {
    look->reveals.count = 0;
    VEC_EACH (const uint32_t, component, &pool->reveals)
        if (!vec_push(heap, &look->reveals, *component)) return false;
    return true;
}

kin_text look_name(const edit_list *edits) {
    const edit *rename = groups_rename(edits);
    return (kin_text){rename ? load_u32(&rename->operand.small) : 0};
}

bool look_reveal(state *state, uint32_t proto, look_undo *undo) {
    *undo = (look_undo){0};
    uint32_t wearer = proto_wearer(&state->store, proto);
    look *look = wearer ? state->store.protos.at[wearer].look : NULL;
    if (!look || look->known) return true;
    if (!vec_push(state->store.heap, &state->looks.discoveries, wearer)) return false;
    *undo = (look_undo){wearer, look->called};
    look->known = true;
    look->called = (kin_text){0};
    return true;
}

void look_conceal(state *state, const look_undo *undo) {
    if (!undo->wearer) return;
    look *look = state->store.protos.at[undo->wearer].look;
    look->known = false;
    look->called = undo->called;
    state->looks.discoveries.count--;
}

static void drop_discovery(index_vec *discoveries, uint32_t wearer) {
    uint32_t kept = 0;
    VEC_EACH (const uint32_t, known, discoveries)
        if (*known != wearer) discoveries->at[kept++] = *known;
    discoveries->count = kept;
}

bool look_forget(state *state, uint32_t proto) {
    uint32_t wearer = proto_wearer(&state->store, proto);
    if (!wearer) return true;
    look *look = state->store.protos.at[wearer].look;
    if (look->known) {
        look->known = false;
        if (!protos_refresh_look(&state->store, wearer)) {
            look->known = true;
            return false;
        }
        drop_discovery(&state->looks.discoveries, wearer);
    }
    look->called = (kin_text){0};
    return true;
}

void looks_mark(const state *state) {
    const store *store = &state->store;
    VEC_EACH (const proto, proto, &store->protos)
        if (proto->look) interner_mark_text(store->interner, proto->look->id);
    VEC_EACH (const look_pool, pool, &state->looks.pools) {
        VEC_EACH (const pool_look, look, &pool->looks) {
            groups_mark(store->interner, &store->schema, &look->edits);
            groups_mark(store->interner, &store->schema, &look->patched);
            interner_mark_text(store->interner, look->id);
        }
        VEC_EACH (const kin_text, syllable, &pool->recipe.syllables)
            interner_mark_text(store->interner, *syllable);
        interner_mark_text(store->interner, pool->recipe.text);
        interner_mark_text(store->interner, pool->recipe.plural);
    }
}

void looks_free(heap *heap, looks *looks) {
    VEC_EACH (look_pool, pool, &looks->pools) {
        VEC_EACH (pool_look, look, &pool->looks) {
            vec_free(heap, &look->edits);
            vec_free(heap, &look->patched);
        }
        hashmap_free(heap, &pool->by_id);
        hashmap_free(heap, &pool->by_wearer);
        vec_free(heap, &pool->looks);
        vec_free(heap, &pool->recipe.syllables);
        vec_free(heap, &pool->reveals);
    }
    vec_free(heap, &looks->pools);
    vec_free(heap, &looks->discoveries);
    names_free(heap, &looks->pool_ids);
    arena_free(heap, &looks->arena);
}
