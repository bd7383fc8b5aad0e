/* Checks that nested maps fit, and that the labels which a map names can be given there. */
#include "rogue/state.h"

bool map_check_nested(const state *state, uint32_t outer, const spawn_entry *entry, int x, int y) {
    const catalog *catalog = &state->catalog;
    const level_map *map = &catalog->maps.at[outer], *inner = &catalog->maps.at[entry->map];
    if (inner->width <= map->width - x && inner->height <= map->height - y) return true;
    return report_error(state->store.report, KIN_ERR_VALUE, entry->at,
                        "%s: the map \"%s\" is %d by %d, and does not fit at (%d, %d) in this one, "
                        "which is %d by %d",
                        catalog->map_ids.at[outer], catalog->map_ids.at[entry->map], inner->width,
                        inner->height, x, y, map->width, map->height);
}

/* It stops at the first that does not fit. */
static void check_nested_maps(const state *state, uint32_t number) {
    const level_map *map = &state->catalog.maps.at[number];
    for (int cell = 0; cell < (int)map->cells.count; cell++)
        VEC_EACH (const spawn_entry, entry, &map->legend.at[map->cells.at[cell]].entries)
            if (entry->gives == GIVES_MAP && entry->map != number &&
                !map_check_nested(state, number, entry, cell % map->width, cell / map->width))
                return;
}

typedef struct label_check {
    const state *state;
    const char *subject;
    position at;
    names own;       /* the labels of the map's own entries */
    names elsewhere; /* those of kits and tables, which any map may lead to */
} label_check;

static void gather_labels(const state *state, const entry_list *entries, names *labels) {
    VEC_EACH (const spawn_entry, entry, entries) {
        const char *label = interned_string(state->store.interner, entry->label);
        if (*label && names_find(labels, label) == NOT_FOUND)
            names_add(state->store.heap, labels, label);
        if (entry->contains)
            gather_labels(state, &state->catalog.kits.at[entry->contains - 1], labels);
    }
}

static void check_label(void *user, kin_text text) {
    const label_check *check = user;
    report *report = check->state->store.report;
    const char *label = interned_string(check->state->store.interner, text);
    if (names_find(&check->own, label) == NOT_FOUND &&
        names_find(&check->elsewhere, label) == NOT_FOUND)
        report_error(report, KIN_ERR_DATA, check->at,
                     "%s: nothing in this map has the label \"%s\"%s", check->subject, label,
                     report_hint(report, label, &check->own, NULL).text);
}

static void check_labels(label_check *check, const entry_list *entries) {
    VEC_EACH (const spawn_entry, entry, entries) {
        check->at = entry->at;
        entry_visit_labels(&check->state->store, entry, check_label, check);
        if (entry->contains)
            check_labels(check, &check->state->catalog.kits.at[entry->contains - 1]);
    }
}

bool maps_check_data(const state *state) {
    const store *store = &state->store;
    const catalog *catalog = &state->catalog;
    if (!catalog->maps.count) return report_ok(store->report);
    label_check check = {.state = state};
    VEC_EACH (const spawn_table, table, &catalog->tables)
        gather_labels(state, &table->entries, &check.elsewhere);
    VEC_EACH (const proto, proto, &store->protos)
        if (proto->kit) gather_labels(state, &catalog->kits.at[proto->kit - 1], &check.elsewhere);
    for (uint32_t i = 0; i < catalog->maps.count && !store->heap->failed; i++) {
        const level_map *map = &catalog->maps.at[i];
        check.subject = catalog->map_ids.at[i];
        check_nested_maps(state, i);
        VEC_EACH (const map_symbol, symbol, &map->legend)
            gather_labels(state, &symbol->entries, &check.own);
        VEC_EACH (const map_symbol, symbol, &map->legend) check_labels(&check, &symbol->entries);
        names_free(store->heap, &check.own);
    }
    names_free(store->heap, &check.elsewhere);
    return report_ok(store->report);
}
