#include "cli/viewer.h"

#include <stdlib.h>
#include <string.h>

void viewer_free(viewer *viewer) {
    VEC_EACH (kin_path *, path, &viewer->paths) kin_path_free(*path);
    vec_free(viewer->heap, &viewer->paths);
    vec_free(viewer->heap, &viewer->shapes);
    hashmap_free(viewer->heap, &viewer->shape_numbers);
    hashmap_free(viewer->heap, &viewer->path_numbers);
    arena_free(viewer->heap, &viewer->arena);
    *viewer = (struct viewer){.world = viewer->world, .heap = viewer->heap};
}

const shape *shape_of(viewer *viewer, kin_type type) {
    static const kin_member no_members[] = {{.name = ""}};
    static const shape blank = {{.name = "", .doc = "", .ancestor = "", .tag = ""}, no_members};
    uint32_t number = type ? hashmap_get(&viewer->shape_numbers, type) : NOT_FOUND;
    if (number != NOT_FOUND) return viewer->shapes.at[number];

    kin_type_info info;
    if (!kin_type_describe(viewer->world, type, &info)) return &blank;
    shape *made = arena_new(viewer->heap, &viewer->arena, 1, sizeof *made);
    kin_member *members =
        arena_new(viewer->heap, &viewer->arena, info.member_count, sizeof *members);
    if (!made || !members || !vec_push(viewer->heap, &viewer->shapes, made)) return &blank;
    kin_type_members(viewer->world, type, members, info.member_count);
    *made = (shape){info, members};
    hashmap_put(viewer->heap, &viewer->shape_numbers, type, viewer->shapes.count - 1);
    return made;
}

/* ---- Components ------------------------------------------------------------------------------ */

kin_path *new_path(viewer *viewer, const char *text) {
    kin_path *path = kin_path_new(viewer->world, text);
    if (!path && kin_error_status(viewer->world) == KIN_ERR_MEMORY) viewer->heap->failed = true;
    return path;
}

const kin_path *component_path(viewer *viewer, const char *component) {
    uint32_t number = hashmap_get(&viewer->path_numbers, (uintptr_t)component);
    if (number != NOT_FOUND) return viewer->paths.at[number];
    if (!vec_reserve(viewer->heap, &viewer->paths, 1)) return NULL;
    kin_path *path = new_path(viewer, component);
    if (!path) return NULL;
    hashmap_put(viewer->heap, &viewer->path_numbers, (uintptr_t)component, viewer->paths.count);
    return viewer->paths.at[viewer->paths.count++] = path;
}

kin_value component_value(viewer *viewer, kin_subject subject, const char *component) {
    kin_value value;
    kin_path_get(viewer->world, subject, component_path(viewer, component), &value);
    return value;
}

typedef size_t name_lister(const kin_world *, kin_subject, const char **, size_t);

static void add_listed(viewer *viewer, name_lister *list, kin_subject subject, word_vec *names) {
    for (size_t count = 1; vec_reserve(viewer->heap, names, count);) {
        size_t spare = names->capacity - names->count;
        count = list(viewer->world, subject, names->at + names->count, spare);
        if (count > spare) continue;
        names->count += (uint32_t)count;
        return;
    }
}

void add_components(viewer *viewer, kin_subject subject, word_vec *components) {
    add_listed(viewer, kin_components_of, subject, components);
}

void add_removals(viewer *viewer, kin_subject entity, word_vec *components) {
    add_listed(viewer, kin_removals_of, entity, components);
}

int component_order(const char *a, const char *b) {
    int by_rank = (strcmp(a, "Name") != 0) - (strcmp(b, "Name") != 0);
    return by_rank ? by_rank : strcmp(a, b);
}

static int compare_components(const void *a, const void *b) {
    return component_order(*(const char *const *)a, *(const char *const *)b);
}

void sort_components(word_vec *components) {
    if (!components->count) return;
    const char **at = components->at;
    qsort(at, components->count, sizeof *at, compare_components);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < components->count; i++)
        if (strcmp(at[i], at[kept - 1]) != 0) at[kept++] = at[i];
    components->count = kept;
}

/* ---- Values ---------------------------------------------------------------------------------- */

