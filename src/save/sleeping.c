/* The "sleeping" member: a record for each block, in the order of their roots' slots. In one file a
 * record has the block's body. In a folder it names that part, and the list is a part itself. */
#include "save/folder.h"
#include "save/members.h"
#include "save/save.h"

#include "base/sort.h"

#include <inttypes.h>

enum { BLOCK_ROOT = BLOCK_LISTS, BLOCK_SLOTS, BLOCK_CELLS, BLOCK_SOURCES, BLOCK_BODY, BLOCK_KEYS };
static const char *const block_keys[BLOCK_KEYS] = {"mixed", "copied", "prototypes", "root",
                                                   "slots", "cells",  "sources",    "body"};

/* ---- Writing --------------------------------------------------------------------------------- */

static bool write_body(writing *writing, report *report, const block *block) {
    buffer text = {.heap = report->heap};
    bool ok = part_expand(report, &block->body, &text);
    if (ok) json_raw(writing->json, text.bytes, text.size);
    buffer_free(&text);
    return ok;
}

static bool write_block(writing *writing, const state *state, const block *block, bool in_folder) {
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, block_keys[BLOCK_ROOT]);
    member_write_entity(writing, block->root);
    json_key(json, block_keys[BLOCK_SLOTS]);
    json_begin_array(json);
    VEC_EACH (const uint32_t, end, &block->slots) json_u64(json, *end);
    json_end_array(json);
    json_key(json, block_keys[BLOCK_CELLS]);
    json_u64(json, block->cells);
    for (int list = 0; list < BLOCK_LISTS; list++) {
        json_key(json, block_keys[list]);
        json_begin_array(json);
        VEC_EACH (const uint32_t, number, &block->protos[list])
            json_string(json, proto_id(&state->store, *number));
        json_end_array(json);
    }
    json_key(json, block_keys[BLOCK_SOURCES]);
    json_begin_array(json);
    VEC_EACH (const kin_entity, source, &block->sources) member_write_entity(writing, *source);
    json_end_array(json);
    json_key(json, block_keys[BLOCK_BODY]);
    if (in_folder) json_string(json, part_name_of(block->body.hash).text);
    if (!in_folder && !write_body(writing, state->store.report, block)) return false;
    json_end_object(json);
    return true;
}

static int order_blocks(const void *user, const void *a, const void *b) {
    (void)user;
    return kin_slot((*(block *const *)a)->root) < kin_slot((*(block *const *)b)->root) ? -1 : 1;
}

static bool write_blocks(writing *writing, const state *state, bool in_folder) {
    heap *heap = state->store.heap;
    uint32_t count = state->blocks.all.count;
    block **sorted = count ? heap_copy(heap, state->blocks.all.at, count, sizeof *sorted) : NULL;
    bool ok =
        !count || (sorted && sort_items(heap, sorted, count, sizeof *sorted, order_blocks, NULL));
    json_begin_array(writing->json);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = write_block(writing, state, sorted[i], in_folder);
    json_end_array(writing->json);
    heap_free(heap, sorted);
    return ok;
}

bool sleeping_write(writing *writing, const state *state) {
    return write_blocks(writing, state, false);
}

static bool write_index(writing *writing, const state *state, const void *user) {
    (void)user;
    return write_blocks(writing, state, true);
}

bool sleeping_part_make(state *state) {
    return state->blocks.index.bytes ||
           save_write_part(state, write_index, NULL, 1, &state->blocks.index);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Entity n took the smallest free slot, which cannot have been above n - 1. */
static bool read_block_slots(reading *reading, const store *store, const json_node *list,
                             block *block) {
    int64_t end = -1, most = store->head.next_uid <= KIN_MAX_ENTITIES
                                 ? (int64_t)store->head.next_uid - 1
                                 : KIN_MAX_ENTITIES;
    JSON_EACH (item, list)
        if (!reading_integer(reading, item, "slots, which rise", end + 1, most, &end) ||
            !vec_push(store->heap, &block->slots, (uint32_t)end))
            return false;
    if (block->slots.count % 2)
        return reading_unwanted(reading, list, "slots", "the two ends of each run");
    BLOCK_EACH_SLOT (slot, block) {
        if (store_slot_is_taken(store, slot))
            return reading_error(reading, reading_at(reading, list),
                                 "two entities have slot %" PRIu32, slot);
        block->count++;
    }
    return true;
}

static bool read_block_lists(reading *reading, const store *store, const json_node *const *found,
                             block *block) {
    for (int list = 0; list < BLOCK_LISTS; list++)
        JSON_EACH (item, found[list]) {
            uint32_t number = reading_reference(reading, item, &store->proto_ids, "prototype");
            if (number == NOT_FOUND || !vec_push(store->heap, &block->protos[list], number))
                return false;
        }
    JSON_EACH (item, found[BLOCK_SOURCES]) {
        kin_entity source = KIN_NO_ENTITY;
        if (!value_read(reading, item, entity_type(), "sources", &source) ||
            !vec_push(store->heap, &block->sources, source))
            return false;
    }
    return true;
}

/* Gives a body's members in the order in which waking reads them, whatever an edit made of it. */
static bool order_body(reading *reading, const json_node *body, buffer *text) {
    const char *const keys[] = {member_key(MEMBER_ENTITIES), member_key(MEMBER_LEVELS),
                                member_key(MEMBER_CONTENTS)};
    const json_node *found[COUNT_OF(keys)];
    if (!reading_keys(reading, body, block_keys[BLOCK_BODY], keys, COUNT_OF(keys), found))
        return false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!found[i])
            return reading_error(reading, reading_at(reading, body), "a body needs \"%s\"",
                                 keys[i]);
        json_text value = json_text_of(reading_tree(reading), found[i]);
        if (!buffer_printf(text, "%c\"%s\":", i ? ',' : '{', keys[i]) ||
            !buffer_add(text, value.bytes, value.size))
            return false;
    }
    return buffer_add_string(text, "}");
}

