/* Kits and tables: the two plain lists of spawn entries. */
#include "pack/entries.h"
#include "pack/splices.h"

static void write_list(writing *writing, const state *state, const entry_list *entries) {
    json_begin_array(writing->json);
    entries_write(writing, state, entries);
    json_end_array(writing->json);
}

uint32_t kit_read(reading *reading, state *state, const json_node *node) {
    entry_list entries = {0};
    READING_EACH (item, node) entry_read(reading, state, item, false, &entries);
    uint32_t kit = catalog_add_kit(state);
    if (kit)
        state->catalog.kits.at[kit - 1] = entries;
    else
        entries_free(state->store.heap, &entries);
    return kit;
}

void kit_write(writing *writing, const state *state, uint32_t kit) {
    write_list(writing, state, &state->catalog.kits.at[kit - 1]);
}

void table_read(reading *reading, state *state, uint32_t number, const json_node *node,
                bool patch) {
    enum { ENTRIES, ALL, MIXINS, TERRAIN };
    static const char *const keys[] = {"entries", "all", "mixins", "terrain", "patch", "replace"};
    const json_node *found[COUNT_OF(keys)];
    spawn_table *table = &state->catalog.tables.at[number];
    uint32_t errors = reading_errors(reading), first = table->entries.count;
    reading_keys(reading, node, "a table", keys, COUNT_OF(keys), found);
    if (found[ENTRIES] && edits_entries(found[ENTRIES])) {
        first = 0;
        table->by_depth = table->curved = false;
        splice_entries(reading, state, found[ENTRIES], true, &table->entries);
    } else {
        READING_EACH (item, found[ENTRIES]) entry_read(reading, state, item, true, &table->entries);
    }
    if (found[ALL]) reading_bool(reading, found[ALL], keys[ALL], &table->all);
    if (found[MIXINS]) reading_bool(reading, found[MIXINS], keys[MIXINS], &table->mixins);
    if (found[TERRAIN]) reading_bool(reading, found[TERRAIN], keys[TERRAIN], &table->terrain);
    table_tally(table, first);
    table->sound = (table->sound || !patch) && reading_errors(reading) == errors;
}

static void write_table_flag(json_writer *json, const char *key, bool on) {
    if (!on) return;
    json_key(json, key);
    json_bool(json, true);
}

void table_write(writing *writing, const state *state, uint32_t number) {
    const spawn_table *table = &state->catalog.tables.at[number];
    json_begin_object(writing->json);
    write_table_flag(writing->json, "all", table->all);
    write_table_flag(writing->json, "mixins", table->mixins);
    write_table_flag(writing->json, "terrain", table->terrain);
    json_key(writing->json, "entries");
    write_list(writing, state, &table->entries);
    json_end_object(writing->json);
}