static uint32_t bits_at(const void *bytes) {
    uint32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

kin_value value_at(viewer *viewer, kin_subject subject, const char *path) {
    kin_path *resolved = new_path(viewer, path);
    kin_value value;
    kin_path_get(viewer->world, subject, resolved, &value);
    kin_path_free(resolved);
    return value;
}

kin_value value_unwrapped(viewer *viewer, kin_value value) {
    const kin_type_info *info = &shape_of(viewer, value.type)->info;
    const void *held;
    if (info->family != KIN_IS_OPTIONAL || !kin_value_rows(viewer->world, &value, &held))
        return value;
    return value_unwrapped(viewer, (kin_value){info->of, held});
}

kin_subject value_referent(viewer *viewer, kin_value value) {
    value = value_unwrapped(viewer, value);
    kin_family family = shape_of(viewer, value.type)->info.family;
    kin_subject subject = 0;
    if (family == KIN_IS_ENTITY) memcpy(&subject, value.bytes, sizeof subject);
    return family == KIN_IS_PROTO ? bits_at(value.bytes) : subject;
}

/* Copies compact JSON with a space after each comma and colon, and returns where it ends. */
static char *copy_spaced(char *out, const char *json) {
    for (bool quoted = false; *json;) {
        char next = *out++ = *json++;
        if (next == '\\')
            *out++ = *json++;
        else if (next == '"')
            quoted = !quoted;
        else if (!quoted && (next == ',' || next == ':'))
            *out++ = ' ';
    }
    return out;
}

/* The compact text goes in the upper half of the spare bytes, and is spaced into the lower. */
const char *add_json(viewer *viewer, kin_value value, buffer *out) {
    for (size_t size = 64; value.bytes && buffer_reserve(out, 2 * size + 2);) {
        size_t half = (out->capacity - out->size) / 2;
        char *end = out->bytes + out->size;
        size = kin_value_json(viewer->world, &value, end + half, half);
        if (size >= half) continue;
        if (size) end = copy_spaced(end, end + half);
        viewer->heap->failed |= size == 0;
        *end = '\0';
        out->size = (size_t)(end - out->bytes);
        break;
    }
    return buffer_string(out);
}

bool values_alike(viewer *viewer, kin_value a, kin_value b) {
    if (memcmp(a.bytes, b.bytes, shape_of(viewer, a.type)->info.size) == 0) return true;
    buffer first = {.heap = viewer->heap}, second = first;
    bool alike = strcmp(add_json(viewer, a, &first), add_json(viewer, b, &second)) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return alike;
}

/* ---- What lies within a value ---------------------------------------------------------------- */

inside inside_of(viewer *viewer, kin_value value) {
    value = value_unwrapped(viewer, value);
    const shape *shape = shape_of(viewer, value.type);
    inside found = {shape->info.family, NULL, shape, value.bytes, 0};
    if (found.family == KIN_IS_VARIANT) {
        const kin_member *chosen = &shape->members[bits_at(value.bytes)];
        found.case_name = chosen->name;
        found.shape = shape_of(viewer, chosen->type);
        found.bytes += chosen->offset;
    }
    const void *rows = found.bytes;
    found.count = has_fields(&found) ? found.shape->info.member_count
                                     : kin_value_rows(viewer->world, &value, &rows);
    found.bytes = rows;
    return found;
}

kin_value inside_value(const inside *inside, size_t index) {
    const kin_type_info *info = &inside->shape->info;
    if (!has_fields(inside))
        return (kin_value){info->of, inside->bytes + index * info->row_size + info->of_offset};
    const kin_member *field = &inside->shape->members[index];
    return (kin_value){field->type, inside->bytes + field->offset};
}

void add_key_step(buffer *path, const char *key) {
    if (*key && *key != '"' && !strchr(key, ']')) {
        buffer_printf(path, "[%s]", key);
        return;
    }
    buffer_add_string(path, "[\"");
    for (; *key; key++) buffer_printf(path, "%s%c", strchr("\"\\", *key) ? "\\" : "", *key);
    buffer_add_string(path, "\"]");
}

static void add_key(viewer *viewer, kin_value key, buffer *path) {
    const shape *shape = shape_of(viewer, key.type);
    const kin_world *world = viewer->world;
    char digits[32];
    switch (shape->info.family) {
    case KIN_IS_TEXT: add_key_step(path, kin_string(world, (kin_text){bits_at(key.bytes)})); break;
    case KIN_IS_ENUM: add_key_step(path, shape->members[bits_at(key.bytes)].name); break;
    case KIN_IS_PROTO:
        add_key_step(path, kin_proto_id(world, (kin_proto){bits_at(key.bytes)}));
        break;
    default: /* JSON has the largest integers in quotes */
        kin_value_json(world, &key, digits, sizeof digits);
        digits[1 + strcspn(digits + 1, "\"")] = '\0';
        add_key_step(path, digits + (*digits == '"'));
    }
}

void add_step(viewer *viewer, const inside *inside, size_t index, buffer *path) {
    const kin_type_info *info = &inside->shape->info;
    if (has_fields(inside))
        buffer_printf(path, ".%s", inside->shape->members[index].name);
    else if (inside->family == KIN_IS_MAP)
        add_key(viewer, (kin_value){info->key, inside->bytes + index * info->row_size}, path);
    else if (inside->family == KIN_IS_SET)
        add_key(viewer, inside_value(inside, index), path);
    else
        buffer_printf(path, "[%zu]", index);
}

typedef struct visitor {
    viewer *viewer;
    buffer *path;
    value_visitor *visit;
    void *user;
} visitor;

static void visit_at_depth(const visitor *visitor, kin_value value, uint32_t depth) {
    viewer *viewer = visitor->viewer;
    inside outer = inside_of(viewer, value);
    size_t above = visitor->path->size;
    for (size_t i = 0; i < outer.count && !viewer->heap->failed; i++) {
        kin_value child = inside_value(&outer, i);
        add_step(viewer, &outer, i, visitor->path);
        if (has_fields(&outer) && shape_of(viewer, child.type)->info.family == KIN_IS_RECORD)
            visit_at_depth(visitor, child, depth);
        else if (!viewer->heap->failed && visitor->visit(visitor->user, child, &outer, depth))
            visit_at_depth(visitor, child, depth + 1);
        buffer_cut(visitor->path, above);
    }
}

void visit_inside(viewer *viewer, kin_value value, buffer *path, value_visitor *visit, void *user) {
    visit_at_depth(&(visitor){viewer, path, visit, user}, value, 0);
}