/* A body is parsed only when it wakes. */
static bool read_block_body(reading *reading, folder_parts *folder, const json_node *node,
                            block *block) {
    uint64_t hash = 0;
    if (folder)
        return part_name_read(reading, node, "body", &hash) &&
               folder_read_part(folder, hash, &block->body, NULL);
    buffer text = {.heap = reading->context.heap};
    bool ok = order_body(reading, node, &text) &&
              part_make(text.heap, text.bytes, text.size, &block->body);
    buffer_free(&text);
    return ok;
}

static bool read_block_root(reading *reading, const state *state, const json_node *node,
                            block *block) {
    block->root = member_read_entity(reading, state, node, "root");
    if (!block->root.bits) return false;
    const place_link *link = places_find(&state->places, kin_slot(block->root));
    return !link || !(link->first || link->grid || link->block) ||
           reading_unwanted(reading, node, "root", "an entity with nothing else within it");
}

static bool read_block(reading *reading, state *state, folder_parts *folder,
                       const json_node *record) {
    const json_node *found[BLOCK_KEYS];
    if (!reading_keys(reading, record, "a sleeping block", block_keys, BLOCK_KEYS, found))
        return false;
    for (int key = 0; key < BLOCK_KEYS; key++) {
        if (!found[key])
            return reading_error(reading, reading_at(reading, record),
                                 "a sleeping block needs \"%s\"", block_keys[key]);
        if (key != BLOCK_ROOT && key != BLOCK_CELLS && key != BLOCK_BODY &&
            json_type_of(found[key]) != JSON_ARRAY)
            return reading_unwanted(reading, found[key], block_keys[key], "a list");
    }
    int64_t cells = 0;
    block *block = block_new(state->store.heap, KIN_NO_ENTITY);
    bool ok = block && read_block_root(reading, state, found[BLOCK_ROOT], block) &&
              read_block_slots(reading, &state->store, found[BLOCK_SLOTS], block) &&
              reading_integer(reading, found[BLOCK_CELLS], "cells", 0,
                              KIN_MAX_CELLS - state->places.cell_count, &cells) &&
              read_block_lists(reading, &state->store, found, block) &&
              read_block_body(reading, folder, found[BLOCK_BODY], block) &&
              blocks_reserve(state, block);
    if (!ok) {
        block_release(state->store.heap, block);
        return false;
    }
    block->cells = (uint32_t)cells;
    blocks_add(state, block);
    return true;
}

static bool read_blocks(reading *reading, state *state, folder_parts *folder) {
    if (!member_enter(reading, JSON_ARRAY, "sleeping")) return false;
    while (json_next(reading->json)) {
        const json_node *record = json_take_bulk(reading->json);
        if (!record || !read_block(reading, state, folder, record)) return false;
    }
    return !reading->json->failed;
}

bool sleeping_read(reading *reading, state *state) {
    return read_blocks(reading, state, NULL);
}

static bool read_block_index(reading *reading, state *state, const input *input, void *folder) {
    (void)input;
    return read_blocks(reading, state, folder) && json_finish(reading->json);
}

bool sleeping_part_read(const reading *outer, state *state, folder_parts *folder, uint64_t hash) {
    buffer text = {.heap = state->store.heap};
    part index = {0};
    bool ok = folder_read_part(folder, hash, &index, &text) &&
              member_read_part(outer, state, hash, &text, read_block_index, folder);
    part_free(state->store.heap, &index);
    buffer_free(&text);
    return ok;
}
