/* Carries kits, tables and maps over to new data. */
#include "upgrade/carry.h"

static heap *catalog_heap(const carrier *carrier) {
    return carrier->to->store.heap;
}

/* The table's new number. One that the new data lacks is added blank, for carry_fill_catalog(). */
static uint32_t carry_table(carrier *carrier, uint32_t old) {
    const char *id = carrier->from->catalog.table_ids.at[old];
    uint32_t number = names_find(&carrier->to->catalog.table_ids, id);
    if (number != NOT_FOUND) return number;
    carry_announce_kept(carrier, "table", id);
    return catalog_add_table(carrier->to, id, NOWHERE);
}

/* The map's new number, likewise. */
static uint32_t carry_map(carrier *carrier, const char *id) {
    uint32_t number = names_find(&carrier->to->catalog.map_ids, id);
    if (number != NOT_FOUND) return number;
    carry_announce_kept(carrier, "level", id);
    return catalog_add_map(carrier->to, id, NOWHERE);
}

/* What a list of entries is carried for. */
typedef struct carried_list {
    const char *subject;
    bool spawns; /* and so can give nothing abstract */
} carried_list;

static bool drop_entry(const carrier *carrier, carried_list list, const char *id,
                       const char *reason) {
    if (report_ok(carrier->report))
        report_warning(carrier->report, NOWHERE, "%s: the entry for %s is dropped, since it %s",
                       list.subject, id, reason);
    return false;
}

/* Renumbers what an entry gives. False if it can no longer give that. */
static bool carry_source(carrier *carrier, carried_list list, spawn_entry *entry) {
    const state *from = carrier->from, *to = carrier->to;
    if (entry->gives == GIVES_NOTHING) return true;
    if (entry->gives == GIVES_MAP) {
        entry->map = carry_map(carrier, from->catalog.map_ids.at[entry->map]);
        return entry->map != NOT_FOUND;
    }
    if (entry->gives == GIVES_TABLE) {
        const char *id = from->catalog.table_ids.at[entry->table];
        entry->table = carry_table(carrier, entry->table);
        return entry->table != NOT_FOUND &&
               (!list.spawns || !to->catalog.tables.at[entry->table].abstract ||
                drop_entry(carrier, list, id, "now gives what cannot be spawned"));
    }
    const char *id = proto_id(&from->store, entry->proto);
    entry->proto = carry_proto(carrier, (kin_proto){entry->proto}).bits;
    if (!entry->proto) return drop_entry(carrier, list, id, "is cut");
    return !list.spawns || !to->store.protos.at[entry->proto].abstract ||
           drop_entry(carrier, list, id, "is now abstract");
}

static uint32_t carry_list(carrier *carrier, uint32_t kit, carried_list list);

/* It returns a list, since carrying may add tables and so move the one that the list is for. */
static entry_list carry_entries(carrier *carrier, const entry_list *old, carried_list list) {
    entry_list entries = {0};
    VEC_EACH (const spawn_entry, original, old) {
        spawn_entry entry = *original;
        entry.at = NOWHERE;
        entry.edits = (edit_list){0};
        if (!carry_source(carrier, list, &entry)) continue;
        entry.contains = carry_list(carrier, entry.contains, (carried_list){list.subject, true});
        entry.mixins = carry_list(carrier, entry.mixins, (carried_list){list.subject, false});
        carry_edits(carrier, &original->edits, EDITS_OF_ENTRY, list.subject, &entry.edits);
        entries_add(catalog_heap(carrier), &entries, entry);
    }
    return entries;
}

static uint32_t carry_list(carrier *carrier, uint32_t kit, carried_list list) {
    uint32_t number = kit ? catalog_add_kit(carrier->to) : 0;
    if (!number) return 0;
    entry_list entries = carry_entries(carrier, &carrier->from->catalog.kits.at[kit - 1], list);
    carrier->to->catalog.kits.at[number - 1] = entries;
    return number;
}

uint32_t carry_kit(carrier *carrier, uint32_t kit, const char *subject) {
    return carry_list(carrier, kit, (carried_list){subject, true});
}

static void fill_table(carrier *carrier, uint32_t number) {
    const catalog *from = &carrier->from->catalog;
    const char *id = carrier->to->catalog.table_ids.at[number];
    const spawn_table *old = &from->tables.at[names_find(&from->table_ids, id)];
    spawn_table table = {.all = old->all, .mixins = old->mixins, .terrain = old->terrain};
    table.entries = carry_entries(carrier, &old->entries, (carried_list){id, !old->abstract});
    table_tally(&table, 0);
    carrier->to->catalog.tables.at[number] = table;
}

static bool fill_map(carrier *carrier, uint32_t number, level_map *map) {
    heap *heap = catalog_heap(carrier);
    const char *id = carrier->to->catalog.map_ids.at[number];
    const level_map *old =
        &carrier->from->catalog.maps.at[names_find(&carrier->from->catalog.map_ids, id)];

    if (!vec_reserve(heap, &map->legend, old->legend.count)) return false;
    VEC_EACH (const map_symbol, symbol, &old->legend) {
        map_symbol carried = {.character = symbol->character};
        carried.terrain = carry_proto(carrier, (kin_proto){symbol->terrain}).bits;
        if (symbol->terrain_table)
            carried.terrain_table = carry_table(carrier, symbol->terrain_table - 1) + 1;
        carried.entries = carry_entries(carrier, &symbol->entries, (carried_list){id, true});
        map->legend.at[map->legend.count++] = carried;
    }
    if (!vec_reserve(heap, &map->cells, old->cells.count)) return false;
    VEC_EACH (const uint32_t, cell, &old->cells) map->cells.at[map->cells.count++] = *cell;
    map->width = old->width;
    map->height = old->height;
    return true;
}

bool carry_fill_catalog(carrier *carrier) {
    catalog *to = &carrier->to->catalog;
    bool any = carrier->filled_tables < to->tables.count || carrier->filled_maps < to->maps.count;
    for (; carrier->filled_tables < to->tables.count; carrier->filled_tables++)
        fill_table(carrier, carrier->filled_tables);
    for (; carrier->filled_maps < to->maps.count; carrier->filled_maps++) {
        level_map map = {0}; /* filling it may add maps, and so move them */
        fill_map(carrier, carrier->filled_maps, &map);
        to->maps.at[carrier->filled_maps] = map;
    }
    return any;
}

bool carry_id(carrier *carrier, type_tag tag, const char *id) {
    const catalog *from = &carrier->from->catalog;
    uint32_t old = names_find(tag == TYPE_TABLE ? &from->table_ids : &from->map_ids, id);
    if (old == NOT_FOUND) return true;
    return (tag == TYPE_TABLE ? carry_table(carrier, old) : carry_map(carrier, id)) != NOT_FOUND;
}

bool carry_catalog(carrier *carrier) {
    const catalog *from = &carrier->from->catalog;
    for (uint32_t i = 0; i < from->tables.count; i++) carry_table(carrier, i);
    for (uint32_t i = 0; i < from->maps.count; i++)
        carry_id(carrier, TYPE_LEVEL, from->map_ids.at[i]);
    return report_ok(carrier->report);
}
