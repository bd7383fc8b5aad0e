/* The catalog's storage. */
#include "rogue/kits.h"

bool entries_add(heap *heap, entry_list *entries, spawn_entry entry) {
    if (vec_push(heap, entries, entry)) return true;
    vec_free(heap, &entry.edits);
    return false;
}

void table_tally(spawn_table *table, uint32_t first) {
    for (uint32_t i = first; i < table->entries.count; i++) {
        spawn_entry *entry = &table->entries.at[i];
        entry->weight_so_far = entry->weight + (i ? entry[-1].weight_so_far : 0);
        if (entry->shallowest != INT32_MIN) table->by_depth = true;
    }
}

static bool add_id(state *state, names *ids, const char *id) {
    const char *copy = arena_string(state->store.heap, &state->catalog.arena, id);
    return copy && names_add(state->store.heap, ids, copy);
}

uint32_t catalog_add_table(state *state, const char *id, position at) {
    catalog *catalog = &state->catalog;
    if (!vec_reserve(state->store.heap, &catalog->tables, 1)) return NOT_FOUND;
    if (!add_id(state, &catalog->table_ids, id)) return NOT_FOUND;
    catalog->tables.at[catalog->tables.count] = (spawn_table){.at = at};
    return catalog->tables.count++;
}

uint32_t catalog_add_map(state *state, const char *id, position at) {
    catalog *catalog = &state->catalog;
    if (!vec_reserve(state->store.heap, &catalog->maps, 1)) return NOT_FOUND;
    if (!add_id(state, &catalog->map_ids, id)) return NOT_FOUND;
    catalog->maps.at[catalog->maps.count] = (level_map){.at = at};
    return catalog->maps.count++;
}

uint32_t catalog_add_kit(state *state) {
    catalog *catalog = &state->catalog;
    if (!kits_fill(state) || !vec_push(state->store.heap, &catalog->kits, (entry_list){0}))
        return 0;
    return state->store.kit_links.last = catalog->kits.count;
}

uint32_t *catalog_kit_owners(const state *state) {
    const store *store = &state->store;
    uint32_t *owners = heap_new(store->heap, (size_t)state->catalog.kits.count + 1, sizeof *owners);
    for (uint32_t number = 1; owners && number < store->protos.count; number++)
        if (proto_exists(store, (kin_proto){number})) owners[store->protos.at[number].kit] = number;
    for (uint32_t number = 1; owners && number < store->protos.count; number++) {
        const row *row = store->protos.at[number].truth;
        if (row && !owners[row->kit]) owners[row->kit] = number;
    }
    return owners;
}

static void mark_entries(const store *store, const entry_list *entries) {
    VEC_EACH (const spawn_entry, entry, entries) {
        interner_mark_text(store->interner, entry->label);
        groups_mark(store->interner, &store->schema, &entry->edits);
    }
}

void catalog_mark(const state *state) {
    const store *store = &state->store;
    VEC_EACH (const entry_list, kit, &state->catalog.kits) mark_entries(store, kit);
    VEC_EACH (const spawn_table, table, &state->catalog.tables)
        mark_entries(store, &table->entries);
    VEC_EACH (const level_map, map, &state->catalog.maps)
        VEC_EACH (const map_symbol, symbol, &map->legend) mark_entries(store, &symbol->entries);
}

void entries_free(heap *heap, entry_list *entries) {
    VEC_EACH (spawn_entry, entry, entries) vec_free(heap, &entry->edits);
    vec_free(heap, entries);
}

static void free_map(heap *heap, level_map *map) {
    VEC_EACH (map_symbol, symbol, &map->legend) entries_free(heap, &symbol->entries);
    vec_free(heap, &map->legend);
    vec_free(heap, &map->cells);
}

void catalog_free(heap *heap, catalog *catalog) {
    VEC_EACH (entry_list, kit, &catalog->kits) entries_free(heap, kit);
    VEC_EACH (spawn_table, table, &catalog->tables) entries_free(heap, &table->entries);
    VEC_EACH (level_map, map, &catalog->maps) free_map(heap, map);
    vec_free(heap, &catalog->kits);
    vec_free(heap, &catalog->tables);
    vec_free(heap, &catalog->maps);
    names_free(heap, &catalog->table_ids);
    names_free(heap, &catalog->map_ids);
    arena_free(heap, &catalog->arena);
}
