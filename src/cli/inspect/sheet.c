#include "cli/inspect/sheet.h"

#include "cli/mixins.h"

#include <string.h>

/* A value with more within it than this starts folded. */
enum { MOST_UNFOLDED = 12 };

static uint64_t hash_of_path(const char *path) {
    return hash_string(path, 0);
}

static bool add_row(sheet *sheet, sheet_row row) {
    heap *heap = sheet->viewer->heap;
    row.path = arena_string(heap, &sheet->paths, row.path);
    if (!row.path) return false;
    row.name = row.path + (row.depth ? strlen(sheet->rows.at[row.outer].path) : 0);
    row.name += *row.name == '.';
    return vec_push(heap, &sheet->rows, row);
}

/* ---- Components ------------------------------------------------------------------------------ */

static kin_proto shared_proto(const sheet *sheet) {
    const kin_world *world = sheet->viewer->world;
    kin_proto proto = proto_of(world, sheet->targets.count ? sheet->targets.at[0] : 0);
    VEC_EACH (const kin_subject, target, &sheet->targets)
        if (!kin_proto_same(proto_of(world, *target), proto)) return KIN_NO_PROTO;
    return proto;
}

static word_vec list_components(const sheet *sheet) {
    viewer *viewer = sheet->viewer;
    word_vec all = {0}, own = {0};
    hashmap seen = {0};
    VEC_EACH (const kin_subject, target, &sheet->targets) {
        own.count = 0;
        add_components(viewer, *target, &own);
        add_removals(viewer, *target, &own);
        add_mixin_removals(viewer, as_entity(*target), &own);
        VEC_EACH (const char *, name, &own)
            if (hashmap_get(&seen, (uintptr_t)*name) == NOT_FOUND &&
                hashmap_put(viewer->heap, &seen, (uintptr_t)*name, 0))
                (void)vec_push(viewer->heap, &all, *name);
    }
    if (sheet_of_prototype(sheet))
        VEC_EACH (const char *, name, &sheet->origins.removed)
            (void)vec_push(viewer->heap, &all, *name);
    sort_components(&all);
    hashmap_free(viewer->heap, &seen);
    vec_free(viewer->heap, &own);
    return all;
}

/* What is not traced comes from where the value around it does. */
static void trace_row(const sheet *sheet, sheet_row *row) {
    const origin *traced = origin_of(&sheet->origins, row->path);
    if (traced) row->origin = *traced;
    if (!sheet_of_prototype(sheet)) return;
    bool own = kin_proto_same(row->origin.owner, sheet->proto) && row->origin.stage != FROM_LOOK;
    row->standing = !row->value.bytes ? STANDING_REMOVED
                    : own             ? STANDING_OWNED
                                      : STANDING_INHERITED;
}

/* Counts the targets that have and own a component. */
static void survey(const sheet *sheet, sheet_row *heading) {
    viewer *viewer = sheet->viewer;
    const kin_path *path = component_path(viewer, heading->component);
    VEC_EACH (const kin_subject, target, &sheet->targets) {
        kin_value value;
        if (kin_path_get(viewer->world, *target, path, &value) != KIN_OK) continue;
        kin_ownership how = kin_path_ownership(viewer->world, *target, path);
        if (!heading->holders++) heading->value = value;
        heading->owners += how == KIN_OWNS_COPY || how == KIN_OWNS_SET;
        heading->differs = heading->differs || !values_alike(viewer, heading->value, value);
    }
    heading->standing = !heading->holders                    ? STANDING_REMOVED
                        : !heading->owners                   ? STANDING_INHERITED
                        : heading->owners < heading->holders ? STANDING_MIXED
                                                             : STANDING_OWNED;
}

/* ---- What lies within them ------------------------------------------------------------------- */

static bool differs_among_targets(const sheet *sheet, const sheet_row *row) {
    viewer *viewer = sheet->viewer;
    kin_path *path = new_path(viewer, row->path);
    bool differs = false;
    for (uint32_t i = 0; i < sheet->targets.count && !differs; i++) {
        kin_value value;
        if (kin_path_get(viewer->world, sheet->targets.at[i], path, &value) == KIN_OK)
            differs = value.type != row->value.type || !values_alike(viewer, row->value, value);
        else
            differs = component_value(viewer, sheet->targets.at[i], row->component).bytes != NULL;
    }
    kin_path_free(path);
    return differs;
}

static kin_subject referent_of(viewer *viewer, kin_value value, const inside *outer) {
    kin_subject referent = value_referent(viewer, value);
    const kin_type_info *map = &outer->shape->info;
    if (referent || outer->family != KIN_IS_MAP) return referent;
    return value_referent(viewer,
                          (kin_value){map->key, (const char *)value.bytes - map->of_offset});
}

