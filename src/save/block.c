#include "save/block.h"

#include "base/sort.h"
#include "save/members.h"
#include "save/mixins.h"
#include "save/save.h"

#include <inttypes.h>
#include <string.h>

/* In a save that is one file, a body lies within the document, the list and a record. */
enum { BODY_DEPTH = 3 };

/* ---- Writing --------------------------------------------------------------------------------- */

static int compare_slots(const void *user, const void *a, const void *b) {
    (void)user;
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static uint32_t cells_of(const state *state, kin_entity entity) {
    const grid *cells = level_grid(state, entity);
    return cells ? grid_area(cells) : 0;
}

static bool find_slots(const state *state, block *block) {
    heap *heap = state->store.heap;
    index_vec all = {0}, *runs = &block->slots;
    bool ok = true;
    block->cells = cells_of(state, block->root);
    for (kin_entity at = block->root; ok && (at = place_walk(state, block->root, at)).bits;) {
        block->cells += cells_of(state, at);
        ok = vec_push(heap, &all, kin_slot(at));
    }
    ok = ok && sort_items(heap, all.at, all.count, sizeof *all.at, compare_slots, NULL);
    for (uint32_t i = 0; ok && i < all.count; i++)
        if (runs->count && *vec_last(runs) == all.at[i])
            ++*vec_last(runs);
        else
            ok = vec_push(heap, runs, all.at[i]) && vec_push(heap, runs, all.at[i] + 1);
    block->count = all.count;
    vec_free(heap, &all);
    return ok;
}

typedef struct block_lister {
    const store *store;
    block *block;
    hashmap listed, sources;
} block_lister;

static bool list_proto(block_lister *lister, block_list list, uint32_t proto) {
    uint64_t key = (uint64_t)list << 32 | proto;
    return !proto || hashmap_get(&lister->listed, key) != NOT_FOUND ||
           (hashmap_put(lister->store->heap, &lister->listed, key, 0) &&
            vec_push(lister->store->heap, &lister->block->protos[list], proto));
}

static bool has_copy(const store *store, uint32_t slot) {
    ROW_EACH (entry, store_row(store, slot))
        if (store_ownership(store, slot, entry->component) == OWNS_COPIED) return true;
    return false;
}

static bool list_source(block_lister *lister, kin_entity source) {
    heap *heap = lister->store->heap;
    return block_has_slot(lister->block, kin_slot(source)) ||
           hashmap_get(&lister->sources, source.bits) != NOT_FOUND ||
           (hashmap_put(heap, &lister->sources, source.bits, 0) &&
            vec_push(heap, &lister->block->sources, source));
}

static bool list_mixins(block_lister *lister, uint32_t slot) {
    const blend *blend = store_blend(lister->store, slot);
    if (!blend) return true;
    bool ok = list_proto(lister, BLOCK_MIXED, blend->formula.parent);
    VEC_EACH (const dose, dose, &blend->formula)
        ok = ok && list_proto(lister, BLOCK_MIXED, dose->mixin);
    BONDS_EACH(bond, store_bonds(lister->store, slot)) ok = ok && list_source(lister, bond->source);
    return ok;
}

static bool list_sleeper(block_lister *lister, uint32_t slot) {
    uint32_t parent = store_parent(lister->store, slot);
    return list_proto(lister, BLOCK_PARENTS, parent) && list_mixins(lister, slot) &&
           (!has_copy(lister->store, slot) || list_proto(lister, BLOCK_COPIED, parent));
}

static bool list_sleepers(const store *store, block *block) {
    block_lister lister = {.store = store, .block = block};
    bool ok = true;
    BLOCK_EACH_SLOT (slot, block) ok = ok && list_sleeper(&lister, slot);
    hashmap_free(store->heap, &lister.listed);
    hashmap_free(store->heap, &lister.sources);
    return ok;
}

static bool write_places(writing *writing, const state *state, const block *block, member member,
                         place_writer *write) {
    json_key(writing->json, member_key(member));
    json_begin_array(writing->json);
    bool ok = write(writing, state, kin_slot(block->root));
    BLOCK_EACH_SLOT (slot, block) ok = ok && write(writing, state, slot);
    json_end_array(writing->json);
    return ok;
}

static bool write_sleepers(writing *writing, const state *state, const void *user) {
    const block *block = user;
    json_begin_object(writing->json);
    json_key(writing->json, member_key(MEMBER_ENTITIES));
    bool ok = entities_write_runs(writing, state, &block->slots) &&
              write_places(writing, state, block, MEMBER_LEVELS, level_write) &&
              write_places(writing, state, block, MEMBER_CONTENTS, holder_write);
    json_end_object(writing->json);
    return ok && save_check_depth(state->store.report, writing->json->deepest + BODY_DEPTH);
}

block *block_write(state *state, kin_entity root) {
    block *block = block_new(state->store.heap, root);
    if (block && find_slots(state, block) && list_sleepers(&state->store, block) &&
        save_write_part(state, write_sleepers, block, 0, &block->body))
        return block;
    block_release(state->store.heap, block);
    return NULL;
}

/* ---- Reading --------------------------------------------------------------------------------- */

static bool read_body_member(reading *reading, state *state, const input *input, member member,
                             member_reader *read) {
    json_reader *json = reading->json;
    if (json_next(json) && strcmp(json->key, member_key(member)) == 0) return read(reading, state);
    return !json->failed && member_missing(reading, input, member);
}

static bool is_as_listed(const state *state, const block *block) {
    uint32_t count = 0, cells = cells_of(state, block->root);
    for (kin_entity at = block->root; (at = place_walk(state, block->root, at)).bits; count++)
        cells += cells_of(state, at);
    return count == block->count && cells == block->cells;
}

static bool read_sleepers(reading *reading, state *state, const input *input, void *user) {
    (void)user;
    const block *block = state->blocks.waking;
    if (!member_enter(reading, JSON_OBJECT, "body") ||
        !read_body_member(reading, state, input, MEMBER_ENTITIES, entities_read) ||
        !read_body_member(reading, state, input, MEMBER_LEVELS, levels_read) ||
        !read_body_member(reading, state, input, MEMBER_CONTENTS, contents_read))
        return false;
    BLOCK_EACH_SLOT (slot, block)
        if (!mixins_check_sources(reading, &state->store, slot)) return false;
    return (!json_next(reading->json) && json_finish(reading->json) &&
            is_as_listed(state, block)) ||
           reading_error(reading, (position){.path = input->path},
                         "the block of @%" PRIu64 " does not have what its record says",
                         kin_uid(block->root));
}

bool block_read(state *state, const block *block) {
    report *report = state->store.report;
    buffer text = {.heap = report->heap};
    reading reading = state_reading(state, KIN_ERR_DAMAGED);
    reading.exact = true;
    budget outer = report->budget;
    report->budget = (budget){.limit = SAVE_EXPANSION * KIN_MAX_EXPANSION};
    state->blocks.waking = block;
    bool ok = part_expand(report, &block->body, &text) &&
              member_read_part(&reading, state, block->body.hash, &text, read_sleepers, NULL);
    state->blocks.waking = NULL;
    report->budget = outer;
    buffer_free(&text);
    if (!ok && report->status == KIN_ERR_DAMAGED) {
        part_name name = part_name_of(block->body.hash);
        report_error(report, KIN_ERR_DAMAGED, (position){.path = name.text},
                     "this is the block that sleeps within @%" PRIu64, kin_uid(block->root));
    }
    return ok;
}
