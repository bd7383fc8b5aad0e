/* diff, of the entities: their components, places and terrain. */
#include "cli/diff.h"
#include "cli/mixins.h"
#include "cli/origins.h"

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

static void compare_touched(diff *diff, const kin_entity entities[SIDES], const char *name) {
    char what[KIN_MAX_ID + sizeof " touched"];
    snprintf(what, sizeof what, "%s touched", name);
    EACH_SIDE (side) touched_text(&diff->texts[side], diff->worlds[side], entities[side], name);
    diff_texts(diff, what);
}

/* What both inherit from one prototype is left to that prototype's lines. */
static void compare_components(diff *diff, const kin_entity entities[SIDES], bool same_parent) {
    word_vec components = {0};
    EACH_SIDE (side) {
        add_components(diff->viewers[side], entities[side].bits, &components);
        add_removals(diff->viewers[side], entities[side].bits, &components);
    }
    sort_components(&components);
    VEC_EACH (const char *, name, &components) {
        kin_ownership how[SIDES];
        kin_value values[SIDES];
        bool inherited = true;
        EACH_SIDE (side) {
            viewer *viewer = diff->viewers[side];
            how[side] = kin_path_ownership(viewer->world, entities[side].bits,
                                           component_path(viewer, *name));
            values[side] = component_value(viewer, entities[side].bits, *name);
            inherited &= how[side] == KIN_INHERITS || how[side] == KIN_LACKS;
        }
        if (!inherited)
            diff_strings(diff, *name, ownership_words(how[FIRST]), ownership_words(how[SECOND]));
        if (!same_parent || !inherited) diff_component(diff, *name, values);
        if (how[FIRST] == KIN_OWNS_COPY && how[SECOND] == KIN_OWNS_COPY)
            compare_touched(diff, entities, *name);
    }
    vec_free(diff->heap, &components);
}

/* Returns whether they are the same. */
static bool compare_mixins(diff *diff, const kin_entity entities[SIDES]) {
    const char *revealed[SIDES];
    EACH_SIDE (side) {
        mixins_text(&diff->texts[side], diff->worlds[side], entities[side]);
        revealed[side] = kin_revealed(diff->worlds[side], entities[side]) ? "true" : "false";
    }
    size_t before = diff->count;
    diff_texts(diff, "mixins");
    diff_strings(diff, "revealed", revealed[FIRST], revealed[SECOND]);
    return diff->count == before;
}

/* Under the same mixins, two bare values may come to one result, or be out of sight. */
static void compare_bare_values(diff *diff, const kin_entity entities[SIDES]) {
    word_vec components = {0};
    EACH_SIDE (side) add_own_bare_values(diff->viewers[side], entities[side], &components);
    sort_components(&components);
    VEC_EACH (const char *, name, &components) {
        EACH_SIDE (side) bare_text(&diff->texts[side], diff->viewers[side], entities[side], *name);
        buffer_cut(&diff->path, 0);
        buffer_printf(&diff->path, "bare %s", *name);
        diff_texts(diff, buffer_string(&diff->path));
    }
    vec_free(diff->heap, &components);
}

/* ---- Places ---------------------------------------------------------------------------------- */

static bool same_place(kin_place a, kin_place b) {
    return kin_uid(a.holder) == kin_uid(b.holder) && kin_uid(a.level) == kin_uid(b.level) &&
           a.x == b.x && a.y == b.y;
}

/* What is within the entity, less what is in another place on the other side. */
static subject_vec list_settled(const diff *diff, const entity_vec lists[SIDES], int side,
                                kin_entity container) {
    const entity_vec *others = &lists[!side];
    subject_vec within = {0};
    add_within(diff->viewers[side], container, &within);
    uint32_t kept = 0;
    VEC_EACH (const kin_subject, subject, &within) {
        kin_entity entity = {*subject};
        const kin_entity *other =
            bsearch(&entity, others->at, others->count, sizeof entity, compare_uids);
        if (other && same_place(kin_where(diff->worlds[side], entity),
                                kin_where(diff->worlds[!side], *other)))
            within.at[kept++] = *subject;
    }
    within.count = kept;
    return within;
}

