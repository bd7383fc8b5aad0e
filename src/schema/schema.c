#include "schema/schema.h"

#include <string.h>

names policy_names(void) {
    static const char *const list[] = {"inherit", "copy", "instance"};
    return (names){.at = (const char **)list, .count = COUNT_OF(list)};
}

/* ---- Types ----------------------------------------------------------------------------------- */

type *schema_new_type(schema *schema) {
    type *made = arena_new(schema->heap, &schema->arena, 1, sizeof *made);
    if (!made) return NULL;
    return vec_push(schema->heap, &schema->types, made) ? made : NULL;
}

void *schema_new_default(schema *schema, type *type) {
    unsigned char *value = arena_new(schema->heap, &schema->arena, 1, type->size);
    if (!value) return NULL;
    if (type->tag == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->names.count; i++) {
            const field *part = &type->fields[i];
            memcpy(value + part->offset, part->type->initial, part->type->size);
        }
    } else if (type->tag == TYPE_ARRAY) {
        for (uint32_t offset = 0; offset < type->size; offset += type->element->size)
            memcpy(value + offset, type->element->initial, type->element->size);
    }
    type->initial = value;
    return value;
}

/* ---- Components and kinds -------------------------------------------------------------------- */

static const char *join_path(schema *schema, const char *path, const char *name) {
    size_t path_size = strlen(path), name_size = strlen(name);
    char *joined = arena_new(schema->heap, &schema->arena, path_size + name_size + 2, 1);
    if (!joined) return NULL;
    memcpy(joined, path, path_size + 1);
    joined[path_size] = '.';
    memcpy(joined + path_size + 1, name, name_size + 1);
    return joined;
}

/* Fills in the leaves at and under `top`. */
static bool list_leaves(schema *schema, leaf top, leaf *leaves) {
    if (!top.path) return false;
    if (top.type->tag != TYPE_RECORD) {
        *leaves = top;
        return true;
    }
    for (uint32_t i = 0; i < top.type->names.count; i++) {
        const field *part = &top.type->fields[i];
        leaf below = {.type = part->type,
                      .offset = top.offset + part->offset,
                      .path = join_path(schema, top.path, top.type->names.at[i])};
        if (!list_leaves(schema, below, leaves + part->first_leaf)) return false;
    }
    return true;
}

static bool has_room(report *report, uint32_t count, position at, const char *name,
                     const char *plural) {
    if (count < KIN_MAX_COMPONENTS) return true;
    if (report_first(report, hash_string(plural, KIN_MAX_COMPONENTS)))
        report_error(report, KIN_ERR_LIMIT, at, "%s: too many %s; the limit is %d", name, plural,
                     KIN_MAX_COMPONENTS);
    return false;
}

static uint32_t add_component(schema *schema, const char *name, const type *type, policy policy,
                              position at) {
    heap *heap = schema->heap;
    const char *copy = arena_string(heap, &schema->arena, name);
    leaf *leaves = arena_new(heap, &schema->arena, type->leaf_count, sizeof *leaves);
    if (!leaves || !list_leaves(schema, (leaf){.type = type, .path = copy}, leaves) ||
        !vec_reserve(heap, &schema->components, 1) ||
        !names_add(heap, &schema->component_names, copy))
        return NOT_FOUND;
    schema->components.at[schema->components.count] =
        (component){.name = copy, .type = type, .leaves = leaves, .policy = policy, .at = at};
    return schema->components.count++;
}

uint32_t schema_add_component(schema *schema, report *report, const char *name, const type *type,
                              policy policy, position at) {
    if (!has_room(report, schema->components.count, at, name, "components")) return NOT_FOUND;
    return add_component(schema, name, type, policy, at);
}

uint32_t schema_add_kind(schema *schema, report *report, kind kind) {
    if (!has_room(report, schema->kinds.count, kind.at, kind.name, "kinds")) return NOT_FOUND;
    heap *heap = schema->heap;
    kind.name = arena_string(heap, &schema->arena, kind.name);
    kind.requires = arena_copy(heap, &schema->arena, kind.requires, kind.count, sizeof(uint32_t));
    if (!kind.name || !kind.requires || !vec_reserve(heap, &schema->kinds, 1) ||
        !names_add(heap, &schema->kind_names, kind.name))
        return NOT_FOUND;
    schema->kinds.at[schema->kinds.count] = kind;
    return schema->kinds.count++;
}

bool kind_requires(const kind *kind, uint32_t component) {
    for (uint32_t i = 0; i < kind->count; i++)
        if (kind->requires[i] == component) return true;
    return false;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static const type *new_name_type(schema *schema) {
    static const char *const field_names[] = {"text", "plural", "description"};
    type *text = schema_new_type(schema);
    if (!text) return NULL;
    type_init(text, TYPE_TEXT);

    type *record = schema_new_type(schema);
    field *fields = arena_new(schema->heap, &schema->arena, COUNT_OF(field_names), sizeof *fields);
    if (!record || !fields) return NULL;
    for (size_t i = 0; i < COUNT_OF(field_names); i++) {
        fields[i].type = text;
        if (!names_add(schema->heap, &record->names, field_names[i])) return NULL;
    }
    return type_set_fields(record, fields) && schema_new_default(schema, record) ? record : NULL;
}

bool schema_init(schema *schema, heap *heap) {
    *schema = (struct schema){.heap = heap};
    const type *name = new_name_type(schema);
    if (!name || add_component(schema, "Name", name, POLICY_INHERIT, NOWHERE) == NOT_FOUND)
        return false;
    schema->declared_components = 1;
    return true;
}

void schema_free(schema *schema) {
    heap *heap = schema->heap;
    if (!heap) return;
    for (uint32_t i = 0; i < schema->types.count; i++)
        names_free(heap, &schema->types.at[i]->names);
    vec_free(heap, &schema->types);
    vec_free(heap, &schema->components);
    vec_free(heap, &schema->kinds);
    names_free(heap, &schema->component_names);
    names_free(heap, &schema->kind_names);
    arena_free(heap, &schema->arena);
    *schema = (struct schema){0};
}

/* ---- Paths ----------------------------------------------------------------------------------- */

/* Looks up the name that `*path` begins with, and moves on to the dot or the NUL after it. */
static uint32_t find_step(const names *set, const char **path) {
    char name[KIN_MAX_ID + 1];
    size_t size = strcspn(*path, ".");
    if (size > KIN_MAX_ID) return NOT_FOUND;
    memcpy(name, *path, size);
    name[size] = '\0';
    *path += size;
    return names_find(set, name);
}

bool schema_find_path(const schema *schema, const char *path, field_ref *found) {
    uint32_t number = find_step(&schema->component_names, &path);
    if (number == NOT_FOUND) return false;
    field_ref ref = {
        .component = number, .type = schema->components.at[number].type, .whole = !*path};
    while (*path) {
        path++;
        if (ref.type->tag != TYPE_RECORD) return false;
        number = find_step(&ref.type->names, &path);
        if (number == NOT_FOUND) return false;
        const field *part = &ref.type->fields[number];
        ref.type = part->type;
        ref.offset += part->offset;
        ref.first_leaf += part->first_leaf;
    }
    *found = ref;
    return true;
}