/* A list starts folded unless it is of references, whose names are worth seeing. */
static bool starts_unfolded(viewer *viewer, const inside *within, const inside *outer) {
    return within->count <= MOST_UNFOLDED && !has_elements(outer) &&
           (!has_elements(within) || value_referent(viewer, inside_value(within, 0)));
}

typedef struct filling {
    sheet *sheet;
    buffer path;
} filling;

static bool add_inner_row(void *user, kin_value value, const inside *outer, uint32_t depth) {
    sheet *sheet = ((filling *)user)->sheet;
    uint32_t above = sheet->rows.count - 1;
    while (sheet->rows.at[above].depth > depth) above = sheet->rows.at[above].outer;

    sheet_row row = sheet->rows.at[above];
    row.path = ((filling *)user)->path.bytes;
    row.outer = above;
    row.outer_family = outer->family;
    row.depth = depth + 1;
    row.value = value;
    row.referent = referent_of(sheet->viewer, value, outer);
    row.differs = row.differs && (row_is_in_set(&row) || differs_among_targets(sheet, &row));
    trace_row(sheet, &row);

    inside within = inside_of(sheet->viewer, value);
    row.foldable = within.count > 0;
    row.unfolded = row.foldable && starts_unfolded(sheet->viewer, &within, outer) !=
                                       (hashmap_get(&sheet->refolded, hash_of_path(row.path)) == 1);
    return add_row(sheet, row) && row.unfolded;
}

static void add_component_rows(sheet *sheet) {
    heap *heap = sheet->viewer->heap;
    origins_trace(&sheet->origins, sheet->viewer, sheet->proto);
    word_vec components = list_components(sheet);
    filling filling = {sheet, {.heap = heap}};
    VEC_EACH (const char *, name, &components) {
        sheet_row heading = {.component = *name, .path = *name, .outer = NOT_FOUND};
        survey(sheet, &heading);
        trace_row(sheet, &heading);
        buffer_cut(&filling.path, 0);
        if (add_row(sheet, heading) && buffer_add_string(&filling.path, *name))
            visit_inside(sheet->viewer, heading.value, &filling.path, add_inner_row, &filling);
    }
    buffer_free(&filling.path);
    vec_free(heap, &components);
}

static void add_referrer_rows(sheet *sheet) {
    viewer *viewer = sheet->viewer;
    size_t count = kin_referrers(viewer->world, sheet_target(sheet), NULL, 0);
    kin_reference *found = heap_new(viewer->heap, count, sizeof *found);
    if (found) kin_referrers(viewer->world, sheet_target(sheet), found, count);
    for (size_t i = 0; found && i < count; i++)
        add_row(sheet, (sheet_row){
                           .path = found[i].path, .outer = NOT_FOUND, .referent = found[i].entity});
    heap_free(viewer->heap, found);
}

/* ---- The sheet ------------------------------------------------------------------------------- */

void sheet_fill(sheet *sheet) {
    heap *heap = sheet->viewer->heap;
    const char *was = sheet->rows.count ? sheet_current(sheet)->path : "";
    arena old_paths = sheet->paths;
    sheet->paths = (arena){0};
    sheet->rows.count = 0;
    sheet->proto = shared_proto(sheet);
    (sheet->of_referrers ? add_referrer_rows : add_component_rows)(sheet);
    if (heap->failed) sheet->rows.count = 0;
    if (!sheet_visit(sheet, was)) sheet->cursor = sheet->top = 0;
    arena_free(heap, &old_paths);
}

void sheet_free(sheet *sheet) {
    heap *heap = sheet->viewer->heap;
    vec_free(heap, &sheet->targets);
    vec_free(heap, &sheet->rows);
    label_index_free(heap, &sheet->labels);
    origins_free(&sheet->origins, heap);
    arena_free(heap, &sheet->paths);
    hashmap_free(heap, &sheet->refolded);
}

const sheet_row *sheet_current(const sheet *sheet) {
    return sheet->rows.count ? &sheet->rows.at[sheet->cursor] : NULL;
}

bool sheet_visit(sheet *sheet, const char *path) {
    size_t longest = 0;
    for (uint32_t i = 0; i < sheet->rows.count; i++) {
        const char *start = sheet->rows.at[i].path;
        size_t size = strlen(start);
        if (size <= longest || strncmp(start, path, size) != 0 || !strchr(".[", path[size]))
            continue;
        longest = size;
        sheet->cursor = i;
    }
    return longest > 0;
}

void sheet_refold(sheet *sheet) {
    uint64_t key = hash_of_path(sheet_current(sheet)->path);
    hashmap_put(sheet->viewer->heap, &sheet->refolded, key,
                hashmap_get(&sheet->refolded, key) != 1);
    sheet_fill(sheet);
}
