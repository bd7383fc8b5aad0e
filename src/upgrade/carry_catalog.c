/* Carries kits, tables and maps over to new data. */
#include "upgrade/carry.h"

static heap *catalog_heap(const carrier *carrier) {
    return carrier->to->store.heap;
}

/* The table's new number. One that the new data lacks is added blank, for fill_tables(). */
static uint32_t carry_table(carrier *carrier, uint32_t old) {
    const char *id = carrier->from->catalog.table_ids.at[old];
    uint32_t number = names_find(&carrier->to->catalog.table_ids, id);
    if (number != NOT_FOUND) return number;
    carry_announce_kept(carrier, "table", id);
    return catalog_add_table(carrier->to, id, NOWHERE);
}

/* The new number of an entry's prototype, or 0 if it can no longer be spawned. */
static uint32_t carry_spawnable(carrier *carrier, uint32_t old, const char *subject) {
    uint32_t number = carry_proto(carrier, (kin_proto){old}).bits;
    if (number && !carrier->to->store.protos.at[number].abstract) return number;
    if (report_ok(carrier->report))
        report_warning(carrier->report, NOWHERE, "%s: the entry for %s is dropped, since it %s",
                       subject, proto_id(&carrier->from->store, old),
                       number ? "is now abstract" : "is cut");
    return 0;
}

static void carry_entry(carrier *carrier, const spawn_entry *old, const char *subject,
                        entry_list *entries) {
    spawn_entry entry = *old;
    entry.at = NOWHERE;
    entry.edits = (edit_list){0};
    if (old->proto) {
        entry.proto = carry_spawnable(carrier, old->proto, subject);
        if (!entry.proto) return;
    } else {
        entry.table = carry_table(carrier, old->table);
        if (entry.table == NOT_FOUND) return;
    }
    carry_edits(carrier, &old->edits, EDITS_OF_ENTRY, subject, &entry.edits);
    entries_add(catalog_heap(carrier), entries, entry);
}

/* It returns a list, since carrying may add tables and so move the one that the list is for. */
static entry_list carry_entries(carrier *carrier, const entry_list *old, const char *subject) {
    entry_list entries = {0};
    VEC_EACH (const spawn_entry, entry, old) carry_entry(carrier, entry, subject, &entries);
    return entries;
}

/* Fills the blank tables from `first` on, and those that they bring with them. */
static void fill_tables(carrier *carrier, uint32_t first) {
    const catalog *from = &carrier->from->catalog;
    catalog *to = &carrier->to->catalog;
    for (uint32_t number = first; number < to->tables.count; number++) {
        const char *id = to->table_ids.at[number];
        const spawn_table *old = &from->tables.at[names_find(&from->table_ids, id)];
        entry_list entries = carry_entries(carrier, &old->entries, id);
        to->tables.at[number].entries = entries;
        table_tally(&to->tables.at[number], 0);
    }
}

uint32_t carry_kit(carrier *carrier, uint32_t kit, const char *subject) {
    uint32_t number = kit ? catalog_add_kit(carrier->to) : 0;
    if (!number) return 0;
    catalog *to = &carrier->to->catalog;
    uint32_t first_table = to->tables.count;
    entry_list entries = carry_entries(carrier, &carrier->from->catalog.kits.at[kit - 1], subject);
    to->kits.at[number - 1] = entries;
    fill_tables(carrier, first_table);
    return number;
}

static bool carry_map(carrier *carrier, const char *id, const level_map *old) {
    heap *heap = catalog_heap(carrier);
    uint32_t number = catalog_add_map(carrier->to, id, NOWHERE);
    if (number == NOT_FOUND) return false;
    level_map *map = &carrier->to->catalog.maps.at[number];
    if (!vec_reserve(heap, &map->legend, old->legend.count)) return false;
    VEC_EACH (const map_symbol, symbol, &old->legend) {
        uint32_t terrain = carry_proto(carrier, (kin_proto){symbol->terrain}).bits;
        entry_list entries = carry_entries(carrier, &symbol->entries, id);
        map->legend.at[map->legend.count++] = (map_symbol){symbol->character, terrain, entries};
    }
    if (!vec_reserve(heap, &map->cells, old->cells.count)) return false;
    VEC_EACH (const uint32_t, cell, &old->cells) map->cells.at[map->cells.count++] = *cell;
    map->width = old->width;
    map->height = old->height;
    return true;
}

bool carry_catalog(carrier *carrier) {
    const catalog *from = &carrier->from->catalog;
    uint32_t first_table = carrier->to->catalog.tables.count;
    for (uint32_t i = 0; i < from->tables.count; i++)
        if (carry_table(carrier, i) == NOT_FOUND) return false;
    fill_tables(carrier, first_table);
    for (uint32_t i = 0; i < from->maps.count; i++)
        if (!carry_map(carrier, from->map_ids.at[i], &from->maps.at[i])) return false;
    return report_ok(carrier->report);
}
