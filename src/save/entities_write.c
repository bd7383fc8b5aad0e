/* Each entity as one record, with only what it owns or has removed. */
#include "save/members.h"
#include "save/mixins.h"
#include "save/touched.h"
#include "store/column.h"

#include <inttypes.h>

typedef struct entity_writer {
    writing *writing;
    const store *store;
    uint32_t *by_name;
    uint32_t *active; /* those that some entity of this block owns or removes */
    uint32_t active_count;
    uint64_t any_set, any_copied, any_removed; /* a bit for each slot of this block */
} entity_writer;

static void find_active(entity_writer *writer, uint32_t base) {
    const store *store = writer->store;
    writer->active_count = 0;
    writer->any_set = writer->any_copied = writer->any_removed = 0;
    for (uint32_t i = 0; i < store->head.column_count; i++) {
        uint32_t component = writer->by_name[i];
        if (base >= store->head.columns[component].limit) continue;
        const kin_block_ *block = column_block(store, component, base);
        if (block->own | block->set_or_removed) writer->active[writer->active_count++] = component;
        writer->any_set |= block->own & block->set_or_removed;
        writer->any_copied |= block->own & ~block->set_or_removed;
        writer->any_removed |= ~block->own & block->set_or_removed;
    }
}

static bool write_owned(const entity_writer *writer, uint32_t slot, uint32_t number) {
    const store *store = writer->store;
    const component *component = store_component(store, number);
    const void *value = column_value(store, number, slot);
    message message;
    if (store->storages[number].needs_check &&
        !value_check(&writer->writing->context, component->type, value, component->name, &message))
        return !store->heap->failed &&
               report_fail(store->report, KIN_ERR_VALUE, "cannot save @%" PRIu64 ": %s",
                           kin_uid(store_entity_at(store, slot)), message.text);
    json_key(writer->writing->json, component->name);
    value_write(writer->writing, component->type, value);
    return true;
}

static bool write_group(const entity_writer *writer, uint32_t slot, ownership how) {
    json_writer *json = writer->writing->json;
    (how == REMOVED ? json_begin_array : json_begin_object)(json);
    for (uint32_t i = 0; i < writer->active_count; i++) {
        uint32_t component = writer->active[i];
        if (store_ownership(writer->store, slot, component) != how) continue;
        if (how == REMOVED)
            json_string(json, store_component(writer->store, component)->name);
        else if (!write_owned(writer, slot, component))
            return false;
    }
    (how == REMOVED ? json_end_array : json_end_object)(json);
    return true;
}

static bool write_entity(const entity_writer *writer, uint32_t slot) {
    const store *store = writer->store;
    json_writer *json = writer->writing->json;
    uint32_t parent = store_parent(store, slot);
    json_begin_object(json);
    JSON_KEY(json, "uid");
    json_u64(json, kin_uid(store_entity_at(store, slot)));
    JSON_KEY(json, "slot");
    json_u64(json, slot);
    if (parent) {
        JSON_KEY(json, "prototype");
        json_string(json, store->proto_ids.at[parent]);
    }
    if (store->protos.at[parent].abstract) {
        JSON_KEY(json, "outlives");
        json_bool(json, true);
    }
    if (writer->any_set & bit_of(slot)) {
        JSON_KEY(json, "set");
        if (!write_group(writer, slot, OWNS_SET)) return false;
    }
    if (writer->any_copied & bit_of(slot)) {
        JSON_KEY(json, "copied");
        if (!write_group(writer, slot, OWNS_COPIED)) return false;
    }
    touched_write(json, store, slot, writer->active, writer->active_count);
    if (writer->any_removed & bit_of(slot)) {
        JSON_KEY(json, "removed");
        write_group(writer, slot, REMOVED);
    }
    if (store->mixers && !mixins_write(writer->writing, store, slot)) return false;
    json_end_object(json);
    return true;
}

static bool write_run(entity_writer *writer, uint32_t first, uint32_t end) {
    for (uint32_t base = first - first % KIN_BLOCK_; base < end && !writer->writing->json->failed;
         base += KIN_BLOCK_) {
        uint64_t alive = store_alive_in_block(writer->store, base);
        if (base < first) alive &= ~(bit_of(first) - 1);
        if (end - base < KIN_BLOCK_) alive &= bit_of(end) - 1;
        if (alive) find_active(writer, base);
        for (; alive; alive &= alive - 1)
            if (!write_entity(writer, base + (uint32_t)kin_lowest_bit_(alive))) return false;
    }
    return true;
}

bool entities_write_runs(writing *writing, const state *state, const index_vec *runs) {
    const store *store = &state->store;
    size_t count = store->schema.component_names.count;
    uint32_t *numbers = heap_new(store->heap, 2 * count, sizeof *numbers);
    if (!numbers) return false;
    names_sort(&store->schema.component_names, numbers);
    entity_writer writer = {
        .writing = writing, .store = store, .by_name = numbers, .active = numbers + count};
    bool ok = true;
    json_begin_array(writing->json);
    for (uint32_t i = 0; ok && i < runs->count; i += 2)
        ok = write_run(&writer, runs->at[i], runs->at[i + 1]);
    json_end_array(writing->json);
    heap_free(store->heap, numbers);
    return ok;
}

bool entities_write(writing *writing, const state *state) {
    uint32_t all[] = {0, (uint32_t)state->store.head.limit};
    return entities_write_runs(writing, state, &(index_vec){.at = all, .count = 2});
}
