#include "pack/legends.h"

#include "base/utf8.h"
#include "pack/entries.h"
#include "pack/splices.h"

#include <string.h>

static void read_terrain_table(reading *reading, const state *state, const json_node *node,
                               map_symbol *symbol) {
    static const char *const keys[] = {"table"};
    const json_node *id = NULL;
    reading_keys(reading, node, "the terrain", keys, COUNT_OF(keys), &id);
    if (id)
        symbol->terrain_table =
            reading_reference(reading, id, &state->catalog.table_ids, "table") + 1;
}

static bool names_table(const json_node *object) {
    const char *table = "table";
    JSON_EACH (member, object)
        if (names_find_loosely(&(names){.at = &table, .count = 1}, json_key_of(member)) == 0)
            return true;
    return false;
}

static void read_terrain(reading *reading, const state *state, const json_node *node,
                         map_symbol *symbol) {
    json_type type = json_type_of(node);
    if (type == JSON_STRING) {
        uint32_t proto = reading_reference(reading, node, reading->context.prototypes, "prototype");
        if (proto != NOT_FOUND) symbol->terrain = proto;
    } else if (type == JSON_OBJECT && names_table(node)) {
        read_terrain_table(reading, state, node, symbol);
    } else if (type != JSON_NULL) {
        reading_unwanted(reading, node, "legend",
                         "the terrain first, as a prototype's id, {\"table\": id} or null");
    }
}

/* The index of the character's symbol, which is added blank if need be; or NOT_FOUND. */
static uint32_t symbol_entry(heap *heap, level_map *map, uint32_t character) {
    uint32_t index = hashmap_get(&map->symbols, character);
    if (index < map->legend.count) return index;
    if (!vec_push(heap, &map->legend, (map_symbol){.character = character}) ||
        !hashmap_put(heap, &map->symbols, character, map->legend.count - 1))
        return NOT_FOUND;
    return map->legend.count - 1;
}

static void read_symbol(reading *reading, state *state, map_symbol *symbol, const json_node *node,
                        bool patch) {
    symbol->shared = false;
    if (patch && edits_entries(node)) {
        splice_entries(reading, state, node, false, &symbol->entries);
        return;
    }
    entries_free(reading->context.heap, &symbol->entries);
    symbol->terrain = symbol->terrain_table = 0;
    READING_EACH (item, node) {
        if (item == reading_first(node))
            read_terrain(reading, state, item, symbol);
        else
            entry_read(reading, state, item, false, &symbol->entries);
    }
}

/* The first pass has read these. */
static bool is_legend_directive(const char *key) {
    const char *keys[] = {"patch", "replace"};
    return names_find_loosely(&(names){.at = keys, .count = COUNT_OF(keys)}, key) != NOT_FOUND;
}

static bool read_symbols(reading *reading, state *state, level_map *map, const json_node *node,
                         bool patch, bool shared) {
    heap *heap = reading->context.heap;
    if (json_type_of(node) != JSON_OBJECT)
        return reading_unwanted(reading, node, "legend", "an object");
    hashmap seen = {0};
    reading->in_legend = true;
    JSON_EACH (member, node) {
        const char *key = json_key_of(member);
        size_t size = strlen(key);
        uint32_t character = 0;
        if (!size || utf8_decode(key, size, &character) != size) {
            if (!is_comment_key(key) && !(shared && is_legend_directive(key)))
                reading_error(reading, reading_key_at(reading, member),
                              "legend: wanted a key of one character, found \"%s\"", key);
        } else if (hashmap_get(&seen, character) != NOT_FOUND) {
            reading_error(reading, reading_key_at(reading, member), "legend: duplicate key \"%s\"",
                          key);
        } else if (hashmap_put(heap, &seen, character, 0)) {
            uint32_t index = symbol_entry(heap, map, character);
            if (index != NOT_FOUND)
                read_symbol(reading, state, &map->legend.at[index], member, patch);
        }
    }
    reading->in_legend = false;
    hashmap_free(heap, &seen);
    return !heap->failed;
}

bool symbols_read(reading *reading, state *state, level_map *map, const json_node *node,
                  bool patch) {
    return read_symbols(reading, state, map, node, patch, false);
}

void legend_read(reading *reading, state *state, uint32_t number, const json_node *node,
                 bool patch) {
    read_symbols(reading, state, &state->catalog.legends.at[number], node, patch, true);
}

static bool copy_entries(report *report, const level_map *map, const entry_list *from,
                         entry_list *to) {
    VEC_EACH (const spawn_entry, original, from) {
        spawn_entry entry = *original;
        entry.edits = (edit_list){0};
        if (!budget_spend(&report->budget, sizeof entry + original->edits.count * sizeof(edit)))
            return report_ok(report) &&
                   report_error(report, KIN_ERR_LIMIT, map->at,
                                "the maps' shared legends take more memory than a load may use");
        GROUPS_EACH(head, &original->edits) edit_copy(report->heap, &entry.edits, head);
        if (!entries_add(report->heap, to, entry)) return false;
    }
    return true;
}

uint32_t symbol_borrow(const state *state, level_map *map, const index_vec *legends,
                       uint32_t character) {
    for (uint32_t i = legends->count; i-- > 0;) {
        const level_map *legend = &state->catalog.legends.at[legends->at[i]];
        uint32_t index = hashmap_get(&legend->symbols, character);
        if (index == NOT_FOUND) continue;
        uint32_t added = symbol_entry(state->store.heap, map, character);
        if (added == NOT_FOUND) break;
        map_symbol *copy = &map->legend.at[added];
        *copy = legend->legend.at[index];
        copy->shared = true;
        copy->entries = (entry_list){0};
        copy_entries(state->store.report, map, &legend->legend.at[index].entries, &copy->entries);
        return added;
    }
    return NOT_FOUND;
}

static void write_terrain_source(json_writer *json, const state *state, const map_symbol *symbol) {
    if (symbol->terrain_table) {
        json_begin_object(json);
        json_key(json, "table");
        json_string(json, state->catalog.table_ids.at[symbol->terrain_table - 1]);
        json_end_object(json);
    } else if (symbol->terrain) {
        json_string(json, proto_id(&state->store, symbol->terrain));
    } else {
        json_null(json);
    }
}

void symbols_write(writing *writing, const state *state, const level_map *map) {
    json_writer *json = writing->json;
    json_begin_object(json);
    VEC_EACH (const map_symbol, symbol, &map->legend) {
        char key[5] = "";
        utf8_encode(symbol->character, key);
        json_key(json, key);
        json_begin_array(json);
        write_terrain_source(json, state, symbol);
        entries_write(writing, state, &symbol->entries);
        json_end_array(json);
    }
    json_end_object(json);
}
