#include "rogue/links.h"

block *block_new(heap *heap, kin_entity root) {
    block *made = heap_new(heap, 1, sizeof *made);
    if (!made) return NULL;
    atomic_init(&made->users, 1);
    made->root = root;
    return made;
}

block *block_share(block *block) {
    atomic_fetch_add(&block->users, 1);
    return block;
}

void block_release(heap *heap, block *block) {
    if (!block || atomic_fetch_sub(&block->users, 1) > 1) return;
    vec_free(heap, &block->slots);
    for (int list = 0; list < BLOCK_LISTS; list++) vec_free(heap, &block->protos[list]);
    vec_free(heap, &block->sources);
    part_free(heap, &block->body);
    heap_free(heap, block);
}

/* A slot is within a run if an odd number of the runs' ends are at or below it. */
bool block_has_slot(const block *block, uint32_t slot) {
    uint32_t low = 0, high = block->slots.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (block->slots.at[middle] <= slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low % 2;
}

block *block_of(const state *state, kin_entity root) {
    const place_link *link = places_find(&state->places, kin_slot(root));
    return link && link->block && store_alive(&state->store, root)
               ? state->blocks.all.at[link->block - 1]
               : NULL;
}

bool blocks_reserve(state *state, const block *block) {
    heap *heap = state->store.heap;
    hashmap *sources = &state->blocks.sources;
    VEC_EACH (const kin_entity, source, &block->sources)
        if (hashmap_get(sources, source->bits) == NOT_FOUND &&
            !hashmap_put(heap, sources, source->bits, 0))
            return false;
    return vec_reserve(heap, &state->blocks.all, state->blocks.roused.count + 1) &&
           link_reserve(heap, &state->places, node_of(block->root)) &&
           store_reserve_sleep(&state->store, block->slots.count ? *vec_last(&block->slots) : 0);
}

static void count_block(state *state, const block *block, uint32_t sign) {
    blocks *blocks = &state->blocks;

    state->places.cell_count += sign * block->cells;
    VEC_EACH (const kin_entity, source, &block->sources)
        hashmap_put(state->store.heap, &blocks->sources, source->bits,
                    hashmap_get(&blocks->sources, source->bits) + sign);
    part_free(state->store.heap, &blocks->index);
}

void blocks_add(state *state, block *block) {
    state->blocks.all.at[state->blocks.all.count++] = block;
    link_at(&state->places, node_of(block->root))->block = state->blocks.all.count;
    BLOCK_EACH_SLOT (slot, block) store_set_asleep(&state->store, slot, true);
    count_block(state, block, 1);
}

void blocks_remove(state *state, block *block) {
    uint32_t *place = &link_at(&state->places, node_of(block->root))->block;
    struct block *last = state->blocks.all.at[*place - 1] =
        state->blocks.all.at[--state->blocks.all.count];
    link_at(&state->places, node_of(last->root))->block = *place;
    *place = 0;
    BLOCK_EACH_SLOT (slot, block) store_set_asleep(&state->store, slot, false);
    count_block(state, block, UINT32_MAX);
}

bool blocks_share(state *to, const state *from) {
    VEC_EACH (block *const, each, &from->blocks.all) {
        if (!blocks_reserve(to, *each)) return false;
        blocks_add(to, block_share(*each));
    }
    return true;
}

void blocks_free(heap *heap, blocks *blocks) {
    VEC_EACH (block *, each, &blocks->all) block_release(heap, *each);
    VEC_EACH (block *, each, &blocks->roused) block_release(heap, *each);
    vec_free(heap, &blocks->all);
    vec_free(heap, &blocks->roused);
    hashmap_free(heap, &blocks->sources);
    part_free(heap, &blocks->index);
}
