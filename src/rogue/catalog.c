/* The catalog's storage. */
#include "rogue/kits.h"
#include "type/walk.h"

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
        if (entry->curve.bits) table->by_depth = table->curved = true;
    }
}

typedef struct table_visit {
    uint32_t table, next;
} table_visit;

bool tables_visit(const state *state, uint32_t table, hashmap *done, uint64_t key,
                  table_visitor *visit, void *user) {
    enum { UNDER_WAY = INT32_MAX };
    heap *heap = state->store.heap;
    VEC(table_visit) stack = {0};
    while (!heap->failed) {
        if (table != NOT_FOUND && hashmap_get(done, key + table) == NOT_FOUND &&
            !(hashmap_put(heap, done, key + table, UNDER_WAY) &&
              vec_push(heap, &stack, (table_visit){table, 0})))
            break;
        if (!stack.count) break;
        table_visit *top = vec_last(&stack);
        const entry_list *entries = &state->catalog.tables.at[top->table].entries;
        while (top->next < entries->count && entries->at[top->next].gives != GIVES_TABLE)
            top->next++;
        table = top->next < entries->count ? entries->at[top->next++].table : NOT_FOUND;
        if (table != NOT_FOUND) continue;
        uint32_t result = visit(user, top->table);
        if (result != NOT_FOUND) hashmap_put(heap, done, key + top->table, result);
        stack.count--;
    }
    vec_free(heap, &stack);
    return !heap->failed;
}

typedef struct label_walk {
    label_visitor *visit;
    void *user;
} label_walk;

static bool visit_label(walker *walker, const type *type, void *value, const trail *at) {
    (void)at;
    const label_walk *walk = walker->user;
    kin_entity entity;
    memcpy(&entity, value, type->size);
    if (label_of_entity(entity).bits) walk->visit(walk->user, label_of_entity(entity));
    return true;
}

static void walk_edit_labels(walker *walker, const type *type, const edit *edit) {
    const trail *at = TRAIL_START("");
    if (edit->op == EDIT_SET)
        value_walk(walker, type, edit_value(walker->context->interner, type, edit), at);
    if (edit->op == EDIT_SPLICE) {
        value_walk(walker, type, &edit->operand.splice.remove, at);
        value_walk(walker, type, &edit->operand.splice.append, at);
    }
    NESTED_EACH(child, edit) {
        walk_edit_labels(walker, edit_child_type(type, child->key), child);
    }
}

void entry_visit_labels(const store *store, const spawn_entry *entry, label_visitor *visit,
                        void *user) {
    if (!entry->refers) return;
    value_context context = store_context(store);
    walker walker = {.context = &context,
                     .tags = TYPE_BIT(TYPE_ENTITY),
                     .visit = visit_label,
                     .user = &(label_walk){visit, user}};
    GROUPS_EACH(head, &entry->edits) {
        walk_edit_labels(&walker, store_component(store, head->key)->type, head);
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

uint32_t catalog_add_legend(state *state, const char *id, position at) {
    catalog *catalog = &state->catalog;
    if (!vec_reserve(state->store.heap, &catalog->legends, 1)) return NOT_FOUND;
    if (!add_id(state, &catalog->legend_ids, id)) return NOT_FOUND;
    catalog->legends.at[catalog->legends.count] = (level_map){.at = at};
    return catalog->legends.count++;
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

static void mark_label(void *interner, kin_text label) {
    interner_mark_text(interner, label);
}

static void mark_entries(const store *store, const entry_list *entries) {
    VEC_EACH (const spawn_entry, entry, entries) {
        interner_mark_text(store->interner, entry->label);
        interner_mark_list(store->interner, entry->curve);
        entry_visit_labels(store, entry, mark_label, store->interner);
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
    VEC_EACH (const level_map, legend, &state->catalog.legends)
        VEC_EACH (const map_symbol, symbol, &legend->legend) mark_entries(store, &symbol->entries);
}

void entries_free(heap *heap, entry_list *entries) {
    VEC_EACH (spawn_entry, entry, entries) vec_free(heap, &entry->edits);
    vec_free(heap, entries);
}

static void free_map(heap *heap, level_map *map) {
    VEC_EACH (map_symbol, symbol, &map->legend) entries_free(heap, &symbol->entries);
    vec_free(heap, &map->legend);
    vec_free(heap, &map->cells);
    hashmap_free(heap, &map->symbols);
}

void catalog_free(heap *heap, catalog *catalog) {
    VEC_EACH (entry_list, kit, &catalog->kits) entries_free(heap, kit);
    VEC_EACH (spawn_table, table, &catalog->tables) entries_free(heap, &table->entries);
    VEC_EACH (level_map, map, &catalog->maps) free_map(heap, map);
    VEC_EACH (level_map, legend, &catalog->legends) free_map(heap, legend);
    vec_free(heap, &catalog->legends);
    names_free(heap, &catalog->legend_ids);
    vec_free(heap, &catalog->kits);
    vec_free(heap, &catalog->tables);
    vec_free(heap, &catalog->maps);
    names_free(heap, &catalog->table_ids);
    names_free(heap, &catalog->map_ids);
    arena_free(heap, &catalog->arena);
}
