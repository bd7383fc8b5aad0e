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

uint32_t carry_kit(carrier *carrier, uint32_t kit, const char *subject) {
    uint32_t number = kit ? catalog_add_kit(carrier->to) : 0;
    if (!number) return 0;
    catalog *to = &carrier->to->catalog;

    entry_list entries = carry_entries(carrier, &carrier->from->catalog.kits.at[kit - 1], subject);
    to->kits.at[number - 1] = entries;
    return number;
}

static bool fill_map(carrier *carrier, uint32_t number, level_map *map) {
    heap *heap = catalog_heap(carrier);
    const char *id = carrier->to->catalog.map_ids.at[number];
    const level_map *old =
        &carrier->from->catalog.maps.at[names_find(&carrier->from->catalog.map_ids, id)];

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

bool carry_fill_catalog(carrier *carrier) {
    const catalog *from = &carrier->from->catalog;
    catalog *to = &carrier->to->catalog;
    bool any = carrier->filled_tables < to->tables.count || carrier->filled_maps < to->maps.count;
    for (; carrier->filled_tables < to->tables.count; carrier->filled_tables++) {
        const char *id = to->table_ids.at[carrier->filled_tables];
        entry_list entries =
            carry_entries(carrier, &from->tables.at[names_find(&from->table_ids, id)].entries, id);
        to->tables.at[carrier->filled_tables].entries = entries;
        table_tally(&to->tables.at[carrier->filled_tables], 0);
    }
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
    if (tag == TYPE_TABLE) return carry_table(carrier, old) != NOT_FOUND;
    if (names_find(&carrier->to->catalog.map_ids, id) != NOT_FOUND) return true;
    carry_announce_kept(carrier, "level", id);
    return catalog_add_map(carrier->to, id, NOWHERE) != NOT_FOUND;
}

bool carry_catalog(carrier *carrier) {
    const catalog *from = &carrier->from->catalog;
    for (uint32_t i = 0; i < from->tables.count; i++) carry_table(carrier, i);
    for (uint32_t i = 0; i < from->maps.count; i++)
        carry_id(carrier, TYPE_LEVEL, from->map_ids.at[i]);
    return report_ok(carrier->report);
}
