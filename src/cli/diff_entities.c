/* diff, of the entities: their components, places and terrain. */
#include "cli/diff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A side's entities in the order of their unique ids. */
typedef VEC(kin_entity) entity_vec;

static int compare_uids(const void *first, const void *second) {
    uint64_t a = kin_uid(*(const kin_entity *)first), b = kin_uid(*(const kin_entity *)second);
    return (a > b) - (a < b);
}

static entity_vec list_entities(heap *heap, const kin_world *world) {
    entity_vec entities = {0};
    KIN_EACH_ENTITY (world, entity)
        if (!vec_push(heap, &entities, entity)) break;
    if (entities.count) qsort(entities.at, entities.count, sizeof *entities.at, compare_uids);
    return entities;
}

/* ---- Components ------------------------------------------------------------------------------ */

/* What both inherit from one prototype is left to that prototype's lines. */
static void compare_components(diff *diff, const kin_entity entities[SIDES], bool same_parent) {
    static const char *const words[] = {[INHERITS] = "inherited",
                                        [REMOVED] = "removed",
                                        [OWNS_COPIED] = "owned (copied)",
                                        [OWNS_SET] = "owned (set)"};
    VEC_EACH (const pair, component, &diff->components) {
        ownership how[SIDES] = {INHERITS, INHERITS};
        const void *values[SIDES] = {NULL, NULL};
        const char *standing[SIDES];
        EACH_SIDE (side) {
            uint32_t number = component->numbers[side];
            if (number != NOT_FOUND) {
                how[side] = store_ownership(diff->stores[side], kin_slot(entities[side]), number);
                values[side] = store_get(diff->stores[side], entities[side], number);
            }
            standing[side] = values[side] || how[side] == REMOVED ? words[how[side]] : "";
        }
        if (how[FIRST] != how[SECOND])
            diff_strings(diff, component->name, standing[FIRST], standing[SECOND]);
        if (!same_parent || how[FIRST] != INHERITS || how[SECOND] != INHERITS)
            diff_component(diff, component, values);
    }
}

/* ---- Places ---------------------------------------------------------------------------------- */

static bool same_place(kin_place a, kin_place b) {
    return kin_uid(a.holder) == kin_uid(b.holder) && kin_uid(a.level) == kin_uid(b.level) &&
           a.x == b.x && a.y == b.y;
}

/* The scan's next entity that is in the same place on the other side, or none. */
static kin_entity next_settled(const diff *diff, const entity_vec lists[SIDES], int side,
                               kin_scan_ *scan) {
    const entity_vec *others = &lists[!side];
    for (kin_entity entity; (entity = kin_scan_next_(diff->worlds[side], scan)).bits;) {
        const kin_entity *other =
            bsearch(&entity, others->at, others->count, sizeof entity, compare_uids);
        if (other && same_place(kin_where(diff->worlds[side], entity),
                                kin_where(diff->worlds[!side], *other)))
            return entity;
    }
    return KIN_NO_ENTITY;
}

/* Prints the first two entities that have changed order, of those that have not moved. */
static void compare_order(diff *diff, const entity_vec lists[SIDES], kin_scan_ scans[SIDES]) {
    uint64_t uids[SIDES];
    do {
        EACH_SIDE (side) uids[side] = kin_uid(next_settled(diff, lists, side, &scans[side]));
    } while (uids[FIRST] && uids[FIRST] == uids[SECOND]);
    if (!uids[FIRST]) return;

    char texts[SIDES][64];
    EACH_SIDE (side)
        snprintf(texts[side], sizeof *texts, "@%" PRIu64 " before @%" PRIu64, uids[side],
                 uids[!side]);
    diff_strings(diff, "order", texts[FIRST], texts[SECOND]);
}

/* ---- Levels ---------------------------------------------------------------------------------- */

typedef enum layer { TERRAIN, BITS } layer;

static uint32_t cell_value(const grid *cells, layer layer, uint32_t x, uint32_t y) {
    uint32_t cell = grid_cell(cells, (int)x, (int)y);
    return layer == TERRAIN ? cells->terrain[cell].bits : cells->bits[cell];
}

static void compare_run(diff *diff, layer layer, uint32_t x, uint32_t last, uint32_t y,
                        const uint32_t values[SIDES]) {
    const char *ids[SIDES] = {"", ""};
    if (layer == TERRAIN)
        EACH_SIDE (side) ids[side] = kin_proto_id(diff->worlds[side], (kin_proto){values[side]});
    if (layer == TERRAIN ? strcmp(ids[FIRST], ids[SECOND]) == 0 : values[FIRST] == values[SECOND])
        return;

    char what[64], end[16] = "";
    if (last > x) snprintf(end, sizeof end, "-%" PRIu32, last);
    snprintf(what, sizeof what, "%s at %" PRIu32 "%s,%" PRIu32,
             layer == TERRAIN ? "terrain" : "bits", x, end, y);
    if (layer == TERRAIN)
        diff_strings(diff, what, ids[FIRST], ids[SECOND]);
    else
        diff_numbers(diff, what, values[FIRST], values[SECOND]);
}