/* Prints the first two entities that have changed order, of those that have not moved. */
static void compare_order(diff *diff, const entity_vec lists[SIDES],
                          const kin_entity entities[SIDES]) {
    subject_vec settled[SIDES];
    uint64_t uids[SIDES] = {0, 0};
    EACH_SIDE (side) settled[side] = list_settled(diff, lists, side, entities[side]);
    for (uint32_t i = 0;
         i < settled[FIRST].count && i < settled[SECOND].count && uids[FIRST] == uids[SECOND]; i++)
        EACH_SIDE (side) uids[side] = kin_uid((kin_entity){settled[side].at[i]});
    EACH_SIDE (side) vec_free(diff->heap, &settled[side]);
    if (uids[FIRST] == uids[SECOND]) return;

    char texts[SIDES][64];
    EACH_SIDE (side)
        snprintf(texts[side], sizeof *texts, "@%" PRIu64 " before @%" PRIu64, uids[side],
                 uids[!side]);
    diff_strings(diff, "order", texts[FIRST], texts[SECOND]);
}

/* ---- Levels ---------------------------------------------------------------------------------- */

typedef enum plane { TERRAIN, BITS } plane;

static uint32_t cell_value(const kin_world *world, kin_entity level, plane plane, int x, int y) {
    return plane == TERRAIN ? kin_terrain(world, level, x, y).bits
                            : kin_cell_bits(world, level, x, y);
}

static void compare_run(diff *diff, plane plane, int x, int last, int y,
                        const uint32_t values[SIDES]) {
    const char *ids[SIDES] = {"", ""};
    if (plane == TERRAIN)
        EACH_SIDE (side) ids[side] = kin_proto_id(diff->worlds[side], (kin_proto){values[side]});
    if (plane == TERRAIN ? strcmp(ids[FIRST], ids[SECOND]) == 0 : values[FIRST] == values[SECOND])
        return;

    char what[64], end[16] = "";
    if (last > x) snprintf(end, sizeof end, "-%d", last);
    snprintf(what, sizeof what, "%s at %d%s,%d", plane == TERRAIN ? "terrain" : "bits", x, end, y);
    if (plane == TERRAIN)
        diff_strings(diff, what, ids[FIRST], ids[SECOND]);
    else
        diff_numbers(diff, what, values[FIRST], values[SECOND]);
}

/* Neighbours in a row that differ in the same way share a line. */
static void compare_cells(diff *diff, const kin_entity levels[SIDES], kin_size size, plane plane) {
    for (int y = 0; y < size.height; y++) {
        uint32_t run[SIDES] = {0, 0}, next[SIDES];
        for (int x = 0, start = 0; x <= size.width; x++) {
            EACH_SIDE (side) next[side] = cell_value(diff->worlds[side], levels[side], plane, x, y);
            if (x < size.width && memcmp(run, next, sizeof run) == 0) continue;
            compare_run(diff, plane, start, x - 1, y, run);
            memcpy(run, next, sizeof run);
            start = x;
        }
    }
}

static void compare_levels(diff *diff, const kin_entity levels[SIDES]) {
    kin_size sizes[SIDES];
    char texts[SIDES][32] = {"", ""};
    EACH_SIDE (side) {
        kin_size size = sizes[side] = kin_level_size(diff->worlds[side], levels[side]);
        if (size.width) snprintf(texts[side], sizeof *texts, "%d by %d", size.width, size.height);
    }
    diff_strings(diff, "size", texts[FIRST], texts[SECOND]);
    if (!sizes[FIRST].width || !sizes[SECOND].width) return;
    diff_strings(diff, "map", map_of(diff->worlds[FIRST], levels[FIRST]),
                 map_of(diff->worlds[SECOND], levels[SECOND]));
    if (strcmp(texts[FIRST], texts[SECOND]) != 0) return;
    compare_cells(diff, levels, sizes[FIRST], TERRAIN);
    compare_cells(diff, levels, sizes[FIRST], BITS);
    diff_layers(diff, levels);
}

/* ---- Entities -------------------------------------------------------------------------------- */

static void compare_entity(diff *diff, const entity_vec lists[SIDES],
                           const kin_entity entities[SIDES]) {
    const char *parents[SIDES];
    kin_place places[SIDES];
    EACH_SIDE (side) {
        const kin_world *world = diff->worlds[side];
        parents[side] = kin_proto_id(world, kin_parent(world, entities[side]));
        places[side] = kin_where(world, entities[side]);
    }
    diff_strings(diff, "prototype", parents[FIRST], parents[SECOND]);
    diff_numbers(diff, "slot", kin_slot(entities[FIRST]), kin_slot(entities[SECOND]));
    if (!same_place(places[FIRST], places[SECOND]))
        diff_strings(diff, "place", place_text_of(places[FIRST]).text,
                     place_text_of(places[SECOND]).text);
    bool same_mixins = compare_mixins(diff, entities);
    compare_components(diff, entities, same_mixins && strcmp(parents[FIRST], parents[SECOND]) == 0);
    if (same_mixins) compare_bare_values(diff, entities);
    compare_order(diff, lists, entities);
    compare_levels(diff, entities);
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
