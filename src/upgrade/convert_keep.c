/* Keeping a component that the new schema lacks: a deep copy of its type, in which each mention of
 * a prototype follows the renames. */
#include "upgrade/mapping.h"

typedef struct keeper {
    converter *converter;
    schema *to;
    const char *component;
} keeper;

/* Both copy what `*part` points to, unless that is NULL, and point it at the copy. */
static bool own_string(schema *to, const char **part) {
    if (!*part) return true;
    *part = arena_string(to->heap, &to->arena, *part);
    return *part != NULL;
}

static bool own_value(schema *to, const void **part, size_t size) {
    if (!*part) return true;
    *part = arena_copy(to->heap, &to->arena, *part, 1, size);
    return *part != NULL;
}

static bool copy_names(schema *to, const names *old, names *copy) {
    for (uint32_t i = 0; i < old->count; i++) {
        const char *name = old->at[i];
        if (!own_string(to, &name) || !names_add(to->heap, copy, name)) return false;
    }
    return true;
}

static const type *copy_type(const keeper *keeper, const type *old);

static const field *copy_fields(const keeper *keeper, const type *record) {
    schema *to = keeper->to;
    field *fields =
        arena_copy(to->heap, &to->arena, record->fields, record->names.count, sizeof *fields);
    for (uint32_t i = 0; fields && i < record->names.count; i++) {
        fields[i].type = copy_type(keeper, fields[i].type);
        if (!fields[i].type) return NULL;
    }
    return fields;
}

static bool keep_default(const keeper *keeper, const type *old, type *copy) {
    void *initial = arena_copy(keeper->to->heap, &keeper->to->arena, old->initial, 1, old->size);
    if (!initial) return false;
    mapping map = {.from = old, .to = copy, .path = keeper->component};
    if (old->holds & TYPE_BIT(TYPE_PROTO) &&
        !(map_types(keeper->converter, &map) &&
          map_value(keeper->converter, &map, old->initial, initial)))
        return false;
    copy->initial = initial;
    return true;
}

/* A bound on an ancestor that is cut is lifted. */
static bool copy_ancestor(const keeper *keeper, type *copy) {
    if (!copy->ancestor) return true;
    copy->ancestor = renames_final(keeper->converter->renames, RENAME_PROTOTYPE, copy->ancestor);
    copy->bounded = copy->ancestor != NULL;
    return own_string(keeper->to, &copy->ancestor);
}

/* The schema gets only a finished type, so that a failure leaves nothing half made in it. */
static const type *copy_type(const keeper *keeper, const type *old) {
    schema *to = keeper->to;
    type copy = *old;
    copy.names = (names){0};
    if (old->tag == TYPE_RECORD) {
        copy.fields = copy_fields(keeper, old);
        if (!copy.fields) return NULL;
    } else if (old->element) {
        copy.element = copy_type(keeper, old->element);
        if (!copy.element) return NULL;
    }
    bool ok = own_value(to, &copy.min, old->size) && own_value(to, &copy.max, old->size) &&
              own_string(to, &copy.doc) && copy_names(to, &old->names, &copy.names) &&
              copy_ancestor(keeper, &copy) && keep_default(keeper, old, &copy);
    type *made = ok ? schema_new_type(to) : NULL;
    if (made)
        *made = copy;
    else
        names_free(to->heap, &copy.names);
    return made;
}

uint32_t convert_component(converter *converter, uint32_t from, schema *to) {
    const component *old = &converter->from.schema->components.at[from];
    const type *copy = copy_type(&(keeper){converter, to, old->name}, old->type);
    if (!copy) return NOT_FOUND;
    return schema_add_component(to, converter->report, old->name, copy, old->policy, NOWHERE);
}
