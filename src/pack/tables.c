/* Kits and tables: the two plain lists of spawn entries. */
#include "pack/entries.h"
#include "pack/splices.h"

static void write_list(writing *writing, const state *state, const entry_list *entries) {
    json_begin_array(writing->json);
    entries_write(writing, state, entries);
    json_end_array(writing->json);
}

uint32_t kit_read(reading *reading, state *state, const json_node *node) {
    uint32_t kit = catalog_add_kit(state);
    if (!kit) return 0;
    READING_EACH (item, node)
        entry_read(reading, state, item, false, &state->catalog.kits.at[kit - 1]);
    return kit;
}

void kit_write(writing *writing, const state *state, uint32_t kit) {
    write_list(writing, state, &state->catalog.kits.at[kit - 1]);
}

void table_read(reading *reading, state *state, uint32_t number, const json_node *node,
                bool patch) {
    static const char *const keys[] = {"entries", "patch", "replace"};
    const json_node *found[COUNT_OF(keys)];
    spawn_table *table = &state->catalog.tables.at[number];
    uint32_t errors = reading_errors(reading), first = table->entries.count;
    reading_keys(reading, node, "a table", keys, COUNT_OF(keys), found);
    if (found[0] && edits_entries(found[0])) {
        first = 0;
        table->by_depth = false;
        splice_entries(reading, state, found[0], true, &table->entries);
    } else {
        READING_EACH (item, found[0]) entry_read(reading, state, item, true, &table->entries);
    }
    table_tally(table, first);
    table->sound = (table->sound || !patch) && reading_errors(reading) == errors;
}

void table_write(writing *writing, const state *state, uint32_t number) {
    json_begin_object(writing->json);
    json_key(writing->json, "entries");
    write_list(writing, state, &state->catalog.tables.at[number].entries);
    json_end_object(writing->json);
}