/* Neighbours in a row that differ in the same way share a line. */
static void compare_cells(diff *diff, const grid *const grids[SIDES], layer layer) {
    for (uint32_t y = 0; y < grids[FIRST]->height; y++) {
        for (uint32_t x = 0, last = 0; x < grids[FIRST]->width; x = ++last) {
            uint32_t values[SIDES];
            EACH_SIDE (side) values[side] = cell_value(grids[side], layer, x, y);
            while (last + 1 < grids[FIRST]->width &&
                   cell_value(grids[FIRST], layer, last + 1, y) == values[FIRST] &&
                   cell_value(grids[SECOND], layer, last + 1, y) == values[SECOND])
                last++;
            compare_run(diff, layer, x, last, y, values);
        }
    }
}

static void compare_levels(diff *diff, const entity_vec lists[SIDES],
                           const kin_entity entities[SIDES]) {
    const grid *grids[SIDES];
    char sizes[SIDES][32] = {"", ""};
    kin_scan_ scans[SIDES];
    EACH_SIDE (side) {
        const grid *cells = grids[side] = level_grid(&diff->worlds[side]->state, entities[side]);
        if (!cells) continue;
        snprintf(sizes[side], sizeof *sizes, "%" PRIu32 " by %" PRIu32, cells->width,
                 cells->height);
        scans[side] = kin_scan_cells_(entities[side], 0, 0, (int)cells->width, (int)cells->height);
    }
    diff_strings(diff, "size", sizes[FIRST], sizes[SECOND]);
    if (!grids[FIRST] || !grids[SECOND]) return;
    diff_strings(diff, "map", grids[FIRST]->map, grids[SECOND]->map);
    compare_order(diff, lists, scans);
    if (strcmp(sizes[FIRST], sizes[SECOND]) != 0) return;
    compare_cells(diff, grids, TERRAIN);
    compare_cells(diff, grids, BITS);
}

/* ---- Entities -------------------------------------------------------------------------------- */

static void compare_entity(diff *diff, const entity_vec lists[SIDES],
                           const kin_entity entities[SIDES]) {
    const char *parents[SIDES];
    kin_place places[SIDES];
    kin_scan_ scans[SIDES];
    EACH_SIDE (side) {
        const kin_world *world = diff->worlds[side];
        parents[side] = kin_proto_id(world, kin_parent(world, entities[side]));
        places[side] = kin_where(world, entities[side]);
        scans[side] = kin_scan_holder_(entities[side]);
    }
    diff_strings(diff, "prototype", parents[FIRST], parents[SECOND]);
    diff_numbers(diff, "slot", kin_slot(entities[FIRST]), kin_slot(entities[SECOND]));
    if (!same_place(places[FIRST], places[SECOND]))
        diff_strings(diff, "place", place_text_of(places[FIRST]).text,
                     place_text_of(places[SECOND]).text);
    compare_components(diff, entities, strcmp(parents[FIRST], parents[SECOND]) == 0);
    compare_order(diff, lists, scans);
    compare_levels(diff, lists, entities);
}

static void merge(diff *diff, const entity_vec lists[SIDES]) {
    uint32_t next[SIDES] = {0, 0};
    while (next[FIRST] < lists[FIRST].count || next[SECOND] < lists[SECOND].count) {
        uint64_t uids[SIDES];
        EACH_SIDE (side)
            uids[side] =
                next[side] < lists[side].count ? kin_uid(lists[side].at[next[side]]) : UINT64_MAX;
        int side = uids[FIRST] < uids[SECOND] ? FIRST : SECOND;
        diff->entity = lists[side].at[next[side]++];
        diff->entity_side = side;
        if (uids[FIRST] == uids[SECOND])
            compare_entity(diff, lists,
                           (kin_entity[]){lists[FIRST].at[next[FIRST]++], diff->entity});
        else
            diff_only_in(diff, side);
    }
}

void diff_entities(diff *diff) {
    entity_vec lists[SIDES];
    EACH_SIDE (side) lists[side] = list_entities(diff->heap, diff->worlds[side]);
    if (lists[FIRST].at && lists[SECOND].at) merge(diff, lists);
    EACH_SIDE (side) vec_free(diff->heap, &lists[side]);
}
