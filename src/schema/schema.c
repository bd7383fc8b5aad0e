#include "schema/schema.h"

#include <string.h>

names policy_names(void) {
    static const char *const list[] = {"inherit", "copy", "instance"};
    return (names){.at = (const char **)list, .count = COUNT_OF(list)};
}

/* ---- Types ----------------------------------------------------------------------------------- */

type *schema_new_type(schema *schema, type_tag tag) {
    type *made = arena_new(schema->heap, &schema->arena, 1, sizeof *made);
    if (!made) return NULL;
    *made = type_of_tag(tag);
    made->number = schema->types.count;
    return vec_push(schema->heap, &schema->types, made) ? made : NULL;
}

void schema_reset_type(schema *schema, type *type, type_tag tag) {
    struct type old = *type;
    if (!old.base) {
        names_free(schema->heap, &old.names);
        heap_free(schema->heap, old.fields);
    }
    *type = type_of_tag(tag);
    type->name = old.name;
    type->number = old.number;
    type->in_c = old.in_c;
}

bool schema_add_name(schema *schema, type *type, const char *name) {
    const char *copy = arena_string(schema->heap, &schema->arena, name);
    return copy && names_add(schema->heap, &type->names, copy);
}

/* The array doubles whenever its count is a power of two. */
bool schema_add_field(schema *schema, type *type, const struct type *of) {
    size_t count = type->field_count;
    field *fields = count & (count - 1) ? type->fields
                                        : heap_resize(schema->heap, type->fields,
                                                      count ? 2 * count : 1, sizeof *fields);
    if (!fields) return false;
    type->fields = fields;
    fields[type->field_count++] = (field){.type = of};
    return true;
}

void schema_share_values(schema *schema) {
    VEC_EACH (type *, each, &schema->types)
        if ((*each)->base && (*each)->values_in_c) (*each)->names = type_origin(*each)->names;
}

type *schema_find_type(const schema *schema, const char *name) {
    uint32_t number = names_find(&schema->type_names, name);
    return number == NOT_FOUND ? NULL : schema->named_types.at[number];
}

void schema_mark(interner *interner, const schema *schema) {
    VEC_EACH (type *const, each, &schema->types) value_mark(interner, *each, (*each)->initial);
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
    for (uint32_t i = 0; i < top.type->field_count; i++) {
        const field *field = &top.type->fields[i];
        if (field->type->leaf_count == 0) continue;
        leaf below = {.type = field->type,
                      .offset = top.offset + field->offset,
                      .path = join_path(schema, top.path, top.type->names.at[i])};
        if (!list_leaves(schema, below, leaves + field->first_leaf)) return false;
    }
    return true;
}

static bool is_under_limit(report *report, uint32_t count, position at, const char *name,
                           const char *plural) {
    if (count < KIN_MAX_COMPONENTS) return true;
    if (report_first(report, hash_string(plural, KIN_MAX_COMPONENTS)))
        report_error(report, KIN_ERR_LIMIT, at, "%s: too many %s; the limit is %d", name, plural,
                     KIN_MAX_COMPONENTS);
    return false;
}

bool schema_name_type(schema *schema, report *report, const char *name, type *type, position at) {
    if (!is_under_limit(report, schema->named_types.count, at, name, "named types")) return false;
    type->name = arena_string(schema->heap, &schema->arena, name);
    return type->name && vec_reserve(schema->heap, &schema->named_types, 1) &&
           names_add(schema->heap, &schema->type_names, type->name) &&
           vec_push(schema->heap, &schema->named_types, type);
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

/* What list_leaves() takes, which named records can make far more than their text. */
static uint64_t paths_size(const type *type, size_t path_size) {
    uint64_t size = sizeof(leaf) + path_size;
    for (uint32_t i = 0; type->tag == TYPE_RECORD && i < type->field_count; i++)
        size += paths_size(type->fields[i].type, path_size + strlen(type->names.at[i]));
    return size;
}

uint32_t schema_add_component(schema *schema, report *report, const char *name, const type *type,
                              policy policy, position at) {
    if (!is_under_limit(report, schema->components.count, at, name, "components")) return NOT_FOUND;
    message why;
    if (!budget_spend(&report->budget, paths_size(type, strlen(name)))) {
        trail_over_budget(&why, TRAIL_START(name), &report->budget);
        if (why.text[0]) report_error(report, KIN_ERR_LIMIT, at, "%s", why.text);
        return NOT_FOUND;
    }
    return add_component(schema, name, type, policy, at);
}

uint32_t schema_add_kind(schema *schema, report *report, kind kind) {
    if (!is_under_limit(report, schema->kinds.count, kind.at, kind.name, "kinds")) return NOT_FOUND;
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
    type *text = schema_new_type(schema, TYPE_TEXT), *record = schema_new_type(schema, TYPE_RECORD);
    if (!text || !record) return NULL;
    for (size_t i = 0; i < COUNT_OF(field_names); i++)
        if (!schema_add_name(schema, record, field_names[i]) ||
            !schema_add_field(schema, record, text))
            return NULL;
    record->holds |= text->holds;
    return type_lay_out(record) ? record : NULL;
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
    VEC_EACH (type *, each, &schema->types) schema_reset_type(schema, *each, TYPE_JSON);
    vec_free(heap, &schema->named_types);
    names_free(heap, &schema->type_names);
    vec_free(heap, &schema->types);
    vec_free(heap, &schema->components);
    vec_free(heap, &schema->kinds);
    names_free(heap, &schema->component_names);
    names_free(heap, &schema->kind_names);
    arena_free(heap, &schema->arena);
    *schema = (struct schema){0};
}
