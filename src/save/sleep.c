#include "save/sleep.h"

#include "rogue/links.h"
#include "save/block.h"
#include "store/column.h"
#include "store/mixers.h"

/* ---- Falling asleep -------------------------------------------------------------------------- */

/* A label cannot tell a sleeper from whatever had its slot before, so the dead ones go now. */
static void clear_dead_labels(state *state, const block *block) {
    VEC_EACH (kin_entity, entity, &state->labels.entities)
        if (!store_alive(&state->store, *entity) && block_has_slot(block, kin_slot(*entity)))
            *entity = KIN_NO_ENTITY;
}

static void discard_awake(state *state, const block *block) {
    store *store = &state->store;
    if (store->mixers) store->mixers->sources_sleep = true;
    BLOCK_EACH_SLOT (slot, block)
        if (store->head.slots[slot]) place_discard(state, store_entity_at(store, slot));
    if (store->mixers) store->mixers->sources_sleep = false;
    if (level_grid(state, block->root))
        link_free_grid(state, link_at(&state->places, node_of(block->root)));
}

static void free_emptied_pages(state *state, const block *block) {
    for (uint32_t i = 0; i < block->slots.count; i += 2) {
        links_trim(state->store.heap, &state->places, block->slots.at[i], block->slots.at[i + 1]);
        columns_trim(&state->store, block->slots.at[i], block->slots.at[i + 1]);
    }
}

void sleepers_discard(state *state, const block *block) {
    discard_awake(state, block);
    free_emptied_pages(state, block);
}

/* Puts a reserved block in place of whatever of it is awake. */
static void put_away(state *state, block *block) {
    discard_awake(state, block);
    blocks_add(state, block);
    free_emptied_pages(state, block);
}

static void fall_asleep(state *state, block *block) {
    clear_dead_labels(state, block);
    put_away(state, block);
}

static bool sleep_anew(state *state, kin_entity root) {
    block *block = block_write(state, root);
    bool ok = block && blocks_reserve(state, block);
    if (ok)
        fall_asleep(state, block);
    else
        block_release(state->store.heap, block);
    return ok;
}

bool sleep_within(state *state, kin_entity root) {
    if (block_of(state, root)) return true;
    bool ok = rouse_within(state, root) && sleep_anew(state, root);
    if (ok)
        roused_stay_awake(state);
    else
        roused_sleep(state, false);
    return ok;
}

/* ---- Rousing --------------------------------------------------------------------------------- */

static bool rouse(state *state, block *block) {
    store *store = &state->store;
    if (!vec_reserve(store->heap, &state->blocks.roused, 1)) return false;
    events *events = store->events;
    store->events = NULL;
    blocks_remove(state, block);
    bool ok = block_read(state, block);
    if (ok)
        state->blocks.roused.at[state->blocks.roused.count++] = block;
    else
        put_away(state, block);
    store->events = events;
    return ok;
}

/* A block that wakes is walked in its turn, and has no other within it. */
bool rouse_within(state *state, kin_entity root) {
    for (tree_iterator walk = tree_iterator_of(root); state->blocks.all.count && walk.at.bits;
         tree_iterator_next(state, &walk)) {
        block *block = block_of(state, walk.at);
        if (block && !rouse(state, block)) return false;
    }
    return true;
}

static bool block_has_source(const block *block, kin_entity entity) {
    VEC_EACH (const kin_entity, source, &block->sources)
        if (kin_same(*source, entity)) return true;
    return false;
}

bool rouse_dependants(state *state, kin_entity root) {
    blocks *blocks = &state->blocks;
    for (kin_entity at = root; blocks->sources.count && at.bits; at = place_walk(state, root, at))
        for (uint32_t i = blocks_have_source(blocks, at) ? blocks->all.count : 0; i-- > 0;)
            if (block_has_source(blocks->all.at[i], at) && !rouse(state, blocks->all.at[i]))
                return false;
    return true;
}

bool rouse_all(state *state) {
    while (state->blocks.all.count)
        if (!rouse(state, *vec_last(&state->blocks.all))) return false;
    return true;
}

bool rouse_each(state *state) {
    for (uint32_t i = state->blocks.all.count; i-- > 0;) {
        if (!rouse(state, state->blocks.all.at[i])) return false;
        roused_sleep(state, false);
    }
    return true;
}

/* Nothing lists the users of a mixin, so it is taken to reach everything. */
static bool block_uses(const store *store, const block *block, block_list last, uint32_t proto) {
    for (block_list list = 0; list <= last; list++)
        VEC_EACH (const uint32_t, used, &block->protos[list])
            if (store->protos.at[proto].mixed_in || proto_is(store, *used, proto)) return true;
    return false;
}

bool rouse_users(state *state, block_list last, uint32_t proto) {
    for (uint32_t i = state->blocks.all.count; i-- > 0;) {
        block *block = state->blocks.all.at[i];
        if (block_uses(&state->store, block, last, proto) && !rouse(state, block)) return false;
    }
    return true;
}

bool rouse_wearers(state *state, uint32_t proto) {
    uint32_t wearer = proto_wearer(&state->store, proto);
    return !wearer || rouse_users(state, BLOCK_COPIED, wearer);
}

/* ---- Afterwards ------------------------------------------------------------------------------ */

void roused_sleep_in(state *to, const state *from) {
    store *store = &to->store;
    report *heard = store->report, unheard = {.heap = store->heap};
    bool failed = store->heap->failed;
    store->report = &unheard;
    VEC_EACH (block *const, old, &from->blocks.roused) {
        store->heap->failed = false;
        if (store_alive(store, (*old)->root))
            (to == from ? sleep_anew : sleep_within)(to, (*old)->root);
        report_clear(&unheard);
    }
    store->report = heard;
    store->heap->failed = failed;
    if (from->blocks.roused.count) events_cancel_sleepers(store->events, store);
}

void roused_sleep(state *state, bool changed) {
    if (changed) {
        roused_sleep_in(state, state);
        roused_stay_awake(state);
        return;
    }
    VEC_EACH (block *, each, &state->blocks.roused) fall_asleep(state, *each);
    state->blocks.roused.count = 0;
}

void roused_stay_awake(state *state) {
    VEC_EACH (block *, each, &state->blocks.roused) block_release(state->store.heap, *each);
    state->blocks.roused.count = 0;
}
